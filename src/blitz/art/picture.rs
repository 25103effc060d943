//! A picture of a board that came with none.

use image::RgbaImage;
use tiny_skia::Pixmap;

use super::layout::Layout;
use super::painter::Painter;
use crate::blitz::game::{Timings, View};
use crate::blitz::{Board, Grid};
use crate::vision::Frame;

const CELL_PX: u32 = 64;
/// How much of the window shows around the grid, in cells.
const MARGIN: f32 = 0.3;

/// The board in our own art, and where its grid lies.
pub fn picture(board: &Board) -> (Frame, Grid) {
    let (layout, view) = (Layout::with_cell(CELL_PX), View::from_board(board, Timings::default()));
    let (width, height) = layout.size;
    let mut canvas = Pixmap::new(width, height).expect("the size is not zero");
    let mut painter = Painter::new(layout);
    painter.surroundings(&mut canvas, &view);
    painter.pieces(&mut canvas, &view, None);
    let window = RgbaImage::from_raw(width, height, canvas.take()).expect("the sizes agree");
    let picture = Frame::whole(window).crop(layout.grid.0.grown(MARGIN * layout.cell));
    (picture.expect("the grid is in the window"), layout.grid)
}
