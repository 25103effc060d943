//! The loop over frames from disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::recording::{Entry, FrameEntry, Happening, Recording};
use super::simulated::{self, Options};
use super::{Capture, Command, Delivery, Event, Player, Session};
use crate::desktop::{Application, Gesture, PointerEvent};
use crate::files;
use crate::vision::{Frame, Rect};

/// As many as any release has used, and few enough that a damaged file cannot stall a replay.
const MOST_SAMPLES: u32 = 256;

/// How long a player may study one screenshot, and how often it is shown.
const STUDY_TIME: Duration = Duration::from_secs(2);
const STUDY_PERIOD: Duration = Duration::from_millis(50);

/// One frame of a replay, once the player has read it and perhaps chosen a move.
pub struct Replayed<'a> {
    pub path: &'a Path,
    pub taken: Duration,
    pub frame: &'a Frame,
    pub player: &'a dyn Player,
    pub gesture: Option<Gesture>,
    /// Whether that is what was chosen live.
    pub agrees: bool,
}

/// Gives a fresh player the events of a recording, and shows `observer` each frame.
///
/// Returns whether any of them had a board in view.
pub fn recording(
    mut recording: Recording,
    player: &mut dyn Player,
    observer: &mut dyn FnMut(Replayed) -> Result<()>,
) -> Result<bool> {
    let mut session = Session::new(player, recording.settings());
    let mut shown: Option<(PathBuf, Arc<Frame>)> = None;
    while let Some(Entry { at, happening }) = recording.next().transpose()? {
        let event = match happening {
            Happening::Made { pressed, released } => Event::Delivered(Delivery::Made {
                pressed: pressed.into(),
                released: released.into(),
            }),
            Happening::Withheld => Event::Delivered(Delivery::Withheld),
            Happening::Interrupted => Event::Delivered(Delivery::Interrupted),
            Happening::MouseTaken => Event::MouseTaken,
            Happening::Frame(frame_entry) => {
                let path = recording.folder.join(&frame_entry.file);
                let frame = match shown.take() {
                    Some((last, frame)) if last == path => frame,
                    _ => Arc::new(open_frame(&path, &frame_entry)?),
                };
                show(&mut session, at.into(), frame_entry, (&path, &frame), observer)?;
                shown = Some((path, frame));
                continue;
            }
        };
        session.step(at.into(), &event);
    }
    Ok(session.progress().saw_board)
}

fn open_frame(path: &Path, frame_entry: &FrameEntry) -> Result<Frame> {
    let image = files::open_picture(path)?;
    Ok(Frame { image, left: frame_entry.left.into(), top: frame_entry.top.into() })
}

fn show(
    session: &mut Session,
    now: Duration,
    FrameEntry { purpose, monitor, taken, edition, decision, .. }: FrameEntry,
    (path, frame): (&Path, &Arc<Frame>),
    observer: &mut dyn FnMut(Replayed) -> Result<()>,
) -> Result<()> {
    let taken = taken.into();
    let capture = Capture { purpose, monitor: monitor.into(), frame: Arc::clone(frame), taken };
    session.player_mut().assume_edition(edition);
    session.step(now, &Event::Frame(capture));
    let gesture = decision.as_ref().and_then(|decision| {
        let samples = decision.samples.clamp(1, MOST_SAMPLES);
        let commands = session.step(decision.at.into(), &Event::Turn { samples });
        commands.into_iter().find_map(|command| match command {
            Command::Make(order) => Some(order.gesture),
            _ => None,
        })
    });
    let agrees = gesture == decision.and_then(|decision| decision.gesture);
    observer(Replayed { path, taken, frame, player: session.player(), gesture, agrees })?;
    if !agrees {
        // The frames to come show another move than this one.
        session.step(now, &Event::Delivered(Delivery::Withheld));
    }
    Ok(())
}

/// What a player made of one screenshot.
pub struct Study {
    pub saw_board: bool,
    pub gesture: Option<Gesture>,
}

/// Shows a fresh player one screenshot until it chooses a move.
pub fn screenshot(frame: &Frame, player: &mut dyn Player) -> Study {
    let options = Options {
        frame_period: STUDY_PERIOD,
        latency: Duration::ZERO,
        time_limit: STUDY_TIME,
        ..Options::default()
    };
    let ending = simulated::play(&mut Still { frame, touched: false }, player, &options);
    Study { saw_board: ending.progress.saw_board, gesture: ending.last_gesture }
}

/// A game that never changes, and ends at the first touch.
struct Still<'a> {
    frame: &'a Frame,
    touched: bool,
}

impl Application for Still<'_> {
    fn advance_to(&mut self, _: Duration) {}

    fn pointer(&mut self, _: PointerEvent) {
        self.touched = true;
    }

    fn frame(&mut self, region: Option<Rect>) -> Frame {
        region.and_then(|region| self.frame.crop(region)).unwrap_or_else(|| self.frame.clone())
    }

    fn is_over(&self) -> bool {
        self.touched
    }
}
