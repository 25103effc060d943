//! How a reading is shown.

use crate::blitz::{Board, Cell, Grid, Piece, Swap};
use crate::draw::{Mark, WHITE};
use crate::vision::colour::Pixel;

/// The colour in which a piece's token is written.
pub fn ink(piece: Piece) -> Pixel {
    match piece {
        Piece::Gem(colour, _) => colour.ink(),
        Piece::Hypercube | Piece::Other => [90, 240, 230],
        _ => [150, 150, 150],
    }
}

/// The grid, the token of each cell, and an arrow for a swap, to draw over a frame.
pub fn marks(grid: Grid, board: &Board, swap: Option<Swap>) -> Vec<Mark> {
    let pitch = grid.pitch();
    let outline = Mark::Outline { rect: grid.0, width: pitch * 0.04, ink: WHITE };
    let tokens = Cell::all().map(|cell| Mark::Label {
        text: board[cell].to_string(),
        centre: grid.point(cell.x() as f32, cell.y() as f32 + 0.3),
        height: pitch * 0.22,
        ink: ink(board[cell]),
    });
    [outline].into_iter().chain(tokens).chain(swap.map(|swap| arrow(grid, swap, 0))).collect()
}

/// Of the swap that is `place` behind the best.
pub fn arrow(grid: Grid, swap: Swap, place: usize) -> Mark {
    const RUNNER_UP: Pixel = [150, 190, 220];
    let [from, to] = swap.cells().map(|cell| grid.centre(cell));
    let (width, ink) = if place == 0 { (0.1, WHITE) } else { (0.05, RUNNER_UP) };
    Mark::Arrow { from, to, width: width * grid.pitch(), ink }
}
