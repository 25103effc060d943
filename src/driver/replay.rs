//! The loop over frames from disk.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::recording::{Entry, FrameEntry, Happening, Recording};
use super::simulated::{self, Options, RunResult};
use super::{Capture, Command, Delivery, Event, Notice, Player, Progress, Session, Settings};
use crate::desktop::{Application, Gesture, PointerEvent};
use crate::vision::{Frame, Rect};

/// As many as any release has used, and few enough that a damaged file cannot stall a replay.
const MOST_SAMPLES: u32 = 256;

/// How long a player may study one screenshot, and how often it is shown.
const STUDY_TIME: Duration = Duration::from_secs(2);
const STUDY_PERIOD: Duration = Duration::from_millis(50);

/// One frame of a replay, once the player has read it and perhaps chosen a move.
pub struct Replayed<'a, 'p> {
    pub path: &'a Path,
    pub taken: Duration,
    pub frame: &'a Frame,
    pub session: &'a Session<'p>,
    pub notices: Vec<Notice>,
    pub gesture: Option<Gesture>,
    /// Whether that is what was chosen live.
    pub agrees: bool,
}

pub type Observer<'a> = dyn FnMut(Replayed) -> Result<ControlFlow<()>> + 'a;

/// Gives a fresh player the events of a recording, and shows `observer` each frame until it breaks.
/// A player that `coaches` also follows the play of whoever had the mouse.
pub fn recording(
    mut recording: Recording,
    player: &mut dyn Player,
    coaches: bool,
    observer: &mut Observer,
) -> Result<Progress> {
    let mut session = Session::new(player, Settings { coaches, ..recording.settings() });
    while let Some(Entry { at, happening }) = recording.next().transpose()? {
        let event = match happening {
            Happening::Hud(hud) => Event::Hud(hud),
            Happening::Made { pressed, released } => Event::Delivered(Delivery::Made {
                pressed: pressed.into(),
                released: released.into(),
            }),
            Happening::Withheld => Event::Delivered(Delivery::Withheld),
            Happening::Interrupted => Event::Delivered(Delivery::Interrupted),
            Happening::MouseTaken => Event::MouseTaken,
            Happening::PauseKey => Event::PauseKey,
            Happening::Frame(frame_entry) => {
                let path = recording.folder.join(&frame_entry.file);
                let frame = recording.picture(&frame_entry)?;
                match show(&mut session, at.into(), frame_entry, (&path, &frame), observer)? {
                    ControlFlow::Continue(()) => continue,
                    ControlFlow::Break(()) => break,
                }
            }
        };
        session.step(at.into(), &event);
    }
    Ok(session.progress())
}

fn show(
    session: &mut Session,
    now: Duration,
    FrameEntry { purpose, monitor, taken, edition, decision, .. }: FrameEntry,
    (path, frame): (&Path, &Arc<Frame>),
    observer: &mut Observer,
) -> Result<ControlFlow<()>> {
    let taken = taken.into();
    let capture = Capture { purpose, monitor: monitor.into(), frame: Arc::clone(frame), taken };
    session.player_mut().assume_edition(edition);
    let mut commands = session.step(now, &Event::Frame(capture));
    if let Some(decision) = &decision {
        let samples = decision.samples.clamp(1, MOST_SAMPLES);
        commands.extend(session.step(decision.at.into(), &Event::Turn { samples }));
    }
    let (mut gesture, mut notices) = (None, Vec::new());
    for command in commands {
        match command {
            Command::Make(order) => gesture = Some(order.gesture),
            Command::Say(notice) => notices.push(notice),
            Command::Revoke | Command::Stop(_) => {}
        }
    }
    let agrees = gesture == decision.and_then(|decision| decision.gesture);
    let flow = observer(Replayed { path, taken, frame, session, notices, gesture, agrees })?;
    if !agrees {
        // The frames to come show another move than this one.
        session.step(now, &Event::Delivered(Delivery::Withheld));
    }
    Ok(flow)
}

/// Shows a fresh player one screenshot until it chooses a move.
pub fn screenshot(frame: &Frame, player: &mut dyn Player) -> RunResult {
    let options = Options {
        frame_period: STUDY_PERIOD,
        latency: Duration::ZERO,
        time_limit: STUDY_TIME,
        ..Options::default()
    };
    simulated::play(&mut Still { frame, touched: false }, player, &options)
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
