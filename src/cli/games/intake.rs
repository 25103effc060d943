//! What the entries of the games share: taking in a position, and flags.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::ModelOptions;
use crate::cli::reader_args::{ReaderArgs, ReaderOptions};
use crate::cli::{output, solve};
use crate::parsing::ParseError;
use crate::vision::{Frame, Rect};

pub const NO_CALIBRATION: &str = "this game needs no calibration; leave out --calibration";
const NO_GOAL: &str = "this game is always played to win; leave out --goal";

/// How `solve` begins what it prints below a board, after a blank line.
const ADVICE: [&str; 7] = [
    "Drag ",
    "column  points",
    "The grid is already clear",
    "Shortest solution",
    "A solution of length",
    "There is no solution",
    "Already solved",
];

/// Parses a typed file, which may also be all that `solve` printed, or the JSON of `read`.
pub fn parse<Typed: FromStr<Err = ParseError>>(text: &str) -> Result<Typed> {
    Ok(board_in(text)?.parse()?)
}

/// The part of a text that holds the board, in the form of its game's files.
pub fn board_in(text: &str) -> Result<Cow<'_, str>> {
    let mut values =
        serde_json::Deserializer::from_str(text).into_iter::<Value>().map_while(Result::ok);
    let Some(report) = values.next().filter(Value::is_object) else {
        return Ok(above_advice(text).into());
    };
    ensure!(values.next().is_none(), "it holds the JSON of several boards; keep one line of it");
    match ["cells", "position", "tubes"].map(|field| report.get(field)) {
        [Some(Value::Null), ..] | [_, Some(Value::Null), _] | [.., Some(Value::Null)] => {
            bail!("this JSON tells of a picture in which no board was found")
        }
        [Some(cells), ..] => {
            let rows =
                Vec::<Vec<String>>::deserialize(cells).context("\"cells\" needs rows of tokens")?;
            let state = if report["settled"] == false { "state moving" } else { "" };
            Ok((rows.iter().map(|row| row.join(" ") + "\n").collect::<String>() + state).into())
        }
        [_, Some(Value::String(position)), _] => Ok(position.clone().into()),
        _ => Ok(text.into()),
    }
}

fn above_advice(text: &str) -> &str {
    let starts_advice = |&end: &usize| {
        let rest = text[end..].strip_prefix("\n\n").or(text[end..].strip_prefix("\n\r\n"));
        rest.is_some_and(|rest| ADVICE.iter().any(|start| rest.starts_with(start)))
    };
    // Higher up, such words are a title.
    let mut ends = text.match_indices('\n').skip(1).map(|(end, _)| end);
    &text[..ends.find(starts_advice).unwrap_or(text.len())]
}

/// How `solve` and `read` find one game in a screenshot.
pub struct Intake<Reading> {
    /// Every game in a screenshot, the largest first: its reading, or why that is in doubt.
    pub read: fn(&Frame) -> Vec<Result<Reading>>,
    /// What a screenshot must show, for a user whose does not.
    pub sought: &'static str,
}

impl<Reading> Intake<Reading> {
    /// The game in a screenshot, or else why there is none, which the user is told too.
    pub fn find(&self, frame: &Frame, grid: Option<Rect>, name: impl Display) -> Result<Reading> {
        let readings = match grid {
            Some(grid) => {
                frame.crop(grid.grown(grid.width / 8.0)).as_ref().map(self.read).unwrap_or_default()
            }
            None => (self.read)(frame),
        };
        if let games @ 2.. = readings.len() {
            output::note(format_args!(
                "{name}: the largest of {games} games; --grid picks another"
            ));
        }
        let largest =
            readings.into_iter().next().unwrap_or_else(|| bail!("found no {}", self.sought));
        largest.inspect_err(|cause| output::note(format_args!("{name}: {cause}")))
    }
}

pub fn refuse_calibration(args: &ReaderArgs) -> Result<()> {
    ensure!(args.calibration.is_none(), NO_CALIBRATION);
    Ok(())
}

pub fn refuse_solve_options(args: &solve::Args) -> Result<()> {
    ensure!(args.goal.goal.is_none(), NO_GOAL);
    refuse_calibration(&args.reader_args)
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
