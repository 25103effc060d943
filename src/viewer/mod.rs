//! Shows what the bot sees and chooses: a panel beside the board, and a hint on the game itself.

#[cfg(feature = "live")]
mod hint_bars;
mod panel;
#[cfg(feature = "live")]
mod placement;
#[cfg(all(test, feature = "live"))]
mod tests;
#[cfg(feature = "live")]
mod window;

use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};

use crate::desktop::Mapping;
use crate::driver::FrameReport;
use crate::sync::lock;
pub use panel::Panel;
#[cfg(feature = "live")]
pub use window::run;

/// Which windows to open.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "live"), allow(dead_code, reason = "only the windows read it"))]
pub struct Windows {
    pub panel: bool,
    pub hint_bars: bool,
    /// Is told why the panel cannot open for now.
    pub explain: fn(&str),
}

/// A key pressed in the panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "live"), allow(dead_code, reason = "only the windows send it"))]
pub enum Key {
    Pause,
    NextFrame,
    NextMove,
}

/// What to show.
#[cfg_attr(not(feature = "live"), allow(dead_code, reason = "only the windows read it"))]
pub struct Update {
    pub report: FrameReport,
    /// Where its frame lies on the desktop, unless it is replayed.
    pub mapping: Option<Mapping>,
    /// For the last line, in place of what the bot is doing.
    pub caption: Option<String>,
}

/// The way to the windows. An update that they have not yet shown gives way to the next.
#[derive(Clone, Default)]
pub struct Feed(Arc<Mutex<Option<Update>>>);

impl Feed {
    pub fn send(&self, update: Update) {
        *lock(&self.0) = Some(update);
    }
}

/// The ways to and from the windows. The keys disconnect when the panel is closed.
pub struct Link {
    pub feed: Feed,
    pub keys: Receiver<Key>,
}

#[cfg(not(feature = "live"))]
pub fn run<T>(_: Windows, _: impl Fn(), _: impl FnOnce(Link) -> T) -> anyhow::Result<T> {
    anyhow::bail!("this build has no window; install blitzbot with its default features")
}
