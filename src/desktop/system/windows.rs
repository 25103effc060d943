//! Windows: real pixels at any scaling, and a pointer that reaches every monitor.

use enigo::Button;
use image::RgbaImage;
use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, GetLastError, HWND, POINT, RECT};
use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetAsyncKeyState, INPUT, INPUT_0, INPUT_MOUSE, MOUSEEVENTF_ABSOLUTE, MOUSEEVENTF_MOVE,
    MOUSEEVENTF_MOVE_NOCOALESCE, MOUSEEVENTF_VIRTUALDESK, MOUSEINPUT, SendInput, VIRTUAL_KEY,
    VK_ESCAPE, VK_F8, VK_LBUTTON, VK_MBUTTON, VK_RBUTTON, VK_XBUTTON1, VK_XBUTTON2,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GA_ROOT, GW_HWNDNEXT, GetAncestor, GetCursorPos, GetSystemMetrics, GetTopWindow, GetWindow,
    GetWindowRect, IsWindowVisible, PostMessageW, RegisterWindowMessageW, SM_CXVIRTUALSCREEN,
    SM_CYVIRTUALSCREEN, SM_SWAPBUTTON, SM_XVIRTUALSCREEN, SM_YVIRTUALSCREEN, SYSTEM_METRICS_INDEX,
    WindowFromPoint,
};

use super::mouse::Mouse;
use super::portable::XcapScreen;
use crate::desktop::mapping::normalised;
use crate::desktop::{
    Area, Desktop, Fault, Hotkey, Hotkeys, Monitor, Pointer, Position, Screen, WindowId,
    WindowStack,
};

const MATCH_RIGHTS: &str = "unlock the screen; if the game runs as administrator, so must blitzbot";

pub struct System;

impl System {
    #[allow(unsafe_code)]
    pub fn open() -> Self {
        // Otherwise the pointer counts in scaled pixels. An error means that it is already set.
        let _ = enigo::set_dpi_awareness();
        // Otherwise every wait is rounded up to 15.6 ms, which halves the frame rate.
        // SAFETY: it takes no pointer, and its effect ends with the process.
        unsafe { timeBeginPeriod(1) };
        Self
    }
}

impl Desktop for System {
    fn screen(&self) -> Result<Box<dyn Screen>, Fault> {
        Ok(Box::new(UnlockedScreen::default()))
    }

    fn pointer(&self) -> Result<Box<dyn Pointer>, Fault> {
        Ok(Box::new(DesktopMouse { mouse: Mouse::open(MATCH_RIGHTS)?, button: Button::Left }))
    }

    fn hotkeys(&self) -> Result<Box<dyn Hotkeys>, Fault> {
        // Forget a press from before the launch.
        Self.poll()?;
        Ok(Box::new(Self))
    }

    fn window_stack(&self) -> Result<Box<dyn WindowStack>, Fault> {
        Ok(Box::new(Self))
    }
}

impl Hotkeys for System {
    fn poll(&mut self) -> Result<Option<Hotkey>, Fault> {
        let keys = [(VK_ESCAPE, Hotkey::Stop), (VK_F8, Hotkey::Pause)];
        let pressed = keys.map(|(key, hotkey)| (key_state(key) != 0).then_some(hotkey));
        Ok(pressed.into_iter().flatten().next())
    }
}

/// Negative while the key is down. The lowest bit says that it has been pressed since the last call.
#[allow(unsafe_code)]
fn key_state(key: VIRTUAL_KEY) -> i16 {
    // SAFETY: it takes no pointer.
    unsafe { GetAsyncKeyState(key.into()) }
}

/// Whether input goes to another desktop: the sign-in screen, a UAC prompt or Ctrl-Alt-Del.
#[allow(unsafe_code)]
fn is_locked() -> bool {
    // SAFETY: one `POINT` is written.
    unsafe { GetCursorPos(&mut POINT::default()) == 0 }
}

/// Gives no picture of a locked desktop, in which the board would count as gone.
#[derive(Default)]
struct UnlockedScreen(XcapScreen);

impl Screen for UnlockedScreen {
    fn capture(&mut self, monitor: &Monitor, area: Area) -> Result<RgbaImage, Fault> {
        if is_locked() {
            return Err(Fault::new("the screen is locked, or shows a prompt", "unlock it"));
        }
        self.0.capture(monitor, area)
    }

    delegate::delegate! {
        to self.0 {
            fn monitors(&mut self) -> Result<Vec<Monitor>, Fault>;
            fn method(&self) -> &'static str;
        }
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

    /// Windows drops input to a more privileged window in silence, but refuses a message aloud.
    #[allow(unsafe_code)]
    fn check_access(&mut self, WindowId(window): WindowId) -> Result<(), Fault> {
        // SAFETY: the name ends in a null, and the message is one that no program acts on.
        let is_denied = unsafe {
            let message = RegisterWindowMessageW(windows_sys::w!("blitzbot"));
            PostMessageW(window as HWND, message, 0, 0) == 0
                && GetLastError() == ERROR_ACCESS_DENIED
        };
        if is_denied {
            let fix = "start the game without administrator's rights, or blitzbot with them";
            return Err(Fault::new("the game has more rights than blitzbot, and ignores it", fix));
        }
        Ok(())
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
    /// The physical button that was pressed last.
    button: Button,
}

impl Pointer for DesktopMouse {
    fn position(&mut self) -> Result<Option<Position>, Fault> {
        Ok(self.mouse.position().ok())
    }

    #[allow(unsafe_code)]
    fn move_to(&mut self, Position { x, y }: Position) -> Result<(), Fault> {
        let movement = MOUSEINPUT {
            dx: normalised(x, metric(SM_XVIRTUALSCREEN), metric(SM_CXVIRTUALSCREEN)),
            dy: normalised(y, metric(SM_YVIRTUALSCREEN), metric(SM_CYVIRTUALSCREEN)),
            dwFlags: MOUSEEVENTF_MOVE
                | MOUSEEVENTF_MOVE_NOCOALESCE
                | MOUSEEVENTF_ABSOLUTE
                | MOUSEEVENTF_VIRTUALDESK,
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

    fn buttons_down(&mut self) -> Result<Option<u32>, Fault> {
        let buttons = [VK_LBUTTON, VK_RBUTTON, VK_MBUTTON, VK_XBUTTON1, VK_XBUTTON2];
        Ok(Some(buttons.into_iter().map(|button| u32::from(key_state(button) < 0)).sum()))
    }

    fn is_taken(&mut self) -> Result<bool, Fault> {
        Ok(is_locked())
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
