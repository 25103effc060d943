//! A run on disk: a journal of JSON lines, and a picture for each frame.

mod cropping;
mod pictures;
mod reader;
mod writer;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Delivery, Event, Hud, Purpose, Settings};
use crate::desktop::{Gesture, SwapGesture};

pub use cropping::{Crop, CroppingPlayer};
pub use reader::Recording;
pub use writer::Recorder;

/// The file whose presence makes a folder a recording.
pub const JOURNAL: &str = "recording.jsonl";
const VERSION: u32 = 2;
const DAMAGED: &str = "the recording is damaged, so copy or record it again";
/// The most that `play` takes for its interval and its hold, and so the most in a header.
pub const LONGEST_INTERVAL_MS: u64 = 60_000;
pub const LONGEST_HOLD_MS: u64 = 5_000;

fn picture_name(number: u64, extension: &str) -> String {
    format!("{number:06}.{extension}")
}

/// A time since the launch, or a length of time, in microseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
pub struct Micros(u64);

impl From<Duration> for Micros {
    fn from(time: Duration) -> Self {
        Self(time.as_micros() as u64)
    }
}

impl From<Micros> for Duration {
    fn from(Micros(count): Micros) -> Self {
        Self::from_micros(count)
    }
}

/// The journal's first line: all that bears on decisions, besides the events.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Header {
    version: u32,
    /// The release that wrote it.
    blitzbot: String,
    /// How to make the same player again.
    player: Value,
    monitors: u8,
    interval: Option<Micros>,
    hold: Option<Micros>,
    /// Null if it was not set. Release 0.1.0 leaves it out, and always dragged.
    #[serde(default = "drag")]
    gesture: Option<SwapGesture>,
    seed: u64,
    /// Whether the run was recorded to its end. Release 0.1.0 does not say.
    finished: Option<bool>,
    /// How many lines follow, once it is finished.
    #[serde(default)]
    events: u64,
}

fn drag() -> Option<SwapGesture> {
    Some(SwapGesture::Drag)
}

impl Header {
    fn new(player: Value, settings: &Settings) -> Self {
        Self {
            version: VERSION,
            blitzbot: env!("CARGO_PKG_VERSION").into(),
            player,
            monitors: settings.monitors as u8,
            interval: settings.interval.map(Micros::from),
            hold: settings.hold.map(Micros::from),
            gesture: settings.gesture,
            seed: settings.seed,
            finished: Some(false),
            events: 0,
        }
    }

    fn settings(&self) -> Settings {
        Settings {
            monitors: self.monitors.into(),
            interval: self.interval.map(Duration::from),
            hold: self.hold.map(Duration::from),
            gesture: self.gesture,
            seed: self.seed,
            ..Settings::default()
        }
    }
}

/// Each later line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub at: Micros,
    #[serde(flatten)]
    pub happening: Happening,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Happening {
    Frame(FrameEntry),
    Hud(Hud),
    Made { pressed: Micros, released: Micros },
    Withheld,
    Interrupted,
    MouseTaken,
    PauseKey,
}

/// A frame, and what was made of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FrameEntry {
    /// A frame like the one before shares its file.
    pub file: String,
    pub taken: Micros,
    pub purpose: Purpose,
    pub monitor: u8,
    pub left: u16,
    pub top: u16,
    /// Of the board that a search found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<String>,
    /// Absent if no move could have started then.
    pub decision: Option<Decision>,
    /// The player's report, for people and their tools. A replay makes its own.
    pub reading: Map<String, Value>,
}

/// A turn that the player was given.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Decision {
    pub at: Micros,
    pub samples: u32,
    pub gesture: Option<Gesture>,
}

impl Happening {
    /// The record of an event other than a frame, if it bears on decisions.
    fn of(event: &Event) -> Option<Self> {
        Some(match *event {
            Event::Delivered(Delivery::Made { pressed, released }) => {
                Self::Made { pressed: pressed.into(), released: released.into() }
            }
            Event::Delivered(Delivery::Withheld) => Self::Withheld,
            Event::Delivered(Delivery::Interrupted) => Self::Interrupted,
            Event::MouseTaken => Self::MouseTaken,
            Event::PauseKey => Self::PauseKey,
            Event::Hud(hud) => Self::Hud(hud),
            _ => return None,
        })
    }
}
