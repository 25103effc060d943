//! macOS: two permissions, and a pointer that lags its orders.

use std::mem::ManuallyDrop;
use std::thread;
use std::time::Duration;

use objc2_core_graphics::{CGPreflightScreenCaptureAccess, CGRequestScreenCaptureAccess};

use super::input_state::InputState;
use super::mouse::Mouse;
use super::portable::XcapScreen;
use crate::desktop::{Desktop, Fault, Pointer, Position, Screen, StopKey, WindowId, WindowStack};

const ALLOW_CAPTURE: &str = "allow your terminal under System Settings > Privacy & Security > \
                             Screen Recording, then restart the terminal";
const ALLOW_INPUT: &str = "allow your terminal under System Settings > Privacy & Security > \
                           Accessibility, then restart the terminal";
/// A press lands where the system last had the pointer, and a move is a drag only once the system
/// has the button down. Each takes this long to be sure of.
const SETTLE: Duration = Duration::from_millis(20);

pub struct System;

impl System {
    pub fn open() -> Result<Self, Fault> {
        Ok(Self)
    }
}

impl Desktop for System {
    fn screen(&self) -> Result<Box<dyn Screen>, Fault> {
        // Without the permission a capture succeeds, and shows only the wallpaper.
        if !CGPreflightScreenCaptureAccess() && !CGRequestScreenCaptureAccess() {
            return Err(Fault::new(
                "macOS does not let this program see the screen",
                ALLOW_CAPTURE,
            ));
        }
        Ok(Box::new(XcapScreen::default()))
    }

    fn pointer(&self) -> Result<Box<dyn Pointer>, Fault> {
        let mouse = ManuallyDrop::new(Mouse::open(ALLOW_INPUT)?);
        Ok(Box::new(PatientMouse(mouse, InputState::open(ALLOW_INPUT)?)))
    }

    fn stop_key(&self) -> Result<Box<dyn StopKey>, Fault> {
        Ok(Box::new(InputState::open(ALLOW_INPUT)?))
    }

    fn window_stack(&self) -> Result<Box<dyn WindowStack>, Fault> {
        Ok(Box::new(OneWindow))
    }
}

/// Core Graphics does not say which window would get a press, so the desktop counts as one.
struct OneWindow;

impl WindowStack for OneWindow {
    fn windows_at(&mut self, positions: &[Position]) -> Result<Vec<Option<WindowId>>, Fault> {
        Ok(vec![Some(WindowId(0)); positions.len()])
    }
}

/// Waits after each event. It is never dropped, since enigo would sleep for every event it sent.
struct PatientMouse(ManuallyDrop<Mouse>, InputState);

impl Pointer for PatientMouse {
    fn position(&mut self) -> Result<Position, Fault> {
        self.0.position()
    }

    fn move_to(&mut self, position: Position) -> Result<(), Fault> {
        self.0.move_to(position).inspect(|()| thread::sleep(SETTLE))
    }

    fn set_button(&mut self, down: bool) -> Result<(), Fault> {
        self.0.set(enigo::Button::Left, down).inspect(|()| thread::sleep(SETTLE))
    }

    fn buttons_down(&mut self) -> Result<u32, Fault> {
        Ok(self.1.buttons_down())
    }
}
