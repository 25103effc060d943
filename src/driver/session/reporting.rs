//! What a session tells of the game: its score, hints for a person, and all that a viewer shows.

use std::sync::Arc;
use std::time::Duration;

use super::{Progress, Session};
use crate::draw::Mark;
use crate::driver::scorekeeper::Counts;
use crate::driver::{Capture, Coaching, Commentary, Event, Hud, Lock, Notice, Purpose};
use crate::vision::Frame;

/// The time between two readings of the score and the clock.
const HUD_PERIOD: Duration = Duration::from_millis(95);
/// How long the arrows of a move stay: one frame would be too brief to see.
const ARROW_LIFE: Duration = Duration::from_millis(350);

/// The latest frame, and all that was made of it.
#[derive(Clone, Debug, Default)]
pub struct FrameReport {
    pub taken: Duration,
    /// `None` while there is no board.
    pub board: Option<(Lock, Arc<Frame>)>,
    /// The reading, and the arrows of a fresh move.
    pub marks: Vec<Mark>,
    /// On the move last chosen, or else the hint.
    pub commentary: Option<Commentary>,
    pub progress: Progress,
}

impl Session<'_> {
    /// The event that follows a frame, if its score and clock are due. No move need wait for it.
    pub fn read_hud(&mut self, capture: &Capture) -> Option<Event> {
        let has_hud = self.lock().is_some_and(|lock| lock.extent != lock.region);
        (has_hud && capture.purpose == Purpose::Watch && capture.taken >= self.hud_due).then(|| {
            self.hud_due = capture.taken + HUD_PERIOD;
            Event::Hud(self.player.read_hud(&capture.frame))
        })
    }

    pub fn report(&self) -> FrameReport {
        let (taken, progress, chosen) = (self.taken, self.progress, self.player.commentary());
        let is_fresh = chosen.is_none() || taken < self.chosen_on + ARROW_LIFE;
        let commentary = chosen.or_else(|| self.hint.clone());
        let mut marks = self.player.marks();
        marks.extend(commentary.iter().filter(|_| is_fresh).flat_map(|it| it.arrows.clone()));
        let board = self.lock().zip(self.watched.clone());
        FrameReport { taken, board, marks, commentary, progress }
    }

    pub(super) fn see_hud(&mut self, hud: Hud) {
        self.player.see_hud(hud);
        if let Some(replaced) = self.scorekeeper.see_hud(hud, self.is_in_view) {
            self.say(Notice::Result(replaced));
        }
    }

    pub(super) fn keep_score(&mut self) {
        let Self { player, judged, .. } = self;
        let totals = Counts {
            moves: player.tally().moves + *judged,
            // Only the bot's own moves are followed that closely.
            specials: player.specials_made().filter(|_| self.made > 0),
        };
        self.scorekeeper.update(totals, self.taken, self.is_suspended);
    }

    pub(super) fn coach(&mut self) {
        let Coaching { hint, judgement } =
            if self.is_in_view { self.player.coach() } else { Coaching::default() };
        if let Some(judgement) = judgement {
            (self.judged, self.told_hint) = (self.judged + 1, None);
            self.say(Notice::Judged(judgement));
        }
        self.hint = hint.filter(|_| !self.is_suspended);
        let Some(hint) = self.hint.clone() else { return };
        if self.told_hint.replace(hint.to_string()) != self.told_hint {
            self.say(Notice::Hint(hint));
        }
    }
}
