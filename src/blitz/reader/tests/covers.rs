//! Tooltips and windows over the points at which the mouse would press.

use rand::prelude::*;
use rand_pcg::Pcg32;

use super::pictures::{LabelledPicture, REAL_FOLDERS, fixtures, real_screens};
use crate::blitz::reader::{Located, Reader};
use crate::blitz::{Cell, CellSet, Piece};
use crate::vision::{Frame, Rect};

/// In cells.
const SIZES: [(f32, f32); 5] = [(1.5, 0.45), (3.0, 0.5), (8.0, 1.0), (2.0, 2.0), (3.0, 3.0)];
const INKS: [[u8; 3]; 5] = [[255, 255, 225], [240; 3], [45, 45, 48], [20; 3], [48, 140, 255]];

fn covered(board: &Located, frame: &Frame) -> CellSet {
    let seen = board.observe(frame);
    board.covered(frame, &seen)
}

/// Lays each size of cover in each colour over the centre of a cell, however near its own edge.
#[track_caller]
fn assert_covers_are_noticed(shots: &[LabelledPicture]) {
    let (rng, mut missed) = (&mut Pcg32::seed_from_u64(1), Vec::new());
    for shot in shots {
        let board = Reader::built_in().locate(&shot.frame).boards.remove(0);
        for ((width, height), ink) in SIZES.into_iter().flat_map(|size| INKS.map(|ink| (size, ink)))
        {
            let cell = Cell::from_index(rng.random_range(0..64));
            let (centre, pitch) = (board.grid.centre(cell), board.grid.pitch());
            let [left, up] = [width, height].map(|side| rng.random_range(0.0..side) * pitch);
            let area = Rect::new(centre.x - left, centre.y - up, width * pitch, height * pitch);
            let hidden = shot.covered(area, ink);
            if !covered(&board, &hidden.frame).contains(cell) {
                missed.push(format!("{} in {ink:?}: {cell:?}", hidden.name));
            }
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

/// Asserts that under one piece in a hundred is taken to be covered.
#[track_caller]
fn assert_pieces_are_uncovered(shots: &[LabelledPicture]) {
    let seem_covered = |shot: &LabelledPicture| {
        let board = Reader::built_in().locate(&shot.frame).boards.remove(0);
        let pieces = shot.label.unwrap().board.cells_where(Piece::is_swappable);
        (covered(&board, &shot.frame) & pieces).len() as usize
    };
    let count: usize = shots.iter().map(seem_covered).sum();
    assert!(count * 100 < shots.len() * 64, "{count} on {} boards", shots.len());
}

#[test]
fn a_cover_over_the_centre_of_a_cell_is_noticed() {
    let shots = LabelledPicture::settled_in(&fixtures(), &[""], 1);
    assert_pieces_are_uncovered(&shots);
    assert_covers_are_noticed(&shots);
}

#[test]
#[ignore = "needs ../shared"]
fn a_cover_over_the_centre_of_a_real_cell_is_noticed() {
    let shots = LabelledPicture::settled_in(&real_screens(), &REAL_FOLDERS, 3);
    assert_pieces_are_uncovered(&shots);
    assert_covers_are_noticed(&shots);
}
