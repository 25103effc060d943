//! Follows a game from frame to frame.
//!
//! The tracker believes in a [`View`], the same thing that a policy gets from the model. It runs
//! that belief forward by the rules to the moment of each frame, and corrects it by what the frame
//! shows. The rules supply what effects hide; the frames supply new gems and undo mistakes.

mod align;
mod attempts;
mod columns;
mod drags;
mod glimpse;
mod memory;
mod tempo;
#[cfg(test)]
mod tests;

pub use attempts::Verdicts;
use attempts::{Attempts, Stage};
use columns::Doubt;
use drags::Selection;
pub use glimpse::Glimpse;
use glimpse::{Stays, alike};
use memory::Memory;
use tempo::Tempo;

use super::game::{Flag, View};
use super::policy::InFlight;
use super::{Behaviour, Board, Cell, CellSet, Piece, Swap};

/// Sightings that make a gem's colour fit to plan with.
const TRUSTED_AFTER: u8 = 2;
/// Ticks for which a hidden gem stays so.
const TRUSTED_FOR: u32 = 150;
/// A picture that has not changed for this many ticks is the truth, whatever the rules say.
const STEADY: u32 = 45;
/// In a game that takes no swaps during falls, this many show that it has come to rest.
const RESTED: u32 = 12;
/// Cells that may flicker in a steady picture, under a pointer or a hint.
const FLICKERING: usize = 2;
/// The belief is not run forward across a longer gap between frames.
const LONGEST_GAP: u32 = 400;
/// After each refusal in a row beyond the first, the next drag waits this much longer: the game
/// is probably frozen or over.
const BACK_OFF: u32 = 40;
const LONGEST_BACK_OFF: u32 = 120;

/// What a policy may plan with.
pub struct Outlook {
    /// The belief, with every doubtful gem blanked.
    pub view: View,
    /// The ticks from the view to the next drag's arrival.
    pub latency: u32,
    /// Drags that the view does not show yet.
    pub in_flight: Vec<InFlight>,
    /// Gems that the latest frame does not show. Anything might be in their place.
    pub unseen: CellSet,
    pub banned: Vec<Swap>,
}

/// All times are in ticks of the player's own clock.
pub struct Tracker {
    behaviour: Behaviour,
    belief: View,
    /// The time of the latest frame.
    now: u32,
    /// Whether there has been a frame to believe.
    joined: bool,
    memory: Memory,
    stays: Stays,
    doubts: [Option<Doubt>; 8],
    /// The last tick at which nothing in each column was believed to be free to fall.
    held_up: [u32; 8],
    tempo: Tempo,
    attempts: Attempts,
    /// Latest first.
    selections: [Option<Selection>; 2],
    lag: f32,
}

impl Tracker {
    pub fn new(behaviour: Behaviour) -> Self {
        Self {
            behaviour,
            belief: View::from_board(&Board::filled(Piece::Empty), behaviour.timings),
            now: 0,
            joined: false,
            memory: Memory::default(),
            stays: Stays::new(),
            doubts: [None; 8],
            held_up: [0; 8],
            tempo: Tempo::default(),
            attempts: Attempts::default(),
            selections: [None; 2],
            lag: 0.0,
        }
    }

    /// Starts afresh on another game, with the same count of verdicts.
    pub fn restart(&mut self, behaviour: Behaviour) {
        let verdicts = self.attempts.verdicts;
        *self = Self::new(behaviour);
        self.attempts.verdicts = verdicts;
    }

    pub fn behaviour(&self) -> &Behaviour {
        &self.behaviour
    }

    pub fn belief(&self) -> &View {
        &self.belief
    }

    pub fn verdicts(&self) -> Verdicts {
        self.attempts.verdicts
    }

    /// Lets the swaps that had no effect be tried again.
    pub fn forgive(&mut self) {
        self.attempts.forgive();
    }

    /// Takes in a frame from tick `taken`.
    pub fn observe(&mut self, glimpse: &Glimpse, taken: u32) {
        let joining = !self.joined || taken > self.now + LONGEST_GAP;
        if joining {
            self.belief.settle_on(&Board::filled(Piece::Empty));
            (self.now, self.joined, self.memory) = (taken, true, Memory::default());
        }
        self.predict(taken);
        self.stays.update(glimpse, self.now);
        self.watch_drags(glimpse);
        self.attempts.judge(glimpse, self.now, self.lag());
        if joining {
            (0..8).for_each(|x| self.rebuild(x, &self.pair_up(x, glimpse)));
        } else {
            self.correct(glimpse);
        }
        self.yield_to_a_steady_picture();
        self.attempts.revive(&self.belief.board());
        self.memory.prune(&self.belief.field);
    }

    /// The grounds for a drag that would reach the game at tick `lands`, if one may be made.
    pub fn outlook(&self, lands: u32) -> Option<Outlook> {
        let at_rest = self.attempts.open.is_empty() && self.stays.of_board(FLICKERING) >= RESTED;
        let refusals = self.verdicts().refused_in_a_row.saturating_sub(1);
        let last_drag =
            self.attempts.open.last().map_or(self.attempts.refused_at, |attempt| attempt.lands);
        let backing_off = lands < last_drag + (BACK_OFF * refusals).min(LONGEST_BACK_OFF);
        if backing_off || !(self.behaviour.swaps_during_falls || at_rest) {
            return None;
        }
        let field = &self.belief.field;
        let unseen = CellSet::from_fn(|cell| self.memory.of(field, cell).confirmed != self.now);
        let mut view = self.belief.clone();
        self.doubtful().into_iter().for_each(|cell| view.rename(cell, Piece::Unknown));
        let delay = |lands: u32| (lands + self.lag()).saturating_sub(self.now);
        let in_flight =
            self.attempts.open.iter().filter(|attempt| attempt.is_awaited(self.now, self.lag()));
        let in_flight = in_flight.map(|sent| InFlight {
            swap: sent.footprint.swap,
            arrives: view.now + delay(sent.lands),
        });
        let (latency, in_flight) = (delay(lands), in_flight.collect());
        Some(Outlook {
            view,
            latency,
            in_flight,
            unseen,
            banned: self.attempts.banned(&self.belief.board()),
        })
    }

    /// Whether the picture is at rest, and each of its swaps has been tried to no effect.
    pub fn has_tried_everything(&self) -> bool {
        let board = self.stays.board();
        let idle = self.attempts.open.is_empty() && self.stays.of_board(FLICKERING) >= STEADY;
        idle && self.verdicts().refused_in_a_row > 0 && {
            let banned = self.attempts.banned(board);
            board.legal_swaps().into_iter().all(|swap| banned.contains(&swap))
        }
    }

    /// Runs the belief forward to tick `until`, starting our swaps as they arrive.
    fn predict(&mut self, until: u32) {
        let lag = self.lag();
        while self.now < until {
            for attempt in &mut self.attempts.open {
                if attempt.is_due(self.now, lag) && self.belief.swap(attempt.footprint.swap) {
                    attempt.stage = Stage::Started;
                }
            }
            self.belief.tick();
            self.now += 1;
            self.mind_the_clock();
            let field = &self.belief.field;
            for (x, held_up) in self.held_up.iter_mut().enumerate() {
                let hopping = field
                    .among(field[Flag::Falling] & CellSet::column(x), |gem| gem.velocity < 0.0);
                if self.belief.is_frozen()
                    || !hopping.is_empty()
                    || !field[Flag::Falling].meets(CellSet::column(x))
                {
                    *held_up = self.now;
                }
            }
        }
    }

    fn correct(&mut self, glimpse: &Glimpse) {
        let pair_all = |tracker: &Self| std::array::from_fn(|x| tracker.pair_up(x, glimpse));
        let mut columns = pair_all(self);
        if self.thaw_if_falling(&columns) {
            columns = pair_all(self);
        }
        for (x, pairs) in columns.iter().enumerate() {
            self.correct_column(x, pairs);
        }
        self.freeze_if_hanging(&columns);
    }

    /// Drops the belief when the screen has stood still and shows something else.
    fn yield_to_a_steady_picture(&mut self) {
        let needed = if self.behaviour.swaps_during_falls { STEADY } else { RESTED };
        let awaited = self.attempts.open.iter().any(|attempt| attempt.stage != Stage::CalledOff);
        if awaited || self.stays.of_board(FLICKERING) < needed {
            return;
        }
        let (shown, believed) = (*self.stays.board(), self.belief.board());
        let differs =
            |cell: Cell| shown[cell] != Piece::Unknown && !alike(shown[cell], believed[cell]);
        if !self.belief.is_still() || Cell::all().any(differs) {
            self.belief.settle_on(&shown);
            (self.memory, self.doubts) = (Memory::default(), [None; 8]);
            Cell::all()
                .for_each(|cell| self.memory.of_mut(&self.belief.field, cell).vouch(self.now));
        }
    }

    /// The gems whose colours or cells should not be relied on.
    fn doubtful(&self) -> CellSet {
        let field = &self.belief.field;
        let weak = |cell| {
            let evidence = self.memory.of(field, cell);
            evidence.disputed
                || evidence.confidence < TRUSTED_AFTER
                || self.now - evidence.confirmed > TRUSTED_FOR
        };
        let contradicted =
            self.doubts.iter().flatten().fold(CellSet::EMPTY, |all, doubt| all | doubt.cells);
        (CellSet::from_fn(weak) | contradicted)
            & (field[Flag::Present] - field.doomed() - field.sliding())
    }
}
