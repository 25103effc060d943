//! Makes the labelled screenshots in `fixtures/`, and checks that they are up to date.
//!
//! `cargo test --lib -- --ignored write_fixtures` writes them again. With `MORE_FIXTURES` set to a
//! folder, it also fills that with a larger set, for fitting a calibration.

use std::path::{Path, PathBuf};
use std::{env, fs};

use image::RgbaImage;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use tiny_skia::Pixmap;

use super::effects::Effects;
use super::layout::Layout;
use super::painter::{Painter, result_panel};
use crate::blitz::game::{Flag, Game, Spot, State};
use crate::blitz::notation::BoardFile;
use crate::blitz::{Board, Cell, CellSet, Colour, Grid, Kind, Piece, Timings};
use crate::files;
use crate::practice::Outcome;
use crate::vision::{Frame, Rect};

/// Effects hide a cell when they change its channels by this much on average.
const HIDING_CHANGE: f32 = 20.0;
/// How much of the window shows around the grid, in cells.
const MARGIN: f32 = 0.4;
const TICKS_BETWEEN_SWAPS: u32 = 40;

struct Fixture {
    name: String,
    picture: RgbaImage,
    label: Option<BoardFile>,
}

fn committed() -> Vec<Fixture> {
    let showcases = [24, 29, 33, 37, 40, 45, 53]
        .into_iter()
        .zip(0..)
        .map(|(px, n)| showcase(n, px, CellSet::EMPTY));
    let played = [(1, 110, 31), (2, 420, 36), (3, 700, 41), (4, 1500, 34)];
    let played = played.map(|(seed, ticks, cell_px)| in_play(seed, ticks, cell_px));
    showcases.chain(played).chain([no_board(false), no_board(true)]).collect()
}

fn larger_set() -> impl Iterator<Item = Fixture> {
    let cell_px = |seed: u64| [20, 25, 32, 37, 43, 48, 56, 56, 67, 80, 101][seed as usize % 11];
    // A gem that lightning is about to strike glows, and keeps its colour.
    let glowing = |seed: u64| CellSet::row(seed as usize % 8);
    let showcases = (100..149).map(move |seed| showcase(seed, cell_px(seed), glowing(seed)));
    showcases
        .chain((200..280).map(move |seed| in_play(seed, seed as u32 * 977 % 6000, cell_px(seed))))
}

/// A still board rich in specials. Seven seeds in a row show every piece and number.
fn showcase(seed: u64, cell_px: u32, glowing: CellSet) -> Fixture {
    let mut game = Game::from_board(&board_with_specials(seed), seed, Timings::default());
    (0..seed * 37 % 500).for_each(|_| game.tick());
    let mut state = game.state().clone();
    state.multiplier = 1 + (seed % 7) as u32;
    state.field[Flag::Targeted] = glowing;
    photograph(format!("still-{seed}"), &state, &Effects::new(), cell_px)
}

fn board_with_specials(seed: u64) -> Board {
    let mut board = Game::new(seed, Timings::default()).state().board();
    let mut cells: Vec<_> = Cell::all().collect();
    cells.shuffle(&mut Pcg32::seed_from_u64(seed));
    board[cells[0]] = Piece::Hypercube;
    let kinds = [Kind::Flame, Kind::Crosshair, Kind::Multiplier(None)].repeat(3);
    let colours = Colour::ALL.into_iter().cycle().skip((seed + seed / 7) as usize);
    for (colour, kind) in colours.zip(kinds).chain([(Colour::Yellow, Kind::Coin)]) {
        if let Some(&cell) = cells.iter().find(|&&cell| board[cell] == Piece::plain(colour)) {
            board[cell] = Piece::Gem(colour, kind);
        }
    }
    board
}

/// A game after `ticks` of brisk play.
fn in_play(seed: u64, ticks: u32, cell_px: u32) -> Fixture {
    let board = board_with_specials(seed);
    let mut game = Game::from_board(&board, seed, Timings::default()).with_events();
    let mut effects = Effects::new();
    for tick in 0..ticks {
        if tick % TICKS_BETWEEN_SWAPS == 0 {
            game.state().board().legal_swaps().any(|swap| game.swap(swap));
        }
        game.tick();
        effects.tick(&game.take_events());
    }
    photograph(format!("play-{seed}"), game.state(), &effects, cell_px)
}

/// The whole window before the gems fall in, or with its result.
fn no_board(with_result: bool) -> Fixture {
    let layout = Layout::with_cell(30);
    let mut canvas = Pixmap::new(layout.size.0, layout.size.1).unwrap();
    Painter::new(layout).surroundings(&mut canvas, Game::new(0, Timings::default()).state());
    if with_result {
        result_panel(layout, Outcome::default(), 0).draw(&mut canvas);
    }
    let name = if with_result { "none/result" } else { "none/empty" };
    Fixture { name: name.to_owned(), picture: frame(&canvas).image, label: None }
}

fn photograph(name: String, state: &State, effects: &Effects, cell_px: u32) -> Fixture {
    let layout = Layout::with_cell(cell_px);
    let mut painter = Painter::new(layout);
    let mut canvas = Pixmap::new(layout.size.0, layout.size.1).unwrap();
    painter.surroundings(&mut canvas, state);
    painter.pieces(&mut canvas, state, None);
    let bare = frame(&canvas);
    painter.effects(&mut canvas, state, effects);
    let shown = frame(&canvas);

    let board = Board::from_fn(|cell| {
        let square = layout.rect(Rect::new(cell.x() as f32, cell.y() as f32, 1.0, 1.0));
        let [bare, shown] = [&bare, &shown].map(|frame| frame.crop(square).unwrap().image);
        let is_hidden = difference(&bare, &shown) > HIDING_CHANGE;
        if is_hidden { Piece::Moving } else { at_rest_in(state, cell) }
    });
    let settled = state.is_still() && board.cells_where(|piece| piece == Piece::Moving).is_empty();
    let Frame { image, left, top } = shown.crop(layout.grid.0.grown(MARGIN * layout.cell)).unwrap();
    let Grid(grid) = layout.grid;
    let grid = Grid(Rect { x: grid.x - left as f32, y: grid.y - top as f32, ..grid });
    let label = BoardFile { board, grid: Some(grid), settled: Some(settled) };
    Fixture { name, picture: image, label: Some(label) }
}

/// What the model has in a cell: a gem at rest, a gem passing or going, or nothing.
fn at_rest_in(state: &State, cell: Cell) -> Piece {
    let (field, here) = (&state.field, Spot::from(cell));
    let overlaps = |gem: Cell| {
        let Spot { x, y } = field.spot(gem);
        (x - here.x).abs() < 1.0 && (y - here.y).abs() < 1.0
    };
    let restless = (field[Flag::Present] & field.busy()) - field[Flag::Spent];
    if restless.into_iter().any(overlaps) {
        Piece::Moving
    } else if field.settled().contains(cell) {
        state.piece(cell)
    } else {
        Piece::Empty
    }
}

fn frame(canvas: &Pixmap) -> Frame {
    let pixels = canvas.data().to_vec();
    Frame::whole(RgbaImage::from_raw(canvas.width(), canvas.height(), pixels).unwrap())
}

/// The mean difference of the colour channels.
fn difference(one: &RgbaImage, other: &RgbaImage) -> f32 {
    assert_eq!(one.dimensions(), other.dimensions());
    let sum: u32 = one.iter().zip(other.iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    sum as f32 / (3 * one.pixels().len()) as f32
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

impl Fixture {
    fn save_in(&self, folder: &Path) {
        let path = folder.join(&self.name).with_extension("png");
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        files::save_picture(&path, &self.picture, &[] as &[&Path]).unwrap();
        if let Some(label) = self.label {
            let text = format!("# The practice game, labelled from its own state.\n{label}");
            fs::write(path.with_extension("board"), text).unwrap();
        }
    }
}

#[test]
#[ignore = "rewrites fixtures/"]
fn write_fixtures() {
    committed().iter().for_each(|fixture| fixture.save_in(&folder()));
    if let Some(more) = env::var_os("MORE_FIXTURES") {
        larger_set().for_each(|fixture| fixture.save_in(more.as_ref()));
    }
}

#[test]
fn the_fixtures_are_what_the_game_draws_today() {
    const FIX: &str = "is out of date; run `cargo test --lib -- --ignored write_fixtures`";
    for Fixture { name, picture, label } in committed() {
        let path = folder().join(&name);
        let saved_label = fs::read_to_string(path.with_extension("board")).ok();
        assert_eq!(saved_label.map(|text| text.parse().unwrap()), label, "{name} {FIX}");
        let saved = files::open_picture(&path.with_extension("png")).unwrap();
        // Platforms round sines differently, which can tint an edge.
        assert!(difference(&saved, &picture) < 0.1, "{name} {FIX}");
    }
}

#[test]
fn the_fixtures_show_every_piece_and_number() {
    let labels: Vec<_> = committed().into_iter().filter_map(|fixture| fixture.label).collect();
    let pieces = labels.iter().flat_map(|label| Cell::all().map(|cell| label.board[cell]));
    let tokens: Vec<_> = pieces.map(|piece| piece.to_string()).collect();
    let gems = Colour::ALL
        .map(|colour| ["", "f", "s", "x"].map(|kind| format!("{}{kind}", colour.letter())));
    let rest = ["Yc", "H", ".", "~", "x2", "x3", "x4", "x5", "x6", "x7", "x8"];
    for wanted in gems.as_flattened().iter().map(String::as_str).chain(rest) {
        assert!(tokens.iter().any(|token| token.contains(wanted)), "no {wanted}");
    }
}
