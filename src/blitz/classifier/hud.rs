//! Where an edition shows its score and its clock, and in what digits.

use serde::Deserialize;

use crate::blitz::Grid;
use crate::driver::Hud;
use crate::vision::digits::{Anchor, Font};
use crate::vision::{Frame, Rect};

#[derive(Clone, Debug, PartialEq)]
pub struct HudLayout {
    pub score: Option<Readout>,
    pub clock: Option<Readout>,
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
    /// A clock may lie anywhere in its area.
    #[serde(default)]
    pub anchor: Anchor,
}

impl HudLayout {
    pub fn areas(&self, grid: Grid) -> impl Iterator<Item = Rect> {
        self.score.into_iter().chain(self.clock).map(move |readout| grid.area(readout.area))
    }

    pub fn read(&self, frame: &Frame, grid: Grid) -> Hud {
        let score = |Readout { area, height, anchor }| {
            self.font.read_number(frame, grid.area(area), height * grid.pitch(), anchor)
        };
        let clock = |Readout { area, height, .. }| {
            self.font.read_clock(frame, grid.area(area), height * grid.pitch())
        };
        Hud { score: self.score.and_then(score), clock: self.clock.and_then(clock) }
    }
}
