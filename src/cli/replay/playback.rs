//! Shows a replay in the viewer at the speed that it was played, with pause and step.

use std::ops::ControlFlow;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use crate::driver::FrameReport;
use crate::viewer::{Key, Link, Update};

/// A longer wait between two frames, as for a game to start, is cut to this.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Playing,
    Paused,
    ToNextMove,
}

pub struct Playback {
    link: Link,
    mode: Mode,
    /// The frame on show, and when it was due.
    shown: Option<(FrameReport, Instant)>,
}

impl Playback {
    pub fn new(link: Link) -> Self {
        Self { link, mode: Mode::Playing, shown: None }
    }

    /// Shows a frame once it is due, and stays on it during a pause. Breaks if the window is closed.
    pub fn show(&mut self, report: FrameReport, has_move: bool) -> ControlFlow<()> {
        let due = self.wait_until(report.taken)?;
        self.shown = Some((report, due));
        if has_move && self.mode == Mode::ToNextMove {
            self.mode = Mode::Paused;
        }
        self.update();
        ControlFlow::Continue(())
    }

    /// Leaves the last frame on show for a while.
    pub fn finish(mut self) {
        let _ = self.wait_until(Duration::MAX);
    }

    /// Returns when the frame of that time was due.
    fn wait_until(&mut self, taken: Duration) -> ControlFlow<(), Instant> {
        let due = self.shown.as_ref().map_or_else(Instant::now, |(last, since)| {
            *since + taken.saturating_sub(last.taken).min(LONGEST_WAIT)
        });
        loop {
            let patience = match self.mode {
                Mode::Playing => due.saturating_duration_since(Instant::now()),
                Mode::Paused => Duration::MAX,
                Mode::ToNextMove => Duration::ZERO,
            };
            let key = match self.link.keys.recv_timeout(patience) {
                Ok(key) => key,
                Err(RecvTimeoutError::Timeout) => return ControlFlow::Continue(due),
                Err(RecvTimeoutError::Disconnected) => return ControlFlow::Break(()),
            };
            let is_pause = key == Key::Pause && self.mode == Mode::Playing;
            self.mode = match key {
                Key::NextMove => Mode::ToNextMove,
                Key::Pause if !is_pause => Mode::Playing,
                Key::Pause | Key::NextFrame => Mode::Paused,
            };
            if !is_pause {
                return ControlFlow::Continue(Instant::now());
            }
            self.update();
        }
    }

    fn update(&self) {
        let Some((report, _)) = &self.shown else { return };
        let space = if self.mode == Mode::Paused { "play" } else { "pause" };
        let seconds = report.taken.as_secs_f64();
        let caption = Some(format!("{seconds:.2} s   Space: {space}   →: frame   ↓: move"));
        self.link.feed.send(Update { report: report.clone(), mapping: None, caption });
    }
}
