//! A scene that only shows pictures made elsewhere, each at its time.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use image::{ImageBuffer, RgbaImage, imageops};
use tiny_skia::{Color, Pixmap};

use super::sound::Sound;
use super::{Outcome, Scene, TICK};
use crate::desktop::PointerEvent;

/// Takes no input. It is over when its pictures have stopped coming.
pub struct Projector {
    pictures: Receiver<(Duration, RgbaImage)>,
    size: (u32, u32),
    time: Duration,
    shown: (Duration, RgbaImage),
    is_over: bool,
}

impl Projector {
    pub fn new(size: (u32, u32), pictures: Receiver<(Duration, RgbaImage)>) -> Self {
        Self { pictures, size, time: Duration::ZERO, shown: Default::default(), is_over: false }
    }
}

impl Scene for Projector {
    fn title(&self) -> &'static str {
        "blitzbot: demo"
    }

    fn size(&self) -> (u32, u32) {
        self.size
    }

    fn resize(&mut self, width: u32, height: u32) {
        self.size = (width, height);
    }

    fn tick(&mut self) {
        self.time += TICK;
        if self.time >= self.shown.0 {
            match self.pictures.try_recv() {
                Ok(next) => self.shown = next,
                Err(cause) => self.is_over = cause == TryRecvError::Disconnected,
            }
        }
    }

    fn pointer(&mut self, _: PointerEvent) {}

    fn draw(&mut self, canvas: &mut Pixmap) {
        canvas.fill(Color::BLACK);
        let ((width, height), picture) = (self.size, &self.shown.1);
        let margin = |room: u32, taken: u32| (i64::from(room) - i64::from(taken)) / 2;
        let (left, top) = (margin(width, picture.width()), margin(height, picture.height()));
        if let Some(mut canvas) = ImageBuffer::from_raw(width, height, canvas.data_mut()) {
            imageops::replace(&mut canvas, picture, left, top);
        }
    }

    fn take_sounds(&mut self) -> Vec<Sound> {
        Vec::new()
    }

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }

    fn is_over(&self) -> bool {
        self.is_over
    }
}
