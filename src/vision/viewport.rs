//! Places a drawing that was designed at one size in pixels of another.

use super::{Point, Rect};

/// Where a design's corner lies in the picture, and the pixels in each of its units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub origin: Point,
    pub scale: f32,
}

impl Viewport {
    /// The largest at which `design` fits in `room`, centred.
    pub fn fit(design: Rect, room: Rect) -> Self {
        let scale = (room.width / design.width).min(room.height / design.height);
        let (from, to) = (design.centre(), room.centre());
        Self { origin: Point::new(to.x - from.x * scale, to.y - from.y * scale), scale }
    }

    pub fn point(self, design: Point) -> Point {
        Point::new(self.origin.x + design.x * self.scale, self.origin.y + design.y * self.scale)
    }

    pub fn rect(self, design: Rect) -> Rect {
        let Point { x, y } = self.point(Point::new(design.x, design.y));
        Rect::new(x, y, design.width * self.scale, design.height * self.scale)
    }

    /// The point of the design that lies at `pixel`.
    pub fn design_point(self, pixel: Point) -> Point {
        Point::new((pixel.x - self.origin.x) / self.scale, (pixel.y - self.origin.y) / self.scale)
    }
}
