//! The top-level window at a point: a window manager's frame, or else the program's own.

use std::collections::BTreeSet;

use x11rb::NONE;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{ConnectionExt as _, MapState, Window, WindowClass};
use x11rb::rust_connection::RustConnection;

use super::{connect, display_failed};
use crate::desktop::{Fault, Position, WindowId, WindowStack};

pub struct X11WindowStack {
    connection: RustConnection,
    root: Window,
}

impl X11WindowStack {
    pub fn open() -> Result<Self, Fault> {
        let (connection, screen) = connect()?;
        Ok(Self { root: connection.setup().roots[screen].root, connection })
    }

    /// It follows input shapes, as a press does, so an overlay that lets clicks through is skipped.
    fn topmost(&self, positions: &[Position]) -> Result<Vec<Window>, ReplyError> {
        let ask = |&Position { x, y }| {
            self.connection.translate_coordinates(self.root, self.root, x as i16, y as i16)
        };
        // All are asked before any is awaited, which makes one round trip.
        let asked = positions.iter().map(ask).collect::<Result<Vec<_>, _>>()?;
        let or_root = |child| if child == NONE { self.root } else { child };
        asked.into_iter().map(|cookie| Ok(or_root(cookie.reply()?.child))).collect()
    }

    fn shown(&self) -> Result<Vec<(WindowId, [Position; 2])>, ReplyError> {
        let connection = &self.connection;
        let ask = |window| {
            Ok((
                window,
                connection.get_window_attributes(window)?,
                connection.get_geometry(window)?,
            ))
        };
        let windows = connection.query_tree(self.root)?.reply()?.children;
        let asked = windows.into_iter().map(ask).collect::<Result<Vec<_>, ReplyError>>()?;
        let outlines = asked.into_iter().filter_map(|(window, attributes, geometry)| {
            let (attributes, place) = (attributes.reply().ok()?, geometry.reply().ok()?);
            let (x, y, borders) =
                (place.x.into(), place.y.into(), 2 * i32::from(place.border_width));
            let far = Position {
                x: x + i32::from(place.width) + borders,
                y: y + i32::from(place.height) + borders,
            };
            (attributes.map_state == MapState::VIEWABLE)
                .then_some((WindowId(window.into()), [Position { x, y }, far]))
        });
        Ok(outlines.collect())
    }

    fn visible_at(&self, positions: &[Position]) -> Result<Vec<Option<WindowId>>, ReplyError> {
        let windows = self.topmost(positions)?;
        let mut visible = BTreeSet::new();
        for &window in BTreeSet::from_iter(&windows) {
            // There is no reply for a window that has closed since.
            let attributes = self.connection.get_window_attributes(window)?.reply().ok();
            if attributes.is_some_and(|it| it.class == WindowClass::INPUT_OUTPUT) {
                visible.insert(window);
            }
        }
        let id = |window: Window| visible.contains(&window).then_some(WindowId(window.into()));
        Ok(windows.into_iter().map(id).collect())
    }
}

impl WindowStack for X11WindowStack {
    fn windows_at(&mut self, positions: &[Position]) -> Result<Vec<Option<WindowId>>, Fault> {
        self.visible_at(positions).map_err(display_failed)
    }

    fn outlines(&mut self) -> Result<Vec<(WindowId, [Position; 2])>, Fault> {
        self.shown().map_err(display_failed)
    }
}
