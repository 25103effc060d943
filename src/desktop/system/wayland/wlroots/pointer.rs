//! A virtual pointer. No protocol says where the real one is, so the user is known by input that
//! ends the seat's idleness and is not ours.

use std::time::{Duration, Instant};

use wayland_client::protocol::wl_pointer::ButtonState;
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, QueueHandle, delegate_noop};
use wayland_protocols::ext::idle_notify::v1::client::ext_idle_notification_v1::{
    self, ExtIdleNotificationV1,
};
use wayland_protocols::ext::idle_notify::v1::client::ext_idle_notifier_v1::ExtIdleNotifierV1;
use wayland_protocols_plasma::idle::client::org_kde_kwin_idle::OrgKdeKwinIdle;
use wayland_protocols_plasma::idle::client::org_kde_kwin_idle_timeout::{
    self, OrgKdeKwinIdleTimeout,
};
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1;

use super::client::{Client, State};
use crate::desktop::system::wayland::{PRIMARY_BUTTON, monotonic_time};
use crate::desktop::{Fault, Monitor, Pointer, Position};

/// The least that the protocols allow, so that the seat is idle again between our own events.
const IDLE_AFTER_MS: u32 = 1;
/// A seat that stays busy for this long after our last event is the user's, or is kept from idling.
const LONGEST_BUSY: Duration = Duration::from_millis(250);

pub struct VirtualPointer {
    client: Client,
    proxy: ZwlrVirtualPointerV1,
}

/// What the compositor has said of input on the seat.
#[derive(Default)]
pub struct Activity {
    is_idle: bool,
    /// Whether input that is not ours has ended an idle time.
    was_woken: bool,
    /// When it was first found busy, since it was last idle or we last sent an event.
    busy_since: Option<Instant>,
}

impl Activity {
    fn note(&mut self, is_idle: bool) {
        *self = Self { is_idle, was_woken: self.was_woken || !is_idle, busy_since: None };
    }

    fn is_users(&mut self) -> bool {
        let stays_busy = !self.is_idle
            && self.busy_since.get_or_insert_with(Instant::now).elapsed() > LONGEST_BUSY;
        std::mem::take(&mut self.was_woken) || stays_busy
    }
}

impl VirtualPointer {
    pub fn open() -> Result<Self, Fault> {
        let client = Client::connect()?;
        let (seat, handle) = (client.bind::<WlSeat>(1)?, &client.handle);
        match (client.bind::<ExtIdleNotifierV1>(2), client.bind::<OrgKdeKwinIdle>(1)) {
            // Only this one is not silenced by a window that inhibits idling.
            (Ok(notifier), _) if wayland_client::Proxy::version(&notifier) >= 2 => {
                _ = notifier.get_input_idle_notification(IDLE_AFTER_MS, &seat, handle, ());
            }
            (Ok(notifier), _) => {
                _ = notifier.get_idle_notification(IDLE_AFTER_MS, &seat, handle, ())
            }
            (_, Ok(older)) => _ = older.get_idle_timeout(&seat, IDLE_AFTER_MS, handle, ()),
            (Err(Fault { cause, fix }), Err(_)) => {
                return Err(Fault::new(cause + ", so moving the mouse could not pause play", fix));
            }
        }
        let manager = client.bind::<ZwlrVirtualPointerManagerV1>(1)?;
        let proxy = manager.create_virtual_pointer(Some(&seat), handle, ());
        let mut pointer = Self { client, proxy };
        pointer.client.roundtrip()?;
        Ok(pointer)
    }

    fn send(&mut self, event: impl FnOnce(&ZwlrVirtualPointerV1, u32)) -> Result<(), Fault> {
        self.client.roundtrip()?;
        let was_woken = self.client.state.activity.was_woken;
        event(&self.proxy, monotonic_time().as_millis() as u32);
        self.proxy.frame();
        self.client.roundtrip()?;
        let activity = &mut self.client.state.activity;
        (activity.was_woken, activity.busy_since) = (was_woken, None);
        Ok(())
    }
}

impl Pointer for VirtualPointer {
    fn position(&mut self) -> Result<Option<Position>, Fault> {
        Ok(None)
    }

    fn move_to(&mut self, Position { x, y }: Position) -> Result<(), Fault> {
        let monitors = self.client.monitors()?;
        let (x, width) = along_desktop(x, &monitors, |it| (it.origin.x, it.width));
        let (y, height) = along_desktop(y, &monitors, |it| (it.origin.y, it.height));
        self.send(|pointer, time| pointer.motion_absolute(time, x, y, width, height))
    }

    fn set_button(&mut self, down: bool) -> Result<(), Fault> {
        let state = if down { ButtonState::Pressed } else { ButtonState::Released };
        self.send(|pointer, time| pointer.button(time, PRIMARY_BUTTON, state))
    }

    fn is_taken(&mut self) -> Result<bool, Fault> {
        self.client.roundtrip()?;
        Ok(self.client.state.activity.is_users())
    }
}

/// The middle of a pixel as a fraction of the box round all monitors, along one axis.
fn along_desktop(
    coordinate: i32,
    monitors: &[Monitor],
    span: fn(&Monitor) -> (i32, u32),
) -> (u32, u32) {
    let spans = || monitors.iter().map(span);
    let start = spans().map(|(start, _)| start).min().unwrap_or(0);
    let end = spans().map(|(start, length)| start + length as i32).max().unwrap_or(0);
    (2 * coordinate.abs_diff(start) + 1, 2 * end.abs_diff(start))
}

delegate_noop!(State: ignore WlSeat);
delegate_noop!(State: ExtIdleNotifierV1);
delegate_noop!(State: OrgKdeKwinIdle);
delegate_noop!(State: ZwlrVirtualPointerManagerV1);
delegate_noop!(State: ZwlrVirtualPointerV1);

impl Dispatch<ExtIdleNotificationV1, ()> for State {
    fn event(
        state: &mut Self,
        _: &ExtIdleNotificationV1,
        event: ext_idle_notification_v1::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        state.activity.note(matches!(event, ext_idle_notification_v1::Event::Idled));
    }
}

impl Dispatch<OrgKdeKwinIdleTimeout, ()> for State {
    fn event(
        state: &mut Self,
        _: &OrgKdeKwinIdleTimeout,
        event: org_kde_kwin_idle_timeout::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        state.activity.note(matches!(event, org_kde_kwin_idle_timeout::Event::Idle));
    }
}
