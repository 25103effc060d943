//! Writes a calibration as commented TOML.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use super::{Calibration, PieceModel, VERSION, WEIGHT_SCALE};
use crate::blitz::Colour;
use crate::blitz::classifier::colour_range::AXES;
use crate::blitz::classifier::hud::{HudLayout, Readout};
use crate::blitz::classifier::kind::PlainGem;
use crate::blitz::classifier::surround::{Landmark, Surround};
use crate::blitz::classifier::zones::{QUALITIES, ZONES};
use crate::blitz::classifier::{detector, digit, kind};
use crate::ml::weights_file::write_row;
use crate::vision::colour::Pixel;

const TITLE: &str = "\
# One edition of the game, written by `blitzbot calibrate`. Edit [behaviour] and the gems' ranges
# freely; the rest was measured in screenshots, and is best changed by calibrating again.";

const GEMS_OF: &str = "# The built-in edition whose pieces look the same.";

const BEHAVIOUR: &str = r#"# How the game plays.
#   swaps_during_falls  whether it takes a swap while other gems fall
#   lines_wait          whether a swap stands if its line still waits for a falling gem
#   swaps_hold_gems     whether a swap may hold up gems that are about to drop
#   interval_ms         the least time between the starts of two swaps
#   drag_ms             how long the button stays down in a drag
#   gesture             "drag" or "clicks"; if it is left out, the bot finds out by trying
#   rest_ms             how long the board must be still first, if it takes no swaps during falls
#   selects_on_release  whether an ignored drag leaves its target selected, and so must be repeated
#   level_change_ms     how long the board may be away between two levels
#   pauses_for_hints    whether hints cover a part of the board until you close them
#   specials            what its lines make: any of "flame", "crosshair" and "hypercube"
#   bonus               the gems that raise the score: "none", "multipliers" or "time-gems"
#   spawner             whether large moves spawn multiplier gems, as in Flash Blitz
#   ending              what ends a game: "clock", "rounds", "time-bar" or "no-swaps"
# [behaviour.timings] counts in ticks of 10 ms; its `game` is the clock."#;

const SURROUNDS: &str = "\
# What has been seen around the board. It tells apart editions with the same gems.
#   above, below  strips a quarter of a cell deep, from the grid outward
#   squares       the two kinds of square behind the gems";

const LANDMARKS: &str = "\
# What must be in view for this edition to be chosen before others. You may edit these.
#   area  x, y, width and height, in cells from the grid's corner";

const HUD: &str = "\
# The digits of the score and the other numbers, and where they are. You may edit these.
#   advance    from one digit to the next, in heights of a digit
#   area       x, y, width and height, in cells from the grid's corner
#   height     of a digit, in cells
#   travel     how far down the area may slide, in cells
#   tolerance  how unlike the font's a digit may be; 0.16 unless it is given";

const GEMS: &str = "\
# Each plain gem. A gem has the first colour whose three ranges hold the mean of its face in Oklch;
# `blitzbot read --explain X,Y` prints that. Specials are known by how they differ from these.
#   hue      in degrees; it wraps if the first is the greater
#   body     its red, green and blue
#   outline  16 distances from its centre to its edge, in cells, clockwise from the right
# Then each zone of its cell, with the usual level there, from 0 to 255, of eight qualities.";

const DETECTOR: &str = "\
# Whether a cell holds a piece, and how far off centre that lies. This table and those below are
# small neural networks, with a column for each hidden unit and weights in hundredths.
#   core-*, ring-*     the share of a shade (by thresholds in Oklch) in the middle, and around it
#   bright-*, vivid-*  the light and the colourfulness of each of 16 rows and 16 columns";

const KIND: &str = "\
# The kind of piece.
#   ZONE-QUALITY  how far that measure lies from the plain gem's
#   is-COLOUR     1 for the plain gem that it is compared with";

const DIGIT: &str = "\
# The number on a multiplier.
#   white-X-Y  the whiteness of one of 8x8 blocks just right of the cell's centre";

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let quoted = |text: &str| toml::Value::from(text);
        writeln!(f, "{TITLE}\nversion = {VERSION}\nname = {}", quoted(&self.name))?;
        if let Some(variant) = &self.variant {
            writeln!(f, "variant = {}", quoted(variant))?;
        }
        if let Some(edition) = &self.gems_of {
            writeln!(f, "\n{GEMS_OF}\ngems_of = {}", quoted(edition))?;
        }
        let behaviour = toml::to_string(&BTreeMap::from([("behaviour", self.behaviour)]));
        write!(f, "\n{BEHAVIOUR}\n{}", behaviour.map_err(|_| fmt::Error)?)?;
        for (index, Landmark { area, colour }) in self.landmarks.iter().enumerate() {
            write!(f, "\n{}", if index == 0 { format!("{LANDMARKS}\n") } else { String::new() })?;
            writeln!(f, "[[landmarks]]\narea = {area:?}\ncolour = {}", code(colour))?;
        }
        self.hud.iter().try_for_each(|hud| write_hud(f, hud))?;
        write!(f, "\n{SURROUNDS}")?;
        self.surrounds.iter().try_for_each(|surround| write_surround(f, surround))?;
        if self.gems_of.is_none() { write_model(f, &self.model) } else { Ok(()) }
    }
}

fn code([red, green, blue]: &Pixel) -> String {
    format!("\"#{red:02x}{green:02x}{blue:02x}\"")
}

fn write_hud(f: &mut Formatter, hud: &HudLayout) -> fmt::Result {
    let font = &hud.font;
    writeln!(f, "\n{HUD}\n[font]\nadvance = {:?}\ndigits = [", font.advance)?;
    font.rows().iter().try_for_each(|row| writeln!(f, "  \"{row}\","))?;
    writeln!(f, "]")?;
    for (name, Readout { area, height, anchor, travel, tolerance }) in hud.readouts() {
        writeln!(f, "\n[{name}]\narea = {area:?}\nheight = {height:?}")?;
        if name == "score" {
            writeln!(f, "anchor = \"{anchor}\"")?;
        }
        if travel > 0.0 {
            writeln!(f, "travel = {travel:?}")?;
        }
        tolerance.iter().try_for_each(|tolerance| writeln!(f, "tolerance = {tolerance:?}"))?;
    }
    Ok(())
}

fn write_surround(f: &mut Formatter, Surround { above, below, squares }: &Surround) -> fmt::Result {
    writeln!(f, "\n[[surrounds]]")?;
    [("above", &above[..]), ("below", below), ("squares", squares)]
        .into_iter()
        .try_for_each(|(key, colours)| write_row(f, key, colours.iter().map(code)))
}

fn write_model(f: &mut Formatter, model: &PieceModel) -> fmt::Result {
    write!(f, "\n{GEMS}")?;
    for (colour, (range, gem)) in Colour::ALL.into_iter().zip(model.ranges.iter().zip(&model.gems))
    {
        writeln!(f, "\n[gems.{}]", colour.name())?;
        for ((axis, _), bounds) in AXES.into_iter().zip(range.0) {
            write_row(f, axis, bounds.map(|bound| bound.to_string()))?;
        }
        write_gem(f, gem)?;
    }
    writeln!(f, "\n{DETECTOR}\n[detector]")?;
    write_weights(f, detector::row_keys(), &model.detector.rows)?;
    writeln!(f, "\n{KIND}\n[kind]")?;
    write_weights(f, kind::row_keys(), &model.kind.rows)?;
    let Some(network) = &model.digit else { return Ok(()) };
    writeln!(f, "\n{DIGIT}\n[digit]")?;
    write_weights(f, digit::row_keys(), &network.rows)
}

fn write_gem(f: &mut Formatter, gem: &PlainGem) -> fmt::Result {
    writeln!(f, "body = {:?}", gem.body)?;
    write_row(f, "outline", gem.outline.map(|radius| format!("{radius:.2}")))?;
    writeln!(f, "{:14}{}", "#", QUALITIES.map(|quality| format!("{quality:>7}")).join("  "))?;
    ZONES.iter().zip(gem.usual).try_for_each(|(zone, levels)| {
        write_row(f, &format!("{zone:10}"), levels.map(|level| format!("{level:7.0}")))
    })
}

fn write_weights<const N: usize>(
    f: &mut Formatter,
    keys: Vec<String>,
    rows: &[[f32; N]],
) -> fmt::Result {
    let whole = |weight: f32| ((weight * WEIGHT_SCALE).round() as i32).to_string();
    keys.iter().zip(rows).try_for_each(|(key, row)| write_row(f, key, row.map(whole)))
}
