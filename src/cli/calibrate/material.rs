//! Turns a user's pictures, with labels or without, into what a fit learns from.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use rand::prelude::*;
use rand_pcg::Pcg32;

use super::{PLAY_WITHOUT, screen};
use crate::blitz::calibration::Calibration;
use crate::blitz::train::reader::{self as fit, FitError, LabelledBoard, LabelledCell};
use crate::blitz::{Board, Grid, Piece};
use crate::cli::check::{label_of, label_path};
use crate::cli::output;
use crate::files;
use crate::vision::Frame;
use crate::vision::tiling::{self, Reading};

/// A fit composes a few hundred scenes, so more would add to its memory and to nothing else.
const MOST_BOARDS: usize = 100;
const MOST_CROPS_OF_A_PIECE: usize = 64;

#[derive(Default)]
pub struct Material {
    pub boards: Vec<LabelledBoard>,
    pub crops: Vec<LabelledCell>,
}

impl Material {
    /// Adds a sample of the boards in pictures, labelled ones first. The other labelled boards give
    /// single pieces, so that a scarce one is not missed. `grid` serves where a label gives none.
    pub fn add(&mut self, paths: &[PathBuf], captured: &[Frame], grid: Option<Grid>) -> Result<()> {
        let mut paths: Vec<_> = paths.iter().collect();
        if paths.len() > MOST_BOARDS {
            paths.shuffle(&mut Pcg32::seed_from_u64(0));
            paths.sort_by_cached_key(|path| !label_path(path).exists());
        }
        let (mut unlabelled, mut boards) = (Vec::new(), 0);
        let progress = output::progress(paths.len() as u64, "pictures");
        for path in progress.wrap_iter(paths.into_iter()) {
            let (frame, label) = (Frame::whole(files::open_named_picture(path)?), label_of(path)?);
            if let (None, Some(crop)) = (label, LabelledCell::named(path, &frame.image)) {
                self.add_crop(crop);
                continue;
            }
            if label.is_none() && (boards == MOST_BOARDS || fit::is_contact_sheet(&frame.image)) {
                continue;
            }
            let given = label.and_then(|label| label.grid).or(grid);
            let Some(grid) = given.or_else(|| progress.suspend(|| locate(&frame, path.display())))
            else {
                continue;
            };
            let board = label.map_or(Board::filled(Piece::Unknown), |label| label.board);
            let settled = label.and_then(|label| label.settled).unwrap_or(true);
            let labelled = LabelledBoard::new(&frame, grid, board, settled).with_context(|| {
                format!("the grid given for {} does not fit in it", path.display())
            })?;
            if boards == MOST_BOARDS {
                labelled.crops().for_each(|crop| self.add_crop(crop));
                continue;
            }
            boards += 1;
            if label.is_some() { &mut self.boards } else { &mut unlabelled }.push(labelled);
        }
        progress.finish_and_clear();
        if boards == MOST_BOARDS {
            output::note(format_args!("Learning from a sample of {MOST_BOARDS} boards."));
        }
        let unknown = Board::filled(Piece::Unknown);
        unlabelled.extend(captured.iter().filter_map(|frame| {
            LabelledBoard::new(frame, locate(frame, "the screen")?, unknown, true)
        }));
        fit::label_by_colour(&mut unlabelled, &self.boards).map_err(with_advice)?;
        self.boards.append(&mut unlabelled);
        Ok(())
    }

    fn add_crop(&mut self, crop: LabelledCell) {
        let alike = self.crops.iter().filter(|kept| kept.piece == crop.piece);
        if alike.count() < MOST_CROPS_OF_A_PIECE {
            self.crops.push(crop);
        }
    }
}

/// The grid in the picture `name`. Says why if there is none.
fn locate(frame: &Frame, name: impl Display) -> Option<Grid> {
    match screen::board_in(frame) {
        Some(board) if screen::is_8x8(&board) => return Some(Grid(board.grid.bounds)),
        Some(Reading { grid: tiling::Grid { columns, rows, .. }, .. }) => {
            output::note(format_args!(
                "{name} shows {columns}x{rows} cells, and a calibration needs 8x8; {PLAY_WITHOUT}"
            ))
        }
        None => output::note(format_args!("no grid in {name}; it is left out")),
    }
    None
}

/// What to do about gems that are not of seven colours.
pub fn with_advice(error: FitError) -> anyhow::Error {
    anyhow!(
        "{error}; {PLAY_WITHOUT}. If the game does have seven, add screenshots that show them all, \
         or a label (NAME.board) beside one"
    )
}

/// `paths`, with each folder replaced by its pictures. Labels and calibrations, as a shell's `*`
/// brings, are dropped.
pub fn pictures(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut pictures = Vec::new();
    for path in paths {
        if path.is_dir() {
            pictures.extend(files::pictures_in(path)?);
        } else if *path != label_path(path) && !is_calibration(path) {
            pictures.push(path.clone());
        }
    }
    Ok(pictures)
}

fn is_calibration(path: &Path) -> bool {
    path.is_file() && files::read_text(path).is_ok_and(|text| text.parse::<Calibration>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_of_boards_is_sampled_and_its_one_scarce_piece_kept() {
        let folder = tempfile::tempdir().unwrap();
        let count = MOST_BOARDS + 12;
        // Each board has a token of its own, as far as the tokens go.
        let tokens: Vec<_> = "ROYGBPW"
            .chars()
            .flat_map(|colour| {
                "f s c t r x2 x3 x4 x5 x6 x7 x8"
                    .split(' ')
                    .map(move |kind| format!("{colour}{kind}"))
            })
            .collect();
        for number in 0..count {
            let path = folder.path().join(format!("{number}.png"));
            image::RgbImage::new(64, 64).save(&path).unwrap();
            let first = tokens.get(number).map_or("R", String::as_str);
            let rest = "R R R R R R R R\n".repeat(7);
            std::fs::write(
                label_path(&path),
                format!("grid 0 0 64 64\n{first} R R R R R R R\n{rest}"),
            )
            .unwrap();
        }
        let mut material = Material::default();
        material.add(&pictures(&[folder.path().into()]).unwrap(), &[], None).unwrap();
        let Material { boards, crops } = material;
        assert_eq!(boards.len(), MOST_BOARDS);
        assert!(crops.len() <= MOST_CROPS_OF_A_PIECE + 12);
        let on_boards = boards.iter().map(|labelled| labelled.board.rows()[0][0]);
        let kept: Vec<_> = on_boards
            .chain(crops.iter().map(|crop| crop.piece))
            .map(|piece| piece.to_string())
            .collect();
        assert!(tokens.iter().all(|token| kept.contains(token)));
    }
}
