//! Infers the multiplier, and whether its spawner is armed.

use super::observation::row_of;
use crate::blitz::game::{Flag, Spawns, View};
use crate::blitz::reader::Sighting;
use crate::blitz::{Cell, CellSet, Kind, Piece, Ticks, score};

/// Sightings in a row of one number on a multiplier gem that overrule our count.
const NUMBER_SIGHTINGS: u32 = 8;
/// After this many clock ticks without a still board, a spawn has probably been missed.
const LONGEST_UNREST: Ticks = 900;
/// A spawn that is this likely, and has not shown within so many clock ticks, has been missed too.
const SURELY: f32 = 0.8;
const SPAWN_SHOWS_WITHIN: Ticks = 110;
/// The longest wait for the frames to bear out a still board.
const LONGEST_CHECK: Ticks = 40;

/// The running evidence for these inferences.
#[derive(Clone, Copy, Default)]
pub(super) struct Spawner {
    /// Whether the edition has one.
    exists: bool,
    /// The clock ticks that had passed when the board was last still.
    still_at: Ticks,
    /// The number last read off a multiplier gem, and how many times in a row.
    number: (u8, u32),
    /// The gem last taken for a new multiplier, and the count to go back to if it is none.
    last_spawn: Option<(u32, Spawns)>,
    /// When the belief came to rest and armed the spawner, until the frames agree.
    unchecked_rest: Option<Ticks>,
}

impl Spawner {
    pub fn new(exists: bool) -> Self {
        Self { exists, ..Self::default() }
    }

    /// Follows a tick of the belief, before which the spawner `was_disarmed` or not.
    pub fn tick(&mut self, belief: &mut View, was_disarmed: bool, now: Ticks) {
        let (elapsed, is_still) = (belief.elapsed(), belief.is_still());
        let to_come = self.expects_spawns(belief);
        if is_still {
            self.still_at = elapsed;
        }
        let unrest = elapsed.saturating_sub(self.still_at);
        let was_missed = unrest > LONGEST_UNREST || Self::is_a_spawn_overdue(belief);
        let spawns = belief.spawns_mut();
        if to_come && was_disarmed && !spawns.awaiting_stillness {
            self.unchecked_rest = Some(now);
        }
        let was_no_rest = self.unchecked_rest.take_if(|_| !is_still).is_some();
        spawns.awaiting_stillness |= to_come && (was_no_rest || was_missed);
    }

    /// Accepts a believed rest once the frames show every gem of it.
    pub fn check_rest(&mut self, is_shown: bool, now: Ticks) {
        self.unchecked_rest.take_if(|since| is_shown || now > *since + LONGEST_CHECK);
    }

    /// Whether a drag that arrives in `ticks` would rest on a stillness that has not been seen.
    /// One tick too soon, and no multiplier gem comes for many seconds.
    pub fn would_end_the_pause(&self, belief: &View, ticks: Ticks) -> bool {
        let comes_to_rest = || {
            let mut ahead = belief.clone();
            ahead.advance(ticks);
            !ahead.spawns.awaiting_stillness
        };
        self.unchecked_rest.is_some()
            || self.expects_spawns(belief) && belief.spawns.awaiting_stillness && comes_to_rest()
    }

    /// Counts the spawns again after a sighting of the gem in `cell`, which `was` something else.
    pub fn update_multiplier(
        &mut self,
        belief: &mut View,
        cell: Cell,
        was: Piece,
        seen: &Sighting,
    ) {
        let gem = belief.field[cell];
        let was_a_mistake = |&mut (id, _): &mut (u32, _)| was.is_multiplier() && id == gem.id;
        if gem.piece.is_multiplier() {
            self.read_number(belief, seen);
            self.count_spawns(belief, gem.id);
        } else if let Some((_, before)) = self.last_spawn.take_if(was_a_mistake) {
            // A needless pause costs far less than a missed one.
            let spawns = belief.spawns_mut();
            *spawns = Spawns { awaiting_stillness: spawns.awaiting_stillness, ..before };
        }
    }

    /// Collects the multiplier gems among `cells`, which have gone in a way that the belief missed.
    pub fn collect_unseen(belief: &mut View, cells: CellSet) {
        for _ in belief.field.among(cells, |gem| gem.piece.is_multiplier()) {
            belief.set_multiplier((belief.multiplier + 1).min(score::TOP_MULTIPLIER));
        }
    }

    /// Whether a move has surely spawned a gem that never showed: a blast or a line may take it as
    /// it enters.
    fn is_a_spawn_overdue(belief: &View) -> bool {
        belief.spawn_chance(belief.best_tally()) >= SURELY
            && belief.elapsed() > belief.spawns.tally_rose_at + SPAWN_SHOWS_WITHIN
    }

    fn expects_spawns(&self, belief: &View) -> bool {
        self.exists && belief.spawns.seen + 1 < score::TOP_MULTIPLIER
    }

    /// Lets the number on a resting multiplier gem overrule our count.
    fn read_number(&mut self, belief: &mut View, seen: &Sighting) {
        let (Some(Kind::Multiplier(Some(number))), Some(_)) = (seen.piece.kind(), row_of(seen))
        else {
            return;
        };
        let (last, run) = self.number;
        self.number = (number, if number == last { run + 1 } else { 1 });
        let multiplier = u32::from(number) - 1;
        if self.number.1 >= NUMBER_SIGHTINGS && multiplier != belief.multiplier {
            belief.set_multiplier(multiplier);
            let spawned = Self::spawned(belief);
            let spawns = belief.spawns_mut();
            spawns.seen = spawns.seen.min(spawned);
        }
    }

    fn count_spawns(&mut self, belief: &mut View, id: u32) {
        let (spawned, elapsed) = (Self::spawned(belief), belief.elapsed());
        let is_still = belief.is_still();
        let spawns = belief.spawns_mut();
        if spawned > spawns.seen {
            self.last_spawn = Some((id, *spawns));
            (spawns.seen, spawns.last_at, spawns.awaiting_stillness) =
                (spawned, elapsed, !is_still);
        }
    }

    /// The multiplier gems collected, and those on the board.
    fn spawned(belief: &View) -> u32 {
        let field = &belief.field;
        let on_board = field.among(field[Flag::Present], |gem| gem.piece.is_multiplier());
        (belief.multiplier - 1 + on_board.len()).min(score::TOP_MULTIPLIER - 1)
    }
}
