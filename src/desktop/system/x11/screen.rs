//! Monitors from RandR, which has their true pixels whatever `Xft.dpi` says.

use image::RgbaImage;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::randr::{ConnectionExt as _, MonitorInfo};
use x11rb::protocol::xproto::{ConnectionExt as _, Window};
use x11rb::rust_connection::RustConnection;

use super::shared_memory::SharedMemory;
use super::{connect, display_failed};
use crate::desktop::system::portable::XcapScreen;
use crate::desktop::{Area, Fault, Monitor, Position, Screen};

pub struct X11Screen {
    connection: RustConnection,
    root: Window,
    source: Source,
}

enum Source {
    /// Ten times as fast, where the server offers it.
    Shared(SharedMemory),
    Xcap(XcapScreen),
}

impl X11Screen {
    pub fn open() -> Result<Self, Fault> {
        let (connection, screen) = connect()?;
        let root = connection.setup().roots[screen].root;
        let source = SharedMemory::open(&connection, screen)
            .map_or_else(|| Source::Xcap(XcapScreen::default()), Source::Shared);
        Ok(Self { connection, root, source })
    }

    fn list(&self) -> Result<Vec<Monitor>, ReplyError> {
        let listed = self.connection.randr_get_monitors(self.root, true)?.reply()?.monitors;
        listed.iter().map(|info| self.describe(info)).collect()
    }

    fn is_within_screen(&self, monitor: &Monitor) -> Result<bool, ReplyError> {
        let screen = self.connection.get_geometry(self.root)?.reply()?;
        let fits = |start: i32, length: u32, room: u16| {
            u32::try_from(start).is_ok_and(|start| start + length <= room.into())
        };
        Ok(fits(monitor.origin.x, monitor.width, screen.width)
            && fits(monitor.origin.y, monitor.height, screen.height))
    }

    fn describe(&self, info: &MonitorInfo) -> Result<Monitor, ReplyError> {
        let name = self.connection.get_atom_name(info.name)?.reply()?.name;
        // xcap knows a monitor by its output. A part of a split monitor has none.
        let is_xcap = matches!(self.source, Source::Xcap(_));
        Ok(Monitor {
            id: info.outputs.first().copied().filter(|_| is_xcap).unwrap_or(info.name),
            name: String::from_utf8_lossy(&name).into_owned(),
            origin: Position { x: info.x.into(), y: info.y.into() },
            width: info.width.into(),
            height: info.height.into(),
        })
    }
}

impl Screen for X11Screen {
    fn monitors(&mut self) -> Result<Vec<Monitor>, Fault> {
        if let Source::Xcap(xcap) = &mut self.source {
            xcap.monitors()?;
        }
        self.list().map_err(display_failed)
    }

    fn capture(&mut self, monitor: &Monitor, area: Area) -> Result<RgbaImage, Fault> {
        let captured = match &mut self.source {
            Source::Xcap(xcap) => xcap.capture(monitor, area),
            Source::Shared(memory) => memory
                .capture(&self.connection, self.root, monitor.origin, area)
                .map_err(display_failed),
        };
        captured.map_err(|fault| match self.is_within_screen(monitor) {
            Ok(false) => Fault::new(
                format!("cannot capture monitor {}: it lies outside the X screen", monitor.name),
                "arrange the monitors again, in the display settings or with xrandr",
            ),
            _ => fault,
        })
    }

    fn method(&self) -> &'static str {
        match &self.source {
            Source::Shared(_) => "MIT-SHM",
            Source::Xcap(xcap) => xcap.method(),
        }
    }
}
