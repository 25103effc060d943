//! Input through libei, which counts in logical pixels.

use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use futures_lite::future::block_on;
use reis::ei::{self, button::ButtonState, handshake::ContextType};
use reis::event::{Connection, Device, DeviceCapability, EiEvent};

use super::pointer::Input;
use super::streams::Source;
use super::{Remote, comes_true, lock, pointer_failed, unusable};
use crate::desktop::system::wayland::{PRIMARY_BUTTON, monotonic_time};
use crate::desktop::{Fault, Position};

const DEVICE_WITHIN: Duration = Duration::from_secs(10);

/// The pointer that the desktop lends us, while it does.
#[derive(Clone, Default)]
pub struct Libei(Arc<Mutex<Option<(Connection, Device)>>>);

impl Libei {
    pub fn connect(Remote { proxy, session }: &Remote) -> Result<Self, Fault> {
        let socket =
            block_on(proxy.connect_to_eis(session, Default::default())).map_err(unusable)?;
        let context = ei::Context::new(UnixStream::from(socket)).map_err(pointer_failed)?;
        let libei = Self::default();
        let served = libei.clone();
        thread::spawn(move || {
            served.serve(&context);
            *lock(&served.0) = None;
        });
        comes_true(DEVICE_WITHIN, || lock(&libei.0).is_some());
        libei.send(|_| Some(())).map(|()| libei)
    }

    fn serve(&self, context: &ei::Context) -> Option<()> {
        use DeviceCapability::{Button, PointerAbsolute};
        let (connection, events) =
            context.handshake_blocking("blitzbot", ContextType::Sender).ok()?;
        for (event, sequence) in events.zip(1..) {
            match event.ok()? {
                EiEvent::SeatAdded(added) => added.seat.bind_capabilities(PointerAbsolute | Button),
                EiEvent::DeviceResumed(resumed)
                    if resumed.device.has_capability(PointerAbsolute) =>
                {
                    resumed.device.device().start_emulating(resumed.serial, sequence);
                    *lock(&self.0) = Some((connection.clone(), resumed.device));
                }
                event @ (EiEvent::DevicePaused(_) | EiEvent::DeviceRemoved(_)) => {
                    lock(&self.0).take_if(|(_, device)| event.device() == Some(device));
                }
                _ => {}
            }
            connection.flush().ok()?;
        }
        Some(())
    }

    fn send(&self, event: impl FnOnce(&Device) -> Option<()>) -> Result<(), Fault> {
        let lent = lock(&self.0);
        let (connection, device) =
            lent.as_ref().ok_or_else(|| pointer_failed("it offers no pointer"))?;
        event(device).ok_or_else(|| pointer_failed("its pointer does not reach the monitor"))?;
        device.device().frame(connection.serial(), monotonic_time().as_micros() as u64);
        connection.flush().map_err(pointer_failed)
    }
}

impl Input for Libei {
    fn move_to(
        &self,
        source: &Source,
        Position { x, y }: Position,
    ) -> Result<Option<Position>, Fault> {
        self.send(|device| {
            let origin = source.monitor.origin;
            // Where the regions have no names, they lie as the monitors do.
            let region = device.regions().iter().find(|region| {
                match (&region.mapping_id, &source.mapping_id) {
                    (Some(name), Some(wanted)) => name == wanted,
                    _ => (region.x as i32, region.y as i32) == (origin.x, origin.y),
                }
            })?;
            let pointer = device.interface::<ei::PointerAbsolute>()?;
            pointer.motion_absolute(region.x as f32 + x as f32, region.y as f32 + y as f32);
            Some(())
        })?;
        Ok(None)
    }

    fn set_button(&self, down: bool) -> Result<(), Fault> {
        let state = if down { ButtonState::Press } else { ButtonState::Released };
        self.send(|device| {
            device.interface::<ei::Button>().map(|it| it.button(PRIMARY_BUTTON, state))
        })
    }
}
