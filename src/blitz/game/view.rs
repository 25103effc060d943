//! The game as its player can know it.

use std::ops::Deref;

use super::dealer::Dealer;
use super::event::Events;
use super::state::Supply;
use super::{Flag, Game, Gem, State, Timings};
use crate::blitz::{Behaviour, Board, CellSet, Piece, Specials, Swap};

/// A [`State`] without the dealer, in which each gem above the grid is [`Piece::Unknown`].
///
/// It holds what someone who has watched the screen closely could know, and nothing leads from it
/// to the seed, the threshold or the coming gems. Ticking it makes a forecast.
#[derive(Clone)]
pub struct View(pub(super) State);

/// Refills with gems of unknown colour, which join no line.
struct Blanks;

impl Supply for Blanks {
    fn refill(&mut self, state: &mut State) {
        state.field.refill(&state.timings);
    }
}

impl View {
    /// A board at rest at the start of a game.
    pub fn from_board(board: &Board, timings: Timings) -> Self {
        Self(State::new(board, timings))
    }

    /// The same, in an edition that behaves so.
    pub fn of_edition(board: &Board, behaviour: &Behaviour) -> Self {
        Self(State::of_edition(board, behaviour))
    }

    /// In an edition whose lines make only these.
    pub fn with_specials(mut self, specials: Specials) -> Self {
        self.0.specials = specials;
        self
    }

    /// For someone who takes the game to have these timings, its length aside.
    pub fn with_timings(mut self, timings: Timings) -> Self {
        self.set_timings(timings);
        self
    }

    pub(super) fn of(state: &State) -> Self {
        let mut state = state.clone();
        state.events = Events::default();
        let field = &mut state.field;
        let hidden = field[Flag::Falling].filter(|cell| !field.is_visible(cell));
        for cell in hidden {
            field.set_piece(cell, Piece::Unknown);
            let gem = &mut field[cell];
            (gem.shielded_until, gem.bolt, gem.seconds) = (0, None, Gem::USUAL_SECONDS);
        }
        field[Flag::Targeted] -= hidden;
        field[Flag::Unannounced] = CellSet::EMPTY;
        Self(state)
    }

    /// Whether it is still and will stay so. A correction may have left a line that goes in the next tick.
    pub fn is_at_rest(&self) -> bool {
        self.is_still() && self.field.colours().lines().cells().is_empty()
    }

    /// Asks for a swap to start in the next tick, and says whether it will.
    pub fn swap(&mut self, swap: Swap) -> bool {
        self.0.request(swap)
    }

    pub fn tick(&mut self) {
        self.0.tick(&mut Blanks);
    }

    pub fn advance(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }

    /// One game that this could be, with all that is unknown drawn from `seed`.
    pub fn imagine(&self, seed: u64) -> Game {
        let (mut state, mut dealer) = (self.0.clone(), Dealer::imagined(self, seed));
        let colourless = !state.field.colours().any();
        let unknown = state.field.among(colourless, |gem| gem.piece == Piece::Unknown);
        if !unknown.is_empty() {
            dealer.colour_in(&mut state, unknown);
        }
        Game { state, dealer }
    }
}

impl Deref for View {
    type Target = State;
    fn deref(&self) -> &State {
        &self.0
    }
}
