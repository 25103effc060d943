//! Turns a user's pictures, with labels or without, into what a fit learns from.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::blitz::calibration::fit::{self, Crop, Lesson};
use crate::blitz::{Board, Grid, Piece};
use crate::cli::check::{label_of, label_path};
use crate::cli::output;
use crate::files;
use crate::vision::Frame;

#[derive(Default)]
pub struct Material {
    pub lessons: Vec<Lesson>,
    pub crops: Vec<Crop>,
    /// The pictures and labels that were read.
    pub files: Vec<PathBuf>,
}

impl Material {
    /// Adds pictures and folders of them. `grid` serves where a label gives none.
    pub fn add(&mut self, paths: &[PathBuf], grid: Option<Grid>) -> Result<()> {
        let mut unlabelled = Vec::new();
        for path in pictures(paths)? {
            self.files.extend([path.clone(), label_path(&path)]);
            let (frame, label) = (Frame::whole(files::open_picture(&path)?), label_of(&path)?);
            if let (None, Some(crop)) = (label, Crop::named(&path, &frame.image)) {
                self.crops.push(crop);
                continue;
            }
            let given = label.and_then(|label| label.grid).or(grid);
            let Some(grid) = given.or_else(|| fit::find_grid(&frame)) else {
                output::note(format_args!("no grid in {}; it is left out", path.display()));
                continue;
            };
            let board = label.map_or(Board::filled(Piece::Unknown), |label| label.board);
            let settled = label.and_then(|label| label.settled).unwrap_or(true);
            let lesson = Lesson::new(&frame, grid, board, settled).with_context(|| {
                format!("the grid given for {} does not fit in it", path.display())
            })?;
            if label.is_some() { &mut self.lessons } else { &mut unlabelled }.push(lesson);
        }
        fit::label_by_colour(&mut unlabelled, &self.lessons)?;
        self.lessons.append(&mut unlabelled);
        Ok(())
    }
}

/// `paths`, with each folder replaced by its pictures. Labels, as a shell's `*` brings, are dropped.
fn pictures(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut pictures = Vec::new();
    for path in paths {
        if path.is_dir() {
            pictures.extend(files::pictures_in(path)?);
        } else if *path != label_path(path) {
            pictures.push(path.clone());
        }
    }
    Ok(pictures)
}
