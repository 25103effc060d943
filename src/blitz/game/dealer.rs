//! All that is random or hidden: new gems, the multiplier spawner, coins and time gems.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::state::Supply;
use super::time_gems::TimeGemWait;
use super::{Flag, State};
use crate::blitz::lines::Colours;
use crate::blitz::{Board, Cell, CellSet, Colour, Kind, Piece, score};

pub(super) const FIRST_THRESHOLD: u32 = 12;
pub(super) const LATER_THRESHOLD: u32 = 20;
pub(super) const LOWEST_THRESHOLD: u32 = 5;
pub(super) const LARGEST_DROP: u32 = 4;
/// Clock ticks between drops of the threshold.
pub(super) const DROP_PERIOD: u32 = 400;
/// The spawner is armed again once the best open tally is below this.
const REARM_BELOW: u32 = 8;
/// A multiplier gem prefers a colour with this many older gems on the board.
const COMPANY: u32 = 4;
/// Clock ticks between coins, at the least.
const COIN_WAIT: u32 = 1000;
/// The clock ticks in which a multiplier gem that is due comes into view.
const SPAWN_SHOWS_WITHIN: u32 = 90;
/// Enough to find a colour that gives a move, if one does.
const MOST_REDRAWS: usize = 200;

#[derive(Clone)]
pub(super) struct Dealer {
    rng: Pcg32,
    /// The tally that makes a multiplier gem due.
    threshold: u32,
    armed: bool,
    due: bool,
    spawned: u32,
    /// In elapsed clock ticks. If the spawner does not run in that very tick, it never drops again.
    next_drop: u32,
    last_coin: u32,
    time_gem_wait: TimeGemWait,
}

impl Dealer {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Pcg32::seed_from_u64(seed),
            threshold: FIRST_THRESHOLD,
            armed: true,
            due: false,
            spawned: 0,
            next_drop: DROP_PERIOD,
            last_coin: 0,
            time_gem_wait: TimeGemWait::default(),
        }
    }

    /// A dealer that could have led to `state`, with its secrets drawn afresh from `seed`.
    pub fn imagined(state: &State, seed: u64) -> Self {
        let (spawns, period) = (state.spawns, state.elapsed().div_ceil(DROP_PERIOD));
        let mut dealer = Self {
            armed: !spawns.awaiting_stillness,
            spawned: spawns.seen,
            next_drop: period.max(1) * DROP_PERIOD,
            last_coin: state.elapsed() - state.elapsed() % COIN_WAIT,
            ..Self::new(seed)
        };
        if spawns.seen > 0 {
            dealer.threshold = LATER_THRESHOLD;
            (spawns.last_at / DROP_PERIOD + 1..period).for_each(|_| dealer.lower_threshold());
        }
        // A tally that has stood for so long without a spawn fell short.
        let tried_since = spawns.tally_rose_at.max(period.saturating_sub(1) * DROP_PERIOD);
        if dealer.armed && state.elapsed() > tried_since + SPAWN_SHOWS_WITHIN {
            dealer.threshold = dealer.threshold.max(state.best_tally() + 1);
        }
        dealer
    }

    /// A board with no line and at least one move.
    pub fn start_board(&mut self) -> Board {
        loop {
            let board = Board::from_fn(|_| Piece::plain(self.colour()));
            let colours = Colours::from_fn(|cell| board[cell].colour());
            if colours.lines().is_empty() && has_lining_swap(&colours) {
                return board;
            }
        }
    }

    /// Gives `cells` random colours, such that the board has a move if it can.
    pub fn colour_in(&mut self, state: &mut State, cells: CellSet) {
        let field = &mut state.field;
        for _ in 0..MOST_REDRAWS {
            cells.into_iter().for_each(|cell| field.set_piece(cell, Piece::plain(self.colour())));
            let hypercubes =
                || field.among(!field.colours().any(), |gem| gem.piece == Piece::Hypercube);
            if has_lining_swap(field.colours()) || !hypercubes().is_empty() {
                return;
            }
        }
    }

    fn colour(&mut self) -> Colour {
        Colour::ALL[self.rng.random_range(0..7_u32) as usize]
    }

    fn pick(&mut self, cells: CellSet) -> Option<Cell> {
        cells.into_iter().nth(self.rng.random_range(0..cells.len().max(1)) as usize)
    }

    fn lower_threshold(&mut self) {
        let drop = self.rng.random_range(0..=LARGEST_DROP);
        self.threshold = (self.threshold - drop).max(LOWEST_THRESHOLD);
    }

    fn run_spawner(&mut self, state: &mut State, new: CellSet) {
        if state.elapsed() == self.next_drop {
            self.next_drop += DROP_PERIOD;
            if self.due || self.spawned > 0 {
                self.lower_threshold();
            }
        }
        let gems_left = self.spawned + 1 < score::TOP_MULTIPLIER;
        if self.armed && gems_left && state.best_tally() >= self.threshold {
            (self.due, self.threshold) = (true, LATER_THRESHOLD);
        }
        if self.due && !new.is_empty() {
            self.spawn_multiplier(state, new);
        }
        self.armed |= state.best_tally() < REARM_BELOW;
    }

    fn spawn_multiplier(&mut self, state: &mut State, new: CellSet) {
        let older = state.field.colours().only(!new);
        let has_company = |colour| older.of(colour).len() >= COMPANY;
        let preferred = state.field.among(new, |gem| gem.piece.colour().is_some_and(has_company));
        let Some(cell) = self.pick(if preferred.is_empty() { new } else { preferred }) else {
            return;
        };
        let Some(colour) = state.field[cell].piece.colour() else { return };
        state.field.set_piece(cell, Piece::Gem(colour, Kind::Multiplier(None)));
        state.field[cell].shielded_until = state.now + state.timings.shield;
        state.field[Flag::Unannounced].insert(cell);
        (self.due, self.armed, self.spawned) = (false, false, self.spawned + 1);
    }

    /// The new gems of one tick hold one at most.
    fn offer_time_gem(&mut self, state: &mut State, new: CellSet) {
        self.time_gem_wait.tick(state.multiplier);
        let rolls = new.into_iter().filter_map(|_| self.time_gem_wait.roll(&mut self.rng));
        if let Some(seconds) = rolls.last()
            && let Some(cell) = self.pick(new)
            && let Some(colour) = state.field[cell].piece.colour()
        {
            state.field.set_piece(cell, Piece::Gem(colour, Kind::Time));
            state.field[cell].seconds = seconds as u8;
        }
    }

    fn offer_coin(&mut self, state: &mut State, new: CellSet) {
        if state.elapsed() < self.last_coin + COIN_WAIT {
            return;
        }
        let yellow = state.field.among(new, |gem| gem.piece == Piece::plain(Colour::Yellow));
        if yellow.into_iter().any(|_| self.rng.random())
            && let Some(cell) = self.pick(yellow)
        {
            state.field.set_piece(cell, Piece::Gem(Colour::Yellow, Kind::Coin));
            self.last_coin = state.elapsed();
        }
    }
}

impl Supply for Dealer {
    fn refill(&mut self, state: &mut State) {
        let new = state.field.refill(&state.timings);
        if !new.is_empty() {
            self.colour_in(state, new);
        }
        if state.is_last_hurrah() {
            return;
        }
        if state.rounds.is_some() {
            self.offer_time_gem(state, new);
        } else {
            self.run_spawner(state, new);
            self.offer_coin(state, new);
        }
    }
}

fn has_lining_swap(colours: &Colours) -> bool {
    colours.lining_swaps() != [CellSet::EMPTY; 2]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blitz::Timings;

    #[test]
    fn an_imagined_threshold_lies_above_a_tally_that_has_spawned_nothing() {
        let mut state = State::new(&Dealer::new(0).start_board(), Timings::default());
        for cell in CellSet::row(7) | CellSet::row(6) {
            state.field[cell].cause.move_number = 1;
            state.moves.tally(&mut state.field, cell);
        }
        (state.spawns.seen, state.clock) = (1, 6000 - 1400);
        let mut lowest = |tally_rose_at| {
            state.spawns.tally_rose_at = tally_rose_at;
            (0..50).map(|seed| Dealer::imagined(&state, seed).threshold).min()
        };
        assert!(lowest(1390) < Some(16));
        assert_eq!(lowest(1250), Some(17));
    }
}
