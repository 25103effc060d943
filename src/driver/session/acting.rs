//! When a session moves the pointer, and what it makes of the outcome.

use std::time::Duration;

use super::{Session, UnderWay};
use crate::desktop::{GAME_FRAME, Gesture, SwapGesture};
use crate::driver::{Command, Delivery, NoEffectCause, Notice, Order, Stop, Turn};
use crate::vision::{Point, Rect};

/// How long the mouse must rest after the user has moved it.
const USER_REST: Duration = Duration::from_secs(2);
/// Gestures in a row for which the pointer may fail to go where it is sent.
const MOST_STRAYS: u32 = 5;
/// The least wait after a gesture that was not made.
const WITHHELD_REST: Duration = Duration::from_millis(50);

impl Session<'_> {
    /// Whether an [`Event::Turn`](crate::driver::Event::Turn) at `now` would reach the player.
    pub fn is_ready(&self, now: Duration) -> bool {
        self.view.as_ref().is_some_and(|view| now <= view.taken + self.settings.oldest_frame)
            && self.under_way.is_none()
            && !self.is_suspended
            && now >= self.gate.max(self.paused_until)
            && self.overtime(now).is_none()
    }

    pub(super) fn take_turn(&mut self, now: Duration, samples: u32) {
        let ready = self.is_ready(now);
        let Some(view) = self.view.take().filter(|_| ready) else { return };
        let (stroke, interval) = (self.stroke(), self.pacing().interval);
        self.turns += 1;
        let by_clicks = self.given_gesture().unwrap_or(self.trial.gesture()) == SwapGesture::Clicks;
        let lead = if by_clicks { stroke.tap_period() } else { stroke.lead };
        let turn = Turn {
            lands: now + self.reaction + lead,
            lead,
            interval: interval.max(stroke.hold).max(self.gesture_time),
            samples,
            seed: self.settings.seed.rotate_left(u32::BITS).wrapping_add(self.turns),
        };
        let Some(chosen) = self.player.choose(turn) else { return };
        let is_swap = matches!(chosen, Gesture::Drag { .. });
        self.has_swaps |= is_swap;
        let gesture = match chosen {
            Gesture::Drag { from, to } if by_clicks => self.clicks(from, to, view.allowed),
            gesture => gesture,
        };
        self.progress.chosen += 1;
        self.chosen_on = view.taken;
        let expires = view.taken + self.settings.oldest_frame;
        self.under_way = Some(UnderWay::new(&gesture, is_swap, &view.frame, now, expires));
        self.gate = now + interval;
        let points = gesture.points();
        if !points.is_empty() && points.iter().all(|&point| self.is_clear(point, view.allowed)) {
            self.selection.note_order(&gesture);
            let order = Order { gesture, monitor: view.monitor, stroke, expires };
            self.commands.push(Command::Make(order));
        } else {
            self.deliver(Delivery::Withheld);
        }
    }

    fn is_clear(&self, point: Point, allowed: Rect) -> bool {
        allowed.contains(point) && self.player.is_uncovered(point)
    }

    fn clicks(&mut self, from: Point, to: Point, allowed: Rect) -> Gesture {
        let mut points = self.selection.clicks(from, to);
        let clearing = self.selection.clearing_click(self.player.tally());
        let is_useful = |&point: &Point| !points.contains(&point) && self.is_clear(point, allowed);
        if let Some(point) = clearing.filter(is_useful) {
            points.insert(0, point);
        }
        Gesture::Taps(points)
    }

    pub(super) fn deliver(&mut self, delivery: Delivery) {
        let Some(UnderWay { ordered, .. }) = self.under_way.take() else { return };
        self.player.delivered(delivery);
        self.selection.note_delivery(delivery);
        let Delivery::Made { pressed, released } = delivery else {
            if delivery == Delivery::Interrupted {
                self.backoff.note_unfinished();
            }
            self.gate = self.gate.max(ordered + WITHHELD_REST);
            return;
        };
        self.made += 1;
        self.strays_in_a_row = 0;
        self.reaction = (self.reaction * 3 + pressed.saturating_sub(ordered)) / 4;
        // A game that needs time to see a press needs time to see a release.
        let recovery = self.stroke().lead.min(GAME_FRAME);
        self.gesture_time =
            (self.gesture_time * 3 + released.saturating_sub(pressed) + recovery) / 4;
        self.gate = (pressed + self.pacing().interval).max(released + recovery);
    }

    pub(super) fn note_stray(&mut self) {
        self.strays_in_a_row += 1;
        if self.strays_in_a_row >= MOST_STRAYS {
            self.stop(Stop::NoEffect(NoEffectCause::PointerStuck));
        }
    }

    pub(super) fn toggle_suspension(&mut self, now: Duration) {
        self.is_suspended ^= true;
        self.resumed = now;
        self.backoff.excuse();
        self.say(if self.is_suspended { Notice::Suspended } else { Notice::Resumed });
        self.commands.push(Command::Revoke);
    }

    pub(super) fn pause(&mut self, now: Duration) {
        self.told_of_pause &= now < self.paused_until;
        if self.scheduler.in_game() && !std::mem::replace(&mut self.told_of_pause, true) {
            self.say(Notice::Paused);
        }
        self.paused_until = now + USER_REST;
        self.strays_in_a_row = 0;
        self.backoff.excuse();
    }
}
