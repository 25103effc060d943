//! Decides whether a board is really at a grid. The safety of the mouse rests on it.

use super::eye::Sight;
use crate::blitz::{Cell, CellSet, Colour};
use crate::vision::stats;

/// A piece within this of its cell's centre, in cells, counts as being in the cell.
pub const IN_PLACE: f32 = 0.15;
/// Icons may pass for the round gems or for the square one, but not for this many shapes.
const LEAST_COLOURS: usize = 5;

/// Whether a board is at a grid in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    /// It has closed or shifted, or something else fills most of its place.
    Gone,
    /// It is probably there, but much of it is empty, falling or covered.
    Obscured,
    /// It is there, at exactly this grid.
    Clear,
}

/// The evidence for a board at a grid.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    /// The cells that hold a piece in place.
    pub resting: CellSet,
    /// The cells that are bare, or that a piece is falling through.
    open: CellSet,
    /// Plain gems that look just as they should, and the number of their colours.
    typical: usize,
    colours: usize,
    /// How far the pieces lie to one side, in cells.
    drift: f32,
}

impl Evidence {
    pub fn of(sights: &[Sight; 64]) -> Self {
        let cells = |test: fn(&Sight) -> bool| CellSet::from_fn(|cell| test(&sights[cell.index()]));
        let typical = || sights.iter().filter(|sight| sight.is_typical());
        let shows = |colour| typical().any(|sight| sight.piece.colour() == Some(colour));
        let resting = cells(|sight| sight.doubt() < 0.5 && sight.offset() < IN_PLACE);
        let falling = cells(|sight| sight.doubt() < 0.5 && sight.right.abs() < IN_PLACE);
        Self {
            resting,
            open: (cells(|sight| sight.empty > 0.5) | falling) & !resting,
            typical: typical().count(),
            colours: Colour::ALL.into_iter().filter(|&colour| shows(colour)).count(),
            drift: stats::median(typical().map(|sight| sight.right)).abs(),
        }
    }

    /// Counts `cells` as open, because falling gems were seen in them.
    pub fn with_falling(self, cells: CellSet) -> Self {
        Self { open: (self.open | cells) & !self.resting, ..self }
    }

    pub fn verdict(&self) -> Presence {
        let resting = self.resting.len() as usize;
        let explained = resting + self.open.len() as usize;
        let genuine = self.typical * 5 >= resting * 2 && self.drift < IN_PLACE;
        if !genuine || self.typical < 4 || self.colours < 3 || explained < 24 {
            Presence::Gone
        } else if self.colours >= LEAST_COLOURS
            && resting >= 24
            && explained >= 42
            && self.fills_the_grid()
        {
            Presence::Clear
        } else {
            Presence::Obscured
        }
    }

    /// Whether the board reaches all four sides, as one that has moved by a whole cell does not.
    /// Only the top row is ever all bare.
    fn fills_the_grid(&self) -> bool {
        let sides = [CellSet::column(0), CellSet::column(7), CellSet::row(7)];
        CellSet::row(0).meets(self.resting | self.open)
            && sides.iter().all(|side| side.meets(self.resting))
    }
}
