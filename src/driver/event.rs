//! What goes into a session, and what comes out. Times count from the start of the run.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Commentary, Delivery, Found, GameResult, Hud, Judgement};
use crate::desktop::{Gesture, Stroke};
use crate::vision::{Frame, Rect};

/// Something that happened.
#[derive(Clone, Debug)]
pub enum Event {
    Frame(Capture),
    /// What the last frame showed beside the board.
    Hud(Hud),
    CaptureFailed(String),
    /// The player may choose a move now, with this search budget.
    Turn {
        samples: u32,
    },
    Delivered(Delivery),
    /// The pointer did not go where it was sent, so nothing was pressed there.
    PointerAstray,
    /// The pointer moved, and not because we sent it.
    MouseTaken,
    PauseKey,
    /// Only time has passed.
    Tick,
}

/// Why a frame is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    /// To find a board.
    Search,
    /// To read the board that was found.
    Watch,
}

/// A request for a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CaptureRequest {
    /// When to take it.
    pub at: Duration,
    pub purpose: Purpose,
    /// An index into the monitors that the session may use.
    pub monitor: usize,
    /// The part wanted, or `None` for the whole monitor.
    pub region: Option<Rect>,
}

/// The answer to a [`CaptureRequest`].
#[derive(Clone, Debug, PartialEq)]
pub struct Capture {
    pub purpose: Purpose,
    pub monitor: usize,
    pub frame: Arc<Frame>,
    /// When it was asked for: the picture is no older than that.
    pub taken: Duration,
}

/// Something to be done.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Make(Order),
    /// The board has gone or been covered: the gesture under way must not press again.
    Revoke,
    Say(Notice),
    Stop(Stop),
}

/// A gesture for the pointer to make at once.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub gesture: Gesture,
    pub monitor: usize,
    pub stroke: Stroke,
    /// After this its frame is too old to start on.
    pub expires: Duration,
}

/// News for the user.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Found {
        monitor: usize,
        board: Found,
        edition: Option<String>,
        /// How many boards the frame showed, this one included.
        boards_in_view: usize,
    },
    /// No board has shown yet. A `blank` screen is one colour all over.
    NoBoard {
        blank: bool,
    },
    /// A search of the desktop found nothing in this, before any board had shown.
    Fruitless(Capture),
    /// A board is there and cannot be played, for this reason.
    Obstacle(String),
    /// A game has ended, or been lost from sight.
    Result(GameResult),
    /// A game is over or its board is lost, and the next is awaited.
    GameOver,
    BoardLost,
    /// The user has the mouse.
    Paused,
    /// The pause key has stopped play, or let it go on.
    Suspended,
    Resumed,
    /// The best move for a person to make now.
    Hint(Commentary),
    Judged(Judgement),
    /// The move that a dry run would have made.
    Chose(Commentary),
    /// Gestures were ignored, so the button is now held for this long.
    Slowed(Duration),
    /// The game has turned out to take clicks, and no drags.
    OnlyClicks,
    /// One monitor cannot be searched, for this reason, and the others are.
    MonitorSkipped(String),
    /// The recording has ended early, for this reason.
    RecordingStopped(String),
}

/// Why play ended. It prints as its name in JSON.
#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Stop {
    GameOver,
    /// The board has gone, with no sign that its game had ended.
    BoardLost,
    Seconds,
    Key,
    Signal,
    NoEffect(NoEffectCause),
    Error(String),
}

/// The way in which play had no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoEffectCause {
    GesturesIgnored,
    /// The few that worked may have done so by chance.
    MostlyRefused,
    PointerStuck,
}
