//! The flags of every command that looks at pixels, and how a board is shown.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{output, user_calibrations};
use crate::blitz::calibration::Calibration;
use crate::blitz::reader::{self, Located, Reader, Search};
use crate::blitz::{Board, Goal, Grid, Piece};
use crate::driver::is_own_view;
use crate::files::{self, MAX_PICTURE_SIDE};
use crate::vision::{Frame, Rect};

#[derive(Clone, Debug, Default, clap::Args)]
pub struct ReaderArgs {
    /// A built-in edition, a saved one or a calibration file [default: the one that fits best]
    #[arg(long, value_name = "NAME|FILE")]
    pub calibration: Option<String>,
    /// Where the grid is, in pixels [default: locate it]
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_grid, allow_hyphen_values = true)]
    pub grid: Option<Rect>,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct GoalArg {
    /// What to play for [default: survive where a dead board ends the game, and else score]
    #[arg(long, value_enum)]
    pub goal: Option<Goal>,
}

/// What those flags ask for.
#[derive(Default)]
pub struct ReaderOptions {
    /// One edition and its variants, or none for all that are built in.
    pub editions: Vec<Calibration>,
    /// What it was parsed from, unless it is built in.
    pub file_text: Option<String>,
    /// The user's own, which are tried with the built-in ones.
    pub saved: user_calibrations::Texts,
    pub grid: Option<Rect>,
    /// In place of the edition's own.
    pub goal: Option<Goal>,
}

impl ReaderOptions {
    /// With the user's saved calibrations too, unless an edition is named.
    pub fn with_saved(self) -> Self {
        if self.editions.is_empty() {
            Self { saved: user_calibrations::load(), ..self }
        } else {
            self
        }
    }

    pub fn reader(&self) -> Reader {
        let saved = self.saved.iter().flat_map(|(name, text)| user_calibrations::parse(name, text));
        let editions = match self.editions[..] {
            [] => Calibration::built_in().iter().cloned().chain(saved).collect(),
            _ => self.editions.clone(),
        };
        Reader::new(editions, self.grid.map(Grid))
    }
}

impl ReaderArgs {
    pub fn parse(&self) -> Result<ReaderOptions> {
        let asked = self.calibration.as_deref().map(editions).transpose()?;
        let (editions, file_text) = asked.unwrap_or_default();
        Ok(ReaderOptions { editions, file_text, grid: self.grid, ..ReaderOptions::default() })
    }

    /// The same, for a command that has `--goal`.
    pub fn parse_with(&self, GoalArg { goal }: GoalArg) -> Result<ReaderOptions> {
        Ok(ReaderOptions { goal, ..self.parse()? })
    }

    /// The clearest board that a search of the picture `name` found. Says why if there is none.
    pub fn choose(
        &self,
        Search { mut boards, obstacle }: Search,
        frame: &Frame,
        name: &str,
    ) -> Option<Located> {
        boards.retain(|board| !is_own_view(frame, board.grid.0));
        match (boards.len(), obstacle) {
            (0, Some(obstacle)) => output::note(format_args!("no board in {name}: {obstacle}")),
            (0, None) => output::note(format_args!("no board in {name}: {}", self.advice())),
            (1, _) => {}
            (count, _) => {
                output::note(format_args!("{name} shows {count} boards; --grid chooses another"));
            }
        }
        boards.into_iter().next()
    }

    fn advice(&self) -> &'static str {
        match (self.grid, &self.calibration) {
            (Some(_), _) => "none lies at --grid; leave that out to search the whole picture",
            (_, Some(_)) => {
                "none has the gems of --calibration; leave that out to try each edition"
            }
            _ => {
                "all 8x8 cells must be in view, and not too small (20 pixels wide or more); a \
                 colour filter, HDR, or a picture that is upside down or damaged hides them too; \
                 for a game with other art, add --game match3, or make a calibration with \
                 `blitzbot calibrate`"
            }
        }
    }

    /// `files`, and the one that these flags name: no output may replace them.
    pub fn inputs<'a>(&'a self, files: impl IntoIterator<Item = &'a PathBuf>) -> Vec<&'a Path> {
        let calibration = self.calibration.iter().map(Path::new);
        files.into_iter().map(PathBuf::as_path).chain(calibration).collect()
    }
}

/// The built-in edition with a name and its variants, or else the calibration in the file, or the saved
/// one, of that name and its text.
pub fn editions(choice: &str) -> Result<(Vec<Calibration>, Option<String>)> {
    if let Some(editions) = Calibration::with_variants(choice) {
        return Ok((editions, None));
    }
    let file = Some(PathBuf::from(choice));
    let saved = || user_calibrations::path_of(choice);
    let path = file.clone().filter(|it| it.is_file()).or_else(saved);
    let Some(path) = path.or(file.filter(|it| it.exists())) else {
        let folder =
            user_calibrations::folder().map(|it| format!(", nor saved in {}", it.display()));
        let (names, folder) = (built_in_names(), folder.unwrap_or_default());
        bail!("{choice} is neither a file nor a built-in edition ({names}){folder}");
    };
    let (text, name) = (files::read_text(&path)?, path.display());
    let edition = text.parse().with_context(|| format!("{name} is not a usable calibration"))?;
    Ok((vec![edition], Some(text)))
}

pub fn built_in_names() -> String {
    let names: Vec<_> = Calibration::built_in().iter().map(Calibration::full_name).collect();
    names.join(", ")
}

/// A board's rows, with each token in the colour of its piece.
pub fn coloured(board: &Board) -> String {
    let widths = board.column_widths();
    let line = |row: &[Piece; 8]| {
        let token = |(&piece, width): (&Piece, usize)| {
            let padding = width + 1 - piece.to_string().len();
            output::inked(piece, reader::ink(piece)) + &" ".repeat(padding)
        };
        row.iter().zip(widths).map(token).collect::<String>().trim_end().to_owned() + "\n"
    };
    board.rows().iter().map(line).collect()
}

pub fn parse_grid(text: &str) -> Result<Rect, String> {
    /// Eight pixels to a cell.
    const SMALLEST: f32 = 64.0;
    const LARGEST: f32 = MAX_PICTURE_SIDE as f32;
    let numbers: Result<Vec<f32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    let Ok(&[x, y, width, height]) = numbers.as_deref() else {
        return Err("expected four numbers, such as 175,110,320,320".into());
    };
    if ![width, height].iter().all(|side| (SMALLEST..=LARGEST).contains(side)) {
        Err(format!("W and H span all the cells, and must be from {SMALLEST} to {LARGEST} pixels"))
    } else if !(0.4..=2.5).contains(&(width / height)) {
        Err("no grid is so long and thin; W and H are its size, not its far corner".into())
    } else if !(-width / 8.0..LARGEST).contains(&x) || !(-height / 8.0..LARGEST).contains(&y) {
        Err("X and Y must put the grid's corner in the picture, or within a cell of it".into())
    } else {
        Ok(Rect::new(x, y, width, height))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn senseless_grids_are_refused() {
        assert_eq!(parse_grid("-3, 0,904,904.5"), Ok(Rect::new(-3.0, 0.0, 904.0, 904.5)));
        for text in
            ["1,2,3", "0,0,40,40", "nan,0,320,320", "0,0,inf,inf", "0,0,900,100", "-400,0,320,320"]
        {
            assert!(parse_grid(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_coloured_board_is_the_plain_one_with_escapes() {
        let board: Board =
            ("Rx2 H . ~ ? X Bf W\n".to_owned() + &"R O Y G B P W Rs\n".repeat(7)).parse().unwrap();
        assert_eq!(anstream::adapter::strip_str(&coloured(&board)).to_string(), board.to_string());
    }
}
