//! The pointer, through enigo.

use enigo::{Enigo, InputError, Mouse as _, Settings};

use crate::desktop::{Fault, Position};

pub struct Mouse(Enigo);

impl Mouse {
    /// `fix` is the advice for a system that refuses.
    pub fn open(fix: &'static str) -> Result<Self, Fault> {
        let enigo = Enigo::new(&Settings::default());
        enigo.map(Self).map_err(|error| Fault::new(format!("cannot use the mouse: {error}"), fix))
    }

    pub fn position(&self) -> Result<Position, Fault> {
        self.0.location().map(|(x, y)| Position { x, y }).map_err(fault)
    }

    #[cfg(not(windows))]
    pub fn move_to(&mut self, Position { x, y }: Position) -> Result<(), Fault> {
        self.0.move_mouse(x, y, enigo::Coordinate::Abs).map_err(fault)
    }

    #[cfg(windows)]
    pub fn set(&mut self, button: enigo::Button, down: bool) -> Result<(), Fault> {
        let direction = if down { enigo::Direction::Press } else { enigo::Direction::Release };
        self.0.button(button, direction).map_err(fault)
    }
}

/// enigo's own text is left out: it holds unfilled placeholders where the cause should be.
fn fault(_: InputError) -> Fault {
    Fault::new("the mouse no longer answers", "check that the display is still there and unlocked")
}
