//! The stop key on Windows and macOS.

use device_query::{DeviceQuery, DeviceState, Keycode};

use crate::desktop::{Fault, StopKey};

pub struct Keyboard(DeviceState);

impl Keyboard {
    /// `fix` is the advice for a system that refuses.
    pub fn open(fix: &'static str) -> Result<Self, Fault> {
        DeviceState::checked_new().map(Self).ok_or_else(|| Fault::new("cannot watch for Esc", fix))
    }
}

impl StopKey for Keyboard {
    fn was_pressed(&mut self) -> Result<bool, Fault> {
        Ok(self.0.get_keys().contains(&Keycode::Escape))
    }
}
