//! The loop itself: a pure step from timestamped events to commands.

mod acting;
mod pressing;
mod seeing;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use super::backoff::HoldBackoff;
use super::identity::Identity;
use super::scheduler::{CaptureScheduler, Lock};
use super::{CaptureRequest, Command, Event, Found, Notice, Pacing, Player, Stop, Tally};
use crate::desktop::Stroke;
use crate::vision::{Frame, Rect};
use pressing::UnderWay;

/// How long past the time limit the last gestures' verdicts are awaited.
const LAST_VERDICTS: Duration = Duration::from_millis(400);

/// What is fixed for a whole run.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// How many monitors there are to search.
    pub monitors: usize,
    /// Timing to use in place of the game's own.
    pub interval: Option<Duration>,
    pub hold: Option<Duration>,
    /// The most time that a drag may rest at its start.
    pub longest_lead: Duration,
    /// Nothing is pressed on a frame older than this.
    pub oldest_frame: Duration,
    pub time_limit: Option<Duration>,
    /// Whether to wait for another game after one ends.
    pub keep_playing: bool,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            monitors: 1,
            interval: None,
            hold: None,
            longest_lead: Duration::MAX,
            oldest_frame: Duration::from_millis(400),
            time_limit: None,
            keep_playing: false,
            seed: 0,
        }
    }
}

/// What the bot is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Waiting,
    Playing,
    /// The board is hidden or has moved.
    Searching,
    /// The user has the mouse.
    Paused,
}

/// How a run stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub activity: Activity,
    pub tally: Tally,
    pub frames: u64,
    /// Gestures chosen, whether or not they were made.
    pub chosen: u32,
    /// Whether a board has ever been in view.
    pub saw_board: bool,
}

/// One run of a player. The same events always give the same commands.
pub struct Session<'a> {
    player: &'a mut dyn Player,
    settings: Settings,
    scheduler: CaptureScheduler,
    identity: Identity,
    backoff: HoldBackoff,
    progress: Progress,
    /// What the current step has to say.
    commands: Vec<Command>,

    /// The board in the latest frame, until a turn has been taken on it.
    view: Option<VisibleBoard>,
    /// The last picture of each monitor in which a search found nothing.
    fruitless: Vec<Option<Arc<Frame>>>,
    /// The board that the user was last told of.
    announced: Option<Notice>,
    advised: bool,
    /// Why the board cannot be played, since when, and whether the user has been told.
    obstacle: Option<(String, Duration, bool)>,
    /// Since when captures have failed or come too late.
    blind_since: Option<Duration>,
    /// About the least time that a frame takes to arrive.
    capture_lag: Option<Duration>,

    under_way: Option<UnderWay>,
    /// The earliest start of the next gesture.
    gate: Duration,
    /// The usual time from a turn to its press.
    reaction: Duration,
    /// The usual time from a press until the pointer is free again.
    gesture_time: Duration,
    paused_until: Duration,
    told_of_pause: bool,
    turns: u64,
    made: u32,
    strays_in_a_row: u32,
}

struct VisibleBoard {
    frame: Arc<Frame>,
    monitor: usize,
    allowed: Rect,
    taken: Duration,
}

impl<'a> Session<'a> {
    pub fn new(player: &'a mut dyn Player, settings: Settings) -> Self {
        Self {
            player,
            scheduler: CaptureScheduler::new(settings.monitors),
            identity: Identity::default(),
            backoff: HoldBackoff::default(),
            progress: Progress::default(),
            commands: Vec::new(),
            view: None,
            fruitless: vec![None; settings.monitors],
            announced: None,
            advised: false,
            obstacle: None,
            blind_since: None,
            capture_lag: None,
            under_way: None,
            gate: Duration::ZERO,
            reaction: Duration::ZERO,
            gesture_time: Duration::ZERO,
            paused_until: Duration::ZERO,
            told_of_pause: false,
            turns: 0,
            made: 0,
            strays_in_a_row: 0,
            settings,
        }
    }

    /// Takes in what happened at `now`, and says what to do about it.
    pub fn step(&mut self, now: Duration, event: &Event) -> Vec<Command> {
        match event {
            Event::Frame(capture) => self.receive(now, capture),
            Event::CaptureFailed(cause) => self.go_blind(now, cause),
            Event::Turn { samples } => self.take_turn(now, *samples),
            Event::Delivered(delivery) => self.deliver(*delivery),
            Event::PointerAstray => self.note_stray(),
            Event::MouseTaken => self.pause(now),
            Event::Tick => {}
        }
        self.progress.tally = self.player.tally();
        self.progress.activity = self.activity(now);
        self.check_time_limit(now);
        std::mem::take(&mut self.commands)
    }

    /// The frame wanted next, if the last was asked for at `last` and frames come each `period`.
    pub fn next_request(&self, last: Duration, period: Duration) -> CaptureRequest {
        // One frame is timed to arrive just as the gate opens.
        self.scheduler.next(
            last,
            period,
            self.gate.saturating_sub(self.capture_lag.unwrap_or_default()),
        )
    }

    /// Says how much processor time the last search took. It affects only [`Self::next_request`].
    pub fn charge_search(&mut self, cost: Duration) {
        self.scheduler.charge(cost);
    }

    /// How fast the next gesture will be made.
    pub fn stroke(&self) -> Stroke {
        let hold = self.pacing().hold;
        Stroke { hold, lead: (hold / 2).min(self.settings.longest_lead) }
    }

    /// Until when the gesture under way may press. Each frame that allows it puts this off.
    pub fn press_deadline(&self) -> Duration {
        self.under_way.as_ref().map_or(Duration::ZERO, |gesture| gesture.deadline)
    }

    /// Where the board was last found.
    pub fn lock(&self) -> Option<Lock> {
        self.scheduler.lock()
    }

    /// The board that the user was last told of.
    pub fn found(&self) -> Option<&Found> {
        match &self.announced {
            Some(Notice::Found { board, .. }) => Some(board),
            _ => None,
        }
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn player(&self) -> &dyn Player {
        self.player
    }

    pub fn player_mut(&mut self) -> &mut dyn Player {
        self.player
    }

    fn pacing(&self) -> Pacing {
        let own = self.player.pacing();
        Pacing {
            interval: self.settings.interval.unwrap_or(own.interval),
            hold: self.settings.hold.unwrap_or(own.hold) + self.backoff.extra_hold(),
        }
    }

    fn activity(&self, now: Duration) -> Activity {
        match self.scheduler.missing_for(now) {
            _ if !self.scheduler.in_game() => Activity::Waiting,
            _ if now < self.paused_until => Activity::Paused,
            Some(_) => Activity::Searching,
            None => Activity::Playing,
        }
    }

    /// Gestures made whose effect the player has not yet judged.
    fn unjudged(&self) -> u32 {
        let tally = self.player.tally();
        self.made.saturating_sub(tally.moves + tally.refused)
    }

    /// How far past the time limit `now` is.
    fn overtime(&self, now: Duration) -> Option<Duration> {
        now.checked_sub(self.settings.time_limit?)
    }

    fn check_time_limit(&mut self, now: Duration) {
        let awaited = self.under_way.is_some() || (self.unjudged() > 0 && self.scheduler.in_game());
        if self.overtime(now).is_some_and(|overtime| !awaited || overtime >= LAST_VERDICTS) {
            self.stop(Stop::Seconds);
        }
    }

    fn say(&mut self, notice: Notice) {
        self.commands.push(Command::Say(notice));
    }

    fn stop(&mut self, stop: Stop) {
        self.view = None;
        self.commands.push(Command::Stop(stop));
    }
}
