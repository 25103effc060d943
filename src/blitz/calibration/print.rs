//! Writes a calibration as commented TOML.

use std::fmt::{self, Formatter};

use super::{Calibration, Looks, VERSION, WEIGHT_SCALE, row_keys};
use crate::blitz::Colour;
use crate::blitz::reader::zones::{QUALITIES, ZONES};
use crate::blitz::reader::{digit, glance, scrutiny};

const SETTINGS: &str = "\
# The surroundings in which this board was seen, which tell apart editions with the same gems: red,
# green and blue of four strips above the grid, four below it and the two kinds of square behind it.";

const BEHAVIOUR: &str = "\
# How the game plays. This is the part to edit.
#   swaps_during_falls  whether it takes a swap while other gems fall
#   lines_wait          whether a swap stands if its line still waits for a falling gem
#   interval_ms         the least time between the starts of two swaps
#   drag_ms             how long the button stays down in a drag
#   bonus               \"none\", \"multipliers\" or \"time-gems\"";

const GEMS: &str = "\
# Each plain gem: the red, green and blue of its body; its outline, as 16 distances from the centre
# in cells, clockwise from the right; and for each zone of its cell, how it usually measures in:";

const GLANCE: &str = "\
# The first look, which gives a cell's colour and its offset from the centre. A feature's row holds
# its weight, in hundredths, in each of a few sums; an answer's row weighs the sums that are positive.
# Features: each shade's share of the core and of the ring, and the light in each row and column.";

const KIND: &str = "\
# The closer look, which gives the kind of piece.
# Features: how far each measure of each zone lies from that of the plain gem, and the gem's colour.";

const DIGIT: &str =
    "# A multiplier's number. Features: the whiteness of 8x8 blocks right of the centre.";

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let quoted = |text: &str| toml::Value::from(text);
        writeln!(f, "# An edition of the game, as fitted by `blitzbot calibrate`.")?;
        writeln!(f, "version = {VERSION}\nname = {}", quoted(&self.name))?;
        if let Some(edition) = &self.gems_of {
            writeln!(f, "\n# The built-in edition whose pieces look the same.")?;
            writeln!(f, "gems_of = {}", quoted(edition))?;
        }
        writeln!(f, "\n{SETTINGS}\nsettings = [")?;
        for setting in self.settings.iter() {
            writeln!(f, "    {},", list(setting.as_flattened(), 1.0, 2))?;
        }
        let behaviour = toml::to_string(&self.behaviour).map_err(|_| fmt::Error)?;
        write!(f, "]\n\n{BEHAVIOUR}\n[behaviour]\n{behaviour}")?;
        if self.gems_of.is_none() { write_looks(f, &self.looks) } else { Ok(()) }
    }
}

fn write_looks(f: &mut Formatter, looks: &Looks) -> fmt::Result {
    write!(f, "\n{GEMS}\n# {}.", QUALITIES.join(", "))?;
    for (colour, gem) in Colour::ALL.iter().zip(&looks.gems) {
        writeln!(f, "\n[gems.{}]", colour.name())?;
        let zones = ZONES.into_iter().zip(gem.usual.iter().map(|measures| &measures[..]));
        for (key, row) in
            [("body", &gem.body[..]), ("outline", &gem.outline)].into_iter().chain(zones)
        {
            writeln!(f, "{key} = {}", list(row, 1.0, 2))?;
        }
    }
    writeln!(f, "\n{GLANCE}\n[glance]")?;
    write_rows(f, row_keys(glance::feature_names(), &glance::answer_names()), looks.glance.rows())?;
    writeln!(f, "\n{KIND}\n[kind]")?;
    write_rows(
        f,
        row_keys(scrutiny::feature_names(), &scrutiny::answer_names()),
        looks.kind.rows(),
    )?;
    let Some(network) = &looks.digit else { return Ok(()) };
    writeln!(f, "\n{DIGIT}\n[digit]")?;
    write_rows(f, row_keys(digit::feature_names(), &digit::answer_names()), network.rows())
}

fn write_rows<const N: usize>(
    f: &mut Formatter,
    keys: Vec<String>,
    rows: &[[f32; N]],
) -> fmt::Result {
    keys.iter()
        .zip(rows)
        .try_for_each(|(key, row)| writeln!(f, "{key} = {}", list(row, WEIGHT_SCALE, 0)))
}

fn list(numbers: &[f32], scale: f32, decimals: usize) -> String {
    // Adding zero turns -0 into 0.
    let texts: Vec<_> = numbers.iter().map(|n| format!("{:.decimals$}", n * scale + 0.0)).collect();
    format!("[{}]", texts.join(", ").to_lowercase())
}
