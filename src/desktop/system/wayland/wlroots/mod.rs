//! sway and its kin, which let any program capture the screen and move the pointer.

mod client;
mod pointer;
mod screen;
mod sway_bindings;

use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_manager_v1::ZwlrScreencopyManagerV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1;

use super::KeyFlags;
use crate::desktop::{Desktop, Fault, Hotkey, Hotkeys, Pointer, Screen};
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

    fn hotkeys(&self) -> Result<Box<dyn Hotkeys>, Fault> {
        if !self.is_sway {
            return Ok(Box::new(KeyFlags::default()));
        }
        Ok(Box::new(sway_bindings::Bindings::bind()?))
    }

    fn name_of(&self, key: Hotkey) -> Option<&str> {
        self.is_sway.then_some(key.into())
    }

    fn allows_overlays(&self) -> bool {
        false
    }
}
