//! The text form of a puzzle, `NAME.tubes`, and the forms in which people type one.
//!
//! Any token may be a colour, so no line can be judged alone. What decides between two ways to read
//! a file is the count: only one of them gives each colour the balls to fill a tube.

mod balls;
mod fillers;
mod json;
mod lines;
mod rows;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use super::colour::Colour;
use super::puzzle::{MAX_TUBES, Puzzle, Tube};
use crate::parsing::ParseError;

/// A file's count of tubes may exceed those that it lists by this many empty ones.
const MOST_LEFT_OUT: usize = 4;

/// The end of a tube at which its list of balls starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    BottomFirst,
    TopFirst,
}

/// A puzzle as someone typed it.
#[derive(Clone, Debug)]
pub struct PuzzleFile {
    pub puzzle: Puzzle,
    pub names: Names,
    /// What the file left open, and how it was taken.
    pub notes: Vec<String>,
}

/// What a file calls its colours. It is empty if they all have our letters or names.
#[derive(Clone, Debug, Default)]
pub struct Names(Vec<(Colour, String)>);

impl Names {
    pub fn of(&self, colour: Colour) -> Option<&str> {
        self.0.iter().find(|(named, _)| *named == colour).map(|(_, name)| name.as_str())
    }
}

/// Why one way to read a file fails. Of several ways, that with the fewest misfits was meant.
struct Fault {
    /// How many balls would have to be added or taken out.
    misfits: usize,
    error: ParseError,
}

/// The first way that works, or else the fault of the one that comes nearest. There must be one.
fn best_of<T>(ways: impl IntoIterator<Item = Result<T, Fault>>) -> Result<T, Fault> {
    let mut faults = Vec::new();
    for way in ways {
        match way {
            Ok(reading) => return Ok(reading),
            Err(fault) => faults.push(fault),
        }
    }
    Err(faults.into_iter().min_by_key(|fault| fault.misfits).expect("a way was tried"))
}

/// The numbers that a file gives besides its tubes.
#[derive(Default)]
struct Counts {
    /// Each may count the tubes, the colours, the empty tubes or the balls in a tube.
    unnamed: Vec<usize>,
    empty: Option<usize>,
}

impl PuzzleFile {
    pub fn parse(text: &str, order: Order) -> Result<Self, ParseError> {
        json::read(text, order).unwrap_or_else(|| lines::read(text, order)).map_err(|it| it.error)
    }

    /// Adds the empty tubes that are counted and not listed.
    fn completed(mut self, Counts { unnamed, empty }: &Counts) -> Self {
        let Self { puzzle, notes, .. } = &mut self;
        let (listed, spare) = (puzzle.tubes.len(), puzzle.spare_tubes());
        let mut others = unnamed.iter().copied().filter(|&count| count != listed);
        let is_total_first =
            unnamed.first().is_some_and(|&it| it > listed && it != puzzle.capacity);
        let unlisted = match empty {
            _ if puzzle.tubes.iter().any(|tube| tube.is_empty()) => None,
            Some(count) => Some(*count),
            None if spare > 0 || puzzle.is_solved() => None,
            None if is_total_first => Some(unnamed[0] - listed),
            None if unnamed.contains(&listed) => others.find(|&it| it != puzzle.capacity),
            None => others.find_map(|count| count.checked_sub(listed)),
        };
        let fits = |&count: &usize| (1..=MOST_LEFT_OUT.min(MAX_TUBES - listed)).contains(&count);
        if let Some(count) = unlisted.filter(fits) {
            puzzle.tubes.extend((0..count).map(|_| Tube::default()));
            notes.push(format!(
                "the empty tubes are left out; going by the file's count, {count} were added at the end"
            ));
        } else if spare == 0 && !puzzle.is_solved() {
            notes.push(
                "the empty tubes seem to be left out; write each as a line with only -, \
                 or as [] in JSON (a blank line is not one); if 0 is room above the balls, add --top-first"
                    .into(),
            );
        } else if let [count @ ..=MAX_TUBES] = unnamed[..]
            && ![listed, listed - spare, puzzle.capacity].contains(&count)
        {
            notes.push(format!("{count} was taken for a title, since {listed} tubes are listed"));
        }
        self
    }
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        PuzzleFile::parse(text, Order::BottomFirst).map(|file| file.puzzle)
    }
}

impl Puzzle {
    /// Each tube's balls from the bottom, as `token` writes them.
    pub(crate) fn tokens<T>(&self, token: impl Fn(Colour) -> T) -> Vec<Vec<T>> {
        self.tubes.iter().map(|tube| tube.balls().map(&token).collect()).collect()
    }

    pub(crate) fn letters(&self) -> Vec<Vec<&'static str>> {
        self.tokens(Colour::letter)
    }

    /// The text form, with each ball as `token` writes it.
    pub(crate) fn written(&self, token: impl Fn(Colour) -> String) -> String {
        let line = |balls: Vec<_>| if balls.is_empty() { "-".into() } else { balls.join(" ") };
        self.tokens(token).into_iter().map(|balls| line(balls) + "\n").collect()
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written(|colour| colour.letter().into()))
    }
}
