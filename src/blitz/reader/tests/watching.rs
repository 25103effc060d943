//! What a board that has been found makes of later frames.

use image::{Rgba, RgbaImage, imageops};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::distortions::desktop;
use super::still;
use crate::blitz::reader::{Located, Presence, Reader};
use crate::blitz::{Cell, Piece, art};
use crate::vision::{Frame, Rect, alter};

struct Watch {
    board: Located,
    frame: Frame,
}

impl Watch {
    fn new() -> Self {
        let frame = still().frame;
        Self { board: Reader::built_in().locate(&frame).boards.remove(0), frame }
    }

    /// The pixels of a block of cells.
    fn block(&self, x: f32, y: f32, width: f32, height: f32) -> Rect {
        let (grid, pitch) = (still().grid().unwrap().0, still().grid().unwrap().pitch());
        Rect::new(grid.x + x * pitch, grid.y + y * pitch, width * pitch, height * pitch)
    }

    fn fill(&mut self, area: Rect, [red, green, blue]: [u8; 3]) {
        let ink = Rgba([red, green, blue, u8::MAX]);
        let patch = RgbaImage::from_pixel(area.width as u32, area.height as u32, ink);
        imageops::replace(&mut self.frame.image, &patch, area.x as i64, area.y as i64);
    }

    /// Moves a part of the picture by some cells, and leaves backdrop behind.
    fn shift(&mut self, area: Rect, right: f32, down: f32) {
        let (part, pitch) = (self.frame.crop(area).unwrap(), self.board.grid.pitch());
        self.fill(area, [20, 20, 38]);
        let [x, y] = [area.x + right * pitch, area.y + down * pitch].map(|at| at.round() as i64);
        imageops::replace(&mut self.frame.image, &part.image, x, y);
    }

    fn presence(&self) -> Presence {
        self.board.observe(&self.frame).presence
    }
}

#[test]
fn a_capture_of_only_the_grid_reads_the_same() {
    let Watch { board, frame } = Watch::new();
    let part = frame.crop(board.grid.0).unwrap();
    assert_eq!(board.observe(&part).presence, Presence::Clear);
    assert_eq!(board.read(&part), board.read(&frame));
}

#[test]
fn falling_gems_are_seen_at_their_heights_and_in_no_cell() {
    let (mut watch, before) = (Watch::new(), still().label.unwrap().board);
    watch.fill(watch.block(2.0, 4.0, 1.0, 1.0), [20, 20, 38]);
    watch.shift(watch.block(2.0, 0.0, 1.0, 4.0), 0.0, 0.4);
    assert_eq!(watch.presence(), Presence::Clear);

    let column = &watch.board.observe(&watch.frame).columns[2];
    let expected = [(0, 0.4), (1, 1.4), (2, 2.4), (3, 3.4), (5, 5.0), (6, 6.0), (7, 7.0)];
    assert_eq!(column.len(), expected.len(), "{column:?}");
    for (seen, (row, y)) in column.iter().zip(expected) {
        assert_eq!(seen.piece.colour(), before[Cell::at(2, row)].colour());
        assert!((seen.y - y).abs() < 0.06, "{column:?}");
    }
    let reading = watch.board.read(&watch.frame);
    assert!(!reading.settled);
    assert!((0..5).all(|y| !reading.board[Cell::at(2, y)].is_swappable()), "{reading:?}");
}

#[test]
fn a_board_that_is_mostly_falling_is_tumbling() {
    let mut watch = Watch::new();
    watch.fill(watch.block(0.0, 5.0, 8.0, 1.0), [20, 20, 38]);
    watch.shift(watch.block(0.0, 0.0, 8.0, 5.0), 0.0, 0.4);
    assert_eq!(watch.presence(), Presence::Tumbling);
}

#[test]
fn a_bare_cell_is_empty() {
    let mut watch = Watch::new();
    watch.fill(watch.block(5.0, 0.0, 1.0, 1.0), [20, 20, 38]);
    let reading = watch.board.read(&watch.frame);
    assert_eq!((reading.board[Cell::at(5, 0)], reading.settled), (Piece::Empty, false));
}

#[test]
fn a_board_that_has_moved_is_not_clear() {
    let by_a_cell = [(1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0)];
    for (right, down) in [(0.3, 0.0), (0.0, -0.4), (2.0, 2.0)].into_iter().chain(by_a_cell) {
        let mut watch = Watch::new();
        watch.shift(watch.block(0.0, 0.0, 8.0, 8.0), right, down);
        assert!(watch.presence() <= Presence::Obscured, "moved by ({right}, {down})");
    }
}

#[test]
fn a_dialog_obscures_the_board() {
    for ink in [[240; 3], [40, 90, 200], [60, 60, 66], [20, 20, 38]] {
        let mut watch = Watch::new();
        watch.fill(watch.block(1.0, 2.0, 6.0, 4.0), ink);
        assert!(watch.presence() <= Presence::Obscured, "{ink:?}");
        let board = watch.board.read(&watch.frame).board;
        let is_covered = |cell: &Cell| (1..7).contains(&cell.x()) && (2..6).contains(&cell.y());
        assert!(Cell::all().filter(is_covered).all(|cell| !board[cell].is_swappable()), "{ink:?}");
    }
}

#[test]
fn a_board_that_has_dimmed_is_read_but_not_clear() {
    let mut watch = Watch::new();
    alter::tint(&mut watch.frame.image, [0.55; 3], 1.0);
    assert_eq!(watch.presence(), Presence::Dimmed);
    assert_eq!(watch.board.read(&watch.frame).board, still().label.unwrap().board);
}

/// Seven lines of gems beside a plain dark strip could lie either way.
#[test]
fn a_board_with_a_blank_edge_is_not_found() {
    for (x, y, width, height) in [(0.0, 0.0, 8.0, 1.0), (0.0, 7.0, 8.0, 1.0), (7.0, 0.0, 1.0, 8.0)]
    {
        let mut watch = Watch::new();
        watch.fill(watch.block(x, y, width, height), [20, 20, 38]);
        let mut screen = RgbaImage::from_pixel(600, 600, Rgba([70, 0, 10, 255]));
        imageops::replace(
            &mut screen,
            &watch.frame.crop(watch.board.grid.0).unwrap().image,
            120,
            120,
        );
        assert_eq!(Reader::built_in().read(&Frame::whole(screen)), None);
    }
}

#[test]
fn a_board_whose_top_row_shows_its_bare_squares_is_found_in_its_place() {
    let mut board = still().label.unwrap().board;
    (0..8).for_each(|x| board[Cell::at(x, 0)] = Piece::Empty);
    let (frame, grid) = art::picture(&board);
    let (found, _) = Reader::built_in().read(&frame).unwrap();
    assert!((found.0.y - grid.0.y).abs() < 4.0, "{found:?}");
}

#[test]
fn a_board_that_lightning_dims_in_part_is_still_there() {
    let mut watch = Watch::new();
    let lit = watch.frame.crop(watch.block(0.0, 0.0, 3.0, 8.0)).unwrap();
    alter::tint(&mut watch.frame.image, [0.5; 3], 1.0);
    imageops::replace(&mut watch.frame.image, &lit.image, lit.left.into(), lit.top.into());
    assert_eq!(watch.presence(), Presence::Dimmed);
}

#[test]
fn icons_in_the_place_of_a_board_are_not_it() {
    let Watch { board, frame } = Watch::new();
    let (width, height) = frame.image.dimensions();
    for seed in 0..40 {
        let icons = Frame::whole(desktop(width, height, &mut Pcg32::seed_from_u64(seed)));
        assert_eq!(board.observe(&icons).presence, Presence::Gone, "seed {seed}");
    }
}
