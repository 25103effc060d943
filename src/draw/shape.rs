//! Outlines to fill and stroke.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::{radial, text};
use crate::vision::colour::Pixel;
use crate::vision::{Point, Rect};

/// An outline in pixels. One of no size draws nothing.
pub struct Shape(Option<Path>);

impl Shape {
    pub fn circle(centre: Point, radius: f32) -> Self {
        Self(PathBuilder::from_circle(centre.x, centre.y, radius))
    }

    /// The ellipse that fits in `rect`.
    pub fn oval(rect: Rect) -> Self {
        let rect = tiny_skia::Rect::from_xywh(rect.x, rect.y, rect.width, rect.height);
        Self(rect.and_then(PathBuilder::from_oval))
    }

    /// A rectangle whose corners are rounded to `radius`, which may be 0.
    pub fn rounded(rect: Rect, radius: f32) -> Self {
        /// How far towards its corner a control point lies, for a curve close to a quarter circle.
        const ROUNDNESS: f32 = 0.552;
        let radius = radius.min(rect.width / 2.0).min(rect.height / 2.0);
        let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
        let mut path = PathBuilder::new();
        path.move_to(left + radius, top);
        for [from, corner, to] in [
            [(right - radius, top), (right, top), (right, top + radius)],
            [(right, bottom - radius), (right, bottom), (right - radius, bottom)],
            [(left + radius, bottom), (left, bottom), (left, bottom - radius)],
            [(left, top + radius), (left, top), (left + radius, top)],
        ] {
            let control =
                |(x, y)| Point::new(x, y).toward(Point::new(corner.0, corner.1), ROUNDNESS);
            let (first, second) = (control(from), control(to));
            path.line_to(from.0, from.1);
            path.cubic_to(first.x, first.y, second.x, second.y, to.0, to.1);
        }
        path.close();
        Self(path.finish())
    }

    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let mut path = joined(corners);
        path.close();
        Self(path.finish())
    }

    /// A star with four upright rays.
    pub fn star(centre: Point, reach: f32, waist: f32) -> Self {
        Self::polygon((0..8).map(|step| centre.polar(step as f32 / 8.0, [reach, waist][step % 2])))
    }

    /// An open line through `points`.
    pub fn line(points: impl IntoIterator<Item = Point>) -> Self {
        Self(joined(points).finish())
    }

    /// One line of text around `centre`, with capitals `height` pixels high.
    pub fn text(text: &str, centre: Point, height: f32) -> Self {
        Self(text::outline(text, centre, height))
    }

    pub fn transformed(self, transform: Transform) -> Self {
        Self(self.0.and_then(|path| path.transform(transform)))
    }

    pub fn width(&self) -> f32 {
        self.0.as_ref().map_or(0.0, |path| path.bounds().width())
    }

    pub fn fill(&self, canvas: &mut Pixmap, paint: &Paint) -> &Self {
        if let Some(path) = &self.0 {
            canvas.fill_path(path, paint, FillRule::Winding, Transform::identity(), None);
        }
        self
    }

    pub fn stroke(&self, canvas: &mut Pixmap, width: f32, paint: &Paint) -> &Self {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        if let Some(path) = &self.0 {
            canvas.stroke_path(path, paint, &stroke, Transform::identity(), None);
        }
        self
    }
}

/// A round light that fades from `opacity` at its centre to nothing.
pub fn glow(canvas: &mut Pixmap, centre: Point, radius: f32, ink: Pixel, opacity: f32) {
    let stops = [(0.0, ink, opacity), (0.55, ink, opacity * 0.55), (1.0, ink, 0.0)];
    Shape::circle(centre, radius).fill(canvas, &radial(centre, radius, &stops));
}

impl From<PathBuilder> for Shape {
    fn from(path: PathBuilder) -> Self {
        Self(path.finish())
    }
}

fn joined(points: impl IntoIterator<Item = Point>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for Point { x, y } in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}
