//! The capture thread: frames in which only the game's window shows, once there is a game.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use super::{Clock, Message};
use crate::desktop::{
    Camera, Desktop, Fault, Mapping, Monitor, WindowId, WindowMap, WindowStack, blank_frame,
};
use crate::driver::{Capture, CaptureRequest, Purpose};

/// The side of the tiles of a search, in the pointer's units. The smallest board spans three.
const SEARCH_TILE: u32 = 48;
/// How many tiles lie along the longer side of a board that is watched.
const WATCH_TILES: u32 = 8;

pub struct CaptureJob {
    pub request: CaptureRequest,
    /// The only window to show, or `None` for every one that can be pressed.
    pub window: Option<WindowId>,
}

pub struct Captured {
    pub capture: Capture,
    pub mapping: Mapping,
    pub windows: WindowMap,
}

pub struct Capturer {
    camera: Camera,
    stack: Box<dyn WindowStack>,
    /// Whether the last capture of each monitor failed.
    is_failing: Vec<bool>,
    clock: Clock,
}

impl Capturer {
    pub fn open(desktop: &dyn Desktop, monitors: &[Monitor], clock: Clock) -> Result<Self, Fault> {
        let (camera, stack) = (Camera::new(desktop.screen()?, monitors), desktop.window_stack()?);
        Ok(Self { camera, stack, is_failing: vec![false; monitors.len()], clock })
    }

    pub fn serve(mut self, jobs: &Receiver<CaptureJob>, post: &Sender<Message>) {
        // A send fails only when the session's thread has ended, and then the run is over anyway.
        let _ = post.send(Message::Ready);
        for job in jobs {
            let CaptureRequest { purpose, monitor, .. } = job.request;
            let captured = self.capture(&job);
            let was_failing = std::mem::replace(&mut self.is_failing[monitor], captured.is_err());
            let can_skip = purpose == Purpose::Search && self.is_failing.contains(&false);
            let _ = post.send(if captured.is_err() && can_skip {
                let frame = Arc::new(blank_frame(None));
                let capture = Capture { purpose, monitor, frame, taken: self.clock.now() };
                Message::Skipped(capture, captured.err().filter(|_| !was_failing))
            } else {
                Message::Captured(captured)
            });
        }
    }

    fn capture(&mut self, job: &CaptureJob) -> Result<Captured, Fault> {
        let CaptureRequest { purpose, monitor, region, .. } = job.request;
        let taken = self.clock.now();
        let (mut frame, mapping) = self.camera.capture(monitor, region)?;
        let tile = match (purpose, region) {
            (Purpose::Watch, Some(board)) => board.width.max(board.height) as u32 / WATCH_TILES + 1,
            _ => mapping.pixels(SEARCH_TILE),
        };
        let windows = WindowMap::sample(self.stack.as_mut(), mapping, frame.bounds(), tile)?;
        windows.mask(&mut frame, job.window);
        let capture = Capture { purpose, monitor, frame: Arc::new(frame), taken };
        Ok(Captured { capture, mapping, windows })
    }
}
