//! Draws what the bot saw and chose over a frame.

use std::f32::consts::TAU;

use tiny_skia::Pixmap;

use super::{BLACK, Shape, solid};
use crate::vision::colour::Pixel;
use crate::vision::{Frame, Point, Rect, Viewport};

/// One thing to draw. Each gets a dark edge, so that it shows on any background.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Outline { rect: Rect, width: f32, ink: Pixel },
    Arrow { from: Point, to: Point, width: f32, ink: Pixel },
    Label { text: String, centre: Point, height: f32, ink: Pixel },
}

impl Mark {
    /// The same mark on a picture that `view` has scaled and moved.
    pub fn through(self, view: Viewport) -> Self {
        match self {
            Self::Outline { rect, width, ink } => {
                Self::Outline { rect: view.rect(rect), width: width * view.scale, ink }
            }
            Self::Arrow { from, to, width, ink } => {
                let [from, to] = [from, to].map(|point| view.point(point));
                Self::Arrow { from, to, width: width * view.scale, ink }
            }
            Self::Label { text, centre, height, ink } => {
                Self::Label { text, centre: view.point(centre), height: height * view.scale, ink }
            }
        }
    }

    pub fn draw(&self, canvas: &mut Pixmap) {
        let (line, width, ink) = match *self {
            Self::Label { ref text, centre, height, ink } => {
                let text = Shape::text(text, centre, height);
                text.stroke(canvas, 0.4 * height, &solid(BLACK, 1.0))
                    .fill(canvas, &solid(ink, 1.0));
                return;
            }
            Self::Outline { rect, width, ink } => (Shape::rounded(rect, 0.0), width, ink),
            Self::Arrow { from, to, width, ink } => {
                let backward = (from.y - to.y).atan2(from.x - to.x) / TAU;
                let [left, right] =
                    [-0.1, 0.1].map(|turns| to.polar(backward + turns, 3.0 * width));
                (Shape::line([from, to, left, to, right]), width, ink)
            }
        };
        line.stroke(canvas, 1.7 * width, &solid(BLACK, 1.0)).stroke(
            canvas,
            width,
            &solid(ink, 1.0),
        );
    }
}

/// Draws `marks` in order, and leaves the frame opaque.
pub fn annotate(frame: &mut Frame, marks: &[Mark]) {
    let origin = Point::new(-(frame.left as f32), -(frame.top as f32));
    let Some(mut canvas) = canvas_of(frame) else { return };
    for mark in marks {
        mark.clone().through(Viewport { origin, scale: 1.0 }).draw(&mut canvas);
    }
    frame.image.copy_from_slice(canvas.data());
}

/// An opaque copy of a frame, unless that has no pixels.
pub fn canvas_of(frame: &Frame) -> Option<Pixmap> {
    let mut canvas = Pixmap::new(frame.image.width(), frame.image.height())?;
    canvas.data_mut().copy_from_slice(&frame.image);
    canvas.data_mut().as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
    Some(canvas)
}
