//! Splits text as people type or export it into words that remember where they stood.

use std::fmt::Display;

/// What parts words besides white space: the marks of tables, quotes, and invisible leftovers.
const SEPARATORS: &str = ",;|:=`\"'“”‘’\u{feff}\u{200b}\u{1a}";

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
}

impl<'a> Word<'a> {
    /// Compares regardless of letter case.
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// Each character as a word of its own, for rows typed without separators.
    pub fn letters(self) -> impl Iterator<Item = Word<'a>> {
        self.text.char_indices().enumerate().map(move |(count, (start, letter))| Word {
            text: &self.text[start..start + letter.len_utf8()],
            column: self.column + count,
            ..self
        })
    }

    /// An error at this word.
    pub fn error(&self, problem: impl Display) -> ParseError {
        ParseError { line: self.line, column: self.column, problem: problem.to_string() }
    }

    /// An error saying that `wanted` should stand here.
    pub fn expected(&self, wanted: impl Display) -> ParseError {
        const LONGEST_QUOTE: usize = 24;
        let quote: String = self.text.chars().take(LONGEST_QUOTE).collect();
        self.error(format_args!("expected {wanted}, found {quote:?}"))
    }

    /// An error saying that `wanted` is missing after this word.
    pub fn expected_after(&self, wanted: impl Display) -> ParseError {
        let end = Word { column: self.column + self.text.chars().count(), ..*self };
        end.error(format_args!("expected {wanted}, found the end of the line"))
    }
}

/// An error saying that `text` ends before `wanted`.
pub fn expected_before_end(text: &str, wanted: impl Display) -> ParseError {
    let end = Word { text: "", line: split_lines(text).count().max(1), column: 1 };
    end.error(format_args!("expected {wanted}, found the end of the file"))
}

/// The words of each line that has any. `#` starts a comment.
pub fn lines(text: &str) -> impl Iterator<Item = Vec<Word<'_>>> {
    split_lines(text).zip(1..).map(|(line, number)| words(line, number)).filter(|w| !w.is_empty())
}

/// Whether a line is single letters set apart, as a row is and a title is not.
pub fn is_spaced_letters(line: &[Word]) -> bool {
    line.len() > 1
        && line
            .iter()
            .all(|word| word.letters().count() == 1 && word.text.contains(char::is_alphabetic))
}

/// Lines end in LF, CRLF or a lone CR.
fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'))
}

fn words(text: &str, line: usize) -> Vec<Word<'_>> {
    let is_separator = |c: char| c.is_whitespace() || SEPARATORS.contains(c);
    let uncommented = text.split('#').next().unwrap_or_default();
    let mut column = 1;
    let mut words = Vec::new();
    for text in uncommented.split(is_separator) {
        if !text.is_empty() {
            words.push(Word { text, line, column });
        }
        column += text.chars().count() + 1;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_know_their_line_and_column() {
        let lines: Vec<_> = lines("\u{feff}# note\r\n\r\n\"R\";\té, Bx2 # end\rG").collect();
        let texts: Vec<Vec<_>> = lines.iter().map(|l| l.iter().map(|w| w.text).collect()).collect();
        assert_eq!(texts, [vec!["R", "é", "Bx2"], vec!["G"]]);
        assert_eq!(
            lines[0][2].expected("a tube").to_string(),
            "line 3, column 9: expected a tube, found \"Bx2\""
        );
    }
}
