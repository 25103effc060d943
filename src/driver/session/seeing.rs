//! What a session makes of frames.

use std::time::Duration;

use super::{Session, View};
use crate::desktop::is_blank;
use crate::driver::pace::Advice;
use crate::driver::{Command, Found, Notice, Purpose, Shot, Sight, Stop};

/// A board that is gone for this long is not coming back.
const GAME_OVER_AFTER: Duration = Duration::from_secs(5);
/// With no board for this long, the user may need advice.
const ADVISE_AFTER: Duration = Duration::from_secs(5);
/// How long captures may keep failing or coming late.
const LONGEST_BLINDNESS: Duration = Duration::from_secs(4);
/// An absence this long was a pause or a banner, which excuses the refusals before it.
const INTERRUPTION: Duration = Duration::from_secs(1);
/// How fast the estimate of the least capture time rises, for each slower frame.
const LAG_CREEP: Duration = Duration::from_micros(20);

impl Session<'_> {
    pub(super) fn receive(&mut self, now: Duration, shot: &Shot) {
        self.progress.frames += 1;
        self.view = None;
        let shows_board = match shot.purpose {
            Purpose::Search => self.search(shot),
            Purpose::Watch => self.time_capture(now, shot),
        };
        if shows_board {
            self.watch(shot);
        }
        self.mind_absence(shot);
    }

    /// Notes that a look gave no usable frame.
    pub(super) fn go_blind(&mut self, now: Duration, cause: &str) {
        self.view = None;
        if now.saturating_sub(*self.blind_since.get_or_insert(now)) >= LONGEST_BLINDNESS {
            self.stop(Stop::Error(cause.to_owned()));
        }
    }

    /// Returns whether the frame is of the place locked on to, which a late one may not be.
    fn time_capture(&mut self, now: Duration, shot: &Shot) -> bool {
        let lag = now.saturating_sub(shot.taken);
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
        self.lookout.lock().is_some_and(|lock| {
            lock.monitor == shot.monitor && lock.region.intersection(shot.frame.bounds()).is_some()
        })
    }

    fn search(&mut self, shot: &Shot) -> bool {
        self.blind_since = None;
        // Comparing is far cheaper than searching, and an idle desktop seldom changes.
        let unchanged = self.fruitless[shot.monitor].take().is_some_and(|last| last == shot.frame);
        let found = if unchanged { None } else { self.player.find(&shot.frame) };
        self.lookout.searched(shot, found.as_ref().map(|found| found.region));
        let Some(board) = found else {
            self.fruitless[shot.monitor] = Some(shot.frame.clone());
            return false;
        };
        self.announce(shot.monitor, board);
        true
    }

    /// Tells of a board, unless it is the last one again, give or take a few pixels.
    fn announce(&mut self, monitor: usize, board: Found) {
        let is_known = matches!(&self.announced, Some(Notice::Found { monitor: old, board: known })
            if *old == monitor
                && known.region.centre().distance(board.region.centre()) < board.region.width / 20.0);
        if !is_known {
            let notice = Notice::Found { monitor, board };
            self.announced = Some(notice.clone());
            self.say(notice);
        }
    }

    fn watch(&mut self, shot: &Shot) {
        let Shot { monitor, taken, .. } = *shot;
        let sight = self.player.see(&shot.frame, taken);
        if matches!(sight, Sight::Lost | Sight::Busy | Sight::Finished) && self.ordered.is_some() {
            self.commands.push(Command::Revoke);
        }
        match sight {
            Sight::InView(allowed) => {
                if self.lookout.missing_for(taken).is_some_and(|gap| gap >= INTERRUPTION) {
                    self.pace.excuse();
                }
                self.lookout.in_view();
                self.fruitless.fill(None);
                self.progress.saw_board = true;
                self.view = Some(View { monitor, allowed, taken });
                self.review_pace(taken);
            }
            Sight::Busy => self.lookout.in_view(),
            Sight::Obscured => self.lookout.obscured(taken),
            Sight::Lost => self.lookout.lost(taken),
            Sight::Finished => self.end_game(taken),
        }
    }

    fn review_pace(&mut self, time: Duration) {
        if self.player.is_board_busy() {
            self.pace.note_motion(time);
        }
        match self.pace.review(self.player.tally(), self.unjudged(), time) {
            Some(Advice::Slowed) => self.say(Notice::Slowed(self.pacing().hold)),
            Some(Advice::Retry) => self.player.pacing_changed(),
            Some(Advice::GiveUp(futility)) => self.stop(Stop::NoEffect(futility)),
            None => {}
        }
    }

    fn mind_absence(&mut self, shot: &Shot) {
        if !self.progress.saw_board && !self.advised && shot.taken >= ADVISE_AFTER {
            self.advised = true;
            self.say(Notice::NoBoard { blank: is_blank(&shot.frame) });
        }
        let missing = self.lookout.missing_for(shot.taken);
        if self.lookout.lock().is_some() && missing.is_some_and(|time| time >= GAME_OVER_AFTER) {
            self.end_game(shot.taken);
        }
    }

    /// A game that was over before we saw it played does not count.
    fn end_game(&mut self, time: Duration) {
        if self.lookout.in_game() {
            self.announced = None;
            if self.settings.keep_playing {
                self.say(Notice::GameOver);
            } else {
                self.stop(Stop::GameOver);
            }
        }
        self.lookout.forget(time);
    }
}
