//! Windows: real pixels at any scaling, and a pointer that reaches every monitor.

use enigo::Button;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    INPUT, INPUT_0, INPUT_MOUSE, MOUSEEVENTF_ABSOLUTE, MOUSEEVENTF_MOVE, MOUSEEVENTF_VIRTUALDESK,
    MOUSEINPUT, SendInput,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GetSystemMetrics, SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN, SM_SWAPBUTTON, SM_XVIRTUALSCREEN,
    SM_YVIRTUALSCREEN, SYSTEM_METRICS_INDEX,
};

use super::keyboard::Keyboard;
use super::mouse::Mouse;
use super::portable::XcapScreen;
use crate::desktop::{Desktop, Fault, Pointer, Position, Screen, StopKey, normalised};

const MATCH_RIGHTS: &str = "unlock the screen; if the game runs as administrator, so must blitzbot";

pub struct System;

impl System {
    pub fn open() -> Result<Self, Fault> {
        // Otherwise the pointer counts in scaled pixels. An error means that it is already set.
        let _ = enigo::set_dpi_awareness();
        Ok(Self)
    }
}

impl Desktop for System {
    fn screen(&self) -> Result<Box<dyn Screen>, Fault> {
        Ok(Box::new(XcapScreen::default()))
    }

    fn pointer(&self) -> Result<Box<dyn Pointer>, Fault> {
        // Sent events name physical buttons, which a left-handed user has swapped.
        let button = if metric(SM_SWAPBUTTON) == 0 { Button::Left } else { Button::Right };
        Ok(Box::new(DesktopMouse { mouse: Mouse::open(MATCH_RIGHTS)?, button }))
    }

    fn stop_key(&self) -> Result<Box<dyn StopKey>, Fault> {
        Ok(Box::new(Keyboard::open(MATCH_RIGHTS)?))
    }
}

/// Sends its own moves, because enigo's reach only the primary monitor.
struct DesktopMouse {
    mouse: Mouse,
    button: Button,
}

impl Pointer for DesktopMouse {
    fn position(&mut self) -> Result<Position, Fault> {
        self.mouse.position()
    }

    #[allow(unsafe_code)]
    fn move_to(&mut self, Position { x, y }: Position) -> Result<(), Fault> {
        let movement = MOUSEINPUT {
            dx: normalised(x, metric(SM_XVIRTUALSCREEN), metric(SM_CXVIRTUALSCREEN)),
            dy: normalised(y, metric(SM_YVIRTUALSCREEN), metric(SM_CYVIRTUALSCREEN)),
            dwFlags: MOUSEEVENTF_MOVE | MOUSEEVENTF_ABSOLUTE | MOUSEEVENTF_VIRTUALDESK,
            ..MOUSEINPUT::default()
        };
        let input = INPUT { r#type: INPUT_MOUSE, Anonymous: INPUT_0 { mi: movement } };
        // SAFETY: the pointer is to one whole `INPUT`, as the count and the size say.
        match unsafe { SendInput(1, &raw const input, size_of::<INPUT>() as i32) } {
            1 => Ok(()),
            _ => Err(Fault::new("Windows refused to move the mouse", MATCH_RIGHTS)),
        }
    }

    fn set_button(&mut self, down: bool) -> Result<(), Fault> {
        self.mouse.set(self.button, down)
    }
}

#[allow(unsafe_code)]
fn metric(index: SYSTEM_METRICS_INDEX) -> i32 {
    // SAFETY: it takes no pointer, and answers 0 to an index that it does not know.
    unsafe { GetSystemMetrics(index) }
}
