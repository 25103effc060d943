//! Where the tubes stand, in design pixels.

use crate::sort::puzzle::USUAL_CAPACITY;
use crate::sort::reader::Rack;
use crate::vision::{Point, Rect, Viewport};

pub const RADIUS: f32 = 24.0;
const PITCH: f32 = 49.0;
const TUBE_PITCH: f32 = 80.0;
const MOST_IN_ONE_ROW: usize = 5;
/// The height of the lowest balls, with one row of tubes and with two.
const ONE_ROW: f32 = 500.0;
const TWO_ROWS: [f32; 2] = [356.0, 664.0];
const WINDOW: Rect = Rect::new(0.0, 0.0, 480.0, 800.0);

/// The places of some number of tubes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub tubes: usize,
    pub capacity: usize,
}

impl Layout {
    fn in_first_row(self) -> usize {
        if self.tubes <= MOST_IN_ONE_ROW { self.tubes } else { self.tubes.div_ceil(2) }
    }

    /// How much taller than usual a row of tubes is.
    fn growth(self) -> f32 {
        self.capacity.saturating_sub(USUAL_CAPACITY) as f32 * PITCH
    }

    /// Only a typed puzzle has tubes enough to widen it, or tall enough to lengthen it.
    pub fn window(self) -> Rect {
        let width = WINDOW.width.max((self.in_first_row() + 1) as f32 * TUBE_PITCH);
        Rect { width, height: WINDOW.height + 2.0 * self.growth(), ..WINDOW }
    }

    /// The centre of a ball at rest.
    pub fn ball(self, tube: usize, slot: usize) -> Point {
        let first = self.in_first_row();
        let (index, count, y) = match tube.checked_sub(first) {
            None => (tube, first, if first == self.tubes { ONE_ROW } else { TWO_ROWS[0] }),
            Some(index) => (index, self.tubes - first, TWO_ROWS[1] + self.growth()),
        };
        let across = (index as f32 - (count - 1) as f32 / 2.0) * TUBE_PITCH;
        Point::new(self.window().centre().x + across, y + self.growth() - slot as f32 * PITCH)
    }

    /// The outside of a tube.
    pub fn glass(self, tube: usize) -> Rect {
        let (top, bottom) = (self.ball(tube, self.capacity - 1), self.ball(tube, 0));
        Rect::new(top.x, top.y - 12.0, 0.0, bottom.y - top.y + 12.0).grown(RADIUS + 7.0)
    }

    /// The centre of a lifted ball.
    pub fn hover(self, tube: usize) -> Point {
        let glass = self.glass(tube);
        Point::new(glass.centre().x, glass.y - RADIUS - 10.0)
    }

    /// The tube that a tap means: its glass, a little to either side, or the ball over it.
    pub fn tube_at(self, point: Point) -> Option<usize> {
        (0..self.tubes).find(|&tube| {
            let (top, bottom) = (self.hover(tube).y - RADIUS, self.glass(tube).bottom());
            (point.x - self.hover(tube).x).abs() < 0.47 * TUBE_PITCH
                && (top..bottom + 8.0).contains(&point.y)
        })
    }

    /// What a reader should find.
    pub fn rack(self, view: Viewport) -> Rack {
        let seats = (0..self.tubes).map(|tube| view.point(self.ball(tube, 0))).collect();
        Rack {
            seats,
            radius: RADIUS * view.scale,
            pitch: PITCH * view.scale,
            capacity: self.capacity,
        }
    }
}
