//! The `.match3` file: a board of any size, and optionally its grid.

use std::fmt;
use std::str::FromStr;

use super::{Board, MOST_CLASSES, Piece, SIDES};
use crate::parsing::{self, Line, ParseError, RowNumbers, Word};
use crate::vision::Rect;

const A_PIECE: &str = "a piece (a letter for a gem, . for a hole, or ? or * for anything else)";
const FEWEST: usize = *SIDES.start();
const MOST: usize = *SIDES.end();
/// More lines than a board has, with its titles, headings and rules.
const MOST_LINES: usize = 100;

/// A typed board, or the label of a screenshot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardFile {
    pub board: Board,
    pub grid: Option<Rect>,
}

impl FromStr for BoardFile {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut grid, mut lines) = (None, Vec::new());
        for line in parsing::table(text).filter(|line| !line.words.is_empty()) {
            if let Some(place) = parse_grid(&line)? {
                if grid.replace(place).is_some() {
                    return Err(line.error("expected only one grid line"));
                }
            } else if lines.len() == MOST_LINES {
                return Err(line.error(format_args!("expected one board of {MOST} rows at most")));
            } else {
                lines.push(line);
            }
        }
        Ok(Self { board: parse_rows(text, &lines)?, grid })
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
        if let Some(Rect { x, y, width, height }) = self.grid {
            let [x, y, width, height] = [x, y, width, height].map(|number| number.round() as i32);
            writeln!(f, "grid {x} {y} {width} {height}")?;
        }
        self.board.fmt(f)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tokens = |row: &[Piece]| Vec::from_iter(row.iter().map(Piece::to_string));
        self.each_row().try_for_each(|row| writeln!(f, "{}", tokens(row).join(" ")))
    }
}

/// `None` for any other line, and for a title such as "Grid 2".
fn parse_grid(line: &Line) -> Result<Option<Rect>, ParseError> {
    let number = |word: &Word| word.text.parse().ok().filter(|number: &f32| number.is_finite());
    let [key, rest @ ..] = &line.words[..] else { return Ok(None) };
    if !key.is("grid") || rest.iter().map_while(number).count() < 2 {
        return Ok(None);
    }
    match rest.iter().map(number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, width, height]) if width.min(height) >= MOST as f32 => {
            Ok(Some(Rect::new(x, y, width, height)))
        }
        _ => Err(line.error("expected the grid's left edge, top edge, width and height in pixels")),
    }
}

fn parse_rows(text: &str, lines: &[Line]) -> Result<Board, ParseError> {
    let is_numbered = lines.iter().any(|line| is_row(line) && line.labelled().0.is_some());
    let (mut rows, mut numbers) = (Vec::<Vec<Word>>::new(), RowNumbers::default());
    let mut columns = None;
    for (index, line) in lines.iter().enumerate() {
        if is_heading(line, is_numbered) {
            columns = columns.or(Some(line.words.len()));
            continue;
        }
        let is_title = rows.is_empty() && is_title(line, &lines[index + 1..]);
        if is_title || line.is_rule() && !fits_among(line, lines) {
            continue;
        }
        let cells = line.cells(columns.unwrap_or(MOST));
        let cells = if cells.is_empty() { line.words.clone() } else { cells };
        check_row(&cells, columns)?;
        if rows.len() == MOST {
            return Err(line.error(format_args!("expected one board of {MOST} rows at most")));
        }
        numbers.check(line)?;
        columns = Some(cells.len());
        rows.push(cells);
    }
    if rows.len() < FEWEST {
        let wanted = format!("row {} of a board of {FEWEST} rows or more", rows.len() + 1);
        return Err(parsing::expected_before_end(text, wanted));
    }
    check_classes(rows.iter().flatten())?;
    let piece = |x, y: usize| piece(&rows[y][x]).expect("the row was checked");
    Ok(Board::from_fn(rows[0].len(), rows.len(), |cell| piece(cell.x, cell.y)))
}

fn piece(word: &Word) -> Option<Piece> {
    match *word.text.as_bytes() {
        [b'.'] => Some(Piece::Hole),
        [b'?' | b'*'] => Some(Piece::Unknown),
        [letter] if letter.is_ascii_alphabetic() => {
            Some(Piece::Gem(letter.to_ascii_uppercase() - b'A'))
        }
        _ => None,
    }
}

fn is_row(line: &Line) -> bool {
    let cells = line.cells(MOST);
    cells.len() >= FEWEST && cells.iter().all(|word| piece(word).is_some())
}

/// Whether a line is written as the board's last row is: as long, and as many words.
fn fits_among(line: &Line, lines: &[Line]) -> bool {
    let shape = |line: &Line| (line.cells(MOST).len(), line.labelled().1.len());
    let last = lines.iter().rfind(|line| is_row(line) && !line.is_rule());
    is_row(line) && last.is_some_and(|last| shape(last) == shape(line))
}

/// Letters in order are a row of gems, unless it alone has no number.
fn is_heading(line: &Line, is_numbered: bool) -> bool {
    let columns = line.words.len();
    let counts_from =
        |first: usize| line.words.iter().zip(first..).all(|(word, n)| word.text.parse() == Ok(n));
    columns >= FEWEST
        && (counts_from(0) || counts_from(1) || is_numbered && line.is_column_heading(columns))
}

/// Any word is a run of gems too, so a title is known by being unlike the rows below it.
fn is_title(line: &Line, below: &[Line]) -> bool {
    let words = line.labelled().1;
    let is_spaced =
        |words: &[Word]| words.iter().filter_map(piece).count() * 2 > words.len().max(2);
    let has = |case: fn(char) -> bool| words.iter().any(|word| word.text.contains(case));
    match words {
        [_] if has(char::is_lowercase) && has(char::is_uppercase) => true,
        [_] => below.iter().any(|row| is_row(row) && is_spaced(row.labelled().1)) || !is_row(line),
        _ => !is_spaced(words),
    }
}

fn check_row(cells: &[Word], columns: Option<usize>) -> Result<(), ParseError> {
    let (fewest, most) = columns.map_or((FEWEST, MOST), |columns| (columns, columns.min(MOST)));
    if let Some(word) = cells.iter().take(most).find(|word| piece(word).is_none()) {
        Err(word.expected(A_PIECE))
    } else if let Some(extra) = cells.get(most) {
        Err(extra.expected(format_args!("the end of the row after {most} cells")))
    } else if cells.len() < fewest {
        let wanted = format!("cell {} of {fewest} (a hole is written as a dot)", cells.len() + 1);
        Err(cells[cells.len() - 1].expected_after(wanted))
    } else {
        Ok(())
    }
}

fn check_classes<'a>(cells: impl Iterator<Item = &'a Word<'a>>) -> Result<(), ParseError> {
    let mut classes = Vec::new();
    for word in cells {
        classes.extend(piece(word).and_then(Piece::class).filter(|it| !classes.contains(it)));
        if classes.len() > MOST_CLASSES {
            return Err(word.expected(format_args!("{MOST_CLASSES} different letters at most")));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "A B C D E\nB . ? A A\nC C A B Z\nA B . D E\nD A B B C\n";

    fn rewritten(row: impl Fn(usize, &str) -> String) -> String {
        CLEAN.lines().enumerate().map(|(y, line)| row(y, line) + "\n").collect()
    }

    fn error(text: &str) -> String {
        text.parse::<Board>().unwrap_err().to_string()
    }

    #[test]
    fn a_file_prints_as_it_was_written() {
        let text = format!("grid -4 9 200 180\n{CLEAN}");
        assert_eq!(text.parse::<BoardFile>().unwrap().to_string(), text);
    }

    #[test]
    fn the_ways_in_which_people_type_a_board_are_one_board() {
        let numbered = rewritten(|y, row| format!("{y}  {row}"));
        let compact = CLEAN.replace(' ', "");
        for text in [
            format!("\u{feff}{}", CLEAN.replace('\n', "\r\n\r\n")),
            CLEAN.to_lowercase().replace('?', "*"),
            CLEAN.replace(' ', ";"),
            format!("Board\n.....\n{CLEAN}"),
            format!("LEVEL\n{CLEAN}"),
            format!("Board\n{compact}"),
            format!("Grid 2 of a long day\n-----\n{compact}"),
            format!("   0 1 2 3 4\n{numbered}"),
            format!("   a b c d e\n{numbered}"),
            rewritten(|_, row| format!("| {} |\n|---|---|", row.replace(' ', " | "))),
            serde_json::to_string(&CLEAN.parse::<Board>().unwrap()).unwrap(),
        ] {
            assert_eq!(text.parse().map(|it: Board| it.to_string()), Ok(CLEAN.into()), "{text}");
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_place() {
        for (text, message) in [
            (CLEAN.replace("B . ?", "B ?"), "line 2, column 8: expected cell 5 of 5"),
            (CLEAN.replace("A B C D E", "A B 7 D E"), "line 1, column 5: expected a piece"),
            (CLEAN.replace('Z', "Z A"), "line 3, column 11: expected the end of the row"),
            (CLEAN.repeat(3), "line 13, column 1: expected one board of 12 rows at most"),
            (CLEAN.replace("D A B B C\n", ""), "line 4, column 1: expected row 5 of a board"),
            (format!("{CLEAN}F G H I J"), "line 6, column 9: expected 10 different letters"),
            (format!("grid 1 2 3\n{CLEAN}"), "line 1, column 1: expected the grid's left edge"),
            ("ABCDEABCDEABC\n".repeat(5), "line 1, column 13: expected the end of the row"),
        ] {
            assert!(error(&text).starts_with(message), "{}", error(&text));
        }
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn every_label_opens() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/match3");
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let labels = paths.filter(|path| path.extension().is_some_and(|it| it == "match3"));
        let open = |path| std::fs::read_to_string(path).unwrap().parse::<BoardFile>().unwrap();
        assert!(labels.map(open).filter(|label| label.grid.is_some()).count() > 30);
    }
}
