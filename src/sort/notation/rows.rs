//! Parts each line into its label and its slots, and tells titles from tubes.

use std::collections::{HashMap, HashSet};

use super::balls::{self, Slots, folded, is_room};
use crate::parsing::{self, Line, Word};
use crate::sort::puzzle::CAPACITIES;

/// A line, read in the light of the others.
pub struct Row<'a> {
    pub line: &'a Line<'a>,
    pub label: &'a [Word<'a>],
    /// Whether its label is one of a series, as `Tube 3:` is and `Level 3:` is not.
    pub is_in_series: bool,
    pub slots: Slots<'a>,
    /// A rule or a row of blank cells: an empty tube to some people, and a spacer to others.
    pub is_filler: bool,
    /// How many of its slots are room, or common enough in the file to be a colour.
    known: usize,
    /// Whether each slot is one of our colours, or a name that the file has more than once.
    is_all_names: bool,
}

/// The rows of some lines. With `is_numbered`, a first word with a digit in it is a label.
pub fn of<'a>(lines: &'a [Line<'a>], is_numbered: bool) -> Vec<Row<'a>> {
    let parts = lines.iter().map(|line| line.words.split_at(label_length(line, is_numbered)));
    let lists = parts.clone().filter(|(_, words)| words.len() > 1);
    let spelt_out: HashSet<_> = lists.flat_map(|(_, words)| words).map(folded).collect();
    let row = |(line, (label, words)): (&'a Line, (_, &[Word<'a>]))| {
        let is_slot = |word: &Word| {
            let is_name = is_room(word) || balls::our_colour(word).is_some();
            is_name && !word.text.starts_with('_') || spelt_out.contains(&folded(word))
        };
        let slots = match words {
            // Balls may be typed without separators.
            [word] if !is_slot(word) => word.letters().collect(),
            words => words.to_vec(),
        };
        Row {
            line,
            label,
            slots,
            is_in_series: false,
            is_filler: false,
            known: 0,
            is_all_names: false,
        }
    };
    let mut rows: Vec<_> = lines.iter().zip(parts).map(row).collect();

    let unruled = rows.iter().filter(|row| !row.line.is_rule());
    let counts = balls::tally(unruled.flat_map(|row| &row.slots), folded);
    let is_colour = |word: &Word| counts.get(&folded(word)) >= Some(CAPACITIES.start());
    // Among digits, even a lone 0 is an empty tube.
    let has_digits = counts.iter().any(|(name, &count)| count > 1 && name.parse::<u8>().is_ok());
    let is_known = |word: &&Word| is_room(word) || is_colour(word) || word.is("0") && has_digits;
    // A level's number may repeat its digits, so those count only among tubes of digits.
    let is_numeric = |word: &Word| word.text.parse::<u8>().is_ok();
    let in_digits =
        rows.iter().flat_map(|row| &row.slots).any(|it| is_numeric(it) && is_colour(it));
    let is_name = |word: &Word| {
        let repeats = counts.get(&folded(word)) > Some(&1) && (in_digits || !is_numeric(word));
        repeats || balls::our_colour(word).is_some()
    };
    let mut series = HashMap::new();
    for row in rows.iter().filter(|row| !row.label.is_empty() && !row.slots.is_empty()) {
        *series.entry(stem(row.label)).or_insert(0) += 1;
    }
    for row in &mut rows {
        row.known = row.slots.iter().filter(is_known).count();
        row.is_all_names = row.slots.iter().all(is_name);
        row.is_in_series = !row.label.is_empty() && series.get(&stem(row.label)) > Some(&1);
        row.is_filler = row.line.is_rule() && !row.slots.iter().any(is_colour)
            || row.line.words.is_empty() && !row.line.is_empty_list;
    }
    rows
}

/// How many words come before the balls.
fn label_length(line: &Line, is_numbered: bool) -> usize {
    let Some(first) = line.words.first() else { return 0 };
    let has_digit = first.text.contains(|mark: char| mark.is_ascii_digit());
    let is_plain = first.text.ends_with('.') || first.text.to_lowercase().starts_with("tube");
    match (line.before_colon, line.labelled()) {
        (Some(length), _) => length,
        (None, (Some(_), rest)) if is_plain || is_numbered => line.words.len() - rest.len(),
        _ => usize::from(is_numbered && has_digit),
    }
}

/// What the labels of a series share. They count in digits, or with one letter.
fn stem(label: &[Word]) -> String {
    let words = label.iter().filter(|word| word.letters().count() > 1);
    words
        .flat_map(|word| word.text.chars())
        .filter(|mark| mark.is_alphabetic())
        .collect::<String>()
        .to_lowercase()
}

impl Row<'_> {
    /// The numbers in it, whether in its label or after that.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.line.words.iter().filter_map(|word| word.text.trim_end_matches('.').parse().ok())
    }

    /// Whether it is a few small numbers and nothing else, as a count of tubes is.
    pub fn is_count(&self) -> bool {
        let words = self.line.words.len();
        (1..=3).contains(&words) && self.numbers().filter(|&number| number < 100).count() == words
    }

    /// Whether it counts a table's columns, in marks that are not all colours.
    pub fn is_heading(&self, capacity: usize) -> bool {
        let counts = self.line.is_column_heading(capacity) || self.numbers().eq(1..=capacity);
        counts && self.known < self.slots.len()
    }

    /// Whether it is surely a title, if it stands above the tubes. A tube with a slip in it is
    /// still a tube, and gets an error.
    pub fn is_title(&self, capacity: usize) -> bool {
        let (words, slots) = (&self.line.words, &self.slots);
        if slots.is_empty() {
            return !self.line.is_empty_list && !self.is_in_series;
        }
        let is_setting = self.has_lone_label()
            && words.len() == self.label.len() + 1
            && self.numbers().count() > 0
            && !slots.iter().all(is_room)
            && slots.len() < capacity;
        let is_word = words.len() == 1 && (slots.len() > capacity || self.is_capitalised());
        let is_spaced = parsing::is_spaced_letters(words)
            || words.len() == capacity && self.numbers().count() == capacity;
        let is_tube = self.is_all_names && slots.len() == capacity;
        let is_prose = 2 * self.known <= slots.len() && !is_spaced && !is_tube;
        // No count of balls would miss an empty tube that is written in an unknown way.
        let names_room = words.len() == 2 && words.iter().any(is_room);
        is_setting
            || (is_word && self.known < slots.len() || is_prose)
                && !names_room
                && !self.is_in_series
    }

    /// Whether it is a title if the tubes below make a puzzle only without it.
    pub fn may_be_title(&self, capacity: usize) -> bool {
        let is_count = self.is_count()
            && self.numbers().next() > Some(0)
            && (self.line.words.len() < capacity || self.numbers().any(|number| number > capacity));
        is_count
            || self.has_lone_label()
            || self.is_capitalised()
            || self.line.is_column_heading(capacity) && self.line.fields() > 1
    }

    pub fn has_number_for_label(&self) -> bool {
        self.label
            .first()
            .is_some_and(|word| word.text.starts_with(|mark: char| mark.is_ascii_digit()))
    }

    fn has_lone_label(&self) -> bool {
        !self.label.is_empty() && !self.is_in_series
    }

    fn is_capitalised(&self) -> bool {
        let [word] = self.line.words[..] else { return false };
        let mut letters = word.text.chars();
        self.slots.len() > 1
            && letters.next().is_some_and(char::is_uppercase)
            && letters.all(char::is_lowercase)
    }
}
