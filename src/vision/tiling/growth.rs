//! Grows a board from the place of one cell.

use super::extent::extent;
use super::fit::fitted;
use super::pyramid::Level;
use super::{Grid, Reading, SIDES};
use crate::vision::{Frame, Point, Rect};

const MOST_ROUNDS: usize = 5;
/// While it grows, a grid may have a row too few, or some rows of its surroundings.
const GROWING_SIDES: std::ops::RangeInclusive<usize> = *SIDES.start() - 1..=*SIDES.end() + 3;

/// The board around `seed`, if there is one.
pub fn grow(frame: &Frame, levels: &[Level], seed: Rect) -> Option<Reading> {
    let mut reading = first_reading(frame, levels, seed)?;
    for round in 0..MOST_ROUNDS {
        let grid = extent(frame, &reading)?;
        if round > 0 && grid.bounds.is_within(reading.grid.bounds, 1.0, 1.0) {
            return reading.is_a_board().then_some(reading);
        }
        if !GROWING_SIDES.contains(&grid.columns) || !GROWING_SIDES.contains(&grid.rows) {
            return None;
        }
        reading = Some(Reading::of(frame, fitted(levels, grid))).filter(Reading::has_classes)?;
    }
    None
}

/// The smallest grid around `seed`. A fit may be half a cell off either way, so four are read.
fn first_reading(frame: &Frame, levels: &[Level], seed: Rect) -> Option<Reading> {
    let (side, room) = (*SIDES.start(), frame.bounds());
    let (width, height) = (seed.width * side as f32, seed.height * side as f32);
    let Point { x, y } = seed.centre();
    let x = (x - width / 2.0).min(room.right() - width).max(room.x);
    let y = (y - height / 2.0).min(room.bottom() - height).max(room.y);
    let rough = Grid { bounds: Rect::new(x, y, width, height), columns: side, rows: side };
    let grid = fitted(levels, rough);
    let (cell, from, inward) = (grid.area(0, 0), grid.bounds.centre(), room.centre());
    let readings = [(0.0, 0.0), (0.5, 0.0), (0.0, 0.5), (0.5, 0.5)].map(|(across, down)| {
        let x = cell.x + across * cell.width.copysign(inward.x - from.x);
        let y = cell.y + down * cell.height.copysign(inward.y - from.y);
        Reading::of(frame, Grid { bounds: Rect { x, y, ..grid.bounds }, ..grid })
    });
    readings.into_iter().filter(Reading::has_classes).max_by(Reading::by_merit)
}
