//! Writes a calibration as commented TOML.

use std::fmt::{self, Formatter};

use serde::Serialize;

use super::{Calibration, PieceModel, VERSION, WEIGHT_SCALE, row_keys};
use crate::blitz::classifier::kind::PlainGem;
use crate::blitz::classifier::surround::Surround;
use crate::blitz::classifier::zones::{QUALITIES, ZONES};
use crate::blitz::classifier::{detector, digit, kind};
use crate::blitz::game::Timings;
use crate::blitz::{Behaviour, Colour};
use crate::vision::colour::Pixel;

const TITLE: &str = "\
# One edition of the game, written by `blitzbot calibrate`. Edit [behaviour] freely; the rest was
# measured in screenshots, and is best changed by calibrating again.";

const GEMS_OF: &str = "# The built-in edition whose pieces look the same.";

const BEHAVIOUR: &str = "\
# How the game plays.
#   swaps_during_falls  whether it takes a swap while other gems fall
#   lines_wait          whether a swap stands if its line still waits for a falling gem
#   interval_ms         the least time between the starts of two swaps
#   drag_ms             how long the button stays down in a drag
#   bonus               the gems that raise the score: \"none\", \"multipliers\" or \"time-gems\"";

const TIMINGS: &str =
    "# Where its animations differ from those of Flash Blitz, in ticks of 10 ms and in cells.";

const SURROUNDS: &str = "\
# Each setting in which the board was seen. They tell apart editions with the same gems.
#   above, below  strips a quarter of a cell deep, from the grid outward
#   squares       the two kinds of square behind the gems";

const GEMS: &str = "\
# Each plain gem. Special gems are known by how they differ from it.
#   body     its red, green and blue
#   outline  16 distances from its centre to its edge, in cells, clockwise from the right
# Then each zone of its cell, with the usual level there, from 0 to 255, of eight qualities.";

const DETECTOR: &str = "\
# The first look at a cell, which gives its colour and how far off centre it lies.
# This table and those below are small networks, with a column for each unit and weights in
# hundredths. A unit adds its bias to the weighted features, and gives 0 if that is negative. An
# answer weighs the units, and the highest answer wins.
#   core-*, ring-*     the share of a shade (by thresholds in Oklch) in the middle, and around it
#   bright-*, vivid-*  the light and the colourfulness of each of 16 rows and 16 columns";

const KIND: &str = "\
# The closer look, which gives the kind of piece.
#   ZONE-QUALITY  how far that measure lies from the plain gem's
#   is-COLOUR     1 for the colour that the first look gave";

const DIGIT: &str = "\
# The number on a multiplier.
#   white-X-Y  the whiteness of one of 8x8 blocks just right of the cell's centre";

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let quoted = |text: &str| toml::Value::from(text);
        writeln!(f, "{TITLE}\nversion = {VERSION}\nname = {}", quoted(&self.name))?;
        if let Some(edition) = &self.gems_of {
            writeln!(f, "\n{GEMS_OF}\ngems_of = {}", quoted(edition))?;
        }
        write_behaviour(f, self.behaviour)?;
        write!(f, "\n{SURROUNDS}")?;
        self.surrounds.iter().try_for_each(|surround| write_surround(f, surround))?;
        if self.gems_of.is_none() { write_model(f, &self.model) } else { Ok(()) }
    }
}

/// Of the timings, only those that differ from the defaults are written.
fn write_behaviour(f: &mut Formatter, behaviour: Behaviour) -> fmt::Result {
    let usual = Timings::default();
    write!(
        f,
        "\n{BEHAVIOUR}\n[behaviour]\n{}",
        to_toml(&Behaviour { timings: usual, ..behaviour })?
    )?;
    if behaviour.timings == usual {
        return Ok(());
    }
    writeln!(f, "\n{TIMINGS}\n[behaviour.timings]")?;
    let (own, usual) = (to_toml(&behaviour.timings)?, to_toml(&usual)?);
    let mut differing = own.lines().zip(usual.lines()).filter(|(own, usual)| own != usual);
    differing.try_for_each(|(line, _)| writeln!(f, "{line}"))
}

fn to_toml(table: &impl Serialize) -> Result<String, fmt::Error> {
    toml::to_string(table).map_err(|_| fmt::Error)
}

fn write_surround(f: &mut Formatter, Surround { above, below, squares }: &Surround) -> fmt::Result {
    let code = |[red, green, blue]: &Pixel| format!("\"#{red:02x}{green:02x}{blue:02x}\"");
    writeln!(f, "\n[[settings]]")?;
    [("above", &above[..]), ("below", below), ("squares", squares)]
        .into_iter()
        .try_for_each(|(key, colours)| writeln!(f, "{key} = {}", list(colours.iter().map(code))))
}

fn write_model(f: &mut Formatter, model: &PieceModel) -> fmt::Result {
    write!(f, "\n{GEMS}")?;
    Colour::ALL
        .into_iter()
        .zip(&model.gems)
        .try_for_each(|(colour, gem)| write_gem(f, colour, gem))?;
    writeln!(f, "\n{DETECTOR}\n[glance]")?;
    write_weights(
        f,
        row_keys(detector::feature_names(), &detector::output_names()),
        model.detector.rows(),
    )?;
    writeln!(f, "\n{KIND}\n[kind]")?;
    write_weights(f, row_keys(kind::feature_names(), &kind::output_names()), model.kind.rows())?;
    let Some(network) = &model.digit else { return Ok(()) };
    writeln!(f, "\n{DIGIT}\n[digit]")?;
    write_weights(f, row_keys(digit::feature_names(), &digit::output_names()), network.rows())
}

fn write_gem(f: &mut Formatter, colour: Colour, gem: &PlainGem) -> fmt::Result {
    writeln!(f, "\n[gems.{}]\nbody = {:?}", colour.name(), gem.body)?;
    writeln!(f, "outline = {}", list(gem.outline.map(|radius| format!("{radius:.2}"))))?;
    writeln!(f, "{:14}{}", "#", QUALITIES.map(|quality| format!("{quality:>7}")).join("  "))?;
    ZONES.into_iter().zip(gem.usual).try_for_each(|(zone, levels)| {
        writeln!(f, "{zone:10} = {}", list(levels.map(|level| format!("{level:7.0}"))))
    })
}

fn write_weights<const N: usize>(
    f: &mut Formatter,
    keys: Vec<String>,
    rows: &[[f32; N]],
) -> fmt::Result {
    let whole = |weight: f32| ((weight * WEIGHT_SCALE).round() as i32).to_string();
    keys.iter().zip(rows).try_for_each(|(key, row)| writeln!(f, "{key} = {}", list(row.map(whole))))
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}
