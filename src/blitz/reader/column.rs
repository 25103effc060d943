//! Finds the pieces in a column at any height, resting or falling.

use arrayvec::ArrayVec;

use super::presence::IN_PLACE;
use crate::blitz::classifier::cell::{CellClassifier, square_at};
use crate::blitz::{Grid, Kind, Piece};

/// A piece further than this from the middle of its column, in cells, is being swapped.
const SIDEWAYS: f32 = 0.1;
/// Two pieces lie at least this far apart, in cells.
const LEAST_GAP: f32 = 0.7;
/// The highest that a piece can lie and still show enough of itself.
const HIGHEST: f32 = -0.45;
/// The step between probes: no piece is then further from one than a glance can measure.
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

pub fn scan_all(classifier: &CellClassifier, grid: Grid) -> [Column; 8] {
    std::array::from_fn(|x| scan(classifier, grid, x))
}

/// Climbs the column, probing next where a piece would lie if it rested on the last one found.
fn scan(classifier: &CellClassifier, grid: Grid, x: usize) -> Column {
    let mut column = Column::new();
    let mut probe = 7.0;
    while probe > HIGHEST - STEP / 2.0 && !column.is_full() {
        let prediction = classifier.classify(square_at(grid, x as f32, probe));
        let y = probe + prediction.down;
        let is_piece = prediction.is_typical() || prediction.doubt() < MOST_DOUBT;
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
