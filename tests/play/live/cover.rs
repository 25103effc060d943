//! A window that stands in for a dialog or another program, and counts the presses on it.

use std::path::Path;

use blitzbot::internals::{Happening, Recording};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ConnectionExt, CreateGCAux, CreateWindowAux, EventMask, ImageFormat, Rectangle, Window,
    WindowClass,
};

use super::Display;

pub struct Cover<'a> {
    display: &'a Display,
    window: Window,
}

impl<'a> Cover<'a> {
    /// Opens on top of everything, filled with a colour given as `0xRRGGBB`.
    pub fn open(display: &'a Display, area: Rectangle, colour: u32) -> Self {
        let style = CreateWindowAux::new().background_pixel(colour);
        Self::create(display, area, WindowClass::INPUT_OUTPUT, style)
    }

    /// One that draws nothing, and takes presses all the same.
    pub fn invisible(display: &'a Display, area: Rectangle) -> Self {
        Self::create(display, area, WindowClass::INPUT_ONLY, CreateWindowAux::new())
    }

    fn create(
        display: &'a Display,
        Rectangle { x, y, width, height }: Rectangle,
        class: WindowClass,
        style: CreateWindowAux,
    ) -> Self {
        let Display { connection, root, .. } = display;
        let window = connection.generate_id().unwrap();
        let style = style.override_redirect(1).event_mask(EventMask::BUTTON_PRESS);
        connection
            .create_window(0, window, *root, x, y, width, height, 0, class, 0, &style)
            .unwrap();
        connection.map_window(window).unwrap().check().unwrap();
        Self { display, window }
    }

    pub fn close(self) {
        self.display.connection.destroy_window(self.window).unwrap().check().unwrap();
    }

    pub fn fill(&self, area: Rectangle, colour: u32) {
        let connection = &self.display.connection;
        let pen = connection.generate_id().unwrap();
        connection.create_gc(pen, self.window, &CreateGCAux::new().foreground(colour)).unwrap();
        connection.poly_fill_rectangle(self.window, pen, &[area]).unwrap().check().unwrap();
    }

    /// Draws rows of `width` pixels, in the screen's own format.
    pub fn draw(&self, width: u16, depth: u8, pixels: &[u32]) {
        let connection = &self.display.connection;
        let pen = connection.generate_id().unwrap();
        connection.create_gc(pen, self.window, &CreateGCAux::new()).unwrap();
        let (height, format) = ((pixels.len() / usize::from(width)) as u16, ImageFormat::Z_PIXMAP);
        let bytes: Vec<_> = pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).collect();
        let sent =
            connection.put_image(format, self.window, pen, width, height, 0, 0, 0, depth, &bytes);
        sent.unwrap().check().unwrap();
    }

    /// How many presses it has had.
    pub fn presses(&self) -> usize {
        self.display.count_events(
            |event| matches!(event, Event::ButtonPress(press) if press.event == self.window),
        )
    }
}

/// A window under all later ones, in a colour that no game has and a recording would keep.
pub struct Wallpaper;

impl Wallpaper {
    pub const COLOUR: [u8; 4] = [0, 0x14, 0xfc, 0xdc];

    pub fn open(display: &Display) -> Self {
        let screen = Rectangle { x: 0, y: 0, width: 1280, height: 900 };
        Cover::open(display, screen, u32::from_be_bytes(Self::COLOUR));
        Self
    }

    #[track_caller]
    pub fn assert_absent_from(&self, recording: &Path) {
        let mut recording = Recording::open(recording).unwrap();
        let mut frames = 0;
        while let Some(entry) = recording.next() {
            let Happening::Frame(frame) = entry.unwrap().happening else { continue };
            let picture = &recording.picture(&frame).unwrap().image;
            assert!(picture.pixels().all(|pixel| pixel.0[..3] != Self::COLOUR[1..]), "{frame:?}");
            frames += 1;
        }
        assert!(frames > 0);
    }
}
