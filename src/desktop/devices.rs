//! What live play needs from a machine.

use std::fmt::Display;

use image::RgbaImage;

use super::{Area, Position};

/// Something that the machine would not do, and what its user can do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}; {fix}")]
pub struct Fault {
    pub cause: String,
    pub fix: &'static str,
}

impl Fault {
    pub fn new(cause: impl Display, fix: &'static str) -> Self {
        Self { cause: cause.to_string(), fix }
    }
}

/// Opens devices. Some are tied to the thread that opened them, so each thread opens its own.
pub trait Desktop: Send + Sync {
    fn screen(&self) -> Result<Box<dyn Screen>, Fault>;
    fn pointer(&self) -> Result<Box<dyn Pointer>, Fault>;
    fn hotkeys(&self) -> Result<Box<dyn Hotkeys>, Fault>;

    /// Where the system does not say which window would get a press, the desktop counts as one.
    fn window_stack(&self) -> Result<Box<dyn WindowStack>, Fault> {
        Ok(Box::new(OneWindow))
    }

    /// What a key is called, unless this desktop does not offer it.
    fn name_of(&self, key: Hotkey) -> Option<&str> {
        Some(key.into())
    }

    /// Whether a program may lay a click-through window over another's.
    fn allows_overlays(&self) -> bool {
        true
    }
}

/// One monitor, in the pointer's units.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Monitor {
    /// Stays the same while it is connected, except on Windows, where the name is steadier.
    pub id: u32,
    pub name: String,
    pub origin: Position,
    pub width: u32,
    pub height: u32,
}

#[cfg(feature = "live")]
impl Monitor {
    /// The fault of a capture, once the monitor has moved or changed its size since it was listed.
    pub fn changed(&self) -> Fault {
        Fault::new(format!("monitor {} has changed or gone", self.name), "start again")
    }
}

pub trait Screen {
    /// The monitors connected now.
    fn monitors(&mut self) -> Result<Vec<Monitor>, Fault>;

    /// Pictures part of a monitor, at however many pixels the system has for it.
    fn capture(&mut self, monitor: &Monitor, area: Area) -> Result<RgbaImage, Fault>;

    /// How it captures, for the user.
    fn method(&self) -> &'static str;
}

pub trait Pointer {
    /// `None` where the system does not say.
    fn position(&mut self) -> Result<Option<Position>, Fault>;
    fn move_to(&mut self, position: Position) -> Result<(), Fault>;
    /// Presses or releases the primary button.
    fn set_button(&mut self, down: bool) -> Result<(), Fault>;

    /// How many buttons are down, whoever holds them, or `None` where the system does not say.
    fn buttons_down(&mut self) -> Result<Option<u32>, Fault> {
        Ok(None)
    }

    /// Whether the user has the mouse, by some sign other than its position and its buttons.
    fn is_taken(&mut self) -> Result<bool, Fault> {
        Ok(false)
    }

    /// The physical button that is the primary one now: 1 is the left, and 3 the right.
    fn primary_button(&mut self) -> Result<u8, Fault> {
        Ok(1)
    }
}

/// A top-level window. It stays the same wherever the window moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WindowId(pub u64);

pub trait WindowStack {
    /// The window that would get a press at each position, or `None` if that one is invisible.
    fn windows_at(&mut self, positions: &[Position]) -> Result<Vec<Option<WindowId>>, Fault>;

    /// The windows that are shown, lowest first, if the system says. Each has its top left corner
    /// and the position just beyond its bottom right one.
    fn outlines(&mut self) -> Result<Vec<(WindowId, [Position; 2])>, Fault> {
        Ok(Vec::new())
    }

    /// Fails if the system would keep our input from that window.
    fn check_access(&mut self, _: WindowId) -> Result<(), Fault> {
        Ok(())
    }
}

struct OneWindow;

impl WindowStack for OneWindow {
    fn windows_at(&mut self, positions: &[Position]) -> Result<Vec<Option<WindowId>>, Fault> {
        Ok(vec![Some(WindowId(0)); positions.len()])
    }
}

/// A key that works whichever window has the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Hotkey {
    #[strum(serialize = "Esc")]
    Stop,
    #[strum(serialize = "F8")]
    Pause,
}

pub trait Hotkeys {
    /// A key that is down, or has been since the last call.
    fn poll(&mut self) -> Result<Option<Hotkey>, Fault>;
}
