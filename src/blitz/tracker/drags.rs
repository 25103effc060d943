//! Keeps the belief in step with our own drags.

use super::attempts::{Attempt, DragStatus};
use super::footprint::Footprint;
use super::observation::alike;
use super::{Observation, Tracker};
use crate::blitz::game::Flag;
use crate::blitz::{Cell, CellSet, Swap, Ticks};

/// The share of a swap's time for which its gems still seem to be in their cells.
const UNSEEN_SHARE: f32 = 0.2;
/// A swap whose gems have not moved this many ticks after they should have did not begin.
const CALL_OFF_AFTER: Ticks = 18;
/// The belief may have a gem land this many ticks after the game does.
const START_WITHIN: Ticks = 8;

/// The gem that a refused drag leaves selected. A press on its neighbour would swap the two.
#[derive(Clone, Copy)]
pub(super) struct Selection {
    id: u32,
    pressed: Cell,
    lands: Ticks,
}

impl Tracker {
    /// Notes a drag that will reach the game at tick `lands`, and says which way round to make it.
    pub fn drag(&mut self, swap: Swap, lands: Ticks) -> Swap {
        let swap = self.drag_to_repeat().unwrap_or_else(|| self.safe_direction(swap));
        self.rest.note_drag();
        let (board, settled) = (self.belief.board(), self.belief.field.settled());
        let footprint = Footprint::new(swap, board, settled, &self.behaviour.ruleset());
        self.attempts.open.push(Attempt::new(footprint, self.now, lands));
        let selection =
            Selection { id: self.belief.field[swap.trigger].id, pressed: swap.trigger, lands };
        self.selections = [Some(selection), self.selections[0]];
        swap
    }

    /// An ignored drag whose target may be selected now. Any other drag would only clear that
    /// selection and make a new one, and so would the next.
    pub fn drag_to_repeat(&self) -> Option<Swap> {
        self.attempts.ignored(&self.belief.board()).filter(|_| self.behaviour.selects_on_release)
    }

    /// Says that the last drag reached the game at tick `lands`, and not when it was meant to.
    pub fn retime(&mut self, lands: Ticks) {
        let Some(attempt) = self.attempts.open.last_mut().filter(|it| !it.has_moved) else {
            return;
        };
        let meant = std::mem::replace(&mut attempt.lands, lands);
        let selection = self.selections[0].iter_mut().filter(|selection| selection.lands == meant);
        selection.for_each(|selection| selection.lands = lands);
    }

    /// Forgets the last drag. If its button never went down, nor did it select a gem.
    pub fn withdraw(&mut self, pressed: bool) {
        if let Some(attempt) = self.attempts.open.pop() {
            self.belief.hold_back(attempt.footprint.swap, 0.0);
            self.belief.call_off(attempt.footprint.swap);
        }
        if !pressed {
            self.selections = [self.selections[1], None];
        }
    }

    /// `swap`, dragged from whichever end is not beside a gem that may still be selected.
    ///
    /// Two neighbouring cells never share a neighbour, so one end is always safe if we know where
    /// that gem is. If we have lost it, it lies somewhere beneath where it was pressed.
    fn safe_direction(&self, swap: Swap) -> Swap {
        let Some(selection) = self.selections[0] else { return swap };
        let field = &self.belief.field;
        let gem = field.cell_of(selection.id).filter(|&cell| !field.doomed().contains(cell));
        let risk = |press: Cell| {
            let beneath = CellSet::column(selection.pressed.x())
                - CellSet::of(selection.pressed).up().and_above();
            let beside = |cell: Cell| press.touches(cell);
            (gem.is_some_and(beside), beside(selection.pressed), beneath.into_iter().any(beside))
        };
        if risk(swap.target) < risk(swap.trigger) { swap.reversed() } else { swap }
    }

    /// Shows the fit how far gems have slid. Falls alone hardly tell a slow swap from slow shrinking.
    pub(super) fn time_slides(&mut self, observation: &Observation) {
        let field = &self.belief.field;
        let is_legible = |swap: &Swap| !alike(field[swap.trigger].piece, field[swap.target].piece);
        for cell in field.swaps_under_way().filter(is_legible).flat_map(|swap| swap.cells()) {
            let column = observation.columns[cell.x()].iter();
            column
                .filter(|seen| seen.is_between_rows() && alike(seen.piece, field[cell].piece))
                .for_each(|seen| self.timing_fit.see(field[cell].id, seen.y));
        }
    }

    /// Holds each swap back until its gems are seen to move, and learns the game's lag from that.
    pub(super) fn watch_drags(&mut self, observation: &Observation) {
        let unseen = UNSEEN_SHARE * self.belief.timings.swap as f32 / self.belief.animation_speed();
        let lag = self.lag.ticks();
        for attempt in &mut self.attempts.open {
            let swap = attempt.footprint.swap;
            attempt.should_bounce |=
                (swap.cell_set() - self.belief.field[Flag::SlidingHome]).is_empty();
            if attempt.has_moved {
                continue;
            }
            if self.now <= attempt.lands || attempt.footprint.at_home(observation) > 0 {
                attempt.unmoved_at = self.now;
                self.belief.hold_back(swap, UNSEEN_SHARE);
                if attempt.status == DragStatus::Started
                    && self.now > attempt.lands + lag + unseen as u32 + CALL_OFF_AFTER
                {
                    self.belief.call_off(swap);
                    attempt.status = DragStatus::CalledOff;
                }
                continue;
            }
            attempt.has_moved = true;
            let lag_by = |time: Ticks| time as f32 - unseen - attempt.lands as f32;
            // A hypercube does not slide.
            if !self.belief.is_frozen() {
                self.lag.learn(lag_by(attempt.unmoved_at), lag_by(self.now));
            }
            if self.selections[0].is_some_and(|selection| selection.lands == attempt.lands) {
                self.selections = [None; 2];
            }
        }
    }
}

impl Attempt {
    /// Whether the belief may still start this swap.
    pub(super) fn is_awaited(&self, now: Ticks, lag: Ticks) -> bool {
        self.status == DragStatus::Sent && now <= self.lands + lag + START_WITHIN
    }

    /// Whether it should try to in tick `now`.
    pub(super) fn is_due(&self, now: Ticks, lag: Ticks) -> bool {
        self.is_awaited(now, lag) && now >= self.lands + lag
    }
}
