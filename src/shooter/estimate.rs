//! Guesses how many more shots a grid needs, without searching.
//!
//! A bubble in row 0 never drops, so the game is won exactly when every cluster that touches the
//! ceiling has been popped. Nearly all the cost therefore lies in those clusters, the anchors. The
//! weights are rough costs in shots: the search needs them only to put grids in order.

use super::grid::{Cell, Cells, Colour, Grid};
use super::rules::{CEILING, COLUMNS};

const NOT_YET_WON: f32 = 3.4;
const PER_ANCHOR: f32 = 0.55;
/// An anchor of one bubble needs a second before it can pop.
const PER_LONE_ANCHOR: f32 = 0.4;
/// No shot can land beside it yet.
const PER_BURIED_ANCHOR: f32 = 0.3;
const PER_ANCHORED_COLOUR: f32 = 1.2;
/// The next bubble of that colour pops an anchor.
const PER_READY_COLOUR: f32 = -0.55;
/// Only one bubble in three has the colour that needs the most shots.
const PER_SHOT_OF_NEEDIEST_COLOUR: f32 = 0.35;
const PER_HANGING_BUBBLE: f32 = 0.05;

/// Lower is better, and only an empty grid gives 0.
pub fn shots_to_clear(grid: &Grid) -> f32 {
    let occupied = grid.occupied();
    if occupied.is_empty() {
        return 0.0;
    }
    let landing = |column| Cells::only(Cell { column, row: occupied.depth(column) });
    let within_reach = (0..COLUMNS).map(landing).fold(Cells::NONE, |a, b| a | b).neighbours();
    let (mut shots, mut hanging, mut greatest_need) = (NOT_YET_WON, occupied, 0);
    for bubbles in Colour::ALL.map(|colour| grid.of(colour)) {
        let (mut need, mut ready) = (0, false);
        while let Some(seed) = (bubbles & hanging & CEILING).first() {
            let anchor = bubbles.linked_to(seed);
            let (lone, buried) = (anchor == seed, (anchor & within_reach).is_empty());
            hanging = hanging - anchor;
            shots += PER_ANCHOR
                + PER_LONE_ANCHOR * f32::from(lone)
                + PER_BURIED_ANCHOR * f32::from(buried);
            need += 1 + u8::from(lone) + u8::from(buried);
            ready |= !lone && !buried;
        }
        shots += PER_ANCHORED_COLOUR * f32::from(need > 0) + PER_READY_COLOUR * f32::from(ready);
        greatest_need = greatest_need.max(need);
    }
    shots
        + PER_SHOT_OF_NEEDIEST_COLOUR * f32::from(greatest_need)
        + PER_HANGING_BUBBLE * hanging.len() as f32
}
