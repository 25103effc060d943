//! Linux, on Wayland: through wlroots' protocols where they are offered, and else the portal.

mod portal;
mod wlroots;

use std::env;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use nix::time::{ClockId, clock_gettime};

use crate::desktop::{Desktop, Fault, Hotkey, Hotkeys};

/// Linux's code for the left button. A left-handed mouse is mapped before it gets here.
const PRIMARY_BUTTON: u32 = 0x110;

/// Xwayland sets `DISPLAY` too, but shows an X11 client only its own kind.
pub fn is_in_use() -> bool {
    let variable = |name| env::var(name).unwrap_or_default();
    !variable("WAYLAND_DISPLAY").is_empty() || variable("XDG_SESSION_TYPE") == "wayland"
}

pub fn open(explain: fn(&str)) -> Result<Arc<dyn Desktop>, Fault> {
    Ok(match wlroots::Wlroots::open() {
        Some(wlroots) => Arc::new(wlroots),
        None => Arc::new(portal::Portal::open(explain)?),
    })
}

/// The time that input events carry.
fn monotonic_time() -> std::time::Duration {
    clock_gettime(ClockId::CLOCK_MONOTONIC).expect("Linux has this clock").into()
}

/// Records that something has happened on another thread.
#[derive(Clone, Default)]
struct Flag(Arc<AtomicBool>);

impl Flag {
    fn set(&self) {
        self.0.store(true, SeqCst);
    }

    fn is_set(&self) -> bool {
        self.0.load(SeqCst)
    }
}

/// The hotkeys that another thread has heard.
#[derive(Clone, Default)]
struct KeyFlags {
    stop: Flag,
    pause: Flag,
}

impl Hotkeys for KeyFlags {
    fn poll(&mut self) -> Result<Option<Hotkey>, Fault> {
        let pause = self.pause.0.swap(false, SeqCst).then_some(Hotkey::Pause);
        Ok(self.stop.is_set().then_some(Hotkey::Stop).or(pause))
    }
}
