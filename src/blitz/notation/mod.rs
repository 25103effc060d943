//! The board file: a board, and optionally its grid and state.

use std::fmt;
use std::str::FromStr;

use super::{Board, Colour, Grid, Piece};
use crate::parsing::{self, Line, ParseError, RowNumbers, Word};
use crate::vision::Rect;

const SIDE: usize = 8;
const CELLS: usize = SIDE * SIDE;
const A_PIECE: &str = "a piece (R O Y G B P W, alone or with f, s, c, t, r or x2 to x8; H X . ~ ?)";

/// A typed board, or the label of a screenshot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardFile {
    pub board: Board,
    pub grid: Option<Grid>,
    pub settled: Option<bool>,
}

impl FromStr for BoardFile {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut grid, mut settled, mut rows) = (None, None, Rows::default());
        for line in parsing::table(text) {
            let words = &line.words;
            match words[..] {
                [] => {}
                [key, ..] if key.is("grid") && is_geometry(&words[1..]) => {
                    set_once(&mut grid, parse_grid(words)?, key)?;
                }
                [key, _, _, _, _] if words[1..].iter().all(is_number) => {
                    return Err(key.expected("\"grid\" before four numbers; start a note with #"));
                }
                [key, value] if key.is("state") => {
                    set_once(&mut settled, parse_state(value)?, key)?
                }
                _ => rows.add(&line)?,
            }
        }
        Ok(Self { board: rows.finish(text)?, grid, settled })
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(|file: BoardFile| file.board)
    }
}

/// Boards one after another, each as one line or as 8 rows.
pub fn parse_list(text: &str) -> Result<Vec<Board>, ParseError> {
    let (mut boards, mut rows) = (Vec::new(), Rows::default());
    let is_row =
        |line: &Line| line.words.first().is_some_and(|word| !word.is("grid") && !word.is("state"));
    for line in parsing::table(text).filter(is_row) {
        rows.add(&line)?;
        if let Some((error, _)) = rows.title.take() {
            return Err(error);
        }
        if rows.pieces.len() == CELLS {
            boards.push(std::mem::take(&mut rows).finish(text)?);
        }
    }
    if !rows.pieces.is_empty() {
        rows.finish(text)?;
    }
    Ok(boards)
}

impl fmt::Display for BoardFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Grid(Rect { x, y, width, height })) = self.grid {
            let [x, y, width, height] = [x, y, width, height].map(|number| number.round() as i32);
            writeln!(f, "grid {x} {y} {width} {height}")?;
        }
        if let Some(settled) = self.settled {
            writeln!(f, "state {}", if settled { "settled" } else { "moving" })?;
        }
        self.board.fmt(f)
    }
}

/// The rows read so far. Lines above them that are not rows are titles.
#[derive(Default)]
struct Rows {
    pieces: Vec<Piece>,
    /// Why the last title is no row, and whether it could be a mistyped one.
    title: Option<(ParseError, bool)>,
    numbers: RowNumbers,
    /// Whether the rows are labelled A to H.
    are_lettered: bool,
    /// Whether the first row may be a title's underline, such as `~~~~~~~~`.
    may_start_with_rule: bool,
}

impl Rows {
    fn add(&mut self, line: &Line) -> Result<(), ParseError> {
        let is_first = self.pieces.is_empty();
        let words = self.cells(line);
        let is_underline = line.is_rule() && self.title.is_some();
        let length =
            if is_first && words.len() > CELLS / 2 && !is_underline { CELLS } else { SIDE };
        let row = parse_row(if words.is_empty() { &line.words } else { &words }, length);
        // Of the strokes, dots and tildes are pieces too.
        if (line.is_rule() && row.is_err()) || (!is_first && line.is_column_heading(SIDE)) {
            return Ok(());
        }
        if self.pieces.len() == CELLS {
            if !std::mem::take(&mut self.may_start_with_rule) || row.is_err() {
                let problem = "expected the end of the file after 8 rows; \
                               keep one board in a file, and start a note with #";
                return Err(line.error(problem));
            }
            self.pieces.drain(..SIDE);
        }
        let known = words.iter().filter(|word| Piece::from_token(word.text).is_some()).count();
        let is_spaced = line.labelled().1.len() > 1;
        match row {
            Ok(pieces) => {
                self.numbers.check(line)?;
                self.may_start_with_rule |= is_first && is_underline;
                self.are_lettered |= is_first && line.words[0].is("a");
                self.pieces.extend(pieces);
            }
            // A word such as "Property" is mostly pieces too, so only spaced ones make a sure row.
            Err(error) if !is_first || (is_spaced && known > SIDE / 2) => return Err(error),
            Err(error) => {
                let known = words.iter().filter_map(piece).count();
                let is_suspect = words.len() == SIDE || known * 2 > words.len();
                self.title = Some((error, is_suspect));
            }
        }
        Ok(())
    }

    fn cells<'a>(&self, line: &Line<'a>) -> Vec<Word<'a>> {
        let letter = char::from(b'a' + (self.pieces.len() / SIDE) as u8).to_string();
        let may_be_lettered = self.are_lettered || self.pieces.is_empty();
        let is_compact_row = |word: &Word| word.letters().count() == SIDE;
        match &line.words[..] {
            [label, cells @ ..] if may_be_lettered && label.is(&letter) && cells.len() == SIDE => {
                cells.to_vec()
            }
            rows if rows.len() == SIDE && rows.iter().all(is_compact_row) => {
                rows.iter().flat_map(|row| row.letters()).collect()
            }
            _ if line.is_column_heading(SIDE) => line.words.clone(),
            _ => line.cells(SIDE),
        }
    }

    fn finish(self, text: &str) -> Result<Board, ParseError> {
        let rows = self.pieces.len() / SIDE;
        match self.title {
            _ if rows == SIDE => Ok(Board::from_fn(|cell| self.pieces[cell.index()])),
            Some((error, is_suspect)) if rows == 0 || (is_suspect && rows == SIDE - 1) => {
                Err(error)
            }
            _ => Err(parsing::expected_before_end(text, format_args!("row {} of 8", rows + 1))),
        }
    }
}

fn parse_row(words: &[Word], length: usize) -> Result<Vec<Piece>, ParseError> {
    let piece = |word: &Word| piece(word).ok_or_else(|| word.expected(A_PIECE));
    let pieces = words.iter().take(length).map(piece).collect::<Result<_, _>>()?;
    expect_count(words, length, "piece").map(|()| pieces)
}

/// A token, or the name of a plain gem's colour.
fn piece(word: &Word) -> Option<Piece> {
    let named = || Colour::ALL.into_iter().find(|colour| word.is(colour.name())).map(Piece::plain);
    Piece::from_token(word.text).or_else(named)
}

/// Whether the words after "grid" are meant as its place, unlike those of "Grid 1" or "Grid 2 of 3".
fn is_geometry(words: &[Word]) -> bool {
    let numbers = words.iter().filter(|word| is_number(word)).count();
    words.first().is_some_and(is_number)
        && numbers >= 2
        && (numbers == words.len() || (numbers, words.len()) == (3, 4) || numbers >= 4)
}

fn is_number(word: &Word) -> bool {
    word.text.parse::<f32>().is_ok()
}

fn parse_grid(words: &[Word]) -> Result<Grid, ParseError> {
    let numbers = &words[1..];
    expect_count(numbers, 4, "number")?;
    let number = |index: usize, least: f32, wanted: &str| {
        let number = numbers[index].text.parse().ok();
        let in_range = number.filter(|number: &f32| number.is_finite() && *number >= least);
        in_range.ok_or_else(|| numbers[index].expected(wanted))
    };
    Ok(Grid(Rect::new(
        number(0, f32::MIN, "the grid's left edge in pixels")?,
        number(1, f32::MIN, "the grid's top edge in pixels")?,
        number(2, SIDE as f32, "the grid's width, 8 pixels or more")?,
        number(3, SIDE as f32, "the grid's height, 8 pixels or more")?,
    )))
}

fn parse_state(word: Word) -> Result<bool, ParseError> {
    let is_known = word.is("settled") || word.is("moving");
    is_known.then(|| word.is("settled")).ok_or_else(|| word.expected("\"settled\" or \"moving\""))
}

/// `words` must not be empty.
fn expect_count(words: &[Word], count: usize, noun: &str) -> Result<(), ParseError> {
    let found = words.len();
    if let Some(extra) = words.get(count) {
        Err(extra.expected(format_args!("the end of the line after {count} {noun}s")))
    } else if found < count {
        Err(words[found - 1].expected_after(format_args!("{noun} {} of {count}", found + 1)))
    } else {
        Ok(())
    }
}

fn set_once<T>(slot: &mut Option<T>, value: T, key: Word) -> Result<(), ParseError> {
    match slot.replace(value) {
        None => Ok(()),
        Some(_) => Err(key.error(format_args!("expected only one {} line", key.text))),
    }
}

#[cfg(test)]
mod tests;
