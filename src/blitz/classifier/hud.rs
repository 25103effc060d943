//! Where an edition shows its score, clock, multiplier and bank, and in what digits.

use serde::Deserialize;

use crate::blitz::Grid;
use crate::driver::Hud;
use crate::vision::digits::{Anchor, Font, TextLine};
use crate::vision::{Frame, Rect};

const USUAL_TOLERANCE: f32 = 0.16;

#[derive(Clone, Debug, PartialEq)]
pub struct HudLayout {
    pub score: Option<Readout>,
    pub clock: Option<Readout>,
    pub multiplier: Option<Readout>,
    pub bank: Option<Readout>,
    pub font: Font,
}

/// The place of one number, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Readout {
    /// Its x, y, width and height, from the grid's corner.
    pub area: [f32; 4],
    /// Of a digit.
    pub height: f32,
    /// For a score. A clock may lie anywhere in its area.
    #[serde(default)]
    pub anchor: Anchor,
    /// How far down its area may slide.
    #[serde(default)]
    pub travel: f32,
    /// How unlike the font's its digits may be, if more than usual.
    pub tolerance: Option<f32>,
}

impl Readout {
    /// The first number that `read` finds along the way.
    fn read<T>(self, grid: Grid, read: impl Fn(TextLine) -> Option<T>) -> Option<T> {
        let [x, y, width, height] = self.area;
        // At one of these the text lies wholly in the area.
        let step = 0.7 * (height - self.height);
        (0..=(self.travel / step).ceil() as u32).find_map(|steps| {
            let y = y + self.travel.min(steps as f32 * step);
            read(TextLine {
                area: grid.area([x, y, width, height]),
                digit_height: self.height * grid.pitch(),
                tolerance: self.tolerance.unwrap_or(USUAL_TOLERANCE),
            })
        })
    }
}

impl HudLayout {
    /// Of the readouts' tables.
    pub const NAMES: [&str; 4] = ["score", "clock", "multiplier", "bank"];

    pub fn readouts(&self) -> impl Iterator<Item = (&'static str, Readout)> {
        let readouts = [self.score, self.clock, self.multiplier, self.bank];
        Self::NAMES.into_iter().zip(readouts).filter_map(|(name, readout)| Some((name, readout?)))
    }

    pub fn areas(&self, grid: Grid) -> impl Iterator<Item = Rect> {
        self.readouts().map(move |(_, Readout { area: [x, y, width, height], travel, .. })| {
            grid.area([x, y, width, height + travel])
        })
    }

    pub fn read(&self, frame: &Frame, grid: Grid) -> Hud {
        let font = &self.font;
        let time = |it: Readout| it.read(grid, |line| font.read_clock(frame, line));
        Hud {
            score: self
                .score
                .and_then(|it| it.read(grid, |line| font.read_number(frame, line, it.anchor))),
            clock: self.clock.and_then(time),
            multiplier: self
                .multiplier
                .and_then(|it| it.read(grid, |line| font.read_multiplier(frame, line))),
            bank: self.bank.and_then(time),
        }
    }
}
