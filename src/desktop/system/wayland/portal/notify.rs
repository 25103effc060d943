//! Input through the portal's own methods, on desktops from before libei.

use std::sync::{Arc, Mutex};

use ashpd::desktop::remote_desktop::KeyState;
use futures_lite::future::block_on;

use super::pointer::Input;
use super::streams::Source;
use super::{Remote, lock, pointer_failed};
use crate::desktop::system::wayland::PRIMARY_BUTTON;
use crate::desktop::{Fault, Position};

pub struct Notify {
    remote: Arc<Remote>,
    /// GNOME takes a position in captured pixels, and KDE in logical ones.
    takes_pixels: bool,
    /// The last target, and whether the button is down.
    state: Mutex<(Position, bool)>,
}

impl Notify {
    pub fn new(remote: Arc<Remote>) -> Self {
        let takes_pixels =
            std::env::var("XDG_CURRENT_DESKTOP").is_ok_and(|it| it.contains("GNOME"));
        Self { remote, takes_pixels, state: Mutex::default() }
    }
}

impl Input for Notify {
    /// The portal refuses a position beyond the logical size, even one in captured pixels. The rest
    /// of a scaled monitor is reached by a relative move.
    fn move_to(&self, source: &Source, target: Position) -> Result<Option<Position>, Fault> {
        let Remote { proxy, session } = &*self.remote;
        let (monitor, scale) =
            (&source.monitor, if self.takes_pixels { source.scale() } else { 1.0 });
        let reach = |length: u32| (f64::from(length - 1) / scale) as i32;
        let nearest = Position {
            x: target.x.min(reach(monitor.width)),
            y: target.y.min(reach(monitor.height)),
        };
        let (last, is_down) = &mut *lock(&self.state);
        // A drag must not stray, so it goes on from where it is.
        let start = if *is_down && nearest != target {
            *last
        } else {
            let [x, y] = [nearest.x, nearest.y].map(|units| f64::from(units) * scale);
            block_on(proxy.notify_pointer_motion_absolute(
                session,
                monitor.id,
                x,
                y,
                Default::default(),
            ))
            .map_err(pointer_failed)?;
            nearest
        };
        *last = target;
        if start != target {
            let [right, down] = [target.x - start.x, target.y - start.y].map(f64::from);
            block_on(proxy.notify_pointer_motion(session, right, down, Default::default()))
                .map_err(pointer_failed)?;
        }
        Ok((start != target).then_some(start))
    }

    fn set_button(&self, down: bool) -> Result<(), Fault> {
        let Remote { proxy, session } = &*self.remote;
        lock(&self.state).1 = down;
        let state = if down { KeyState::Pressed } else { KeyState::Released };
        block_on(proxy.notify_pointer_button(
            session,
            PRIMARY_BUTTON as i32,
            state,
            Default::default(),
        ))
        .map_err(pointer_failed)
    }
}
