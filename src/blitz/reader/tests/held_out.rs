//! Estimates how the reader does on screenshots that it was not fitted to.
//!
//! `cargo test --release --lib -- --ignored --nocapture held_out` prints the figures.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::assert_figures;
use super::pictures::{LabelledPicture, REAL_FOLDERS, real_screens, score};
use crate::blitz::calibration::Calibration;
use crate::blitz::classifier::PieceModel;
use crate::blitz::reader::Reader;
use crate::blitz::reader::scorecard::Scorecard;
use crate::blitz::train::reader::{LabelledBoard, LabelledCell};
use crate::files;

pub const FOLDS: usize = 2;
const ALTERED_COPIES: u64 = 3;

#[test]
#[ignore = "measures the figures in docs/reading.md"]
fn held_out() {
    let screens = real_screens();
    let (mut as_taken, mut altered) = (Scorecard::default(), Scorecard::default());
    for fold in 0..FOLDS {
        let (held, taught) = split(&screens, fold);
        let reader = Reader::new(vec![fit(&taught, &screens.join("../cells"))], None);
        for (shot, number) in held.into_iter().zip(0..) {
            let seeds = (0..ALTERED_COPIES).map(|copy| number * ALTERED_COPIES + copy);
            score(&reader, seeds.map(|seed| shot.altered(seed)), &mut altered);
            score(&reader, [shot], &mut as_taken);
        }
    }
    println!("\nHeld out:\n{as_taken}\nHeld out and altered:\n{altered}");
    assert_figures(&as_taken, [100.0, 99.9, 98.5]);
    assert_figures(&altered, [98.0, 99.9, 98.0]);
}

/// The shots of one fold, and all others. Each folder's groups are dealt to the folds in turn.
pub fn split(screens: &Path, fold: usize) -> (Vec<LabelledPicture>, Vec<LabelledPicture>) {
    let manifest = fs::read_to_string(screens.join("MANIFEST.tsv")).unwrap();
    let mut rows: Vec<Vec<_>> = manifest.lines().map(|row| row.split('\t').collect()).collect();
    rows.retain(|row| REAL_FOLDERS.contains(&row[0].split('/').next().unwrap()));
    rows.sort();
    let mut folds = BTreeMap::new();
    let (mut held, mut taught) = (Vec::new(), Vec::new());
    for row in rows {
        let (file, group, next) = (row[0], row[1], folds.len() % FOLDS);
        let is_held = *folds.entry(group).or_insert(next) == fold;
        if is_held { &mut held } else { &mut taught }.push(LabelledPicture::open(screens, file));
    }
    (held, taught)
}

pub fn fit(shots: &[LabelledPicture], cells: &Path) -> Calibration {
    let labelled = |shot: &LabelledPicture| {
        let label = shot.label?;
        LabelledBoard::new(&shot.frame, label.grid?, label.board, label.settled?)
    };
    let boards: Vec<_> = shots.iter().filter_map(labelled).collect();
    let crop =
        |path: &Path| LabelledCell::named(path, &files::open_picture(path).unwrap()).unwrap();
    let crops: Vec<_> = files::pictures_in(cells).unwrap().iter().map(|path| crop(path)).collect();
    let model = PieceModel::fit(&boards, &crops, |_, _| ()).unwrap();
    Calibration::fitted("fold".to_owned(), model.into(), &boards)
}
