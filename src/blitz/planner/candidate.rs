//! A swap that the game will take, and the gems among which it ends.

use crate::blitz::game::{Flag, View};
use crate::blitz::rules::{Position, Tag};
use crate::blitz::{CellSet, Kind, Piece, Swap};

/// A swap that will stand.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub swap: Swap,
    /// Just before it ends, as from [`position_of`].
    pub position: Position,
    pub leaving: CellSet,
    /// Whether it holds up gems that were about to drop, and whether it puts off a line.
    pub holds: bool,
    pub intercepts: bool,
}

impl Candidate {
    /// One that changes nothing else while it slides.
    pub fn new(swap: Swap, position: Position, leaving: CellSet) -> Self {
        Self { swap, position, leaving, holds: false, intercepts: false }
    }

    /// Plays a swap out, and gives it if it stands and undoes no earlier one.
    pub fn played_out(arrival: &View, swap: Swap) -> Option<Self> {
        let mut game = arrival.clone();
        let stood = game.swaps_stood + game.field.swaps_under_way().count() as u32 + 1;
        game.swap(swap).then(|| game.advance(arrival.swap_ticks() - 1))?;
        let is_ending = game.field.swaps_under_way().any(|running| running == swap);
        let (position, leaving) = is_ending.then(|| position_of(&game, swap.cell_set()))?;
        while game.field.swaps_under_way().next().is_some() {
            game.tick();
        }
        (game.swaps_stood == stood).then_some(Self::new(swap, position, leaving))
    }

    /// From the gem that makes its line.
    pub fn oriented(&self) -> Swap {
        self.position.oriented(self.swap)
    }
}

/// The gems by the cells that they own, and those of them that are on their way out. Gems in
/// a swap are inert, but for those in `own`.
pub fn position_of(view: &View, own: CellSet) -> (Position, CellSet) {
    let field = &view.field;
    let leaving = field.doomed() | field[Flag::Targeted] | view.held_lines();
    let out_of_play = leaving | (field[Flag::Swapping] - own);
    let mut position = Position::plain(field.colours().only(!out_of_play));
    let unusual = CellSet::from_fn(|cell| !matches!(field[cell].piece, Piece::Gem(_, Kind::Plain)));
    for cell in unusual - out_of_play {
        position.set(cell, field[cell].piece);
    }
    position.retag(out_of_play, Tag::Other);
    (position, leaving)
}
