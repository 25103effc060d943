//! How a reading and a swap are shown and told.

use image::RgbaImage;
use palette::{FromColor, Oklch, Srgb};
use tiny_skia::Pixmap;

use super::{Board, Grid, Piece, Refill, Swap};
use crate::draw::{Mark, Shape, WHITE, solid};
use crate::driver::Commentary;
use crate::vision::colour::Pixel;
use crate::vision::{Frame, Point, Rect};

/// The side of a cell in the picture of a typed board.
const CELL: f32 = 48.0;
const GROUND: Pixel = [24, 22, 40];
const RUNNER_UP: Pixel = [150, 190, 220];
const MOST_RUNNERS_UP: usize = 2;

/// A colour for each letter, far from those of the letters near it.
pub fn ink(piece: Piece) -> Pixel {
    const GOLDEN_ANGLE: f32 = 137.5;
    piece.class().map_or([150; 3], |class| {
        let lightness = [0.62, 0.86][usize::from(class / 5 % 2)];
        let colour = Oklch::new(lightness, 0.17, 25.0 + GOLDEN_ANGLE * f32::from(class));
        Srgb::from_color(colour).into_format().into()
    })
}

/// The grid, the token of each cell, and an arrow for a swap, to draw over a frame.
pub fn marks(grid: Grid, board: &Board, swap: Option<Swap>) -> Vec<Mark> {
    let pitch = grid.pitch();
    let outline = Mark::Outline { rect: grid.bounds, width: pitch * 0.04, ink: WHITE };
    let tokens = board.cells().map(|cell| {
        let Point { x, y } = cell.centre(grid);
        let (text, centre) = (board[cell].to_string(), Point::new(x, y + 0.28 * pitch));
        Mark::Label { text, centre, height: pitch * 0.26, ink: WHITE }
    });
    let arrow = swap.map(|swap| arrow(grid, swap, true));
    [outline].into_iter().chain(tokens).chain(arrow).collect()
}

fn arrow(grid: Grid, swap: Swap, is_best: bool) -> Mark {
    let [from, to] = swap.cells().map(|cell| cell.centre(grid));
    let (width, ink) = if is_best { (0.1, WHITE) } else { (0.05, RUNNER_UP) };
    Mark::Arrow { from, to, width: width * grid.pitch(), ink }
}

pub fn direction(Swap { trigger, target }: Swap) -> &'static str {
    match (target.x.cmp(&trigger.x), target.y > trigger.y) {
        (std::cmp::Ordering::Less, _) => "left",
        (std::cmp::Ordering::Greater, _) => "right",
        (_, true) => "down",
        (_, false) => "up",
    }
}

/// What a swap is sure to do, as in "lines up 4 gems, and 3 more as they fall".
pub fn reason(board: &Board, swap: Swap) -> String {
    let first = board.swapped(swap).lines().gems();
    match board.resolve(swap, &mut Refill::unknown()).cleared - first {
        0 => format!("lines up {first} gems"),
        more => format!("lines up {first} gems, and {more} more as they fall"),
    }
}

/// On the first of `swaps`.
pub fn commentary(grid: Grid, board: &Board, swaps: &[Swap]) -> Option<Commentary> {
    let (&best, others) = swaps.split_first()?;
    let others = &others[..others.len().min(MOST_RUNNERS_UP)];
    let name = |&swap: &Swap| format!("{} {}", swap.trigger, direction(swap));
    let arrows = others.iter().map(|&swap| arrow(grid, swap, false));
    Some(Commentary {
        action: format!("Drag the gem at {}", name(&best)),
        reason: reason(board, best),
        runners_up: others.iter().map(name).collect(),
        arrows: arrows.chain([arrow(grid, best, true)]).collect(),
        outline: None,
    })
}

/// A typed board, as discs.
pub fn picture(board: &Board) -> (Frame, Grid) {
    let (columns, rows) = (board.columns(), board.rows());
    let bounds = Rect::new(CELL, CELL, CELL * columns as f32, CELL * rows as f32);
    let (grid, whole) = (Grid { bounds, columns, rows }, bounds.grown(CELL));
    let (width, height) = (whole.width as u32, whole.height as u32);
    let mut canvas = Pixmap::new(width, height).expect("the size is not zero");
    Shape::rounded(whole, 0.0).fill(&mut canvas, &solid(GROUND, 1.0));
    for cell in board.cells().filter(|&cell| board[cell] != Piece::Hole) {
        Shape::circle(cell.centre(grid), 0.4 * CELL)
            .fill(&mut canvas, &solid(ink(board[cell]), 1.0));
    }
    let image = RgbaImage::from_raw(width, height, canvas.take()).expect("the sizes agree");
    (Frame::whole(image), grid)
}
