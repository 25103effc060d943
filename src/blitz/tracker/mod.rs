//! Follows a game from frame to frame.
//!
//! The tracker believes in a [`View`], the same thing that a policy gets from the model. It runs
//! that belief forward by the rules to the moment of each frame, and corrects it by what the frame
//! shows. The rules supply what effects hide; the frames supply new gems and undo mistakes.

mod align;
mod attempts;
mod blaze;
mod columns;
mod drags;
mod footprint;
mod lag;
mod memory;
mod observation;
mod planning_input;
mod rest;
mod spawner;
mod tempo;
#[cfg(test)]
mod tests;

pub use attempts::Verdicts;
use attempts::{Attempts, DragStatus};
use blaze::Blaze;
use columns::Contradiction;
use drags::Selection;
use lag::Lag;
use memory::Memory;
use observation::{DwellTimes, alike};
pub use planning_input::PlanningInput;
use rest::Rest;
use spawner::Spawner;
use tempo::Tempo;

use super::game::{TimingFit, View};
use super::reader::Observation;
use super::{Behaviour, Board, Cell, Piece, Ticks};

/// A picture that has not changed for this many ticks is the truth, whatever the rules say.
const STEADY: Ticks = 45;
/// A hypercube takes its gems one by one, and slowly.
const STEADY_IN_A_FREEZE: Ticks = 120;
/// Cells that may flicker in a steady picture, under a pointer or a hint.
const FLICKERING: usize = 2;
/// The belief is not run forward across a longer gap between frames.
const LONGEST_GAP: Ticks = 400;

/// All times are in ticks of the player's own clock.
pub struct Tracker {
    behaviour: Behaviour,
    belief: View,
    /// The time of the latest frame.
    now: Ticks,
    /// Whether there has been a frame to believe.
    joined: bool,
    memory: Memory,
    dwell: DwellTimes,
    contradictions: [Option<Contradiction>; 8],
    /// The last tick at which each column contradicted the belief.
    shaken_at: [Ticks; 8],
    rest: Rest,
    blaze: Blaze,
    tempo: Tempo,
    spawner: Spawner,
    attempts: Attempts,
    /// Latest first.
    selections: [Option<Selection>; 2],
    lag: Lag,
    timing_fit: TimingFit,
    /// Those made before the last restart.
    earlier_specials: u32,
}

impl Tracker {
    pub fn new(behaviour: Behaviour) -> Self {
        Self {
            behaviour,
            belief: View::of_edition(&Board::filled(Piece::Empty), &behaviour),
            now: 0,
            joined: false,
            memory: Memory::default(),
            dwell: DwellTimes::new(),
            contradictions: [None; 8],
            shaken_at: [0; 8],
            rest: Rest::new(&behaviour),
            blaze: Blaze::default(),
            tempo: Tempo::default(),
            spawner: Spawner::new(behaviour.spawner),
            attempts: Attempts::default(),
            selections: [None; 2],
            lag: Lag::default(),
            timing_fit: TimingFit::new(&behaviour),
            earlier_specials: 0,
        }
    }

    /// Starts afresh on another game, with the same counts of verdicts and specials.
    pub fn restart(&mut self, behaviour: Behaviour) {
        let verdicts = self.attempts.verdicts;
        *self = Self { earlier_specials: self.specials_made(), ..Self::new(behaviour) };
        self.attempts.verdicts = verdicts;
    }

    pub fn behaviour(&self) -> &Behaviour {
        &self.behaviour
    }

    pub fn verdicts(&self) -> Verdicts {
        self.attempts.verdicts
    }

    /// By the rules, as the belief has played them out.
    pub fn specials_made(&self) -> u32 {
        self.earlier_specials + self.belief.specials_made
    }

    /// Takes in the seconds on the clock of the latest frame.
    pub fn see_clock(&mut self, seconds: u32) {
        self.tempo.see_clock(&mut self.belief, &self.behaviour, seconds, self.now);
    }

    /// Takes in the round and the bank of the latest frame, as far as it shows them.
    pub fn see_rounds(&mut self, round: Option<u32>, bank: Option<u32>) {
        round
            .filter(|_| self.belief.rounds.is_some())
            .inspect(|&it| self.belief.set_multiplier(it));
        bank.inspect(|&seconds| self.belief.set_bank(seconds));
    }

    /// Lets the swaps that had no effect be tried again.
    pub fn forgive(&mut self) {
        self.attempts.forgive();
    }

    /// Takes in a frame from tick `taken`.
    pub fn observe(&mut self, observation: &Observation, taken: Ticks) {
        let joining = !self.joined || taken > self.now + LONGEST_GAP;
        if joining {
            (self.now, self.joined) = (taken, true);
            // Unless lightning hid it, this may be another board, or only a picture of one.
            if !self.belief.is_frozen() {
                self.attempts.lead = 0;
            }
        }
        self.predict(taken);
        self.dwell.update(observation, self.now);
        self.rest.update(observation, self.now);
        self.watch_drags(observation);
        self.time_slides(observation);
        self.attempts.judge(observation, self.now, self.lag.ticks());
        self.blaze.update(&mut self.belief, observation.reading.is_ablaze, self.now);
        if joining {
            self.join(observation);
        } else {
            self.correct(observation);
        }
        self.yield_to_a_steady_picture();
        let is_shown = self.doubtful().is_empty() && self.belief.is_still();
        self.spawner.check_rest(is_shown, self.now);
        self.attempts.revive(&self.belief.board());
        // Other drags have worked since, so the game only refused these at a bad moment.
        if self.verdicts().refused_in_a_row == 0
            && (self.shows_only_banned_swaps()
                || is_shown && self.attempts.bans_every_swap(&self.belief.board()))
        {
            self.forgive();
        }
        self.memory.prune(&self.belief.field);
    }

    /// Whether specials that the rules saw go off are still at work at tick `time`.
    pub fn foretells_a_freeze_at(&self, time: Ticks) -> bool {
        self.tempo.is_freeze_foretold(self.now) && time <= self.now + self.belief.frozen_for()
    }

    pub fn is_steady(&self) -> bool {
        self.dwell.of_board(FLICKERING) >= STEADY
    }

    /// Whether the picture is at rest, and each of its swaps has been tried to no effect.
    pub fn has_tried_everything(&self) -> bool {
        self.verdicts().refused_in_a_row > 0 && self.shows_only_banned_swaps()
    }

    fn shows_only_banned_swaps(&self) -> bool {
        self.is_steady() && self.attempts.bans_every_swap(self.dwell.board())
    }

    /// Runs the belief forward to tick `until`, starting our swaps as they arrive.
    fn predict(&mut self, until: Ticks) {
        let lag = self.lag.ticks();
        while self.now < until {
            for attempt in self.attempts.open.iter_mut().filter(|it| it.is_due(self.now, lag)) {
                if self.belief.swap(attempt.footprint.swap) {
                    attempt.status = DragStatus::Started;
                    self.timing_fit.watch(&self.belief);
                }
            }
            let was_disarmed = self.belief.spawns.awaiting_stillness;
            self.belief.tick();
            self.timing_fit.tick();
            self.now += 1;
            self.tempo.tick(&mut self.belief, &self.behaviour, self.now);
            self.spawner.tick(&mut self.belief, was_disarmed, self.now);
        }
        self.belief.set_timings(self.timing_fit.timings());
        self.memory.note_supports(&self.belief, self.now);
    }

    /// Believes a frame and nothing else.
    fn join(&mut self, observation: &Observation) {
        self.belief.settle_on(&Board::filled(Piece::Empty));
        (self.memory, self.contradictions) = (Memory::default(), [None; 8]);
        // One frame tells nothing of how fast its gems are falling.
        self.shaken_at = [self.now; 8];
        for (x, column) in observation.columns.iter().enumerate() {
            column.iter().rev().for_each(|&seen| self.admit(x, seen, 0.0));
        }
    }

    fn correct(&mut self, observation: &Observation) {
        let pair_all = |tracker: &Self| std::array::from_fn(|x| tracker.pair_up(x, observation));
        let mut columns = pair_all(self);
        if self.tempo.thaw_if_falling(&mut self.belief, &self.memory, &columns) {
            columns = pair_all(self);
        }
        for (x, pairs) in columns.iter().enumerate() {
            self.correct_column(x, pairs);
        }
        self.tempo.freeze_if_hanging(
            &mut self.belief,
            &self.memory,
            &self.dwell,
            &columns,
            self.now,
        );
        self.erase_the_vanished();
    }

    /// Drops the belief when the screen has stood still and shows something else.
    fn yield_to_a_steady_picture(&mut self) {
        let (needed, spare) = match self.behaviour.swaps_during_falls {
            false => (self.rest.ticks, FLICKERING),
            true if self.belief.is_frozen() => (STEADY_IN_A_FREEZE, 0),
            true => (STEADY, FLICKERING),
        };
        let awaited =
            self.attempts.open.iter().any(|attempt| attempt.status != DragStatus::CalledOff);
        if awaited || self.dwell.of_board(spare) < needed {
            return;
        }
        let (shown, believed) = (*self.dwell.board(), self.belief.board());
        let differs =
            |cell: Cell| shown[cell] != Piece::Unknown && !alike(shown[cell], believed[cell]);
        if !self.belief.is_still() || Cell::all().any(differs) {
            self.belief.settle_on(&shown);
            self.belief.spawns_mut().awaiting_stillness = false;
            (self.memory, self.contradictions) = (Memory::default(), [None; 8]);
            Cell::all()
                .for_each(|cell| self.memory.of_mut(&self.belief.field, cell).vouch(self.now));
        }
    }
}
