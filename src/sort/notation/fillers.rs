//! Decides whether a rule or a row of blank cells is an empty tube or a spacer.

use super::balls::is_room;
use super::rows::Row;
use crate::parsing::{Line, ParseError};
use crate::sort::puzzle::USUAL_SPARE_TUBES;

/// What the rest of a file tells about its fillers.
pub struct Fillers<'a> {
    rows: &'a [Row<'a>],
    capacity: usize,
    has_title: bool,
    /// Whether an empty tube is written in a way that can mean nothing else.
    has_empty_tube: bool,
    has_room: bool,
    /// The index of the first row that is surely a tube.
    first_tube: usize,
    /// The text of each filler below that.
    lower: Vec<String>,
}

impl<'a> Fillers<'a> {
    pub fn among(rows: &'a [Row<'a>], capacity: usize, has_title: bool) -> Self {
        let size = |row: &Row| {
            let is_bare = row.slots.iter().all(|word| word.text == "0");
            row.slots.iter().filter(|word| !is_room(word) && !is_bare).count()
        };
        let sizes = || rows.iter().filter(|row| !row.is_filler).map(size);
        let first_tube = rows.iter().take_while(|row| row.is_filler).count();
        let lower = rows[first_tube..].iter().filter(|row| row.is_filler);
        Self {
            rows,
            capacity,
            has_title,
            has_empty_tube: sizes().any(|size| size == 0),
            has_room: sizes().any(|size| size < capacity),
            first_tube,
            lower: lower.map(|row| strokes(row.line)).collect(),
        }
    }

    /// Whether the filler at `index` is an empty tube. An error if it could be read both ways.
    pub fn is_tube(&self, index: usize) -> Result<bool, ParseError> {
        let Row { line, slots, .. } = &self.rows[index];
        let (strokes, is_above) = (strokes(line), index < self.first_tube);
        let length = strokes.chars().count();
        let is_room = (line.words.len() <= 1
            || strokes.starts_with('_') && slots.len() == self.capacity)
            && slots.iter().all(is_room);
        let fits_tube = is_room && (1..=self.capacity).contains(&length);
        let verdict = if fits_tube && self.has_title && index == 0 {
            // An underline, unless empty tubes look the same or the puzzle needs one.
            let has_others = self.has_room || !self.lower.is_empty();
            let is_dots = strokes.starts_with('.');
            (has_others && !is_dots && !self.lower.contains(&strokes)).then_some(false)
        } else if fits_tube {
            // Three strokes are the usual rule.
            (!self.has_empty_tube || length != 3).then_some(true)
        } else if self.has_empty_tube || !is_room || is_above && length > 0 {
            (is_above || self.has_room).then_some(false)
        } else {
            // Full tubes alone allow no move, so these must be the empty ones.
            (!self.has_room && !is_above && self.lower.len() <= USUAL_SPARE_TUBES).then_some(true)
        };
        verdict.ok_or_else(|| ambiguous(line))
    }
}

pub fn ambiguous(line: &Line) -> ParseError {
    line.error(
        "this may or may not be an empty tube; write each empty tube as a line with only -, \
         or else delete this line",
    )
}

fn strokes(line: &Line) -> String {
    line.words.iter().map(|word| word.text).collect()
}
