//! All that happens in the open, and the order of it within a tick.

use super::event::Events;
use super::hurrah::Phase;
use super::moves::Moves;
use super::{Event, Field, Flag, Rounds, Speed, Timings};
use crate::blitz::{Behaviour, Board, Cell, CellSet, Ending, Kind, Piece, Specials, Swap, score};

/// Where new gems come from.
pub(super) trait Supply {
    /// Fills the cells that are open from above. Called in each tick in which gems may be removed.
    fn refill(&mut self, state: &mut State);
}

/// What a player has seen of the multiplier spawner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spawns {
    /// Multiplier gems that have come into view.
    pub seen: u32,
    /// The clock ticks that had passed when the last one did.
    pub last_at: u32,
    /// The board has not been still since, so the spawner is not armed.
    pub awaiting_stillness: bool,
    /// The last tick that brought the board to rest.
    pub stilled_at: Option<u32>,
    /// The clock ticks that had passed when the best tally last rose.
    pub tally_rose_at: u32,
}

/// The board, the clock and the score.
#[derive(Clone)]
pub struct State {
    pub timings: Timings,
    pub field: Field,
    pub speed: Speed,
    pub spawns: Spawns,
    /// In an edition that has them.
    pub rounds: Option<Rounds>,
    pub score: u64,
    pub multiplier: u32,
    /// Ticks since the start, frozen ones included.
    pub now: u32,
    /// The ticks of play that are left.
    pub clock: u32,
    /// The ticks until the clock starts.
    pub lead_in: u32,
    pub swaps_stood: u32,
    pub swaps_bounced: u32,
    pub gems_removed: u32,
    pub specials_made: u32,
    pub(super) moves: Moves,
    pub(super) phase: Phase,
    pub(super) events: Events,
    pub(super) requested: Option<Swap>,
    /// The first tick after the freeze.
    pub(super) thaws: u32,
    /// Points of this tick that take the multiplier at its end.
    pub(super) owed: u32,
    /// Those that lines make.
    pub(super) specials: Specials,
    was_still: bool,
}

impl State {
    pub(super) fn new(board: &Board, timings: Timings) -> Self {
        Self {
            timings,
            field: Field::new(board),
            speed: Speed::default(),
            spawns: Spawns::default(),
            rounds: None,
            score: 0,
            multiplier: 1,
            now: 0,
            clock: timings.game,
            lead_in: 0,
            swaps_stood: 0,
            swaps_bounced: 0,
            gems_removed: 0,
            specials_made: 0,
            moves: Moves::new(),
            phase: Phase::Playing,
            events: Events::default(),
            requested: None,
            thaws: 0,
            owed: 0,
            specials: Specials::ALL,
            was_still: true,
        }
    }

    pub(super) fn of_edition(board: &Board, behaviour: &Behaviour) -> Self {
        let rounds = (behaviour.ending == Ending::Rounds).then_some(Rounds::START);
        Self { rounds, specials: behaviour.specials, ..Self::new(board, behaviour.timings) }
    }

    /// The piece that owns a cell, with the number that a multiplier gem shows.
    pub fn piece(&self, cell: Cell) -> Piece {
        match self.field[cell].piece {
            Piece::Gem(colour, Kind::Multiplier(_)) => {
                let number = (self.multiplier + 1).min(score::TOP_MULTIPLIER) as u8;
                Piece::Gem(colour, Kind::Multiplier(Some(number)))
            }
            piece => piece,
        }
    }

    /// Every gem in the cell that it owns.
    pub fn board(&self) -> Board {
        Board::from_fn(|cell| self.piece(cell))
    }

    /// How much faster than usual gems swap.
    pub fn animation_speed(&self) -> f32 {
        self.pace(1.0)
    }

    /// The length of a swap that starts now.
    pub fn swap_ticks(&self) -> u32 {
        ((self.timings.swap as f32 / self.animation_speed()).ceil() as u32).max(1)
    }

    /// What a falling gem gains in speed in a tick.
    pub fn gravity(&self) -> f32 {
        self.timings.gravity * self.pace(self.timings.gravity_heat)
    }

    /// The share of its size that a lined gem loses in a tick.
    pub fn shrink_step(&self) -> f32 {
        self.pace(self.timings.shrink_heat) / self.timings.shrink as f32
    }

    fn pace(&self, share_of_heat: f32) -> f32 {
        1.0 + self.timings.heat_pace * share_of_heat * self.speed.heat()
    }

    /// Has shrinking gems last for so many more ticks.
    pub(super) fn let_last(&mut self, cells: CellSet, ticks: f32) {
        let shrunk = 1.0 - ticks * self.shrink_step();
        cells.into_iter().for_each(|cell| self.field[cell].shrunk = shrunk);
    }

    /// The clock ticks that have passed.
    pub fn elapsed(&self) -> u32 {
        self.timings.game - self.clock
    }

    /// How many of the coming ticks are frozen by the specials now at work.
    pub fn frozen_for(&self) -> u32 {
        self.thaws.saturating_sub(self.now + 1)
    }

    pub fn is_frozen(&self) -> bool {
        self.now < self.thaws
    }

    pub fn is_still(&self) -> bool {
        self.field.busy().is_empty() && !self.is_frozen() && !self.field.has_overhang()
    }

    pub fn is_shielded(&self, cell: Cell) -> bool {
        self.now < self.field[cell].shielded_until
    }

    /// The highest tally among the moves made since the board was last still.
    pub fn best_tally(&self) -> u32 {
        self.moves.best_tally()
    }

    pub(super) fn tick(&mut self, supply: &mut impl Supply) {
        self.now += 1;
        let best_tally = self.best_tally();
        let counting_down = !self.field[Flag::CountingDown].is_empty();
        self.wear_down();
        self.advance_bolts();
        if let Some(swap) = self.requested.take() {
            self.start_swap(swap);
        }
        self.field.advance_slides();
        let mut swapped = self.end_slides();
        if !self.is_frozen() {
            if !counting_down {
                self.remove_spent();
                supply.refill(self);
            }
            self.fall();
        }
        // A held swap ends as soon as its line has landed.
        swapped |= self.end_slides();
        self.resolve_lines_and_blasts(swapped);
        self.score += u64::from(std::mem::take(&mut self.owed) * self.multiplier);
        self.moves.spread(&mut self.field);
        if self.best_tally() > best_tally {
            self.spawns.tally_rose_at = self.elapsed();
        }
        self.keep_time();
    }

    fn wear_down(&mut self) {
        let step = self.shrink_step();
        let field = &mut self.field;
        let ended = std::mem::take(&mut field[Flag::Ending]);
        field[Flag::Spent] |= ended;
        let outlasting = field[Flag::Marked] | field[Flag::Struck] | field[Flag::SetOff];
        for cell in field[Flag::Shrinking] - outlasting - field[Flag::Spent] {
            field[cell].shrunk += step;
            // Rounding must not cost a tick.
            if field[cell].shrunk > 0.999 {
                field[Flag::Spent].insert(cell);
            }
        }
    }

    fn remove_spent(&mut self) {
        let spent = self.field[Flag::Spent];
        if !spent.is_empty() {
            self.gems_removed += spent.len();
            self.field.remove(spent);
            self.moves.stir();
        }
        if self.field.has_overhang() {
            self.field.drop_into_holes(&self.timings);
            self.moves.stir();
        }
    }

    #[inline]
    fn fall(&mut self) {
        for cell in self.field.fall(self.gravity()) {
            self.events.note(|| Event::Landed(cell));
        }
        let entered = self.field[Flag::Unannounced].filter(|cell| self.field.is_visible(cell));
        entered.into_iter().for_each(|cell| self.announce_multiplier(cell));
    }

    /// Notes a multiplier gem the first time that it can be seen.
    pub(super) fn announce_multiplier(&mut self, cell: Cell) {
        if self.field[Flag::Unannounced].contains(cell) {
            self.field[Flag::Unannounced].remove(cell);
            let seen = self.spawns.seen + 1;
            self.spawns =
                Spawns { seen, last_at: self.elapsed(), awaiting_stillness: true, ..self.spawns };
        }
    }

    fn runs_clock(&mut self) -> bool {
        self.rounds.as_mut().is_none_or(|it| it.runs_clock(self.clock, self.speed.blazing_for()))
    }

    #[inline]
    fn keep_time(&mut self) {
        let (frozen, was_blazing) = (self.is_frozen(), self.speed.is_blazing());
        let thinking = self.field.settled() | self.field.sliding() == CellSet::ALL;
        let blazing_ticks = if self.clock > 0 { self.timings.blazing_speed } else { 0 };
        self.speed.end_tick(frozen, thinking, blazing_ticks);
        if self.speed.is_blazing() && !was_blazing {
            self.events.note(|| Event::BlazingSpeed);
        }
        let still = self.is_still();
        if still && !self.was_still {
            self.field.forget_history();
            self.moves.close_all();
            (self.spawns.awaiting_stillness, self.spawns.stilled_at) = (false, Some(self.now));
        }
        self.was_still = still;
        if self.lead_in > 0 {
            self.lead_in -= 1;
        } else if self.clock == 0 {
            self.wind_up(still);
        } else if !frozen && self.runs_clock() {
            self.clock -= 1;
            if self.clock == 0 && self.rounds.is_none_or(|rounds| rounds.bank == 0) {
                self.events.note(|| Event::TimeUp);
            }
        }
    }
}
