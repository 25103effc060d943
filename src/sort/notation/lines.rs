//! A puzzle typed as a tube on each line, perhaps under titles or a count.

use std::collections::HashSet;

use super::balls::{self, Slots, is_room};
use super::fillers::{self, Fillers};
use super::rows::{self, Row};
use super::{Counts, Fault, Order, PuzzleFile, best_of};
use crate::parsing::{self, Line, ParseError};
use crate::sort::puzzle::{CAPACITIES, MAX_TUBES, USUAL_SPARE_TUBES};

const A_TUBE: &str = "a tube of balls, such as \"R B G R\"";
/// How many lines that could be tubes are tried as titles.
const MOST_DOUBTFUL_TITLES: usize = 3;
/// No puzzle with its titles has more words. Past that, the rest of a file is not looked at.
const MOST_WORDS: usize = 5000;

/// What a character should be taken for, given the text before it and after it.
type Respelling = fn(&str, char, &str) -> char;

/// Other ways to part a line into words. Each keeps every word in its column.
const RESPELLINGS: [Respelling; 4] = [
    // light blue, dark red
    |before, mark, after| {
        let around = before.chars().rev().take(2).chain(after.chars().take(2));
        let is_in_name = around.filter(|letter| letter.is_alphabetic()).count() == 4;
        if mark == ' ' && is_in_name { '_' } else { mark }
    },
    // R-B-G-R, and Tube 1 -> R B G R
    |before, mark, after| {
        let is_link =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        if is_link && "-/".contains(mark) || mark == '>' || mark == '-' && after.starts_with('>') {
            ' '
        } else {
            mark
        }
    },
    // #ff0000 and #f00
    |_, mark, after| {
        let digits = after.chars().take(7).take_while(char::is_ascii_hexdigit).count();
        if mark == '#' && matches!(digits, 3 | 6) { ' ' } else { mark }
    },
    // - [R, B, G, R]
    |before, mark, after| {
        let is_bullet =
            mark == '-' && after.starts_with(" [") && before.trim_end_matches(' ').ends_with('\n');
        if is_bullet || before.is_empty() && after.starts_with(" [") { ' ' } else { mark }
    },
];

pub fn read(text: &str, order: Order) -> Result<PuzzleFile, Fault> {
    // Names can hold spaces only where something else parts them.
    let has_separators = text.contains([',', ';', '|', '\t']);
    let respelt = RESPELLINGS.into_iter().skip(usize::from(!has_separators)).map(|respell| {
        let marks = text.char_indices();
        marks.map(|(at, mark)| respell(&text[..at], mark, &text[at + mark.len_utf8()..])).collect()
    });
    let texts = [text.to_owned()].into_iter().chain(respelt.filter(|other: &String| other != text));
    best_of(texts.map(|text| read_as_spelt(&text, order)))
}

fn read_as_spelt(text: &str, order: Order) -> Result<PuzzleFile, Fault> {
    let is_stray = |line: &Line| {
        line.words.is_empty() && !line.is_empty_list && line.fields() < *CAPACITIES.start()
    };
    let (mut lines, mut words) = (Vec::new(), 0);
    for line in parsing::table(text).filter(|line| !is_stray(line)) {
        words += line.words.iter().map(|word| word.text.len().div_ceil(8)).sum::<usize>().max(1);
        if words > MOST_WORDS {
            return Err(hopeless(line.error("the file is too long to be a puzzle")));
        }
        lines.push(line);
    }
    let (plain, numbered) = (rows::of(&lines, false), rows::of(&lines, true));
    let numbered = are_labels_sound(&numbered).then_some(numbered);
    best_of([plain].into_iter().chain(numbered).map(|rows| read_rows(rows, text, order)))
}

fn hopeless(error: ParseError) -> Fault {
    Fault { misfits: usize::MAX, error }
}

/// Whether the first words could be labels: they all differ, or each counts the balls after it.
fn are_labels_sound(rows: &[Row]) -> bool {
    let labelled = || {
        rows.iter().filter(|row| {
            row.label.len() == 1 && row.slots.len() > 2 && !row.is_heading(row.line.words.len())
        })
    };
    let mut seen = HashSet::new();
    let are_distinct = labelled().all(|row| seen.insert(row.label[0].text));
    let are_lengths = labelled().all(|row| row.numbers().next() == Some(row.slots.len()));
    rows.iter().any(|row| row.is_in_series) && (are_distinct || are_lengths)
}

fn read_rows(mut rows: Vec<Row>, text: &str, order: Order) -> Result<PuzzleFile, Fault> {
    let slots: Vec<_> =
        rows.iter().filter(|row| !row.is_filler).map(|row| row.slots.clone()).collect();
    let capacity = balls::likely_capacity(&slots);
    let is_stray =
        |row: &Row| row.line.words.is_empty() && row.is_filler && row.line.fields() < capacity;
    rows.retain(|row| !row.is_heading(capacity) && !is_stray(row));
    // A bare number is a title, unless the tubes go on from it.
    let first_number = rows
        .iter()
        .find(|row| row.is_in_series && !row.slots.is_empty())
        .and_then(|row| row.numbers().next());
    let is_title = |row: &Row| {
        let is_bare = row.slots.is_empty() && !row.line.is_empty_list && row.has_number_for_label();
        let leads_on = row.numbers().next().is_some_and(|number| Some(number) < first_number);
        !row.is_filler && (row.is_title(capacity) || is_bare && !leads_on)
    };
    let first_tube = |from: usize| {
        let titles = rows[from..].iter().take_while(|row| row.is_filler || is_title(row));
        from + titles.count()
    };
    let below_titles = |from: usize| {
        rows[from..first_tube(from)].iter().rposition(is_title).map_or(from, |last| from + last + 1)
    };
    let starts = std::iter::successors(Some(below_titles(0)), |&start| {
        let first = first_tube(start);
        rows.get(first)?.may_be_title(capacity).then(|| below_titles(first + 1))
    });
    let read_from = |start| {
        let (titles, body) = rows.split_at(start);
        let tubes = tubes(titles, body, capacity).map_err(|error| Fault { misfits: 2, error })?;
        if tubes.iter().flatten().all(is_room) {
            let first = rows.iter().find_map(|row| row.line.words.first());
            return Err(hopeless(first.map_or_else(
                || parsing::expected_before_end(text, A_TUBE),
                |word| word.expected(A_TUBE),
            )));
        }
        Ok(balls::puzzle(tubes, order)?.completed(&counts(titles)))
    };
    let mut readings: Vec<_> = starts.take(1 + MOST_DOUBTFUL_TITLES).map(read_from).collect();
    // A line that lists each colour once would make tubes one ball taller, none of them full.
    let has_no_full_tube = |PuzzleFile { puzzle, .. }: &PuzzleFile| {
        puzzle.tubes.iter().all(|tube| tube.len() < puzzle.capacity)
    };
    readings.sort_by_key(|reading| reading.as_ref().is_ok_and(has_no_full_tube));
    best_of(readings)
}

fn tubes<'a>(
    titles: &[Row],
    body: &[Row<'a>],
    capacity: usize,
) -> Result<Vec<Slots<'a>>, ParseError> {
    // A count that takes in every line leaves none to be an underline.
    let is_counted =
        titles.last().is_some_and(|row| row.is_count() && row.numbers().next() == Some(body.len()));
    let fillers = Fillers::among(body, capacity, !titles.is_empty() && !is_counted);
    let mut tubes = Vec::new();
    for (index, row @ Row { line, slots, .. }) in body.iter().enumerate() {
        if row.is_filler {
            tubes.extend(fillers.is_tube(index)?.then(Vec::new));
        } else if !row.is_in_series && empty_count(row).is_some() {
            return Err(
                line.error("this may be a count; write each empty tube as a line with only -")
            );
        } else if !slots.iter().all(is_room) {
            tubes.push(slots.clone());
        } else if slots.is_empty() && !line.is_empty_list && !row.is_in_series {
            return Err(
                line.words[line.words.len() - 1].expected_after("balls, or - for an empty tube")
            );
        } else if !row.label.is_empty() || slots.len() <= 1 || slots.len() == capacity {
            tubes.push(Vec::new());
        } else if slots.len() == USUAL_SPARE_TUBES {
            tubes.extend([Vec::new(), Vec::new()]);
        } else {
            return Err(fillers::ambiguous(line));
        }
        if tubes.len() > MAX_TUBES {
            return Err(line.error(format_args!("a puzzle has at most {MAX_TUBES} tubes")));
        }
    }
    Ok(tubes)
}

fn counts(titles: &[Row]) -> Counts {
    let names_tubes = |row: &Row| row.line.words.iter().any(|word| word.is("tubes"));
    let counting = titles.iter().filter(|row| row.is_count() || names_tubes(row));
    Counts {
        unnamed: counting.filter(|row| empty_count(row).is_none()).flat_map(Row::numbers).collect(),
        empty: titles.iter().find_map(empty_count),
    }
}

/// The number in a line such as "2 empty" or "Empty tubes: two".
fn empty_count(row: &Row) -> Option<usize> {
    let words = &row.line.words;
    let spelt = words.iter().any(|word| word.is("two")).then_some(2);
    let numbers: Vec<_> = row.numbers().chain(spelt).collect();
    let about_empty = words.iter().filter(|word| word.text.to_lowercase().contains("empt"));
    (about_empty.count() == 1 && numbers.len() == 1).then(|| numbers[0])
}
