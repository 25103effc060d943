//! sway and its kin, which let any program capture the screen and move the pointer.

mod client;
mod pointer;
mod screen;
mod sway_escape;

use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_manager_v1::ZwlrScreencopyManagerV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1;

use crate::desktop::{Desktop, Fault, Pointer, Screen, StopKey};
use client::Client;

pub struct Wlroots {
    is_sway: bool,
}

impl Wlroots {
    /// `None` unless the compositor offers both protocols.
    pub fn open() -> Option<Self> {
        let client = Client::connect().ok()?;
        client.bind::<ZwlrScreencopyManagerV1>(1).ok()?;
        client.bind::<ZwlrVirtualPointerManagerV1>(1).ok()?;
        Some(Self { is_sway: std::env::var_os("SWAYSOCK").is_some() })
    }
}

impl Desktop for Wlroots {
    fn screen(&self) -> Result<Box<dyn Screen>, Fault> {
        Ok(Box::new(screen::Screencopy::open()?))
    }

    fn pointer(&self) -> Result<Box<dyn Pointer>, Fault> {
        Ok(Box::new(pointer::VirtualPointer::open()?))
    }

    fn stop_key(&self) -> Result<Box<dyn StopKey>, Fault> {
        Ok(if self.is_sway { Box::new(sway_escape::Escape::bind()?) } else { Box::new(NoKey) })
    }

    fn stop_key_name(&self) -> Option<&str> {
        self.is_sway.then_some("Esc")
    }
}

struct NoKey;

impl StopKey for NoKey {
    fn was_pressed(&mut self) -> Result<bool, Fault> {
        Ok(false)
    }
}
