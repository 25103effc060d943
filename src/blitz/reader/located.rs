//! A board that has been found, and what can be read from it in each later frame.

use super::column::{self, Column};
use super::eye::{Eye, Sight, exposure_of};
use super::presence::{Evidence, IN_PLACE, Presence};
use crate::blitz::calibration::Calibration;
use crate::blitz::{Board, Cell, CellSet, Grid, Kind, Piece};
use crate::vision::{Exposure, Frame};

/// A plain gem further than this from its cell's centre, in cells, shows that the board is moving.
const AT_REST: f32 = 0.08;

/// A board on screen: where it is, and which edition it belongs to.
#[derive(Clone, Debug)]
pub struct Located {
    /// Where its cells lie.
    pub grid: Grid,
    /// Its edition.
    pub calibration: Calibration,
    /// The grid on which the gems are centred. It differs from a grid that the user gave.
    pub(super) aligned: Grid,
    pub(super) exposure: Exposure,
}

/// The cells of one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// What lies in each cell.
    pub board: Board,
    /// Whether every cell holds a piece at rest.
    pub settled: bool,
}

impl Located {
    /// Reads all 64 cells.
    pub fn read(&self, frame: &Frame) -> Reading {
        let sights = self.eye(frame).see_all(self.aligned);
        let stirring = |sight: &Sight| sight.is_typical() && sight.offset() > AT_REST;
        let settled =
            !sights.iter().any(|sight| stirring(sight) || piece_in(sight, LENIENT) != sight.piece);
        let limit = if settled { LENIENT } else { STRICT };
        Reading { board: Board::from_fn(|cell| piece_in(&sights[cell.index()], limit)), settled }
    }

    /// Whether the board is still at this grid.
    pub fn presence(&self, frame: &Frame) -> Presence {
        let eye = self.eye(frame);
        presence(&eye, self.aligned, &eye.see_all(self.aligned))
    }

    /// Every piece that can be recognised in column `x`, at any height, from the top down. Pieces
    /// that are being swapped sideways, shrinking or hidden are left out.
    pub fn column(&self, frame: &Frame, x: usize) -> Column {
        column::scan(&self.eye(frame), self.aligned, x)
    }

    /// [`Self::column`] for each column, from the left.
    pub fn columns(&self, frame: &Frame) -> [Column; 8] {
        let eye = self.eye(frame);
        std::array::from_fn(|x| column::scan(&eye, self.aligned, x))
    }

    /// A board found while it faded in is read by its present light. One that has dimmed since,
    /// as behind a dialog, is not brightened.
    fn eye<'a>(&'a self, frame: &'a Frame) -> Eye<'a> {
        let exposure = self.exposure.or_brighter(exposure_of(frame, self.aligned));
        Eye { frame, looks: &self.calibration.looks, exposure }
    }
}

/// The most doubt with which a piece is named. On a board where nothing else stirs, an odd cell is
/// far likelier to be a gem under a sparkle than no gem at all.
const LENIENT: f32 = 0.93;
const STRICT: f32 = 0.7;

fn piece_in(sight: &Sight, most_doubt: f32) -> Piece {
    // The centre of a special or half-hidden piece is measured less well.
    let reach = if sight.is_typical() { IN_PLACE } else { 1.5 * IN_PLACE };
    if sight.empty > 0.5 {
        Piece::Empty
    } else if sight.doubt() > most_doubt || sight.offset() > reach {
        Piece::Moving
    } else {
        sight.piece
    }
}

/// Looks for gems between the rows only when those in the cells are too few to decide.
pub(super) fn presence(eye: &Eye, grid: Grid, sights: &[Sight; 64]) -> Presence {
    let evidence = Evidence::of(sights);
    if evidence.verdict() == Presence::Clear {
        return Presence::Clear;
    }
    let columns: [Column; 8] = std::array::from_fn(|x| column::scan(eye, grid, x));
    let is_crossed =
        |cell: Cell| columns[cell.x()].iter().any(|seen| (seen.y - cell.y() as f32).abs() < 0.75);
    evidence.with_falling(CellSet::from_fn(is_crossed)).verdict()
}
