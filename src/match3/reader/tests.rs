//! Boards drawn here prove the plumbing. `tests/cli/first_sight.rs` has the real ones.

use image::{Rgba, RgbaImage};
use rand::prelude::*;
use rand_pcg::Pcg32;

use super::scorecard::Scorecard;
use super::*;
use crate::match3::BoardFile;
use crate::vision::Point;

const COLOURS: [Pixel; 7] = [
    [225, 40, 40],
    [50, 190, 60],
    [60, 100, 240],
    [245, 215, 40],
    [175, 60, 205],
    [250, 140, 30],
    [235; 3],
];

/// The colour of a class at a place from the centre of its cell, in cells, if it has one there.
type Art = fn(usize, f32, f32) -> Option<Pixel>;

const DISCS: Art = |class, x, y| (x.hypot(y) < 0.4).then_some(COLOURS[class]);
const TILES: Art = |class, x, y| (x.abs().max(y.abs()) < 0.47).then_some(COLOURS[class]);
const TILES_WITH_A_DOT: Art =
    |class, x, y| if x.hypot(y) < 0.2 { Some([255; 3]) } else { TILES(class, x, y) };
const SHAPES: Art = |class, x, y| {
    let is_inside = match class {
        0 => x.hypot(y) < 0.4,
        1 => (0.22..0.4).contains(&x.hypot(y)),
        2 => x.abs().min(y.abs()) < 0.1 && x.hypot(y) < 0.42,
        _ => (x.abs() - y.abs()).abs() < 0.12 && x.hypot(y) < 0.42,
    };
    is_inside.then_some(COLOURS[3])
};

/// A board at rest, with holes where `is_hole` says.
fn dealt(columns: usize, rows: usize, classes: u8, is_hole: fn(Cell) -> bool) -> Board {
    let mut rng = Pcg32::seed_from_u64((columns * rows) as u64);
    let mut board = Board::from_fn(columns, rows, |_| Piece::Hole);
    for cell in board.cells().filter(|&cell| !is_hole(cell)) {
        while board[cell] == Piece::Hole || board.is_in_line(cell) {
            board[cell] = Piece::Gem(rng.random_range(0..classes));
        }
    }
    board
}

fn grid_for(board: &Board, width: f32, height: f32) -> Grid {
    let (columns, rows) = (board.columns(), board.rows());
    let bounds = Rect::new(130.5, 47.0, width * columns as f32, height * rows as f32);
    Grid { bounds, columns, rows }
}

/// The cells are chequered, some hold pale jelly, and a gradient lies around them. Each gem is drawn
/// `sunk` cells below its place.
fn picture(board: &Board, grid: Grid, art: Art, sunk: impl Fn(Cell) -> f32) -> Frame {
    let (width, height) = (grid.bounds.right() as u32 + 90, grid.bounds.bottom() as u32 + 60);
    Frame::whole(RgbaImage::from_fn(width, height, |x, y| {
        let point = Point::new(x as f32 + 0.5, y as f32 + 0.5);
        let in_cell =
            Cell::under(point, grid).filter(|&cell| board[cell] != Piece::Hole).map(|cell| {
                let (area, centre) = (cell.area(grid), cell.centre(grid));
                let (x, y) =
                    ((point.x - centre.x) / area.width, (point.y - centre.y) / area.height);
                let gem =
                    board[cell].class().and_then(|class| art(class.into(), x, y - sunk(cell)));
                let is_jelly = (cell.x * cell.x + 3 * cell.y) % 7 < 2;
                let square = [[20, 25, 45], [45, 50, 75]][(cell.x + cell.y) % 2];
                gem.unwrap_or(if is_jelly { [130, 135, 160] } else { square })
            });
        let [red, green, blue] = in_cell.unwrap_or([(x / 8) as u8, 70, (60 + y / 6) as u8]);
        Rgba([red, green, blue, 255])
    }))
}

fn still(board: &Board, grid: Grid, art: Art) -> Frame {
    picture(board, grid, art, |_| 0.0)
}

#[track_caller]
fn assert_reads(reader: Option<&Reader>, board: Board, grid: Grid) {
    let label = BoardFile { board, grid: Some(grid.bounds) };
    let found = reader.map(|reader| (reader.grid(), reader.first_board()));
    assert_eq!(Scorecard::default().add(Some(&label), found), [], "{found:?}");
    let is_hole = |board: Board| Vec::from_iter(board.cells().map(|it| board[it] == Piece::Hole));
    assert_eq!(found.map(|(_, read)| is_hole(read)), Some(is_hole(board)), "{found:?}");
}

#[test]
fn boards_of_every_size_and_style_are_read() {
    for (columns, rows, classes, art, width, height) in [
        (5, 5, 4, DISCS, 71.3, 71.3),
        (12, 12, 5, DISCS, 22.0, 22.0),
        (9, 6, 7, DISCS, 45.0, 38.5),
        (8, 8, 7, TILES, 40.0, 40.0),
        (7, 10, 6, TILES_WITH_A_DOT, 36.6, 36.6),
        (8, 7, 4, SHAPES, 48.0, 48.0),
    ] {
        let board = dealt(columns, rows, classes, |_| false);
        let grid = grid_for(&board, width, height);
        let frame = still(&board, grid, art);
        assert_reads(find(&frame).first(), board, grid);
        assert_reads(find_at(&frame, grid.bounds).as_ref(), board, grid);
        assert_reads(find(&frame.crop(grid.bounds.grown(-2.0)).unwrap()).first(), board, grid);
    }
}

#[test]
fn holes_are_found_at_the_edge_and_inside() {
    let board = dealt(9, 8, 5, |Cell { x, y }| x + y < 2 || (x == 8 && y > 2) || (x, y) == (4, 4));
    let grid = grid_for(&board, 41.0, 41.0);
    assert_reads(find(&still(&board, grid, DISCS)).first(), board, grid);
}

#[test]
fn other_lattices_are_no_boards() {
    let mut rng = Pcg32::seed_from_u64(1);
    let full_of_lines = Board::from_fn(10, 10, |_| Piece::Gem(rng.random_range(0..3)));
    let pattern = Board::from_fn(8, 8, |Cell { x, y }| Piece::Gem((x % 2 + y % 2 * 2) as u8));
    let latin_square = Board::from_fn(7, 7, |Cell { x, y }| Piece::Gem(((x + 3 * y) % 7) as u8));
    let empty = Board::from_fn(8, 8, |_| Piece::Unknown);
    for board in [full_of_lines, pattern, latin_square, empty] {
        let found = find(&still(&board, grid_for(&board, 40.0, 40.0), DISCS));
        assert!(found.is_empty(), "{board:?}");
    }
}

#[test]
fn a_picture_of_any_size_is_searched() {
    for (width, height) in [(0, 0), (1, 1), (64, 64), (3000, 2), (70, 2000)] {
        let frame = Frame::whole(RgbaImage::new(width, height));
        assert!(find(&frame).is_empty());
        assert!(find_at(&frame, Rect::new(-5.0, 0.0, 300.0, 300.0)).is_none());
    }
}

#[test]
fn letters_last_and_a_gem_out_of_place_is_unknown() {
    let first = dealt(8, 8, 6, |cell| cell == Cell { x: 0, y: 0 });
    let grid = grid_for(&first, 40.0, 40.0);
    let reader = find(&still(&first, grid, DISCS)).remove(0);
    let moved = |board: Board| {
        Board::from_fn(8, 8, |Cell { x, y }| board[Cell { x: if y > 0 { 7 - x } else { x }, y }])
    };
    let (mut later, mut expected) = (moved(first), moved(reader.first_board()));
    let (falling, emptied) = (Cell { x: 2, y: 3 }, Cell { x: 5, y: 1 });
    (later[emptied], expected[emptied], expected[falling]) = [Piece::Unknown; 3].into();
    let frame = picture(&later, grid, DISCS, |cell| if cell == falling { 0.3 } else { 0.0 });
    assert_eq!(reader.read(&frame.crop(grid.bounds).unwrap()), expected);

    let cell = Cell { x: 1, y: 0 };
    let [drawn, read] = [first, expected].map(|board| board[cell].class().unwrap());
    let apart = crate::vision::colour::distance(reader.colour(read), COLOURS[usize::from(drawn)]);
    assert!(apart < 0.02, "{apart}");
}

#[test]
fn a_class_that_comes_later_is_learned_from_two_of_its_gems() {
    let mut board = dealt(8, 8, 5, |_| false);
    let grid = grid_for(&board, 40.0, 40.0);
    let mut reader = find(&still(&board, grid, DISCS)).remove(0);
    let [one, two, emptied, also_emptied] = [1, 3, 5, 7].map(|x| Cell { x, y: 2 });
    (board[one], board[emptied], board[also_emptied]) =
        (Piece::Gem(5), Piece::Unknown, Piece::Unknown);
    assert!(!reader.learn(&still(&board, grid, DISCS)));

    board[two] = Piece::Gem(5);
    let frame = still(&board, grid, DISCS);
    let mut expected = reader.read(&frame);
    assert_eq!([expected[one], expected[two]], [Piece::Unknown; 2]);
    assert!(reader.learn(&frame));
    (expected[one], expected[two]) = (Piece::Gem(5), Piece::Gem(5));
    assert_eq!(reader.read(&frame), expected);
}
