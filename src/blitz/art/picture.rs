//! A picture of a board that came with none.

use image::RgbaImage;
use tiny_skia::Pixmap;

use super::layout::Layout;
use super::painter::Painter;
use crate::blitz::game::View;
use crate::blitz::{Board, Cell, Grid, Kind, Timings};
use crate::vision::Frame;

const CELL_PX: u32 = 64;
/// How much of the window shows around the grid, in cells.
const MARGIN: f32 = 0.3;

/// The board in our own art, and where its grid lies.
pub fn picture(board: &Board) -> (Frame, Grid) {
    let (layout, mut view) =
        (Layout::with_cell(CELL_PX), View::from_board(board, Timings::default()));
    // Every multiplier gem shows the next multiplier.
    for kind in Cell::all().filter_map(|cell| board[cell].kind()) {
        if let Kind::Multiplier(Some(number)) = kind {
            view.set_multiplier(u32::from(number).saturating_sub(1));
        }
    }
    let (width, height) = layout.size;
    let mut canvas = Pixmap::new(width, height).expect("the size is not zero");
    let mut painter = Painter::new(layout);
    painter.surroundings(&mut canvas, &view);
    painter.pieces(&mut canvas, &view, None);
    let window = RgbaImage::from_raw(width, height, canvas.take()).expect("the sizes agree");
    let picture = Frame::whole(window).crop(layout.grid.0.grown(MARGIN * layout.cell));
    (picture.expect("the grid is in the window"), layout.grid)
}
