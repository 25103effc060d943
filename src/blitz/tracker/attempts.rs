//! Judges our own swaps by what the frames show afterwards.

use super::Observation;
use super::footprint::Footprint;
use crate::blitz::{Board, Swap, Ticks};

/// Gems that are in their old places this many ticks after a drag have refused it or bounced back.
const VERDICT_AFTER: Ticks = 70;
/// By then a swap has shown all that it will.
const GIVE_UP_AFTER: Ticks = 160;
/// By then a hypercube has taken several gems. In HTML5 the first goes only after a second.
const LIGHTNING_SHOWS_WITHIN: Ticks = 250;
/// For this many ticks after its gems leave their cells a swap is still sliding,
const SLIDING: Ticks = 15;
/// and for this many nothing has fallen into those cells.
const EXCHANGING: Ticks = 50;
/// So many other gems in a sliding swap's cells are no misreading: the picture has changed.
const STRANGERS: usize = 2;
/// Once its moves outnumber its refusals by this, a game is trusted with swaps that effects hide.
const TRUSTED_LEAD: i32 = 5;
/// The drags that may await their verdicts at the start. Each move adds one, and each refusal takes one.
const FIRST_WINDOW: i32 = 2;

/// How much of [`Attempts::refused_lately`] each verdict replaces.
const VERDICT_WEIGHT: f32 = 0.04;

/// What the frames have shown of a drag, beyond its gems' leaving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum DragEffect {
    Unseen,
    /// The board changed as the swap would change it.
    Confirmed,
    /// It changed in another way, or before the drag could have done it.
    Contradicted,
}

/// How far a drag has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DragStatus {
    /// The belief has yet to start the swap.
    Sent,
    Started,
    /// Its gems stayed put for so long that the belief has dropped it.
    CalledOff,
}

/// A drag whose effect is not known yet.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub footprint: Footprint,
    /// When it should reach the game.
    pub lands: Ticks,
    pub status: DragStatus,
    /// The last tick at which its gems were seen unmoved.
    pub unmoved_at: Ticks,
    /// Whether they have been seen to leave since.
    pub has_moved: bool,
    /// Whether the belief has had them slide home.
    pub should_bounce: bool,
    effect: DragEffect,
}

impl Attempt {
    pub fn new(footprint: Footprint, now: Ticks, lands: Ticks) -> Self {
        let (status, effect) = (DragStatus::Sent, DragEffect::Unseen);
        let (has_moved, should_bounce) = (false, false);
        Self { footprint, lands, status, unmoved_at: now, has_moved, should_bounce, effect }
    }

    fn effect_in(&self, observation: &Observation, now: Ticks, is_trusted: bool) -> DragEffect {
        let (footprint, moving_for) = (&self.footprint, now - self.unmoved_at);
        if !self.has_moved {
            let is_early = !is_trusted && footprint.is_vacated(observation);
            if is_early { DragEffect::Contradicted } else { DragEffect::Unseen }
        } else if moving_for <= EXCHANGING && footprint.shows_exchange(observation)
            || !is_trusted && footprint.shows_outcome(observation)
        {
            DragEffect::Confirmed
        } else if moving_for <= SLIDING && footprint.strangers(observation) >= STRANGERS {
            DragEffect::Contradicted
        } else {
            DragEffect::Unseen
        }
    }

    /// Whether it made a move, once a frame `age` ticks after it should have begun decides that.
    fn verdict(&self, observation: &Observation, age: Ticks, is_trusted: bool) -> Option<bool> {
        // A swap bounces because a gem of its line has gone, so that proves nothing then.
        let disturbed = self.footprint.is_disturbed(observation) && !self.should_bounce;
        let back_home = self.footprint.is_back_home(observation) && !disturbed;
        if self.should_bounce && self.has_moved && self.footprint.at_home(observation) > 0 {
            return Some(false);
        }
        if !self.has_moved || back_home || self.effect == DragEffect::Contradicted {
            // A hypercube stays in its cell until its lightning is over.
            let has_struck = is_trusted && self.footprint.shows_lightning(observation);
            let may_strike = is_trusted && !has_struck && self.footprint.victim().is_some();
            let due = if may_strike { LIGHTNING_SHOWS_WITHIN } else { VERDICT_AFTER };
            return (age >= due).then_some(has_struck);
        }
        let counts = is_trusted || self.effect == DragEffect::Confirmed;
        (counts && disturbed || age >= GIVE_UP_AFTER).then_some(counts)
    }
}

/// How the drags have fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdicts {
    pub accepted: u32,
    pub refused: u32,
    pub refused_in_a_row: u32,
}

/// The drags under way, and the swaps that did nothing.
#[derive(Clone, Default)]
pub struct Attempts {
    pub open: Vec<Attempt>,
    dead: Vec<Footprint>,
    pub verdicts: Verdicts,
    /// Moves less refusals, on this board.
    pub lead: i32,
    /// When the latest refused drag was sent.
    pub refused_at: Ticks,
    /// When the latest one was sent that moved nothing at all.
    pub ignored_at: Option<Ticks>,
    /// The share of the latest drags that were refused.
    pub refused_lately: f32,
}

impl Attempts {
    /// Gives its verdict to each attempt that the frame decides. `lag` is the game's usual delay.
    pub fn judge(&mut self, observation: &Observation, now: Ticks, lag: Ticks) {
        let is_trusted = self.lead >= TRUSTED_LEAD;
        let mut open = std::mem::take(&mut self.open);
        open.retain_mut(|attempt| {
            if attempt.effect == DragEffect::Unseen {
                attempt.effect = attempt.effect_in(observation, now, is_trusted);
            }
            let age = now.saturating_sub(attempt.lands + lag);
            let verdict = attempt.verdict(observation, age, is_trusted);
            match verdict {
                Some(true) => self.accept(),
                Some(false) => self.refuse(attempt),
                None => {}
            }
            verdict.is_none()
        });
        self.open = open;
    }

    /// Whether the board is not trusted yet, and has refused more than one drag lately.
    pub fn may_be_on_a_video(&self) -> bool {
        self.lead < TRUSTED_LEAD && self.refused_lately > VERDICT_WEIGHT
    }

    /// Whether as many drags await their verdicts as the game has earned.
    pub fn is_window_full(&self) -> bool {
        self.open.len() as i32 >= (FIRST_WINDOW + self.lead).max(1)
    }

    /// The last drag, if it moved nothing, was the first to fail and is still there to be made.
    pub fn ignored(&self, board: &Board) -> Option<Swap> {
        let is_first = self.ignored_at.is_some() && self.verdicts.refused_in_a_row == 1;
        let last = self.dead.last().filter(|last| is_first && last.is_on(board));
        last.map(|footprint| footprint.swap)
    }

    /// The swaps that must not be made now: they have been tried on these very gems.
    pub fn banned(&self, board: &Board) -> Vec<Swap> {
        let pending = self
            .open
            .iter()
            .map(|attempt| &attempt.footprint)
            .filter(|footprint| footprint.is_on(board));
        self.dead
            .iter()
            .chain(pending)
            .flat_map(|footprint| [footprint.swap, footprint.swap.reversed()])
            .collect()
    }

    /// Whether no verdict is awaited, and no swap is left to try.
    pub fn bans_every_swap(&self, board: &Board) -> bool {
        if !self.open.is_empty() {
            return false;
        }
        let banned = self.banned(board);
        board.legal_swaps().all(|swap| banned.contains(&swap))
    }

    /// Lifts the ban on each swap whose gems have changed.
    pub fn revive(&mut self, board: &Board) {
        self.dead.retain(|footprint| footprint.is_on(board));
    }

    pub fn forgive(&mut self) {
        self.dead.clear();
    }

    fn accept(&mut self) {
        self.verdicts.accepted += 1;
        self.lead += 1;
        self.verdicts.refused_in_a_row = 0;
        self.refused_lately *= 1.0 - VERDICT_WEIGHT;
    }

    fn refuse(&mut self, attempt: &Attempt) {
        self.verdicts.refused += 1;
        self.lead -= 1;
        self.verdicts.refused_in_a_row += 1;
        self.refused_at = attempt.lands;
        self.ignored_at = (!attempt.has_moved).then_some(attempt.lands);
        self.refused_lately += VERDICT_WEIGHT * (1.0 - self.refused_lately);
        self.dead.push(attempt.footprint);
    }
}
