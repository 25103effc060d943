//! Draws what the bot saw and chose over a frame.

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, PixmapMut, Stroke, Transform,
};

use super::{Frame, Point, Rect, text};

/// Red, green and blue.
pub type Ink = [u8; 3];

/// One thing to draw. Each gets a dark edge, so that it shows on any background.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Outline { rect: Rect, width: f32, ink: Ink },
    Arrow { from: Point, to: Point, width: f32, ink: Ink },
    Label { text: String, centre: Point, height: f32, ink: Ink },
}

/// Draws `marks` in order, and leaves the frame opaque.
pub fn draw(frame: &mut Frame, marks: &[Mark]) {
    frame.image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    let shift = Transform::from_translate(-(frame.left as f32), -(frame.top as f32));
    let (width, height) = frame.image.dimensions();
    let Some(mut canvas) = PixmapMut::from_bytes(&mut frame.image, width, height) else { return };
    for (shape, ink, edge) in marks.iter().filter_map(shape) {
        canvas.stroke_path(&shape, &paint([0; 3]), &round(edge), shift, None);
        canvas.fill_path(&shape, &paint(ink), FillRule::Winding, shift, None);
    }
}

/// The area that a mark fills, its ink, and the width of its dark edge.
fn shape(mark: &Mark) -> Option<(Path, Ink, f32)> {
    let (line, width, ink) = match *mark {
        Mark::Label { ref text, centre, height, ink } => {
            return Some((text::outline(text, centre, height)?, ink, height * 0.4));
        }
        Mark::Outline { rect, width, ink } => {
            let rect = tiny_skia::Rect::from_xywh(rect.x, rect.y, rect.width, rect.height)?;
            (PathBuilder::from_rect(rect), width, ink)
        }
        Mark::Arrow { from, to, width, ink } => (arrow(from, to, width * 3.0)?, width, ink),
    };
    Some((line.stroke(&round(width), 1.0)?, ink, width * 0.7))
}

fn arrow(from: Point, to: Point, barb: f32) -> Option<Path> {
    const BARB_ANGLE: f32 = 0.6;
    let backward = (from.y - to.y).atan2(from.x - to.x);
    let mut path = PathBuilder::new();
    path.move_to(from.x, from.y);
    path.line_to(to.x, to.y);
    for angle in [backward - BARB_ANGLE, backward + BARB_ANGLE] {
        path.move_to(to.x + barb * angle.cos(), to.y + barb * angle.sin());
        path.line_to(to.x, to.y);
    }
    path.finish()
}

fn paint([red, green, blue]: Ink) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn round(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}
