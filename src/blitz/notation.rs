//! The board file: a board, and optionally its grid and state.

use std::fmt;
use std::str::FromStr;

use super::{Board, Grid, Piece};
use crate::typed::{self, ParseError, Word};
use crate::vision::Rect;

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
        let (mut grid, mut settled, mut pieces) = (None, None, Vec::new());
        for words in typed::lines(text) {
            if words[0].is("grid") {
                let n: Vec<f32> = words[1..].iter().filter_map(|w| w.text.parse().ok()).collect();
                let [x, y, w, h] = n[..] else { return Err(words[0].expected_after("X Y W H")) };
                grid = Some(Grid(Rect::new(x, y, w, h)));
            } else if words[0].is("state") {
                settled = words.get(1).map(|word| word.is("settled"));
            } else {
                let words = if let [line] = words[..] { line.letters().collect() } else { words };
                for word in words {
                    pieces.push(
                        Piece::from_token(word.text).ok_or_else(|| word.expected("a piece"))?,
                    );
                }
            }
        }
        if pieces.len() != 64 {
            return Err(typed::expected_before_end(text, "8 rows of 8 pieces"));
        }
        Ok(Self { board: Board::from_fn(|cell| pieces[cell.index()]), grid, settled })
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(|file: BoardFile| file.board)
    }
}

impl fmt::Display for BoardFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Grid(Rect { x, y, width, height })) = self.grid {
            writeln!(f, "grid {x:.0} {y:.0} {width:.0} {height:.0}")?;
        }
        if let Some(settled) = self.settled {
            writeln!(f, "state {}", if settled { "settled" } else { "moving" })?;
        }
        self.board.fmt(f)
    }
}
