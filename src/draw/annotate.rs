//! Draws what the bot saw and chose over a frame.

use std::f32::consts::TAU;

use tiny_skia::{Pixmap, Transform};

use super::{BLACK, Shape, solid};
use crate::vision::colour::Pixel;
use crate::vision::{Frame, Point, Rect};

/// One thing to draw. Each gets a dark edge, so that it shows on any background.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Outline { rect: Rect, width: f32, ink: Pixel },
    Arrow { from: Point, to: Point, width: f32, ink: Pixel },
    Label { text: String, centre: Point, height: f32, ink: Pixel },
}

/// Draws `marks` in order, and leaves the frame opaque.
pub fn annotate(frame: &mut Frame, marks: &[Mark]) {
    let shift = Transform::from_translate(-(frame.left as f32), -(frame.top as f32));
    let Some(mut canvas) = canvas_of(frame) else { return };
    for mark in marks {
        let (shape, width, ink) = match *mark {
            Mark::Label { ref text, centre, height, ink } => {
                let text = Shape::text(text, centre, height).transformed(shift);
                text.stroke(&mut canvas, 0.4 * height, &solid(BLACK, 1.0));
                text.fill(&mut canvas, &solid(ink, 1.0));
                continue;
            }
            Mark::Outline { rect, width, ink } => (Shape::rounded(rect, 0.0), width, ink),
            Mark::Arrow { from, to, width, ink } => {
                let backward = (from.y - to.y).atan2(from.x - to.x) / TAU;
                let [left, right] =
                    [-0.1, 0.1].map(|turns| to.polar(backward + turns, 3.0 * width));
                (Shape::line([from, to, left, to, right]), width, ink)
            }
        };
        let line = shape.transformed(shift);
        line.stroke(&mut canvas, 1.7 * width, &solid(BLACK, 1.0));
        line.stroke(&mut canvas, width, &solid(ink, 1.0));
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
