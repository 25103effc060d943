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
    fn stop_key(&self) -> Result<Box<dyn StopKey>, Fault>;
}

/// One monitor, in the pointer's units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monitor {
    /// Stays the same while it is connected.
    pub id: u32,
    pub name: String,
    pub origin: Position,
    pub width: u32,
    pub height: u32,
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
    fn position(&mut self) -> Result<Position, Fault>;
    fn move_to(&mut self, position: Position) -> Result<(), Fault>;
    /// Presses or releases the main button.
    fn set_button(&mut self, down: bool) -> Result<(), Fault>;
}

pub trait StopKey {
    /// Whether Esc is down or has been since the last call, whichever window has the focus.
    fn was_pressed(&mut self) -> Result<bool, Fault>;
}
