//! The keys and buttons that are down, on Windows and macOS.

use device_query::{DeviceQuery, DeviceState, Keycode};

use crate::desktop::{Fault, StopKey};

pub struct InputState(DeviceState);

impl InputState {
    /// `fix` is the advice for a system that refuses.
    pub fn open(fix: &'static str) -> Result<Self, Fault> {
        let state = DeviceState::checked_new();
        state.map(Self).ok_or_else(|| Fault::new("cannot watch Esc and the mouse buttons", fix))
    }

    pub fn buttons_down(&self) -> u32 {
        self.0.get_mouse().button_pressed.into_iter().map(u32::from).sum()
    }
}

impl StopKey for InputState {
    fn was_pressed(&mut self) -> Result<bool, Fault> {
        Ok(self.0.get_keys().contains(&Keycode::Escape))
    }
}
