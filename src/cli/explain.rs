//! `read --explain`: a cell's measures, beside the ranges that they met or missed.

use std::fmt;

use serde::Serialize;

use crate::blitz::classifier::colour_range::{AXES, colour_of};
use crate::blitz::reader::Located;
use crate::blitz::{Cell, Colour};
use crate::vision::Frame;

#[derive(Serialize)]
pub struct Explanation {
    cell: Cell,
    hue: f32,
    chroma: f32,
    lightness: f32,
    /// The first whose ranges are all met.
    colour: Option<&'static str>,
    ranges: [Comparison; 7],
    /// What the networks add: two probabilities, and how far right and down the piece lies.
    empty: f32,
    hidden: f32,
    offset: [f32; 2],
}

#[derive(Serialize)]
struct Comparison {
    colour: &'static str,
    /// Of the hue, the chroma and the lightness.
    ranges: [[f32; 2]; 3],
    met: [bool; 3],
}

impl Explanation {
    pub fn of(located: &Located, frame: &Frame, cell: Cell) -> Self {
        let (seen, ranges) = (located.examine(frame, cell), &located.calibration.model.ranges);
        let compare = |colour: Colour| {
            let range = ranges[colour as usize];
            Comparison { colour: colour.name(), ranges: range.0, met: range.meets(seen.face) }
        };
        let [hue, chroma, lightness] = seen.face;
        let colour = colour_of(ranges, seen.face).map(Colour::name);
        let (empty, hidden, offset) = (seen.empty, seen.hidden, [seen.right, seen.down]);
        let ranges = Colour::ALL.map(compare);
        Self { cell, hue, chroma, lightness, colour, ranges, empty, hidden, offset }
    }
}

/// As comments, so that the output is still a board file.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { cell, hue, chroma, lightness, empty, hidden, offset: [right, down], .. } = self;
        let mut row = |name: &str, columns: [String; 3]| {
            let line =
                format!("# {name:<8}{}", columns.map(|column| format!("{column:<24}")).concat());
            writeln!(f, "{}", line.trim_end())
        };
        row("", AXES.map(|(axis, _)| axis.to_owned()))?;
        let measures = [format!("{hue:.1}"), format!("{chroma:.3}"), format!("{lightness:.3}")];
        row(&cell.to_string(), measures)?;
        for Comparison { colour, ranges, met } in &self.ranges {
            let column = |axis: usize| {
                let ([from, to], verdict) =
                    (ranges[axis], if met[axis] { "met" } else { "missed" });
                format!("{verdict:<7}{from} to {to}")
            };
            row(colour, [0, 1, 2].map(column))?;
        }
        writeln!(f, "# The ranges say {}.", self.colour.unwrap_or("no colour"))?;
        let [empty, hidden] = [empty, hidden].map(|probability| 100.0 * probability);
        writeln!(
            f,
            "# The networks say {empty:.0}% empty, {hidden:.0}% hidden, and {right:+.2},{down:+.2} cells off centre."
        )
    }
}

pub fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = || {
        let (x, y) = text.split_once(',')?;
        Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)
    };
    cell().ok_or("expected a column and a row from 0 to 7, such as 3,5")
}
