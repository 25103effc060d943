//! The loop on a real clock.
//!
//! Capture, the session, the pointer and the stop key each have a thread, so the bot sees while it
//! drags and stops while a capture hangs. The caller's thread only watches.

mod budget;
mod conductor;
mod halt;
mod hand;
#[cfg(test)]
mod tests;
mod timings;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::recording::Recorder;
use super::{Event, Look, Notice, Player, Progress, Settings, Shot, Stop};
use crate::desktop::{Camera, Desktop, Fault, Mapping, Monitor};

pub use halt::Halt;
pub use timings::{Stage, Timings};

/// How often the stop key is checked.
const KEY_PERIOD: Duration = Duration::from_millis(8);
/// How often the watcher hears of progress.
const UPDATE_PERIOD: Duration = Duration::from_millis(100);
/// How long a pointer that does not answer is given to let go.
const RELEASE_TIME: Duration = Duration::from_secs(2);

/// The terms of a live run.
pub struct Plan {
    pub settings: Settings,
    /// Where to look; as many as the settings say.
    pub monitors: Vec<Monitor>,
    /// Decide everything, and never touch the pointer.
    pub dry_run: bool,
    pub recorder: Option<Recorder>,
    pub clock: Clock,
}

/// How a live run went.
pub struct Summary {
    pub stop: Stop,
    pub time: Duration,
    pub progress: Progress,
    pub timings: Timings,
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
    Captured(Result<(Shot, Mapping), Fault>),
    Happened(Event),
}

/// What the session's thread shows the watcher.
#[derive(Default)]
struct Noticeboard {
    progress: Progress,
    timings: Timings,
    notices: Vec<Notice>,
}

/// Plays until something halts the run, telling `watcher` how it goes. The button is up on return.
pub fn play(
    desktop: &Arc<dyn Desktop>,
    mut player: Box<dyn Player>,
    plan: Plan,
    halt: &Halt,
    watcher: &mut dyn FnMut(Progress, Vec<Notice>),
) -> Summary {
    let clock = plan.clock;
    let (post, inbox) = channel();
    let crew = Crew { desktop, halt, post };
    let (looks, requests) = channel();
    let monitors = plan.monitors.clone();
    crew.spawn("capture", move |desktop, _, post| {
        capture(Camera::new(desktop.screen()?, &monitors), &requests, post, clock);
        Ok(())
    });
    crew.spawn("stop key", watch_key);
    let (hand, errands) = channel();
    let hand_done = (!plan.dry_run).then(|| {
        crew.spawn("pointer", move |desktop, halt, post| {
            hand::Hand::new(desktop.pointer()?, halt, post, clock)?.serve(&errands)
        })
    });
    let letting_go = LettingGo { halt, hand_done };

    let board = Arc::new(Mutex::new(Noticeboard::default()));
    let links = conductor::Links { inbox, looks, hand, board: Arc::clone(&board) };
    crew.spawn("session", move |_, halt, _| {
        conductor::conduct(player.as_mut(), plan, links, halt);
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
    drop(letting_go);
    update();
    let Noticeboard { progress, ref timings, .. } = *lock(&board);
    Summary { stop, time: clock.now(), progress, timings: timings.clone() }
}

/// Starts threads that end the run if they fail or panic.
struct Crew<'a> {
    desktop: &'a Arc<dyn Desktop>,
    halt: &'a Halt,
    post: Sender<Message>,
}

impl Crew<'_> {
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
struct LettingGo<'a> {
    halt: &'a Halt,
    hand_done: Option<Receiver<()>>,
}

impl Drop for LettingGo<'_> {
    fn drop(&mut self) {
        self.halt.request(Stop::Error("the main thread crashed".into()));
        if let Some(done) = &self.hand_done {
            let _ = done.recv_timeout(RELEASE_TIME);
        }
    }
}

// A send fails only when the session's thread has ended, and then the run is over anyway.

fn capture(mut camera: Camera, requests: &Receiver<Look>, post: &Sender<Message>, clock: Clock) {
    let _ = post.send(Message::Ready);
    for Look { purpose, monitor, region, .. } in requests {
        let taken = clock.now();
        let shot = |frame| Shot { purpose, monitor, frame: Arc::new(frame), taken };
        let captured = camera.capture(monitor, region);
        let _ = post.send(Message::Captured(captured.map(|(frame, map)| (shot(frame), map))));
    }
}

fn watch_key(desktop: &dyn Desktop, halt: &Halt, post: &Sender<Message>) -> Result<(), Fault> {
    let mut key = desktop.stop_key()?;
    let _ = post.send(Message::Ready);
    while halt.wait(KEY_PERIOD).is_none() {
        if key.was_pressed()? {
            halt.request(Stop::Key);
        }
    }
    Ok(())
}

/// What a lock guards here is still fit to read after a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
