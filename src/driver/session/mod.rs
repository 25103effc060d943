//! The loop itself: a pure step from timestamped events to commands.

mod acting;
mod pressing;
mod reporting;
mod seeing;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use super::backoff::HoldBackoff;
use super::clicks::Selection;
use super::gesture_trial::GestureTrial;
use super::identity::Identity;
use super::scheduler::{CaptureScheduler, Lock};
use super::scorekeeper::Scorekeeper;
use super::{
    CaptureRequest, Command, Commentary, Event, GameResult, Notice, Pacing, Player, Stop, Tally,
};
use crate::desktop::{Stroke, SwapGesture};
use crate::vision::{Frame, Rect};
use pressing::UnderWay;
pub use reporting::FrameReport;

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
    /// How swaps are made, in place of the game's own way.
    pub gesture: Option<SwapGesture>,
    /// The most time that a drag may rest at its start.
    pub longest_lead: Duration,
    /// Nothing is pressed on a frame older than this.
    pub oldest_frame: Duration,
    pub time_limit: Option<Duration>,
    /// Whether to wait for another game after one ends.
    pub keep_playing: bool,
    /// Whether to give a person hints, and judge their moves.
    pub coaches: bool,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            monitors: 1,
            interval: None,
            hold: None,
            gesture: None,
            longest_lead: Duration::MAX,
            oldest_frame: Duration::from_millis(400),
            time_limit: None,
            keep_playing: false,
            coaches: false,
            seed: 0,
        }
    }
}

/// What the bot is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Activity {
    #[default]
    #[strum(serialize = "waiting for a board")]
    Waiting,
    #[strum(serialize = "playing")]
    Playing,
    /// The board is hidden or has moved.
    #[strum(serialize = "board out of sight")]
    Searching,
    /// The user has the mouse.
    #[strum(serialize = "paused until the mouse rests")]
    Paused,
    /// By the pause key.
    #[strum(serialize = "paused")]
    Suspended,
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
    /// The game in hand, or the last one while the next is awaited.
    pub game: Option<GameResult>,
}

/// One run of a player. The same events always give the same commands.
pub struct Session<'a> {
    player: &'a mut dyn Player,
    settings: Settings,
    scheduler: CaptureScheduler,
    identity: Identity,
    backoff: HoldBackoff,
    trial: GestureTrial,
    selection: Selection,
    progress: Progress,
    scorekeeper: Scorekeeper,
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

    /// The latest frame of the board's place, unless the board has left it.
    watched: Option<Arc<Frame>>,
    /// When the latest frame of any kind was taken.
    taken: Duration,
    is_in_view: bool,
    hud_due: Duration,
    hint: Option<Commentary>,
    /// The words of the last hint that was given.
    told_hint: Option<String>,
    /// The moves of a person.
    judged: u32,

    under_way: Option<UnderWay>,
    /// When the frame was taken on which the last gesture was chosen.
    chosen_on: Duration,
    /// The earliest start of the next gesture.
    gate: Duration,
    /// The usual time from a turn to its press.
    reaction: Duration,
    /// The usual time from a press until the pointer is free again.
    gesture_time: Duration,
    paused_until: Duration,
    told_of_pause: bool,
    is_suspended: bool,
    resumed: Duration,
    turns: u64,
    made: u32,
    /// Whether the player has chosen a swap, as that of a game with none never does.
    has_swaps: bool,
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
            trial: GestureTrial::default(),
            selection: Selection::default(),
            progress: Progress::default(),
            scorekeeper: Scorekeeper::default(),
            commands: Vec::new(),
            view: None,
            fruitless: vec![None; settings.monitors],
            announced: None,
            advised: false,
            obstacle: None,
            blind_since: None,
            capture_lag: None,
            watched: None,
            taken: Duration::ZERO,
            is_in_view: false,
            hud_due: Duration::ZERO,
            hint: None,
            told_hint: None,
            judged: 0,
            under_way: None,
            chosen_on: Duration::ZERO,
            gate: Duration::ZERO,
            reaction: Duration::ZERO,
            gesture_time: Duration::ZERO,
            paused_until: Duration::ZERO,
            told_of_pause: false,
            is_suspended: false,
            resumed: Duration::ZERO,
            turns: 0,
            made: 0,
            has_swaps: false,
            strays_in_a_row: 0,
            settings,
        }
    }

    /// Takes in what happened at `now`, and says what to do about it.
    pub fn step(&mut self, now: Duration, event: &Event) -> Vec<Command> {
        match event {
            Event::Frame(capture) => self.receive(now, capture),
            Event::Hud(hud) => self.see_hud(*hud),
            Event::CaptureFailed(cause) => self.go_blind(now, cause),
            Event::Turn { samples } => self.take_turn(now, *samples),
            Event::Delivered(delivery) => self.deliver(*delivery),
            Event::PointerAstray => self.note_stray(),
            Event::MouseTaken => self.pause(now),
            Event::PauseKey => self.toggle_suspension(now),
            Event::Tick => {}
        }
        self.progress.tally = self.player.tally();
        self.progress.game = self.scorekeeper.result();
        self.progress.activity = self.activity(now);
        self.check_time_limit(now);
        std::mem::take(&mut self.commands)
    }

    /// The frame wanted next, if the last was asked for at `last` and frames come each `period`.
    pub fn next_request(&self, last: Duration, period: Duration) -> CaptureRequest {
        // One frame is timed to arrive just as the gate opens, or as a move becomes possible.
        let due = self.gate.saturating_sub(self.capture_lag.unwrap_or_default());
        self.scheduler.next(last, period, due.max(self.player.next_opening().unwrap_or_default()))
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

    /// How swaps are made, unless that is left to be found by trying.
    fn given_gesture(&self) -> Option<SwapGesture> {
        self.settings.gesture.or(self.player.swap_gesture())
    }

    fn activity(&self, now: Duration) -> Activity {
        match self.scheduler.missing_for(now) {
            _ if !self.scheduler.in_game() => Activity::Waiting,
            _ if self.is_suspended => Activity::Suspended,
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
