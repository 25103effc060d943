//! A board that has been found, and what can be read from it in each later frame.

use super::column::{self, Column};
use super::eye::{Eye, Sight, exposure_of};
use super::presence::{IN_PLACE, Presence};
use crate::blitz::calibration::Calibration;
use crate::blitz::{Board, Grid, Piece};
use crate::vision::{Exposure, Frame};

/// A plain gem further than this from its cell's centre, in cells, shows that the board is moving.
const AT_REST: f32 = 0.08;

/// One cell with more doubt than this may be an odd piece, but several are under an effect.
const DOUBTFUL: f32 = 0.4;
/// A board with less than this share of the light in which it was found has been dimmed.
const DIMMED_BELOW: f32 = 0.75;
/// No game dims its board further than this.
const DIMMEST: f32 = 0.4;
/// By how much red exceeds blue in the backdrop of Blazing Speed.
const ORANGE: u8 = 32;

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
    /// Whether the backdrop is orange, as it is in Blazing Speed.
    pub is_ablaze: bool,
}

impl Located {
    /// Reads all 64 cells.
    pub fn read(&self, frame: &Frame) -> Reading {
        let sights = self.eye(frame).see_all(self.aligned);
        let stirring = |sight: &Sight| sight.is_typical() && sight.offset() > AT_REST;
        let is_absent = |sight| matches!(piece_in(sight, LENIENT), Piece::Empty | Piece::Moving);
        let doubtful = sights.iter().filter(|sight| sight.doubt() > DOUBTFUL).count();
        let settled =
            doubtful <= 1 && !sights.iter().any(|sight| stirring(sight) || is_absent(sight));
        let limit = if settled { LENIENT } else { STRICT };
        let is_orange =
            |&&Sight { backdrop: [red, _, blue], .. }: &&Sight| red.saturating_sub(blue) > ORANGE;
        Reading {
            board: Board::from_fn(|cell| piece_in(&sights[cell.index()], limit)),
            settled,
            is_ablaze: 2 * sights.iter().filter(is_orange).count() > sights.len(),
        }
    }

    /// Whether the board is still at this grid.
    pub fn presence(&self, frame: &Frame) -> Presence {
        let eye = self.eye(frame);
        let presence = Presence::judge(&eye, self.aligned, &eye.see_all(self.aligned));
        let is_dimmed = eye.exposure.share_of(self.exposure) < DIMMED_BELOW;
        if is_dimmed { presence.min(Presence::Dimmed) } else { presence }
    }

    /// Every piece that can be recognised in each column, at any height, from the top down. Pieces
    /// that are being swapped sideways, shrinking or hidden are left out.
    pub fn columns(&self, frame: &Frame) -> [Column; 8] {
        let eye = self.eye(frame);
        std::array::from_fn(|x| column::scan(&eye, self.aligned, x))
    }

    /// Sees a frame by its own light. As a board that is mostly bare misleads about that, the tint
    /// is kept from when it was found.
    fn eye<'a>(&'a self, frame: &'a Frame) -> Eye<'a> {
        let present = exposure_of(frame, self.aligned);
        let light = present.share_of(self.exposure).clamp(DIMMEST, 1.0);
        let exposure = self.exposure.scaled([light; 3]).or_brighter(present);
        Eye { frame, looks: &self.calibration.looks, exposure }
    }
}

/// The most doubt with which a piece is named. On a board where nothing else stirs, an odd cell is
/// far likelier to be a gem under a sparkle than no gem at all.
const LENIENT: f32 = 0.97;
const STRICT: f32 = 0.7;

fn piece_in(sight: &Sight, most_doubt: f32) -> Piece {
    // The centre of a special or half-hidden piece is measured less well.
    let reach = if sight.is_typical() { IN_PLACE } else { 1.5 * IN_PLACE };
    if sight.empty > 0.5 {
        Piece::Empty
    } else if sight.doubt() > most_doubt || sight.offset() > reach {
        Piece::Moving
    } else if sight.is_ambiguous {
        Piece::Unknown
    } else {
        sight.piece
    }
}
