//! What a session makes of frames.

use std::sync::Arc;
use std::time::Duration;

use super::{Session, VisibleBoard};
use crate::desktop::is_blank;
use crate::driver::backoff::Advice;
use crate::driver::own_view::is_own_view;
use crate::driver::{Capture, Command, Found, Notice, Purpose, Stop, Visibility};

/// A board that is gone for this long is not coming back.
const GONE_AFTER: Duration = Duration::from_secs(5);
/// An obstacle that lasts this long is no passing effect, and is worth a word.
const OBSTACLE_LASTS: Duration = Duration::from_secs(1);
const MODAL: &str = "a dialog covers the board; close it";
/// With no board for this long, the user may need advice.
const ADVISE_AFTER: Duration = Duration::from_secs(5);
/// How long captures may keep failing or coming late.
const LONGEST_BLINDNESS: Duration = Duration::from_secs(4);
/// An absence this long was a pause or a banner, which excuses the refusals before it.
const INTERRUPTION: Duration = Duration::from_secs(1);
/// How fast the estimate of the least capture time rises, for each slower frame.
const LAG_CREEP: Duration = Duration::from_micros(20);

impl Session<'_> {
    pub(super) fn receive(&mut self, now: Duration, capture: &Capture) {
        self.progress.frames += 1;
        (self.view, self.taken) = (None, capture.taken);
        let shows_board = match capture.purpose {
            Purpose::Search => self.search(capture),
            Purpose::Watch => self.time_capture(now, capture),
        };
        if shows_board {
            self.watch(capture);
        }
        self.check_absence(capture);
    }

    /// Notes that a look gave no usable frame.
    pub(super) fn go_blind(&mut self, now: Duration, cause: &str) {
        self.view = None;
        // A locked screen gives no frames, and counts as the user having the mouse.
        self.blind_since.take_if(|_| now < self.paused_until);
        if now.saturating_sub(*self.blind_since.get_or_insert(now)) >= LONGEST_BLINDNESS {
            self.stop(Stop::Error(cause.to_owned()));
        }
    }

    /// Returns whether the frame is of the place locked on to, which a late one may not be.
    fn time_capture(&mut self, now: Duration, capture: &Capture) -> bool {
        let lag = now.saturating_sub(capture.taken);
        self.capture_lag = Some(self.capture_lag.map_or(lag, |least| lag.min(least + LAG_CREEP)));
        if lag > self.settings.oldest_frame {
            let cause = format!(
                "frames arrive {:.1} s late, too late to act on; close busy programs, or make \
                 the game's window smaller",
                lag.as_secs_f32()
            );
            self.go_blind(now, &cause);
        } else {
            self.blind_since = None;
        }
        self.scheduler.lock().is_some_and(|lock| {
            lock.monitor == capture.monitor
                && lock.region.intersection(capture.frame.bounds()).is_some()
        })
    }

    fn search(&mut self, capture: &Capture) -> bool {
        self.blind_since = None;
        // Comparing is far cheaper than searching, and an idle desktop seldom changes.
        let unchanged =
            self.fruitless[capture.monitor].take().is_some_and(|last| last == capture.frame);
        let found = if unchanged { Vec::new() } else { self.player.find(&capture.frame) };
        let real =
            found.into_iter().zip(0..).filter(|(it, _)| !is_own_view(&capture.frame, it.board));
        let (mut boards, indices): (Vec<_>, Vec<_>) = real.unzip();
        let (in_game, columns) = (self.scheduler.in_game(), self.player.falling_columns());
        let chosen = self.identity.choose(capture.monitor, &boards, in_game, columns);
        self.scheduler.searched(capture, chosen.map(|index| &boards[index]));
        let Some(index) = chosen else {
            self.fruitless[capture.monitor] = Some(capture.frame.clone());
            if let Some(obstacle) = self.player.obstacle() {
                self.note_obstacle(&obstacle, capture.taken);
            }
            return false;
        };
        let edition = self.player.edition(indices[index]);
        self.player.lock(indices[index]);
        self.announce(capture.monitor, boards.len(), boards.swap_remove(index), edition);
        true
    }

    /// Tells of a board, unless it is the last one again, give or take a few pixels.
    fn announce(
        &mut self,
        monitor: usize,
        boards_in_view: usize,
        board: Found,
        edition: Option<String>,
    ) {
        let is_known = matches!(&self.announced, Some(Notice::Found { monitor: old, board: known, .. })
            if *old == monitor
                && known.region.centre().distance(board.region.centre()) < board.region.width / 20.0);
        if !is_known {
            let notice = Notice::Found { monitor, board, edition, boards_in_view };
            self.announced = Some(notice.clone());
            self.say(notice);
        }
    }

    /// Tells of an obstacle once it has lasted.
    fn note_obstacle(&mut self, cause: &str, time: Duration) {
        self.obstacle.take_if(|(known, ..)| known != cause);
        let (_, since, told) = self.obstacle.get_or_insert_with(|| (cause.to_owned(), time, false));
        let lasted = time.saturating_sub(*since);
        if lasted >= OBSTACLE_LASTS && !std::mem::replace(told, true) {
            self.advised = true;
            self.say(Notice::Obstacle(cause.to_owned()));
        }
    }

    fn watch(&mut self, capture: &Capture) {
        let Capture { monitor, taken, .. } = *capture;
        let visibility = self.player.see(&capture.frame, taken);
        if let Some(gesture) = &mut self.under_way {
            if gesture.is_allowed(visibility, &capture.frame, self.player) {
                gesture.deadline = taken + self.settings.oldest_frame;
            } else {
                self.commands.push(Command::Revoke);
            }
        }
        self.watched = (visibility != Visibility::Lost).then(|| Arc::clone(&capture.frame));
        self.is_in_view = matches!(visibility, Visibility::InView(_));
        if self.settings.coaches {
            self.coach();
        }
        if self.is_in_view || self.scheduler.in_game() {
            self.keep_score();
        }
        match visibility {
            Visibility::InView(allowed) => {
                let gap = self.scheduler.missing_for(taken).unwrap_or_default();
                if self.obstacle.take().is_some() || gap >= INTERRUPTION {
                    self.backoff.excuse();
                }
                self.scheduler.in_view();
                self.identity.update(&self.player.pieces());
                self.fruitless.fill(None);
                self.progress.saw_board = true;
                self.view =
                    Some(VisibleBoard { frame: capture.frame.clone(), monitor, allowed, taken });
                self.review_gesture();
                self.review_backoff(taken);
            }
            Visibility::Busy => self.scheduler.in_view(),
            Visibility::Modal => {
                self.note_obstacle(MODAL, taken);
                if self.scheduler.in_game() {
                    self.scheduler.in_view();
                } else {
                    self.scheduler.obscured(taken);
                }
            }
            Visibility::Obscured => self.scheduler.obscured(taken),
            Visibility::Lost => self.scheduler.lost(taken),
            Visibility::Finished => self.end_game(taken, true),
        }
    }

    fn review_gesture(&mut self) {
        let is_open = self.has_swaps && self.given_gesture().is_none();
        if is_open && self.trial.review(self.player.tally(), self.awaited()) {
            self.say(Notice::OnlyClicks);
        }
    }

    /// The gestures that have no verdict yet, with any that is under way.
    fn awaited(&self) -> u32 {
        self.unjudged() + u32::from(self.under_way.is_some())
    }

    fn review_backoff(&mut self, time: Duration) {
        if self.is_suspended {
            return;
        }
        if self.player.is_board_busy() {
            self.backoff.note_motion(time);
        }
        match self.backoff.review(self.player.tally(), self.unjudged(), time) {
            Some(Advice::Slowed) => {
                self.trial.note_longer_hold(self.awaited());
                self.say(Notice::Slowed(self.pacing().hold));
            }
            Some(Advice::Retry) => self.player.pacing_changed(),
            Some(Advice::GiveUp(cause)) => self.stop(Stop::NoEffect(cause)),
            None => {}
        }
    }

    fn check_absence(&mut self, capture: &Capture) {
        if !self.progress.saw_board && !self.advised && capture.taken >= ADVISE_AFTER {
            self.advised = true;
            self.say(Notice::NoBoard { blank: is_blank(&capture.frame) });
        }
        let missing = self.scheduler.missing_for(capture.taken);
        let is_gone = self.lock().is_some() && missing.is_some_and(|time| time >= GONE_AFTER);
        // A user who has paused play may well bring up another window.
        let is_excused = self.is_suspended || capture.taken < self.resumed + GONE_AFTER;
        if is_gone && (self.player.saw_the_end() || !is_excused) {
            self.end_game(capture.taken, self.player.saw_the_end());
        }
    }

    /// A game that was over before we saw it played does not count.
    fn end_game(&mut self, time: Duration, saw_the_end: bool) {
        if self.scheduler.in_game() {
            let won = self.player.has_won().filter(|_| saw_the_end);
            if let Some(result) = self.scorekeeper.close(saw_the_end, won) {
                self.say(Notice::Result(result));
            }
            self.announced = None;
            self.backoff.end_game();
            self.trial.end_game();
            // A board that was passed over may be the next game.
            self.fruitless.fill(None);
            match (self.settings.keep_playing, saw_the_end) {
                (true, true) => self.say(Notice::GameOver),
                (true, false) => self.say(Notice::BoardLost),
                (false, true) => self.stop(Stop::GameOver),
                (false, false) => self.stop(Stop::BoardLost),
            }
        }
        self.scheduler.forget(time);
    }
}
