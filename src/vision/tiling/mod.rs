//! Finds a board whose art is not known, and sorts its pieces into classes.
//!
//! Wherever edges repeat ([`period`]), a small grid is laid on the pieces ([`fit`]) and read. It
//! grows as far as its classes go ([`extent`]), and is fitted and read again until it stays the same.

mod arrangement;
mod classes;
mod extent;
mod fit;
mod period;
mod pyramid;
mod reading;

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use super::{Frame, Point, Rect};
pub use classes::Classes;
use pyramid::Level;
pub use reading::{Content, Reading};

/// How many columns, and how many rows, a board may have.
pub const SIDES: RangeInclusive<usize> = 5..=12;
/// The width of a cell over its height. A 4:3 game that fills a 16:9 screen has 1.33.
const ASPECTS: Range<f32> = 0.7..1.43;
const MOST_ROUNDS: usize = 5;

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

    fn is_near(self, other: Self) -> bool {
        self.bounds.grown(1.0).holds(other.bounds) && other.bounds.grown(1.0).holds(self.bounds)
    }

    fn sites(self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.rows as i32).flat_map(move |y| (0..self.columns as i32).map(move |x| (x, y)))
    }

    /// The pixels of each cell, in reading order.
    pub fn areas(self) -> impl Iterator<Item = Rect> {
        self.sites().map(move |(x, y)| self.area(x, y))
    }
}

/// Every board in a frame, the one whose pieces cover the most first.
pub fn find(frame: &Frame) -> Vec<Reading> {
    let levels = pyramid::levels(frame);
    let seeds: Vec<_> = levels.iter().flat_map(period::seeds).collect();
    let mut found: Vec<_> = seeds.par_iter().filter_map(|&it| grow(frame, &levels, it)).collect();
    found.sort_by(|a, b| by_merit(b, a));
    let mut boards: Vec<Reading> = Vec::new();
    for reading in found {
        let inner = reading.grid.bounds.grown(-reading.grid.area(0, 0).width / 2.0);
        if boards.iter().all(|board| board.grid.bounds.intersection(inner).is_none()) {
            boards.push(reading);
        }
    }
    boards
}

/// The board that fills `bounds`, with the columns and rows that put the most of it into classes.
pub fn find_at(frame: &Frame, bounds: Rect) -> Option<Reading> {
    let grids = SIDES.flat_map(|columns| SIDES.map(move |rows| Grid { bounds, columns, rows }));
    let is_squarish =
        |grid: &Grid| ASPECTS.contains(&(grid.area(0, 0).width / grid.area(0, 0).height));
    let readings = grids.filter(is_squarish).map(|grid| Reading::of(frame, grid));
    readings.filter(Reading::is_a_board).max_by(by_merit)
}

fn by_merit(a: &Reading, b: &Reading) -> Ordering {
    a.merit().total_cmp(&b.merit())
}

/// The board around one cell, if there is one.
fn grow(frame: &Frame, levels: &[Level], seed: Rect) -> Option<Reading> {
    let (origin, side) = (Point::new(frame.left as f32, frame.top as f32), *SIDES.start());
    let (width, height) = (seed.width * side as f32, seed.height * side as f32);
    let (Point { x, y }, room) = (seed.centre(), frame.bounds());
    let x = origin.x + (x - width / 2.0).min(room.width - width).max(0.0);
    let y = origin.y + (y - height / 2.0).min(room.height - height).max(0.0);
    let rough = Grid { bounds: Rect::new(x, y, width, height), columns: side, rows: side };
    let fitted = fit::fitted(levels, origin, rough);
    let shifted = [(0.0, 0.0), (0.5, 0.0), (0.0, 0.5), (0.5, 0.5)].map(|(right, down)| {
        let (cell, bounds) = (fitted.area(0, 0), fitted.bounds);
        let inward = |it: f32, middle: f32| if it > middle { -1.0 } else { 1.0 };
        let x = bounds.x + inward(bounds.centre().x, room.centre().x) * right * cell.width;
        let y = bounds.y + inward(bounds.centre().y, room.centre().y) * down * cell.height;
        Reading::of(frame, Grid { bounds: Rect { x, y, ..bounds }, ..fitted })
    });
    let mut reading = shifted.into_iter().filter(Reading::has_classes).max_by(by_merit)?;
    for round in 0..MOST_ROUNDS {
        let grid = extent::extent(frame, &reading)?;
        if round > 0 && grid.is_near(reading.grid) {
            return reading.is_a_board().then_some(reading);
        }
        if grid.columns.max(grid.rows) > SIDES.end() + 3 || grid.columns.min(grid.rows) < 4 {
            return None;
        }
        reading = Some(Reading::of(frame, fit::fitted(levels, origin, grid)))
            .filter(Reading::has_classes)?;
    }
    None
}
