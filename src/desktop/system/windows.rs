//! Windows: real pixels at any scaling, and a pointer that reaches every monitor.

use enigo::Button;
use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    INPUT, INPUT_0, INPUT_MOUSE, MOUSEEVENTF_ABSOLUTE, MOUSEEVENTF_MOVE, MOUSEEVENTF_VIRTUALDESK,
    MOUSEINPUT, SendInput,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GA_ROOT, GW_HWNDNEXT, GetAncestor, GetSystemMetrics, GetTopWindow, GetWindow, GetWindowRect,
    IsWindowVisible, SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN, SM_SWAPBUTTON, SM_XVIRTUALSCREEN,
    SM_YVIRTUALSCREEN, SYSTEM_METRICS_INDEX, WindowFromPoint,
};

use super::input_state::InputState;
use super::mouse::Mouse;
use super::portable::XcapScreen;
use crate::desktop::{
    Desktop, Fault, Pointer, Position, Screen, StopKey, WindowId, WindowStack, mapping::normalised,
};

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
        let (mouse, state) = (Mouse::open(MATCH_RIGHTS)?, InputState::open(MATCH_RIGHTS)?);
        Ok(Box::new(DesktopMouse { mouse, state, button: Button::Left }))
    }

    fn stop_key(&self) -> Result<Box<dyn StopKey>, Fault> {
        Ok(Box::new(InputState::open(MATCH_RIGHTS)?))
    }

    fn window_stack(&self) -> Result<Box<dyn WindowStack>, Fault> {
        Ok(Box::new(Self))
    }
}

impl WindowStack for System {
    fn windows_at(&mut self, positions: &[Position]) -> Result<Vec<Option<WindowId>>, Fault> {
        Ok(positions.iter().copied().map(window_at).collect())
    }

    #[allow(unsafe_code)]
    fn outlines(&mut self) -> Result<Vec<(WindowId, [Position; 2])>, Fault> {
        /// The order can change as it is walked, and so might loop.
        const MOST_WINDOWS: usize = 10_000;
        // SAFETY: they read none of our memory, and answer null to a stale handle.
        let top = unsafe { GetTopWindow(std::ptr::null_mut()) };
        let below = |&window: &HWND| Some(unsafe { GetWindow(window, GW_HWNDNEXT) });
        let windows = std::iter::successors(Some(top), below).take_while(|it| !it.is_null());
        let outline = |window: HWND| {
            let mut rect = RECT::default();
            // SAFETY: one `RECT` is written, and both answer 0 to a stale handle.
            let is_shown =
                unsafe { IsWindowVisible(window) != 0 && GetWindowRect(window, &mut rect) != 0 };
            let RECT { left, top, right, bottom } = rect;
            let corners = [Position { x: left, y: top }, Position { x: right, y: bottom }];
            is_shown.then_some((WindowId(window.addr() as u64), corners))
        };
        let mut outlines: Vec<_> = windows.take(MOST_WINDOWS).filter_map(outline).collect();
        outlines.reverse();
        Ok(outlines)
    }
}

/// Like a press, it passes through hidden windows and through overlays that let clicks through.
#[allow(unsafe_code)]
fn window_at(Position { x, y }: Position) -> Option<WindowId> {
    // SAFETY: neither reads our memory, and `GetAncestor` answers null to a null or stale handle.
    let root = unsafe { GetAncestor(WindowFromPoint(POINT { x, y }), GA_ROOT) };
    (!root.is_null()).then(|| WindowId(root.addr() as u64))
}

/// Sends its own moves, because enigo's reach only the primary monitor.
struct DesktopMouse {
    mouse: Mouse,
    state: InputState,
    /// The physical button that was pressed last.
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
        if down {
            // Sent events name physical buttons, which a left-handed user has swapped.
            self.button = if self.primary_button()? == 1 { Button::Left } else { Button::Right };
        }
        self.mouse.set(self.button, down)
    }

    fn buttons_down(&mut self) -> Result<u32, Fault> {
        Ok(self.state.buttons_down())
    }

    fn primary_button(&mut self) -> Result<u8, Fault> {
        Ok(if metric(SM_SWAPBUTTON) == 0 { 1 } else { 3 })
    }
}

#[allow(unsafe_code)]
fn metric(index: SYSTEM_METRICS_INDEX) -> i32 {
    // SAFETY: it takes no pointer, and answers 0 to an index that it does not know.
    unsafe { GetSystemMetrics(index) }
}
