//! `check` for other swap-three games, whose labels are `.match3` files.

use anyhow::Result;

use super::Checker;
use crate::cli::Output;
use crate::match3::BoardFile;
use crate::match3::reader::{self, scorecard::Scorecard};
use crate::vision::{Frame, Rect};

pub struct Match3 {
    pub grid: Option<Rect>,
    pub card: Scorecard,
}

impl Checker for Match3 {
    const EXTENSION: &str = "match3";
    type Label = BoardFile;

    fn is_blank(label: &BoardFile) -> bool {
        label.board.classes().is_empty()
    }

    fn score(&mut self, label: Option<&BoardFile>, frame: &Frame) -> Vec<String> {
        let reader = match self.grid {
            Some(bounds) => reader::find_at(frame, bounds),
            None => reader::find(frame).into_iter().next(),
        };
        let found = reader.map(|reader| (reader.grid(), reader.first_board()));
        self.card.add(label, found).iter().map(ToString::to_string).collect()
    }

    fn report(&self, out: Output) -> Result<()> {
        out.result(&self.card, format_args!("\n{}", self.card))
    }
}
