//! A line of words, and what people put around the rows of a table: rules, numbers and labels.

use std::fmt::Display;

use super::{ParseError, Word};

/// What a ruled line is drawn with, besides the characters for boxes.
const STROKES: &str = "-–—_.~*+";
/// The words that may stand before a row's number.
const LABELS: [&str; 4] = ["row", "tube", "line", "r"];

/// A line of text, or one list of a nested list.
#[derive(Clone, Debug, Default)]
pub struct Line<'a> {
    /// Empty if the line has only blank cells.
    pub words: Vec<Word<'a>>,
    /// Whether it is written as `[]`, perhaps after a label.
    pub is_empty_list: bool,
    /// How many words stand before a mark that ends a label, as in `Tube 3:`, `a =` and `3)`.
    pub before_colon: Option<usize>,
    pub(super) number: usize,
    pub(super) delimiters: usize,
}

impl<'a> Line<'a> {
    /// How many cells of a table it has, counting blank ones.
    pub fn fields(&self) -> usize {
        self.delimiters + 1
    }

    /// An error at its first word.
    pub fn error(&self, problem: impl Display) -> ParseError {
        let start = Word { text: "", line: self.number, column: 1, field: 0 };
        self.words.first().unwrap_or(&start).error(problem)
    }

    /// Whether it looks drawn, as `---` and `|--|--|` do and `- -` does not.
    pub fn is_rule(&self) -> bool {
        let is_stroke = |c: char| STROKES.contains(c) || ('─'..='╿').contains(&c);
        self.words.iter().all(|word| word.text.chars().all(is_stroke))
            && self.words.iter().any(|word| word.letters().count() > 1)
    }

    /// Whether it counts `columns` columns, from 0, 1 or A.
    pub fn is_column_heading(&self, columns: usize) -> bool {
        let marks = || self.words.iter().flat_map(|word| word.text.chars());
        ['0', '1', 'a', 'A'].into_iter().any(|first| marks().eq((first..).take(columns)))
    }

    /// The number in a label such as `3.`, `Row 3:` or `Tube3`, and the words after it.
    pub fn labelled(&self) -> (Option<u8>, &[Word<'a>]) {
        let number = |text: &str| {
            Some(text.trim_end_matches('.')).filter(|digits| digits.len() <= 3)?.parse().ok()
        };
        let Some((first, rest)) = self.words.split_first() else { return (None, &[]) };
        let digits = first.text.trim_start_matches(char::is_alphabetic);
        let name = &first.text[..first.text.len() - digits.len()];
        let is_label = LABELS.iter().any(|label| name.eq_ignore_ascii_case(label));
        let (label, rest) = match rest {
            [second, rest @ ..] if is_label && digits.is_empty() => (number(second.text), rest),
            _ if is_label || name.is_empty() => (number(digits), rest),
            _ => (None, rest),
        };
        (label, if label.is_some() { rest } else { &self.words })
    }

    /// The words of a row of `columns` cells after any label, which may be repeated at the end.
    /// Single letters need no separators.
    pub fn cells(&self, columns: usize) -> Vec<Word<'a>> {
        match self.labelled() {
            (Some(label), [cells @ .., last])
                if cells.len() == columns && last.text.parse() == Ok(label) =>
            {
                cells.to_vec()
            }
            (_, [word]) => word.letters().collect(),
            (_, words) => words.to_vec(),
        }
    }

    /// Each way to lay a row of `columns` over a table's cells so that it takes in every word
    /// after the label: the cell at which the row starts, and the column of each word.
    pub fn placements(&self, columns: usize) -> Vec<(usize, Vec<usize>)> {
        let words = self.labelled().1;
        let label = &self.words[..self.words.len() - words.len()];
        let first = label.last().map_or(0, |word| word.field + 1);
        let place = |start: usize| {
            let column = |word: &Word| word.field.checked_sub(start).filter(|&at| at < columns);
            let places: Vec<_> = words.iter().map(column).collect::<Option<_>>()?;
            places.is_sorted_by(|a, b| a < b).then_some((start, places))
        };
        (first..(self.fields() + 1).saturating_sub(columns)).filter_map(place).collect()
    }
}

/// Checks that numbered rows count up or down by one: otherwise one is missing or out of place.
#[derive(Default)]
pub struct RowNumbers(Vec<u8>);

impl RowNumbers {
    pub fn check(&mut self, row: &Line) -> Result<(), ParseError> {
        let Some(number) = row.labelled().0 else { return Ok(()) };
        if let Some(&last) =
            self.0.last().filter(|last| last.abs_diff(number) != 1 || self.0.contains(&number))
        {
            return Err(row.error(format_args!(
                "expected the rows in order, found row {number} after row {last}"
            )));
        }
        self.0.push(number);
        Ok(())
    }
}
