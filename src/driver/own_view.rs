//! Tells the viewer's picture of a board from a real one, by the border that it has there.

use crate::vision::colour::Pixel;
use crate::vision::edges::{contrast, ink_at};
use crate::vision::{Frame, Point, Rect};

/// Two touching lines, the inner one first. No game has this pair round its board.
pub const VIEW_BORDER: [Pixel; 2] = [[24, 220, 200], [150, 60, 240]];
/// The most of a frame that the viewer shows round a board, as a share of the board's longer side.
pub const VIEW_MARGIN: f32 = 0.12;
/// A desktop may adapt colours to its monitor.
const ALIKE_WITHIN: u8 = 48;
/// The pixels from one line to the other, which scaling blurs.
const SEAM: usize = 4;

/// Two sides are enough, as the rest may be off the screen.
pub fn is_own_view(frame: &Frame, board: Rect) -> bool {
    let (Point { x, y }, side) = (board.centre(), board.width.max(board.height));
    let is_bordered = |&(start, (right, down)): &(Point, (f32, f32))| {
        let ink = |step: u16| {
            let step = f32::from(step);
            ink_at(frame, Point::new(start.x + right * step, start.y + down * step))
        };
        let outward: Vec<_> = (0..(3.0 * VIEW_MARGIN * side) as u16).map(ink).collect();
        let is_line = |ink: Pixel, line: usize| contrast(ink, VIEW_BORDER[line]) <= ALIKE_WITHIN;
        outward
            .windows(SEAM)
            .any(|run| is_line(run[0], 0) && run.iter().any(|&ink| is_line(ink, 1)))
    };
    let sides = [
        (Point::new(board.x, y), (-1.0, 0.0)),
        (Point::new(board.right(), y), (1.0, 0.0)),
        (Point::new(x, board.y), (0.0, -1.0)),
        (Point::new(x, board.bottom()), (0.0, 1.0)),
    ];
    sides.into_iter().filter(is_bordered).count() >= 2
}
