//! GNOME and KDE: one session of the desktop portal gives the frames and the pointer.

mod libei;
mod notify;
mod pointer;
mod shortcuts;
mod streams;
mod token;

use std::fmt::Display;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use ashpd::desktop::remote_desktop::{
    DeviceType, RemoteDesktop, SelectDevicesOptions, SelectedDevices,
};
use ashpd::desktop::screencast::{CursorMode, Screencast, SelectSourcesOptions, SourceType};
use ashpd::desktop::{PersistMode, ResponseError, Session};
use ashpd::enumflags2::BitFlags;
use futures_lite::StreamExt;
use futures_lite::future::block_on;

use super::{Flag, KeyFlags};
use crate::desktop::{Desktop, Fault, Hotkey, Hotkeys, Pointer, Screen};
use crate::sync::lock;
use pointer::{Input, PortalPointer};
use shortcuts::Shortcuts;
use streams::Streams;

const CONSENT: &str = "The desktop asks what blitzbot may use. Switch on \"Allow Remote Interaction\", \
                       and share the monitor that shows the game.";
const ALLOW: &str = "run this again, switch on \"Allow Remote Interaction\" in the desktop's \
                     dialog, and choose Share";
const INSTALL: &str = "install PipeWire, xdg-desktop-portal and your desktop's back end for it, \
                       or choose an X11 (Xorg) session at the login screen";
/// The version of RemoteDesktop that brought libei and restore tokens.
const WITH_LIBEI: u32 = 2;

pub struct Portal {
    streams: Streams,
    input: Result<Arc<dyn Input>, Fault>,
    shortcuts: Shortcuts,
    /// The end of the sharing counts as the stop key.
    pressed: KeyFlags,
    /// The user has ended the sharing.
    closed: Flag,
}

/// A session that the user has agreed to. It ends with the process.
struct Remote {
    proxy: RemoteDesktop,
    session: Session<RemoteDesktop>,
}

impl Portal {
    pub fn open(explain: fn(&str)) -> Result<Self, Fault> {
        let pressed = KeyFlags::default();
        // First, since the portal takes a program's name only before any other request.
        let shortcuts = block_on(Shortcuts::bind(explain, pressed.clone())).unwrap_or_default();
        let screencast = block_on(Screencast::new()).map_err(unusable)?;
        let (remote, granted) = block_on(Remote::start(&screencast, explain)).map_err(unusable)?;
        let may_point = granted.devices().contains(DeviceType::Pointer);
        // A token would restore a refusal of the pointer too, and with no dialog.
        granted.restore_token().filter(|_| may_point).and_then(token::keep);
        let remote = Arc::new(remote);
        let closed = Remote::watch_for_close(Arc::clone(&remote), pressed.stop.clone());
        let socket = screencast.open_pipe_wire_remote(&remote.session, Default::default());
        let streams = Streams::open(block_on(socket).map_err(unusable)?, granted.streams())?;
        let input: Result<Arc<dyn Input>, _> = if !may_point {
            Err(Fault::new("remote interaction was left off, so the mouse cannot be used", ALLOW))
        } else if remote.proxy.version() >= WITH_LIBEI {
            libei::Libei::connect(&remote).map(|libei| Arc::new(libei) as _)
        } else {
            Ok(Arc::new(notify::Notify::new(remote)))
        };
        Ok(Self { streams, input, shortcuts, pressed, closed })
    }
}

impl Remote {
    async fn start(
        screencast: &Screencast,
        explain: fn(&str),
    ) -> ashpd::Result<(Self, SelectedDevices)> {
        let proxy = RemoteDesktop::new().await?;
        let session = proxy.create_session(Default::default()).await?;
        let (can_restore, token) = (proxy.version() >= WITH_LIBEI, token::take());
        let devices = SelectDevicesOptions::default()
            .set_devices(BitFlags::from(DeviceType::Pointer))
            .set_persist_mode(can_restore.then_some(PersistMode::ExplicitlyRevoked))
            .set_restore_token(token.as_deref().filter(|_| can_restore));
        proxy.select_devices(&session, devices).await?.response()?;
        // Metadata keeps the cursor out of the frames, and tells when the user moves it.
        let sources = SelectSourcesOptions::default()
            .set_sources(BitFlags::from(SourceType::Monitor))
            .set_multiple(true)
            .set_cursor_mode(CursorMode::Metadata);
        screencast.select_sources(&session, sources).await?.response()?;
        if token.is_none() {
            explain(CONSENT);
        }
        let granted = proxy.start(&session, None, Default::default()).await?.response()?;
        Ok((Self { proxy, session }, granted))
    }

    fn watch_for_close(self: Arc<Self>, stop: Flag) -> Flag {
        let closed = Flag::default();
        let on_close = closed.clone();
        thread::spawn(move || {
            block_on(async { self.session.receive_closed().await.ok()?.next().await });
            stop.set();
            on_close.set();
        });
        closed
    }
}

impl Desktop for Portal {
    fn screen(&self) -> Result<Box<dyn Screen>, Fault> {
        Ok(Box::new(self.streams.clone()))
    }

    fn pointer(&self) -> Result<Box<dyn Pointer>, Fault> {
        Ok(Box::new(PortalPointer::new(
            self.input.clone()?,
            self.streams.clone(),
            self.closed.clone(),
        )))
    }

    fn hotkeys(&self) -> Result<Box<dyn Hotkeys>, Fault> {
        Ok(Box::new(self.pressed.clone()))
    }

    fn name_of(&self, key: Hotkey) -> Option<&str> {
        match key {
            Hotkey::Stop => self.shortcuts.stop.as_deref(),
            Hotkey::Pause => self.shortcuts.pause.as_deref(),
        }
    }

    fn allows_overlays(&self) -> bool {
        false
    }
}

fn unusable(error: ashpd::Error) -> Fault {
    match error {
        ashpd::Error::Response(ResponseError::Cancelled) => {
            Fault::new("the screen was not shared", ALLOW)
        }
        error => Fault::new(
            format!("on Wayland, play needs the desktop portal, and that fails: {error}"),
            INSTALL,
        ),
    }
}

fn pointer_failed(error: impl Display) -> Fault {
    Fault::new(format!("the desktop no longer takes the mouse: {error}"), "start again")
}

/// Whether something that another thread brings about comes true in time.
fn comes_true(within: Duration, is_true: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !is_true() && start.elapsed() < within {
        thread::sleep(Duration::from_millis(2));
    }
    is_true()
}
