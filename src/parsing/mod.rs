//! Splits text as people type or export it into words that remember where they stood.

mod line;
mod tokenizer;

use std::fmt::Display;

use unicode_segmentation::UnicodeSegmentation;

pub use line::{Line, RowNumbers};
pub use tokenizer::table;

/// A place in typed text that cannot be understood, and what should stand there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {problem}")]
pub struct ParseError {
    line: usize,
    column: usize,
    problem: String,
}

/// A run of characters between separators.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    line: usize,
    column: usize,
    /// The cell of a table in which it stands, from 0.
    field: usize,
}

impl<'a> Word<'a> {
    /// A part of `text`, which another parser has found. Any other string stands at its start.
    pub fn within(text: &str, part: &'a str) -> Self {
        let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        let before = text.get(..start).unwrap_or_default();
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        Self { text: part, line: before.matches('\n').count() + 1, column, field: 0 }
    }

    /// Another word in the same place.
    pub fn spelt(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// Compares regardless of letter case.
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// Each character as a word of its own, for rows typed without separators. An emoji is one.
    pub fn letters(self) -> impl Iterator<Item = Word<'a>> {
        self.text.graphemes(true).scan(self.column, move |next, text| {
            let column = std::mem::replace(next, *next + text.chars().count());
            Some(Word { text, column, ..self })
        })
    }

    /// An error at this word.
    pub fn error(&self, problem: impl Display) -> ParseError {
        ParseError { line: self.line, column: self.column, problem: problem.to_string() }
    }

    /// An error saying that `wanted` should stand here.
    pub fn expected(&self, wanted: impl Display) -> ParseError {
        self.error(format_args!("expected {wanted}, found {}", self.quoted()))
    }

    /// Its start in quotes, for a message.
    pub fn quoted(&self) -> String {
        const LONGEST_QUOTE: usize = 24;
        format!("{:?}", self.text.chars().take(LONGEST_QUOTE).collect::<String>())
    }

    /// An error saying that `wanted` is missing after this word.
    pub fn expected_after(&self, wanted: impl Display) -> ParseError {
        let end = Word { column: self.column + self.text.chars().count(), ..*self };
        end.error(format_args!("expected {wanted}, found the end of the line"))
    }
}

/// An error saying that `text` ends before `wanted`.
pub fn expected_before_end(text: &str, wanted: impl Display) -> ParseError {
    let line = tokenizer::split_lines(text).count().max(1);
    ParseError { line, column: 1, problem: format!("expected {wanted}, found the end of the file") }
}

/// A TOML error in one short line. The crate's own message quotes a line of any length.
pub fn toml_error(text: &str, error: &toml::de::Error) -> ParseError {
    const LONGEST_MESSAGE: usize = 240;
    let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start.min(text.len()))];
    let before = String::from_utf8_lossy(before);
    let (line, start) = (before.split('\n').count(), before.rsplit('\n').next());
    let mut letters = error.message().chars();
    let escaped =
        |c: char| if c.is_control() { c.escape_debug().collect() } else { String::from(c) };
    let mut problem: String = letters.by_ref().take(LONGEST_MESSAGE).map(escaped).collect();
    problem.extend(letters.next().map(|_| '…'));
    ParseError { line, column: start.unwrap_or_default().chars().count() + 1, problem }
}

/// Whether a line is single letters set apart, as a row is and a title is not.
pub fn is_spaced_letters(line: &[Word]) -> bool {
    line.len() > 1
        && line
            .iter()
            .all(|word| word.letters().count() == 1 && word.text.contains(char::is_alphabetic))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> Vec<Vec<&str>> {
        table(text).map(|line| line.words.iter().map(|word| word.text).collect()).collect()
    }

    #[test]
    fn words_know_their_line_and_column() {
        let text = "\u{feff}# note\r\n\r\n\"R\";\té, Bx2 # end\rG";
        assert_eq!(texts(text), [vec!["R", "é", "Bx2"], vec!["G"]]);
        assert_eq!(
            table(text).next().unwrap().words[2].expected("a tube").to_string(),
            "line 3, column 9: expected a tube, found \"Bx2\""
        );
    }

    #[test]
    fn each_inner_list_is_a_line_however_it_is_wrapped() {
        for text in ["x = [[R, B], [], [G]]", "x\n[\n [\n  R,\n  B\n ],\n [\n ],\n [G]\n]"] {
            assert_eq!(texts(text), [vec!["x"], vec!["R", "B"], vec![], vec!["G"]], "{text}");
        }
    }
}
