//! Finds the pieces in a column at any height, resting or falling.

use arrayvec::ArrayVec;

use super::presence::IN_PLACE;
use crate::blitz::classifier::cell::{CellClassifier, Prediction, square_at};
use crate::blitz::{Cell, Grid, Kind, Piece};

/// A piece further than this from the middle of its column, in cells, is being swapped.
const SIDEWAYS: f32 = 0.1;
/// Two pieces lie at least this far apart, in cells.
const LEAST_GAP: f32 = 0.7;
/// The highest that a piece can lie and still show enough of itself.
const HIGHEST: f32 = -0.45;
/// The step between probes: no piece is then further from one than the detector can measure.
const STEP: f32 = 0.5;
/// With so many probes, lettering and lightning would pass for special gems under a laxer limit.
const MOST_DOUBT: f32 = 0.15;

/// A piece seen in a column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// A gem, a hypercube or a boost.
    pub piece: Piece,
    /// Its height in cells: 0 at rest in the top row, 7 in the bottom row.
    pub y: f32,
}

impl Sighting {
    /// Whether it is surely falling. Only a plain gem's height is measured well enough to say.
    pub fn is_between_rows(&self) -> bool {
        self.piece.kind() == Some(Kind::Plain) && (self.y - self.y.round()).abs() > IN_PLACE
    }
}

/// The pieces seen in a column, from the top down.
pub type Column = ArrayVec<Sighting, 12>;

/// `cells` has what lies in each cell, so that only the places between rows need classifying.
pub fn scan_all(classifier: &CellClassifier, grid: Grid, cells: &[Prediction; 64]) -> [Column; 8] {
    std::array::from_fn(|x| scan(classifier, grid, cells, x))
}

/// Climbs the column, probing next where a piece would lie if it rested on the last one found.
fn scan(classifier: &CellClassifier, grid: Grid, cells: &[Prediction; 64], x: usize) -> Column {
    let mut column = Column::new();
    let mut probe = 7.0f32;
    while probe > HIGHEST - STEP / 2.0 && !column.is_full() {
        let row = probe.round();
        let (at, prediction) = if (probe - row).abs() < IN_PLACE && row >= 0.0 {
            (row, cells[Cell::at(x, row as usize).index()])
        } else {
            (probe, classifier.classify(square_at(grid, x as f32, probe)))
        };
        let y = at + prediction.down;
        let is_piece = prediction.is_typical()
            || prediction.doubt() < MOST_DOUBT && prediction.piece != Piece::Unknown;
        let floor = column.last().map_or(7.0 + STEP, |below| below.y - LEAST_GAP);
        if is_piece && prediction.right.abs() < SIDEWAYS && (HIGHEST..floor).contains(&y) {
            column.push(Sighting { piece: prediction.piece, y });
            probe = y - 1.0;
        } else {
            probe -= STEP;
        }
    }
    column.reverse();
    column
}
