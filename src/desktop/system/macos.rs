//! macOS: two permissions, and input through Core Graphics.

use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use objc2_core_foundation::{CFMachPort, CFRetained, CFRunLoop, CGPoint, kCFRunLoopDefaultMode};
use objc2_core_graphics::{
    CGEvent, CGEventField, CGEventSource, CGEventSourceStateID, CGEventTapLocation,
    CGEventTapOptions, CGEventTapPlacement, CGEventTapProxy, CGEventType, CGKeyCode, CGMouseButton,
    CGPreflightPostEventAccess, CGPreflightScreenCaptureAccess, CGRequestPostEventAccess,
    CGRequestScreenCaptureAccess,
};

use super::portable::XcapScreen;
use crate::desktop::{Desktop, Fault, Hotkey, Hotkeys, Pointer, Position, Screen};

const ALLOW_CAPTURE: &str = "allow your terminal under System Settings > Privacy & Security > \
                             Screen & System Audio Recording, then restart the terminal";
const ALLOW_INPUT: &str = "allow your terminal under System Settings > Privacy & Security > \
                           Accessibility, then restart the terminal";
const ALLOW_KEYS: &str = "allow your terminal under System Settings > Privacy & Security > \
                          Input Monitoring, then restart the terminal";
const SESSION: CGEventSourceStateID = CGEventSourceStateID::CombinedSessionState;
/// Each with its code, and whether the tap has heard it since the last poll.
static KEYS: [(Hotkey, CGKeyCode, AtomicBool); 2] =
    [(Hotkey::Stop, 0x35, AtomicBool::new(false)), (Hotkey::Pause, 0x64, AtomicBool::new(false))];

pub struct System;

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
        if !CGPreflightPostEventAccess() && !CGRequestPostEventAccess() {
            return Err(Fault::new("macOS does not let this program use the mouse", ALLOW_INPUT));
        }
        Ok(Box::new(Mouse { target: location(), is_down: false }))
    }

    fn hotkeys(&self) -> Result<Box<dyn Hotkeys>, Fault> {
        let tap = KeyTap::open().ok_or(Fault::new("cannot watch for Esc", ALLOW_KEYS))?;
        Ok(Box::new(tap))
    }
}

/// The system's own idea of the pointer lags, so each event states its place and its type.
struct Mouse {
    target: CGPoint,
    is_down: bool,
}

impl Mouse {
    fn post(&self, kind: CGEventType) -> Result<(), Fault> {
        let event = CGEvent::new_mouse_event(None, kind, self.target, CGMouseButton::Left);
        let event = event.ok_or(Fault::new("macOS refused a mouse event", ALLOW_INPUT))?;
        // Never a double click, however soon it follows the last.
        let clicks = i64::from(kind != CGEventType::MouseMoved);
        CGEvent::set_integer_value_field(Some(&event), CGEventField::MouseEventClickState, clicks);
        CGEvent::post(CGEventTapLocation::HIDEventTap, Some(&event));
        Ok(())
    }
}

impl Pointer for Mouse {
    fn position(&mut self) -> Result<Option<Position>, Fault> {
        let CGPoint { x, y } = location();
        Ok(Some(Position { x: x.round() as i32, y: y.round() as i32 }))
    }

    fn move_to(&mut self, Position { x, y }: Position) -> Result<(), Fault> {
        self.target = CGPoint::new(x.into(), y.into());
        self.post(if self.is_down {
            CGEventType::LeftMouseDragged
        } else {
            CGEventType::MouseMoved
        })
    }

    fn set_button(&mut self, down: bool) -> Result<(), Fault> {
        self.is_down = down;
        self.post(if down { CGEventType::LeftMouseDown } else { CGEventType::LeftMouseUp })
    }

    fn buttons_down(&mut self) -> Result<Option<u32>, Fault> {
        let buttons = [CGMouseButton::Left, CGMouseButton::Right, CGMouseButton::Center];
        let is_down = |button| u32::from(CGEventSource::button_state(SESSION, button));
        Ok(Some(buttons.into_iter().map(is_down).sum()))
    }
}

fn location() -> CGPoint {
    CGEvent::location(CGEvent::new(None).as_deref())
}

/// An event tap hears the briefest press. The key's state still shows if macOS switches the tap off.
struct KeyTap {
    _tap: CFRetained<CFMachPort>,
}

#[allow(unsafe_code)]
impl KeyTap {
    fn open() -> Option<Self> {
        // SAFETY: the callback has the type asked for, and takes no data of ours.
        let tap = unsafe {
            CGEvent::tap_create(
                CGEventTapLocation::SessionEventTap,
                CGEventTapPlacement::HeadInsertEventTap,
                CGEventTapOptions::ListenOnly,
                1 << CGEventType::KeyDown.0,
                Some(Self::hear),
                ptr::null_mut(),
            )
        }?;
        let source = CFMachPort::new_run_loop_source(None, Some(&tap), 0)?;
        // SAFETY: the mode is a constant of the system's.
        CFRunLoop::current()?.add_source(Some(&source), unsafe { kCFRunLoopDefaultMode });
        Some(Self { _tap: tap })
    }

    unsafe extern "C-unwind" fn hear(
        _: CGEventTapProxy,
        kind: CGEventType,
        event: NonNull<CGEvent>,
        _: *mut c_void,
    ) -> *mut CGEvent {
        if kind == CGEventType::KeyDown {
            // SAFETY: the system keeps a key's event alive until this returns.
            let key = Some(unsafe { event.as_ref() });
            let code = CGEvent::integer_value_field(key, CGEventField::KeyboardEventKeycode);
            for (_, known, was_heard) in &KEYS {
                was_heard.fetch_or(code == i64::from(*known), SeqCst);
            }
        }
        event.as_ptr()
    }
}

#[allow(unsafe_code)]
impl Hotkeys for KeyTap {
    fn poll(&mut self) -> Result<Option<Hotkey>, Fault> {
        // SAFETY: the mode is a constant of the system's.
        CFRunLoop::run_in_mode(unsafe { kCFRunLoopDefaultMode }, 0.0, false);
        let pressed = KEYS.iter().find(|(_, code, was_heard)| {
            was_heard.swap(false, SeqCst) || CGEventSource::key_state(SESSION, *code)
        });
        Ok(pressed.map(|&(hotkey, ..)| hotkey))
    }
}
