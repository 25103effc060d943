//! `check` for Blitz, whose labels are board files.

use anyhow::Result;

use super::Checker;
use crate::blitz::notation::BoardFile;
use crate::blitz::reader::Reader;
use crate::blitz::reader::scorecard::Scorecard;
use crate::blitz::{Kind, Piece};
use crate::cli::Output;
use crate::vision::Frame;

pub struct Blitz {
    pub reader: Reader,
    pub card: Scorecard,
}

impl Checker for Blitz {
    const EXTENSION: &str = "board";
    type Label = BoardFile;

    fn is_blank(label: &BoardFile) -> bool {
        label.board.cells_where(|piece| !matches!(piece, Piece::Unknown | Piece::Moving)).is_empty()
    }

    fn score(&mut self, label: Option<&BoardFile>, frame: &Frame) -> Vec<String> {
        self.card.add(label, self.reader.read(frame)).iter().map(ToString::to_string).collect()
    }

    fn report(&self, out: Output) -> Result<()> {
        out.result(&self.card, format_args!("{}\n{}", confusion(&self.card), self.card))
    }
}

/// Two tables of labels against readings: one by colour, and one by kind.
fn confusion(card: &Scorecard) -> String {
    let by_colour = |piece: Piece| piece.colour().map_or(piece, Piece::plain).to_string();
    let by_kind = |piece: Piece| {
        match piece.kind() {
            Some(Kind::Plain) => "plain".to_owned(),
            // The suffix of the token, without a number.
            Some(_) => piece.to_string()[1..2].to_owned(),
            None => piece.to_string(),
        }
    };
    table(card, "R O Y G B P W H X . ~ ?", by_colour)
        + &table(card, "plain f s c x t r H X . ~ ?", by_kind)
}

fn table(card: &Scorecard, headings: &str, heading_of: impl Fn(Piece) -> String) -> String {
    let pairs = card
        .confusion
        .iter()
        .map(|(&(label, read), &count)| (heading_of(label), heading_of(read), count));
    let pairs: Vec<_> = pairs.collect();
    let used =
        |heading: &&str| pairs.iter().any(|(label, read, _)| label == heading || read == heading);
    let headings: Vec<_> = headings.split(' ').filter(used).collect();
    if headings.is_empty() {
        return String::new();
    }
    let row = |title: &str, entry: &dyn Fn(&str) -> String| {
        let entries: Vec<_> =
            headings.iter().map(|&heading| format!("{:>6}", entry(heading))).collect();
        format!("{title:11}{}", entries.concat()).trim_end().to_owned() + "\n"
    };
    let count = |labelled: &str, read_as: &str| {
        let matching = pairs.iter().filter(|(label, read, _)| label == labelled && read == read_as);
        matching
            .map(|pair| pair.2)
            .reduce(|a, b| a + b)
            .map_or(String::new(), |sum| sum.to_string())
    };
    let rows: String =
        headings.iter().map(|label| row(label, &|read| count(label, read))).collect();
    format!("\n{}{rows}", row("label\\read", &str::to_owned))
}
