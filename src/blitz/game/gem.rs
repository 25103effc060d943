//! One gem's record.

use super::rounds::TIME_GEMS;
use crate::blitz::{Cell, Colour, Piece};

/// Where a gem is drawn, in cells: at rest, the coordinates of its cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self { x: cell.x() as f32, y: cell.y() as f32 }
    }
}

/// Everything about a gem but its fall and its [flags](super::Flag).
#[derive(Clone, Copy, Debug)]
pub struct Gem {
    pub piece: Piece,
    /// Stays with it from cell to cell.
    pub id: u32,
    /// From 0 to 1. Below 0, it has yet to start.
    pub shrunk: f32,
    /// What it banks if it is a time gem.
    pub seconds: u8,
    /// Rises each time a gem takes a new cell.
    pub(super) stamp: u32,
    pub(super) shielded_until: u32,
    pub(super) countdown_ends: u32,
    pub(super) cause: Cause,
    /// The last move whose tally has counted it.
    pub(super) tallied_in: u32,
    /// Blast points that it has yet to pay.
    pub(super) owes: u32,
    /// The colour that it clears if it is a hypercube; `None` clears every gem.
    pub(super) target_colour: Option<Colour>,
    /// The first bolt on its way to it.
    pub(super) bolt: Option<Bolt>,
}

impl Gem {
    pub(super) const USUAL_SECONDS: u8 = TIME_GEMS[1] as u8;

    pub(super) const fn new(piece: Piece, id: u32) -> Self {
        Self {
            piece,
            id,
            shrunk: 0.0,
            seconds: Self::USUAL_SECONDS,
            stamp: 0,
            shielded_until: 0,
            countdown_ends: 0,
            cause: Cause::NONE,
            tallied_in: 0,
            owes: 0,
            target_colour: Some(Colour::Red),
            bolt: None,
        }
    }
}

/// The move that a gem belongs to, and what its blasts pay.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cause {
    pub move_number: u32,
    /// That of the line which began the chain of blasts; `None` pays at the multiplier of the moment.
    pub multiplier: Option<u8>,
}

impl Cause {
    pub const NONE: Self = Self::of_move(0);

    pub const fn of_move(move_number: u32) -> Self {
        Self { move_number, multiplier: None }
    }
}

/// A strike by a crosshair or hypercube that is still to come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bolt {
    pub arrives: u32,
    pub blast: Blast,
}

/// What a special passes on to the gems that it strikes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blast {
    pub cause: Cause,
    /// What a hypercube that it strikes will clear; `None` removes that hypercube without effect.
    pub colour: Option<Colour>,
}
