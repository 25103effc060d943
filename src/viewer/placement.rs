//! Where the windows go, in captured pixels.

use super::Panel;
use crate::vision::Rect;

/// Smaller than this, the panel cannot be read.
const LEAST_SCALE: f32 = 0.4;
/// The pixels left free on each side of it for its window's frame, and above it for a title bar.
const FRAME: f32 = 6.0;
const TITLE: f32 = 40.0;
/// The thickness of a hint's bars, as a share of a cell.
const BAR: f32 = 0.05;

/// The panel's place with its title bar, on the side of `game` that has the most room, if any has
/// enough. A screen has `density` pixels to each of its units.
pub fn beside(game: Rect, screen: Rect, density: f32) -> Option<(Rect, f32)> {
    let Rect { width, height, .. } = Panel::DESIGN;
    let (frame, title) = (FRAME * density, TITLE * density);
    let sides = [
        Rect { width: game.x, ..screen },
        Rect { height: game.y, ..screen },
        Rect { y: game.bottom(), height: screen.height - game.bottom(), ..screen },
        Rect { x: game.right(), width: screen.width - game.right(), ..screen },
    ];
    let wanted = (game.height / height).max(density);
    let fits = sides.map(|side| {
        let room = side.grown(-frame);
        (room, (room.width / width).min((room.height - title) / height).min(wanted))
    });
    let (room, scale) = fits.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let (width, height) = (width * scale, height * scale + title);
    // Near the game, but clear of its buttons where there is room.
    let ideal = game.grown(game.height / 8.0);
    let along = |start: f32, room: f32, length: f32, from: f32, span: f32| {
        let is_before = start + room < from + span / 2.0;
        let is_after = start > from + span / 2.0;
        let near = match (is_before, is_after) {
            (true, _) => from - length,
            (_, true) => from + span,
            _ => from + (span - length) / 2.0,
        };
        near.min(start + room - length).max(start)
    };
    let x = along(room.x, room.width, width, ideal.x, ideal.width);
    let y = along(room.y, room.height, height, ideal.y, ideal.height);
    (scale >= LEAST_SCALE * density).then_some((Rect::new(x, y, width, height), scale))
}

/// Four bars round the cells of a hint. They lie on the cells' edges, which no gem reaches.
pub fn bars(cells: Rect) -> [Rect; 4] {
    let thickness = (BAR * cells.width.min(cells.height)).round().max(2.0);
    let outer = cells.grown(thickness / 2.0);
    [
        Rect { height: thickness, ..outer },
        Rect { y: outer.bottom() - thickness, height: thickness, ..outer },
        Rect { width: thickness, ..outer },
        Rect { x: outer.right() - thickness, width: thickness, ..outer },
    ]
}
