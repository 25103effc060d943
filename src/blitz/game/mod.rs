//! The timed game, tick by tick.
//!
//! A [`State`] is everything that happens in the open. A [`Game`] adds the dealer, who holds the
//! random numbers and the hidden threshold. A [`View`] is a state with the gems above the grid
//! blanked and no dealer: all that a policy gets.

mod blasts;
mod corrections;
mod dealer;
mod drag_input;
mod event;
mod field;
mod gem;
mod gravity;
mod hurrah;
mod matching;
mod moves;
mod odds;
mod rounds;
mod slides;
mod speed;
mod state;
#[cfg(test)]
mod tests;
mod time_gems;
mod timing_fit;
mod view;

use dealer::Dealer;
pub use drag_input::DragInput;
pub use event::Event;
pub use field::{Field, Flag};
pub use gem::{Gem, Spot};
pub use rounds::{LONGEST_ROUND, Rounds};
pub use speed::Speed;
pub use state::{Spawns, State};
pub use time_gems::{LATE_ROUND, seconds_per_gem};
pub use timing_fit::TimingFit;
pub use view::View;

use super::{Behaviour, Board, Swap, Timings};

/// One game, fixed by its seed and the swaps made in it.
#[derive(Clone)]
pub struct Game {
    state: State,
    dealer: Dealer,
}

impl Game {
    /// A game that starts on a still board.
    pub fn new(seed: u64, timings: Timings) -> Self {
        let mut dealer = Dealer::new(seed);
        Self { state: State::new(&dealer.start_board(), timings), dealer }
    }

    /// The same, of an edition that behaves so.
    pub fn of_edition(seed: u64, behaviour: &Behaviour) -> Self {
        let mut dealer = Dealer::new(seed);
        Self { state: State::of_edition(&dealer.start_board(), behaviour), dealer }
    }

    /// Skips to the start of a round of so many seconds.
    pub fn at_round(mut self, round: u32, seconds: u32) -> Self {
        self.state.start_round(round, seconds);
        self
    }

    /// A game that starts on a given board.
    pub fn from_board(board: &Board, seed: u64, timings: Timings) -> Self {
        Self { state: State::new(board, timings), dealer: Dealer::new(seed) }
    }

    /// Lets the start board fall in, with the clock stopped for [`Timings::lead_in`].
    pub fn with_lead_in(mut self) -> Self {
        self.state.lead_in = self.state.timings.lead_in;
        self.state.field.lift_above_grid(&self.state.timings);
        self
    }

    /// Keeps what happens for [`Game::take_events`].
    pub fn with_events(mut self) -> Self {
        self.state.events.start();
        self
    }

    /// The whole truth about the board, for drawing it. Policies get [`Game::view`].
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn view(&self) -> View {
        View::of(&self.state)
    }

    /// Asks for a swap to start in the next tick, and says whether it will.
    pub fn swap(&mut self, swap: Swap) -> bool {
        self.state.request(swap)
    }

    pub fn tick(&mut self) {
        self.state.tick(&mut self.dealer);
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.state.events.take()
    }
}
