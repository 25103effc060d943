//! A window that stands in for a dialog or another program, and counts the presses on it.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ConnectionExt, CreateGCAux, CreateWindowAux, EventMask, Rectangle, Window, WindowClass,
};

use super::Display;

pub struct Cover<'a> {
    display: &'a Display,
    window: Window,
}

impl<'a> Cover<'a> {
    /// Opens on top of everything, filled with a colour given as `0xRRGGBB`.
    pub fn open(
        display: &'a Display,
        Rectangle { x, y, width, height }: Rectangle,
        colour: u32,
    ) -> Self {
        let Display { connection, root, .. } = display;
        let window = connection.generate_id().unwrap();
        let style =
            CreateWindowAux::new().background_pixel(colour).event_mask(EventMask::BUTTON_PRESS);
        let class = WindowClass::INPUT_OUTPUT;
        connection
            .create_window(0, window, *root, x, y, width, height, 0, class, 0, &style)
            .unwrap();
        connection.map_window(window).unwrap().check().unwrap();
        Self { display, window }
    }

    pub fn fill(&self, area: Rectangle, colour: u32) {
        let connection = &self.display.connection;
        let pen = connection.generate_id().unwrap();
        connection.create_gc(pen, self.window, &CreateGCAux::new().foreground(colour)).unwrap();
        connection.poly_fill_rectangle(self.window, pen, &[area]).unwrap().check().unwrap();
    }

    /// How many presses it has had since the last call.
    pub fn take_presses(&self) -> usize {
        let connection = &self.display.connection;
        // A round trip, so that every earlier event has arrived.
        connection.get_input_focus().unwrap().reply().unwrap();
        let events = std::iter::from_fn(|| connection.poll_for_event().unwrap());
        events.filter(|event| matches!(event, Event::ButtonPress(_))).count()
    }
}
