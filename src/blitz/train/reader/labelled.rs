//! What a calibration learns from: boards, and single pieces.

use std::path::Path;

use image::imageops::FilterType;
use image::{Pixel, Rgb, RgbaImage};

use crate::blitz::classifier::cell::{exposure_of, square_of};
use crate::blitz::{Board, Cell, Grid, Piece};
use crate::vision::edges::ink_at;
use crate::vision::patch::Patch;
use crate::vision::{Frame, Point, Rect, alter};

/// The side of a [`LabelledCell`], in pixels.
pub const CROP_SIDE: u32 = 48;
/// Larger cells show nothing more to a patch, and would only slow the fit.
const LARGEST_PITCH: f32 = 64.0;

/// A board in a screenshot, and what lies in its cells.
#[derive(Clone, Debug)]
pub struct LabelledBoard {
    /// The grid and one cell around it.
    pub frame: Frame,
    /// Where the cells lie in the frame.
    pub grid: Grid,
    /// Its pieces. Cells that are [`Piece::Unknown`] teach nothing.
    pub board: Board,
    /// Whether the pieces lie exactly at the centres of their cells.
    pub settled: bool,
}

/// A picture of one cell.
#[derive(Clone, Debug)]
pub struct LabelledCell {
    pub piece: Piece,
    pub(super) picture: RgbaImage,
}

impl LabelledBoard {
    /// Keeps the part of a screenshot that matters, if the grid lies in it.
    pub fn new(screenshot: &Frame, grid: Grid, board: Board, settled: bool) -> Option<Self> {
        let part =
            screenshot.crop(grid.0.grown(grid.pitch())).filter(|_| fits(screenshot, grid))?;
        let Rect { x, y, .. } = part.bounds();
        let grid = Grid(Rect { x: grid.0.x - x, y: grid.0.y - y, ..grid.0 });
        let labelled = Self { frame: Frame::whole(part.image), grid, board, settled };
        Some(if grid.pitch() > LARGEST_PITCH {
            labelled.zoomed(LARGEST_PITCH / grid.pitch())
        } else {
            labelled
        })
    }

    pub(super) fn zoomed(&self, factor: f32) -> Self {
        let (frame, grid) = zoom(&self.frame, self.grid, factor);
        Self { frame, grid, ..*self }
    }

    /// Each piece with its samples.
    pub(super) fn patches(&self) -> impl Iterator<Item = (Piece, Patch)> {
        let exposure = exposure_of(&self.frame, self.grid);
        Cell::all().map(move |cell| {
            (self.board[cell], Patch::sample(&self.frame, square_of(self.grid, cell), exposure))
        })
    }

    /// The pieces that can be trusted to be whole and centred. Special ones are too scarce to be
    /// left out for lying on a moving board.
    pub fn crops(&self) -> impl Iterator<Item = LabelledCell> {
        let is_usable = |piece: Piece| match piece.colour() {
            Some(colour) => self.settled || piece != Piece::plain(colour),
            None => matches!(piece, Piece::Hypercube | Piece::Other),
        };
        let exposure = exposure_of(&self.frame, self.grid);
        let (mut frame, grid) = zoom(&self.frame, self.grid, CROP_SIDE as f32 / self.grid.pitch());
        alter::tint(&mut frame.image, exposure.gains(), 1.0);
        Cell::all().filter(move |&cell| is_usable(self.board[cell])).map(move |cell| {
            let Rect { x: left, y: top, width, height } = square_of(grid, cell);
            let picture = RgbaImage::from_fn(CROP_SIDE, CROP_SIDE, |x, y| {
                let [x, y] = [x, y].map(|step| (step as f32 + 0.5) / CROP_SIDE as f32);
                Rgb(ink_at(&frame, Point::new(left + width * x, top + height * y))).to_rgba()
            });
            LabelledCell { piece: self.board[cell], picture }
        })
    }
}

impl LabelledCell {
    /// A picture of one cell, of any size, if its file is named `TOKEN--NAME`.
    pub fn named(path: &Path, picture: &RgbaImage) -> Option<Self> {
        let (token, _) = path.file_stem()?.to_str()?.split_once("--")?;
        let piece = Piece::from_token(token)?;
        let picture = alter::resized(picture, CROP_SIDE, CROP_SIDE, FilterType::CatmullRom);
        (piece.is_swappable() || piece == Piece::Other).then_some(Self { piece, picture })
    }
}

/// Whether a grid has cells large enough to read, and overhangs the screenshot by half a cell at most.
fn fits(screenshot: &Frame, grid: Grid) -> bool {
    let inner = grid.0.grown(-grid.pitch() / 2.0);
    let shown = inner.intersection(screenshot.bounds());
    grid.0.width.min(grid.0.height) >= 64.0
        && shown.is_some_and(|shown| shown.width + shown.height > inner.width + inner.height - 1.0)
}

/// A whole frame and its grid, at `factor` times their size.
pub(super) fn zoom(frame: &Frame, Grid(grid): Grid, factor: f32) -> (Frame, Grid) {
    let zoomed = Frame::whole(alter::zoomed(&frame.image, factor));
    let (before, after) = (frame.bounds(), zoomed.bounds());
    let (across, down) = (after.width / before.width, after.height / before.height);
    let grid = Rect::new(grid.x * across, grid.y * down, grid.width * across, grid.height * down);
    (zoomed, Grid(grid))
}
