//! Finds a board whose art is not known, and sorts its pieces into classes.
//!
//! Wherever edges repeat ([`period`]), a small grid is laid on the pieces ([`fit`]) and read. It
//! grows as far as its classes go ([`extent`]), and is fitted and read again until it stays the same.

mod arrangement;
mod classes;
mod extent;
mod fit;
mod growth;
mod period;
mod pyramid;
mod reading;

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use super::{Frame, Rect};
pub use classes::Classes;
pub use reading::{Content, Reading};

/// How many columns, and how many rows, a board may have.
pub const SIDES: RangeInclusive<usize> = 5..=12;
/// The width of a cell over its height. A 4:3 game that fills a 16:9 screen has 1.33.
const ASPECTS: Range<f32> = 0.7..1.43;

/// Equal cells, which need not be square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub bounds: Rect,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    /// The pixels of a cell, which may lie beyond the grid.
    pub fn area(self, x: i32, y: i32) -> Rect {
        let Self { bounds, columns, rows } = self;
        let (width, height) = (bounds.width / columns as f32, bounds.height / rows as f32);
        Rect::new(bounds.x + x as f32 * width, bounds.y + y as f32 * height, width, height)
    }

    /// The width of a cell in pixels.
    pub fn pitch(self) -> f32 {
        self.bounds.width / self.columns as f32
    }

    fn sites(self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.rows as i32).flat_map(move |y| (0..self.columns as i32).map(move |x| (x, y)))
    }

    /// The pixels of each cell, in reading order.
    pub fn areas(self) -> impl Iterator<Item = Rect> {
        self.sites().map(move |(x, y)| self.area(x, y))
    }
}

/// Every board in a frame, the largest and clearest first.
pub fn find(frame: &Frame) -> Vec<Reading> {
    let levels = pyramid::levels(frame);
    let seeds: Vec<_> = levels.iter().flat_map(period::seeds).collect();
    let mut found: Vec<_> =
        seeds.par_iter().filter_map(|&it| growth::grow(frame, &levels, it)).collect();
    found.sort_by(|a, b| b.by_merit(a));
    let mut boards: Vec<Reading> = Vec::new();
    for reading in found {
        let inner = reading.grid.bounds.grown(-reading.grid.pitch() / 2.0);
        if boards.iter().all(|board| board.grid.bounds.intersection(inner).is_none()) {
            boards.push(reading);
        }
    }
    boards
}

/// The board that fills `bounds`, with whatever columns and rows it has.
pub fn find_at(frame: &Frame, bounds: Rect) -> Option<Reading> {
    let grids = SIDES.flat_map(|columns| SIDES.map(move |rows| Grid { bounds, columns, rows }));
    let is_squarish = |grid: &Grid| ASPECTS.contains(&(grid.pitch() / grid.area(0, 0).height));
    let readings = grids.filter(is_squarish).map(|grid| Reading::of(frame, grid));
    readings.filter(Reading::is_a_board).max_by(Reading::by_merit)
}
