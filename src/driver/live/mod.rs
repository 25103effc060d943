//! The loop on a real clock.
//!
//! Capture, the session, the pointer and the hotkeys each have a thread, so the bot sees while it
//! drags and stops while a capture hangs. The caller's thread only watches.

mod budget;
mod capture;
mod halt;
mod latencies;
mod pointer_worker;
mod session_thread;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::recording::{CroppingPlayer, Recorder};
use super::{Capture, Event, FrameReport, Notice, Player, Progress, Settings, Stop};
use crate::desktop::{Desktop, Fault, Hotkey, Mapping, Monitor, WindowMap};
use crate::sync::lock;
use crate::vision::Frame;
use capture::{Captured, Capturer};

pub use halt::Halt;
pub use latencies::{Latencies, LatencyPhase};

/// How often the hotkeys are checked.
pub const KEY_PERIOD: Duration = Duration::from_millis(8);
/// The pause key must be up for this long to count again: some systems report it while it is held.
const KEY_REST: Duration = Duration::from_millis(250);
/// How often the watcher hears of progress.
const UPDATE_PERIOD: Duration = Duration::from_millis(40);
/// How long a device that does not answer is waited for, if it holds no button.
const IDLE_DEVICE_WAIT: Duration = Duration::from_secs(2);
/// How long if it does. A display drops what it has not yet read from a program that has ended.
const RELEASE_WAIT: Duration = Duration::from_secs(30);
const NOT_RELEASED: &str = "the display does not answer, so the mouse button may still be down; \
                            once it answers, click, or on X11 run `xdotool mouseup 1`";

/// The terms of a live run.
pub struct RunConfig {
    pub settings: Settings,
    /// Where to look; as many as the settings say.
    pub monitors: Vec<Monitor>,
    /// Never touch the pointer.
    pub dry_run: bool,
    pub recorder: Option<Recorder>,
    /// It is told of each frame once any move on it is under way, and must not block.
    pub viewer: Option<FrameListener>,
    pub clock: Clock,
}

pub type FrameListener = Box<dyn FnMut(FrameReport, Mapping) + Send>;

/// How a live run went.
pub struct Summary {
    pub stop: Stop,
    pub time: Duration,
    pub progress: Progress,
    pub latencies: Latencies,
}

/// Time since the launch, in the whole microseconds that a recording keeps.
#[derive(Clone, Copy)]
pub struct Clock(Instant);

impl Clock {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn now(self) -> Duration {
        Duration::from_micros(self.0.elapsed().as_micros() as u64)
    }
}

/// What the devices' threads tell the session's.
enum Message {
    /// A device is open.
    Ready,
    Captured(Result<Captured, Fault>),
    /// A blank frame, in place of a monitor that cannot be searched while others can. The first
    /// in a row says why.
    Skipped(Capture, Option<Fault>),
    /// Another window would have got a press.
    Covered,
    Happened(Event),
}

/// What the session's thread shows the watcher.
#[derive(Default)]
struct SharedStatus {
    progress: Progress,
    latencies: Latencies,
    notices: Vec<Notice>,
}

/// Plays until something halts the run, telling `watcher` how it goes.
///
/// The button is up on return, unless the summary's error says otherwise.
pub fn play(
    desktop: &Arc<dyn Desktop>,
    mut player: Box<dyn Player>,
    mut config: RunConfig,
    halt: &Halt,
    watcher: &mut dyn FnMut(Progress, Vec<Notice>),
) -> Summary {
    let clock = config.clock;
    let (post, inbox) = channel();
    let workers = Workers { desktop, halt, post };
    let (requests, capture_jobs) = channel();
    let monitors = config.monitors.clone();
    workers.spawn("capture", move |desktop, _, post| {
        Capturer::open(desktop, &monitors, clock)?.serve(&capture_jobs, post);
        Ok(())
    });
    let key_done = workers.spawn("hotkey", watch_keys);
    let (pointer_worker, jobs) = channel();
    let is_down = Arc::new(AtomicBool::new(false));
    let pointer_done = (!config.dry_run).then(|| {
        let is_down = Arc::clone(&is_down);
        workers.spawn("pointer", move |desktop, halt, post| {
            pointer_worker::PointerWorker::new(desktop, halt, post, clock, &is_down)?.serve(&jobs)
        })
    });
    let mut release_guard = ReleaseGuard { halt, pointer_done, is_down };

    let board = Arc::new(Mutex::new(SharedStatus::default()));
    let mut recording = None;
    if let Some(recorder) = config.recorder.take() {
        let windows = Arc::new(Mutex::new(None::<WindowMap>));
        let latest = Arc::clone(&windows);
        let mask = move |frame: &mut Frame, board| {
            if let Some(windows) = &*lock(&latest) {
                windows.mask(frame, windows.main_window(board));
            }
        };
        let (cropping, crops) = CroppingPlayer::new(player, Box::new(mask));
        player = Box::new(cropping);
        recording = Some(session_thread::RecordingLinks { recorder, crops, windows });
    }
    let links = session_thread::Links {
        inbox,
        requests,
        pointer_worker,
        recording,
        board: Arc::clone(&board),
    };
    workers.spawn("session", move |_, halt, _| {
        session_thread::run(player.as_mut(), config, links, halt);
        Ok(())
    });

    let mut update = || {
        let (progress, notices) = {
            let mut board = lock(&board);
            (board.progress, std::mem::take(&mut board.notices))
        };
        watcher(progress, notices);
    };
    let stop = loop {
        match halt.wait(UPDATE_PERIOD) {
            Some(stop) => break stop,
            None => update(),
        }
    };
    let stop =
        if release_guard.wait(&mut update) { stop } else { Stop::Error(NOT_RELEASED.into()) };
    // The key may have a binding to undo.
    let _ = key_done.recv_timeout(IDLE_DEVICE_WAIT);
    let SharedStatus { progress, latencies, notices } = std::mem::take(&mut *lock(&board));
    watcher(progress, notices);
    Summary { stop, time: clock.now(), progress, latencies }
}

/// Starts threads that end the run if they fail or panic.
struct Workers<'a> {
    desktop: &'a Arc<dyn Desktop>,
    halt: &'a Halt,
    post: Sender<Message>,
}

impl Workers<'_> {
    /// The receiver disconnects when the thread has ended.
    fn spawn(
        &self,
        name: &'static str,
        work: impl FnOnce(&dyn Desktop, &Halt, &Sender<Message>) -> Result<(), Fault> + Send + 'static,
    ) -> Receiver<()> {
        let (desktop, halt, post) =
            (Arc::clone(self.desktop), self.halt.clone(), self.post.clone());
        let (alive, done) = channel();
        thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(desktop.as_ref(), &halt, &post)));
            let crash =
                |_| Err(Fault::new(format!("the {name} thread crashed"), "please report it"));
            if let Err(fault) = outcome.unwrap_or_else(crash) {
                halt.request(Stop::Error(fault.to_string()));
            }
            drop(alive);
        });
        done
    }
}

/// Waits for the pointer's thread to release the button, even if the watcher panics.
struct ReleaseGuard<'a> {
    halt: &'a Halt,
    pointer_done: Option<Receiver<()>>,
    is_down: Arc<AtomicBool>,
}

impl ReleaseGuard<'_> {
    /// Returns `false` if the thread hangs with the button down.
    fn wait(&mut self, meanwhile: &mut dyn FnMut()) -> bool {
        let start = Instant::now();
        let mut is_released = true;
        while let Some(done) = &self.pointer_done
            && done.recv_timeout(UPDATE_PERIOD) == Err(RecvTimeoutError::Timeout)
        {
            let is_down = self.is_down.load(Ordering::SeqCst);
            if start.elapsed() > if is_down { RELEASE_WAIT } else { IDLE_DEVICE_WAIT } {
                is_released = !is_down;
                break;
            }
            meanwhile();
        }
        self.pointer_done = None;
        is_released
    }
}

impl Drop for ReleaseGuard<'_> {
    fn drop(&mut self) {
        self.halt.request(Stop::Error("the main thread crashed".into()));
        self.wait(&mut || ());
    }
}

fn watch_keys(desktop: &dyn Desktop, halt: &Halt, post: &Sender<Message>) -> Result<(), Fault> {
    let (mut keys, mut pause_heard) = (desktop.hotkeys()?, None::<Instant>);
    let _ = post.send(Message::Ready);
    while halt.wait(KEY_PERIOD).is_none() {
        match keys.poll()? {
            Some(Hotkey::Stop) => halt.request(Stop::Key),
            Some(Hotkey::Pause) => {
                let last = pause_heard.replace(Instant::now());
                if last.is_none_or(|last| last.elapsed() >= KEY_REST) {
                    let _ = post.send(Message::Happened(Event::PauseKey));
                }
            }
            None => {}
        }
    }
    Ok(())
}
