//! Where everything lies in the window, in design pixels. The art and the reader share it.

use super::grid::Cell;
use super::rules::{COLUMNS, ROWS};
use crate::vision::{Point, Rect};

pub const WINDOW: Rect = Rect::new(0.0, 0.0, 750.0, 750.0);
/// The play area.
pub const FIELD: Rect = Rect::new(75.0, 180.0, 600.0, 540.0);
/// Nothing is drawn this near the play area's sides.
pub const BARE_MARGIN: f32 = 30.0;

/// Bubbles touch their neighbours, as in a honeycomb.
pub const RADIUS: f32 = 19.0;
const COLUMN_PITCH: f32 = 2.0 * RADIUS;
const ROW_PITCH: f32 = 33.0;
/// How far even rows lie to the left, and odd rows to the right.
const STAGGER: f32 = RADIUS / 2.0;
const FIRST_ROW: f32 = FIELD.y + RADIUS + 2.0;
pub const DANGER_LINE: f32 = FIRST_ROW + (ROWS as f32 - 1.5) * ROW_PITCH;

/// How far the rows reach to either side of the middle.
pub const HALF_WIDTH: f32 = COLUMNS as f32 * RADIUS + STAGGER;

/// Where the current bubble waits.
pub const LAUNCHER: Point = Point::new(FIELD.x + FIELD.width / 2.0, 690.0);
pub const NEXT: Point = Point::new(290.0, 695.0);
pub const NEXT_RADIUS: f32 = 14.0;
/// Where the light shines on a bubble, in radii from its centre.
pub const GLINT: Point = Point::new(-0.42, -0.48);
pub const LAMP_RADIUS: f32 = 7.0;

pub fn centre(cell: Cell) -> Point {
    centre_at(cell.column, cell.row as i32)
}

/// As [`centre`], also for the row above the ceiling.
pub fn centre_at(column: usize, row: i32) -> Point {
    let across = (column as f32 - (COLUMNS - 1) as f32 / 2.0) * COLUMN_PITCH;
    let stagger = if row % 2 == 0 { -STAGGER } else { STAGGER };
    Point::new(LAUNCHER.x + across + stagger, FIRST_ROW + row as f32 * ROW_PITCH)
}

/// One of the lamps that count the shots left before the next advance.
pub fn lamp(index: u32) -> Point {
    Point::new(456.0 + 20.0 * index as f32, 702.0)
}

/// The point at `distance` from the launcher along an aim.
pub fn along_aim(degrees: f32, distance: f32) -> Point {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    Point::new(LAUNCHER.x + distance * sine, LAUNCHER.y - distance * cosine)
}

/// The aim towards a point, in degrees to the right of the vertical.
pub fn aim_towards(point: Point) -> f32 {
    (point.x - LAUNCHER.x).atan2(LAUNCHER.y - point.y).to_degrees()
}
