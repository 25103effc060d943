//! The text form of a position, `NAME.shooter`.

use std::fmt;
use std::str::FromStr;

use super::grid::{Cell, Colour, Grid};
use super::rules::{COLUMNS, Position, ROWS, SHOTS_PER_ADVANCE};
use crate::parsing::{self, Line, ParseError, RowNumbers, Word};

const KEYS: [&str; 3] = ["current", "next", "shots"];
const EMPTY_ROW: &str = "........";
const A_COLOUR: &str = "a colour (B, G or R)";

/// What the lines so far have said.
#[derive(Default)]
struct Draft {
    current: Option<Colour>,
    next: Option<Colour>,
    shots: Option<u32>,
    grid: Grid,
    rows: usize,
    numbers: RowNumbers,
    /// The cell of a table at which the rows start.
    margin: Option<usize>,
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut draft = Draft::default();
        // Nothing hangs from an empty row, so a rule or a row of blank cells is only ever a spacer.
        let is_spacer = |line: &Line| {
            line.words.is_empty()
                || line.is_column_heading(COLUMNS)
                || (line.is_rule() && line.words[0].text != EMPTY_ROW)
        };
        let mut lines = parsing::table(text).filter(|line| !is_spacer(line)).peekable();
        while lines.next_if(is_title).is_some() {
            lines.next_if(is_empty_row);
        }
        for line in lines {
            if is_key(&line.words[0]) {
                line.words.chunks(2).try_for_each(|pair| draft.set(pair))?;
            } else {
                draft.add_row(&line)?;
            }
        }
        let missing =
            |line| parsing::expected_before_end(text, format!("a line such as \"{line}\""));
        Ok(Self {
            grid: draft.grid,
            current: draft.current.ok_or_else(|| missing("current R"))?,
            next: draft.next.ok_or_else(|| missing("next G"))?,
            shots: draft.shots.ok_or_else(|| missing("shots 0"))?,
        })
    }
}

impl Draft {
    fn set(&mut self, pair: &[Word]) -> Result<(), ParseError> {
        let key = pair[0];
        if !is_key(&key) {
            return Err(key.expected("the end of the line"));
        }
        let value = |wanted| pair.get(1).ok_or_else(|| key.expected_after(wanted));
        let is_repeated = if key.is("shots") {
            let wanted = format!("a number from 0 to {}", SHOTS_PER_ADVANCE - 1);
            let word = value(wanted.as_str())?;
            let shots = word.text.parse().ok().filter(|&shots| shots < SHOTS_PER_ADVANCE);
            self.shots.replace(shots.ok_or_else(|| word.expected(&wanted))?).is_some()
        } else {
            let word = value(A_COLOUR)?;
            let hand = if key.is("next") { &mut self.next } else { &mut self.current };
            hand.replace(colour(word).ok_or_else(|| word.expected(A_COLOUR))?).is_some()
        };
        if is_repeated {
            return Err(key.error(format_args!("{} is given twice; keep one", key.text)));
        }
        Ok(())
    }

    fn add_row(&mut self, line: &Line) -> Result<(), ParseError> {
        if self.rows == ROWS {
            return Err(line.error(format_args!("the grid has at most {ROWS} rows")));
        }
        self.numbers.check(line)?;
        let words = cells(line);
        let bubble =
            |word: &Word| cell(word).ok_or_else(|| word.expected("B, G, R, or . for no bubble"));
        let bubbles: Vec<_> = words.iter().take(COLUMNS).map(bubble).collect::<Result<_, _>>()?;
        for (column, bubble) in self.columns(line, &words)?.into_iter().zip(bubbles) {
            if let Some(colour) = bubble {
                self.grid = self.grid.with(Cell { column, row: self.rows }, colour);
            }
        }
        self.rows += 1;
        Ok(())
    }

    /// The column of each of a row's `words`. In a table, a blank cell has no bubble.
    fn columns(&mut self, line: &Line, words: &[Word]) -> Result<Vec<usize>, ParseError> {
        if let Some(extra) = words.get(COLUMNS) {
            return Err(extra.expected(format_args!("the row to end after {COLUMNS} cells")));
        }
        let mut placements = line.placements(COLUMNS);
        placements.retain(|(_, columns)| columns.len() == words.len());
        let is_table = !placements.is_empty();
        if placements.len() > 1 {
            placements.retain(|&(start, _)| Some(start) == self.margin);
        }
        match placements.pop() {
            Some((start, columns)) => {
                self.margin = Some(start);
                Ok(columns)
            }
            None if words.len() == COLUMNS || words.is_empty() && is_table => {
                Ok((0..COLUMNS).collect())
            }
            None if is_table => Err(line.error(format_args!(
                "this row has more than {COLUMNS} cells; write . in each that is part of the grid"
            ))),
            None => {
                Err(line.words[line.words.len() - 1]
                    .expected_after(format_args!("{COLUMNS} cells")))
            }
        }
    }
}

fn is_key(word: &Word) -> bool {
    KEYS.iter().any(|key| word.is(key))
}

/// A row with a slip in it, or with cells left out, is still a row.
fn is_title(line: &Line) -> bool {
    let cells = cells(line);
    let known = cells.iter().filter_map(cell).count();
    let is_row = known > COLUMNS / 2
        || (known == cells.len() && (known > 1 || line.fields() >= COLUMNS && known > 0));
    !is_key(&line.words[0]) && !is_row && !parsing::is_spaced_letters(line.labelled().1)
}

fn is_empty_row(line: &Line) -> bool {
    cells(line).iter().all(|word| cell(word) == Some(None))
}

/// A lone colour is one cell, and no row of letters.
fn cells<'a>(line: &Line<'a>) -> Vec<Word<'a>> {
    match line.labelled().1 {
        [word] if colour(word).is_some() => vec![*word],
        _ => line.cells(COLUMNS),
    }
}

fn colour(word: &Word) -> Option<Colour> {
    Colour::ALL.into_iter().find(|colour| word.is(colour.letter()) || word.is(colour.name()))
}

/// What a cell holds, if the word is one.
fn cell(word: &Word) -> Option<Option<Colour>> {
    if [".", "-", "_"].contains(&word.text) { Some(None) } else { colour(word).map(Some) }
}

impl Position {
    /// The rows down to the lowest bubble, each cell as `token` writes it.
    pub(crate) fn rows(&self, token: impl Fn(Colour) -> String) -> Vec<Vec<String>> {
        let depth = self.grid.bubbles().last().map_or(0, |(cell, _)| cell.row + 1);
        let text = |cell| self.grid.get(cell).map_or(".".into(), &token);
        (0..depth)
            .map(|row| (0..COLUMNS).map(|column| text(Cell { column, row })).collect())
            .collect()
    }

    /// The text form, with each bubble as `token` writes it.
    pub(crate) fn written(&self, token: impl Fn(Colour) -> String) -> String {
        let (current, next) = (token(self.current), token(self.next));
        let rows: String = self.rows(token).iter().map(|row| row.join(" ") + "\n").collect();
        format!("current {current}\nnext {next}\nshots {}\n{rows}", self.shots)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written(|colour| colour.letter().into()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::shooter::Game;

    const CLEAN: &str = "current R\nnext G\nshots 3\nB G R R B G G R\nB . R G B . G R\n";

    #[test]
    fn typed_forms_give_the_same_position() {
        for text in [
            format!("\u{feff}{}", CLEAN.replace('\n', "\r\n\r\n")),
            format!("My hardest game, round 2\n{}", CLEAN.to_lowercase().trim_end()),
            CLEAN.replace(' ', ";"),
            CLEAN.replace(' ', "\t").to_uppercase(),
            format!("Round 12\n--------\n{CLEAN}0 1 2 3 4 5 6 7"),
            format!("Round 12\n........\n{CLEAN}"),
            CLEAN.replace("3\n", "3\n--------\n"),
            CLEAN.replace(' ', ",").replace('.', ""),
            CLEAN.replace(' ', "\t").replace('.', "").replace('\n', "\t\t\n"),
            CLEAN.replace("B G R R", "1: B G R R").replace("B . R", "2: B . R"),
            "current R next G shots 3\n,,,\n|B|G|R|R|B|G|G|R|\n|--|--|\n|B| |R|G|B| |G|R|".into(),
            "current R next G shots 3\n[[B,G,R,R,B,G,G,R], [B,'',R,G,B,'',G,R]]".into(),
            "Shots: 3, current = red, next: Green # note\nBGRRBGGR\nB-RGB.GR\n........".into(),
        ] {
            assert_eq!(text.parse::<Position>().unwrap().to_string(), CLEAN, "{text}");
        }
    }

    #[test]
    fn a_blank_cell_keeps_its_column() {
        let typed = ",,green,,,,,\n,R,,,,,,\ncurrent,R\nnext,G\nshots,3";
        let clean = "current R\nnext G\nshots 3\n. . G . . . . .\n. R . . . . . .\n";
        assert_eq!(typed.parse::<Position>().unwrap().to_string(), clean);
    }

    #[test]
    fn a_mistake_is_placed_and_explained() {
        for (from, to, message) in [
            ("current", "Y Y Y Y B B B B\ncurrent", "line 1, column 1: expected B, G, R, or ."),
            ("current", "BGR\ncurrent", "line 1, column 4: expected 8 cells"),
            ("B G R R B G G R", ",,B,G,,,,,,", "line 4, column 3: this row has more than 8 cells"),
            (
                "B G R R B G G R\nB",
                "1 BGRRBGGR\n3 B",
                "line 5, column 1: expected the rows in order",
            ),
            ("next G", "next Y", "line 2, column 6: expected a colour (B, G or R), found \"Y\""),
            ("next G", "next", "line 2, column 5: expected a colour"),
            ("next G", "current G", "line 2, column 1: current is given twice"),
            ("shots 3", "shots 10", "line 3, column 7: expected a number from 0 to 9"),
            ("shots 3", "shots 3 4", "line 3, column 9: expected the end of the line"),
            ("shots 3\n", "", "expected a line such as \"shots 0\""),
            ("B . R", "B X R", "line 5, column 3: expected B, G, R, or ."),
            ("B . R", "B R", "line 5, column 14: expected 8 cells"),
            ("B . R", "B . . R", "line 5, column 17: expected the row to end"),
            (
                "3\n",
                &format!("3\n{}", "RRRRRRRR\n".repeat(13)),
                "line 18, column 1: the grid has at most 14",
            ),
        ] {
            let error = CLEAN.replace(from, to).parse::<Position>().unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(128) })]
        #[test]
        fn what_is_printed_reads_back(seed: u64, shots in 0..9usize) {
            let mut game = Game::new(seed);
            (0..shots).for_each(|shot| _ = game.fire(shot % COLUMNS));
            prop_assert_eq!(game.position.to_string().parse(), Ok(game.position));
        }

        #[test]
        fn any_edit_gives_a_position_or_a_placed_error(at in 0..CLEAN.len(), edit in "[RGB. \n,#é0-9a-z]{0,9}|\\PC{0,9}") {
            match format!("{}{edit}{}", &CLEAN[..at], &CLEAN[at..]).parse::<Position>() {
                Ok(position) => prop_assert_eq!(position.to_string().parse(), Ok(position)),
                Err(error) => prop_assert!(error.to_string().starts_with("line ")),
            }
        }
    }
}
