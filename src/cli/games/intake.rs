//! What the entries of the games that have no editions share: taking in a position, and flags.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use super::ModelOptions;
use crate::cli::reader_args::ReaderOptions;
use crate::cli::{output, solve};
use crate::files::Input;
use crate::parsing::ParseError;
use crate::vision::Frame;

const NO_CALIBRATION: &str = "this game needs no calibration; leave out --calibration";
const NO_GOAL: &str = "this game is always played to win; leave out --goal";

/// How `solve` takes in one game's positions.
pub struct Intake<Position, Reading> {
    /// Every game in a screenshot, the largest first: its reading, or why that is in doubt.
    pub read: fn(&Frame) -> Vec<Result<Reading>>,
    /// A typed position as our own art shows it.
    pub picture: fn(Position) -> (Frame, Reading),
    /// What a screenshot must show, for a user whose does not.
    pub sought: &'static str,
}

impl<Position: FromStr<Err = ParseError>, Reading> Intake<Position, Reading> {
    /// The picture of a file, and the game in it if there is one.
    pub fn take(&self, input: Input, args: &solve::Args) -> Result<(Frame, Option<Reading>)> {
        ensure!(args.reader_args.calibration.is_none(), NO_CALIBRATION);
        ensure!(args.goal.goal.is_none(), NO_GOAL);
        let name = args.file.display();
        let frame = match input {
            Input::Picture(picture) => Frame::whole(picture),
            Input::Text(text) => {
                let (frame, reading) = (self.picture)(text.parse().context(name.to_string())?);
                return Ok((frame, Some(reading)));
            }
        };
        let readings = match args.reader_args.grid {
            Some(grid) => {
                frame.crop(grid.grown(grid.width / 8.0)).as_ref().map(self.read).unwrap_or_default()
            }
            None => (self.read)(&frame),
        };
        match readings.len() {
            0 => output::note(format_args!("{name}: found no {}", self.sought)),
            1 => {}
            games => output::note(format_args!(
                "{name}: the largest of {games} games; --grid picks another"
            )),
        }
        let largest = readings.into_iter().next().transpose();
        let refuse = |doubt| {
            output::note(format_args!("{name}: {doubt}"));
            None
        };
        Ok((frame, largest.unwrap_or_else(refuse)))
    }
}

/// For play, which follows the game wherever it goes.
pub fn refuse_reader_options(options: &ReaderOptions) -> Result<()> {
    ensure!(options.grid.is_none(), "this game is always found by its pixels; leave out --grid");
    ensure!(options.editions.is_empty(), NO_CALIBRATION);
    ensure!(options.goal.is_none(), NO_GOAL);
    Ok(())
}

pub fn refuse_model_options(options: &ModelOptions) -> Result<()> {
    refuse_reader_options(&options.reader)?;
    ensure!(
        options.most_moves.is_none(),
        "this game always comes to an end; leave out --max-moves"
    );
    ensure!(options.samples.is_none(), "this game's search has a fixed size; leave out --samples");
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{files, shooter, sort};

    fn assert_no_bubble_game_in(folder: &std::path::Path, stride: usize) {
        for path in files::pictures_in(folder).unwrap().iter().step_by(stride) {
            let frame = Frame::whole(files::open_picture(path).unwrap());
            assert_eq!((shooter::read(&frame), sort::read(&frame)), (vec![], vec![]), "{path:?}");
        }
    }

    fn check_real_screenshots(stride: usize) {
        let editions =
            fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/screens")).unwrap();
        let folders = editions.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
        folders.for_each(|folder| assert_no_bubble_game_in(&folder, stride));
    }

    #[test]
    fn a_sample_of_the_fixtures_shows_no_bubble_game() {
        assert_no_bubble_game_in(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures").as_ref(), 6);
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn a_sample_of_other_games_shows_no_bubble_game() {
        check_real_screenshots(20);
    }

    #[test]
    #[ignore = "measures the figure in docs/bubbles.md"]
    fn no_real_screenshot_shows_a_bubble_game() {
        check_real_screenshots(1);
    }
}
