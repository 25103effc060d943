//! The pointer, through enigo.

use enigo::{Button, Coordinate, Direction, Enigo, InputError, Mouse as _, Settings};

use crate::desktop::{Fault, Pointer, Position};

pub struct Mouse(Enigo);

impl Mouse {
    /// `fix` is the advice for a system that refuses.
    pub fn open(fix: &'static str) -> Result<Self, Fault> {
        // By default X11 delays each press and release by 12 ms.
        let enigo = Enigo::new(&Settings { linux_delay: 0, ..Settings::default() });
        enigo.map(Self).map_err(|error| Fault::new(format!("cannot use the mouse: {error}"), fix))
    }

    pub fn set(&mut self, button: Button, down: bool) -> Result<(), Fault> {
        let direction = if down { Direction::Press } else { Direction::Release };
        self.0.button(button, direction).map_err(fault)
    }
}

impl Pointer for Mouse {
    fn position(&mut self) -> Result<Position, Fault> {
        self.0.location().map(|(x, y)| Position { x, y }).map_err(fault)
    }

    fn move_to(&mut self, Position { x, y }: Position) -> Result<(), Fault> {
        self.0.move_mouse(x, y, Coordinate::Abs).map_err(fault)
    }

    fn set_button(&mut self, down: bool) -> Result<(), Fault> {
        self.set(Button::Left, down)
    }
}

/// enigo's own text is left out: it holds unfilled placeholders where the cause should be.
fn fault(_: InputError) -> Fault {
    Fault::new("the mouse no longer answers", "check that the display is still there and unlocked")
}
