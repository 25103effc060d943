//! Decides whether a board is really at a grid. The safety of the mouse rests on it.

use super::column::Column;
use super::side::Side;
use crate::blitz::classifier::cell::Prediction;
use crate::blitz::{Cell, CellSet, Colour};
use crate::vision::{colour, stats};

/// A piece within this of its cell's centre, in cells, counts as being in the cell.
pub const IN_PLACE: f32 = 0.15;
/// Some rare gems leave a board with only three colours.
pub const LEAST_COLOURS: usize = 3;
/// Icons may pass for the round gems or for the square one, but not for this many shapes.
pub const CONVINCING_COLOURS: usize = 5;

/// A clear board has this many pieces at rest,
const LEAST_RESTING: usize = 24;
/// and this many cells that are bare or show a piece, resting or falling. A blast or a banner hides
/// fewer than the rest, and a dialog more.
const LEAST_EXPLAINED: usize = 46;
/// So many fifths of its resting pieces are typical gems.
const TYPICAL_FIFTHS: usize = 2;
/// The last two figures for a board with few colours, which icons could more easily pass for.
const WITH_FEW_COLOURS: (usize, usize) = (54, 3);
/// A tumbling board still has this many at rest.
const LEAST_RESTING_IN_A_TUMBLE: usize = 8;

/// The least by which the two kinds of square in a backdrop differ, summed over the channels.
const SQUARES_DIFFER_BY: i32 = 8;
/// The most by which two squares of one kind that touch at a corner differ in colour.
const SAME_SQUARE: f32 = 0.15;

/// Whether a board is at a grid in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    /// It has closed or shifted, or something else fills most of its place.
    Gone,
    /// It is probably there, but much of it is empty, falling or covered.
    Obscured,
    /// It is there, but dark: under lightning, behind a dialog, or over. It takes no swaps.
    Dimmed,
    /// It is there, but so much of it is falling that the height of its rows is not certain.
    Tumbling,
    /// It is there, at exactly this grid.
    Clear,
}

impl Presence {
    /// Asks for the gems between the rows only when those in the cells are too few to decide.
    pub(super) fn judge(
        predictions: &[Prediction; 64],
        columns: impl FnOnce() -> [Column; 8],
    ) -> Self {
        let mut evidence = Evidence::of(predictions);
        if evidence.verdict() != Self::Clear {
            evidence.add_falling(&columns());
        }
        evidence.verdict()
    }
}

/// A side that the board does not reach, as when it is cut or has moved by a whole cell.
pub(super) fn missing_side(predictions: &[Prediction; 64]) -> Option<Side> {
    Evidence::of(predictions).missing_side()
}

/// Whether the board's own squares show with no gem on them, as they do when a game is over.
pub(super) fn is_emptied(predictions: &[Prediction; 64]) -> bool {
    /// Of the 49 blocks of 2x2 cells. A sixth of them alternate by chance.
    const LEAST_ALTERNATING: usize = 28;
    let alternates = |cell: Cell, parity| {
        let light = |right, down| cell.offset(right, down).map(|cell| light(predictions, cell));
        let mut diagonals = [[light(0, 0)?, light(1, 1)?], [light(1, 0)?, light(0, 1)?]];
        diagonals.rotate_left((cell.x() + cell.y() + parity) % 2);
        let [[a, b], [c, d]] = diagonals;
        (a.min(b) > c.max(d)).then_some(())
    };
    let shows_squares = |parity| {
        Cell::all().filter_map(|cell| alternates(cell, parity)).count() >= LEAST_ALTERNATING
    };
    // A result may fill the middle, or a picture behind the board hide the squares at its sides.
    let sides = Side::ALL.into_iter().filter(|&side| is_chequered(predictions, side));
    !predictions.iter().any(Prediction::is_typical)
        && (sides.count() >= 3 || shows_squares(0) || shows_squares(1))
}

/// The evidence for a board at a grid.
struct Evidence<'a> {
    predictions: &'a [Prediction; 64],
    /// The cells that hold a piece in place.
    resting: CellSet,
    /// The cells that are bare, or that a piece is falling through.
    open: CellSet,
    /// The cells in which a plain gem is resting or falling.
    plain: CellSet,
    /// Plain gems that look just as they should, and the number of their colours.
    typical: usize,
    colours: usize,
    /// How far the pieces lie to one side, in cells.
    drift: f32,
}

impl<'a> Evidence<'a> {
    fn of(predictions: &'a [Prediction; 64]) -> Self {
        let cells = |test: fn(&Prediction) -> bool| {
            CellSet::from_fn(|cell| test(&predictions[cell.index()]))
        };
        let typical = || predictions.iter().filter(|prediction| prediction.is_typical());
        let shows = |colour| typical().any(|prediction| prediction.piece.colour() == Some(colour));
        let in_column =
            cells(|prediction| prediction.doubt() < 0.3 && prediction.right.abs() < IN_PLACE);
        // The board's ground may change from place to place, but not from one cell to the next.
        let ground = |cell: Cell| predictions[cell.offset(0, 1).unwrap_or(cell).index()].backdrop;
        let bare = CellSet::from_fn(|cell| predictions[cell.index()].is_bare(ground(cell)));
        Self {
            predictions,
            resting: in_column & cells(|prediction| prediction.down.abs() < IN_PLACE),
            open: in_column | (bare - panels(predictions, bare)),
            plain: in_column & cells(Prediction::is_typical),
            typical: typical().count(),
            colours: Colour::ALL.into_iter().filter(|&colour| shows(colour)).count(),
            drift: stats::median(typical().map(|prediction| prediction.right)).abs(),
        }
    }

    /// Adds the cells that plain gems are falling through.
    fn add_falling(&mut self, columns: &[Column; 8]) {
        for (x, column) in columns.iter().enumerate() {
            for seen in column.iter().filter(|seen| seen.is_between_rows()) {
                let crossed = CellSet::from_fn(|cell| {
                    cell.x() == x && (seen.y - cell.y() as f32).abs() < 1.0
                });
                (self.open, self.plain) = (self.open | crossed, self.plain | crossed);
            }
        }
    }

    fn verdict(&self) -> Presence {
        let resting = self.resting.len() as usize;
        let explained = (self.resting | self.open).len() as usize;
        let (least_explained, typical_fifths) = if self.colours >= CONVINCING_COLOURS {
            (LEAST_EXPLAINED, TYPICAL_FIFTHS)
        } else {
            WITH_FEW_COLOURS
        };
        let is_genuine = self.colours >= LEAST_COLOURS
            && self.typical >= 4.max(resting * typical_fifths / 5)
            && self.drift < IN_PLACE;
        if !is_genuine || explained < LEAST_RESTING {
            Presence::Gone
        } else if explained < least_explained || self.missing_side().is_some() {
            Presence::Obscured
        } else {
            match resting {
                LEAST_RESTING.. => Presence::Clear,
                LEAST_RESTING_IN_A_TUMBLE.. => Presence::Tumbling,
                _ => Presence::Obscured,
            }
        }
    }

    fn missing_side(&self) -> Option<Side> {
        let reaches =
            |side: Side| self.plain.meets(side.line(0)) || is_chequered(self.predictions, side);
        Side::ALL.into_iter().find(|&side| !reaches(side))
    }
}

fn light(predictions: &[Prediction; 64], cell: Cell) -> i32 {
    predictions[cell.index()].backdrop.into_iter().map(i32::from).sum()
}

/// Whether the backdrop's squares go on along a side that a blast has cleared.
fn is_chequered(predictions: &[Prediction; 64], side: Side) -> bool {
    let alternates = |&along: &usize| {
        let light = |along, inward| light(predictions, side.cell(along, inward));
        let [outer, inner] = [0, 1].map(|inward| light(along, inward) - light(along + 1, inward));
        let ground = |along, inward| predictions[side.cell(along, inward).index()].backdrop;
        let is_alike = colour::distance(ground(along, 0), ground(along + 1, 1)) < SAME_SQUARE;
        outer * inner < 0 && outer.abs() >= SQUARES_DIFFER_BY && is_alike
    };
    (0..7).filter(alternates).count() >= 6
}

/// The blocks of 2x2 `bare` cells that show no squares: a dark dialog, and not the board.
fn panels(predictions: &[Prediction; 64], bare: CellSet) -> CellSet {
    let like_next = |right, down| {
        let differs = |cell, next| (light(predictions, cell) - light(predictions, next)).abs();
        CellSet::from_fn(|cell| {
            cell.offset(right, down).is_some_and(|next| differs(cell, next) < SQUARES_DIFFER_BY)
        })
    };
    let pairs = bare & bare.left() & like_next(1, 0);
    let corners = pairs & pairs.up() & like_next(0, 1);
    let tops = corners | corners.right();
    tops | tops.down()
}
