use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::blitz::{Cell, Colour, Kind};

const PLAIN: &str = "\
R O Y G B P W R
O Y G B P W R O
Y G B P W R O Y
G B P W R O Y G
B P W R O Y G B
P W R O Y G B P
W R O Y G B P W
R O Y G B P W R
";

#[test]
fn a_board_reads_the_same_however_it_was_typed() {
    let clean = PLAIN.replacen("Y G", "Yc Gx3", 1);
    let board: Board = clean.parse().unwrap();
    assert_eq!(board[Cell::at(3, 0)], Piece::Gem(Colour::Green, Kind::Multiplier(Some(3))));
    let separated = [",", "; ", "\t", "\",\"", " | ", "\u{a0}"].map(|gap| clean.replace(' ', gap));
    let ended = ["\r\n", "\r", "\n\n", ",,\n"].map(|end| clean.replace('\n', end));
    let cased = [clean.to_lowercase(), clean.to_uppercase(), clean.trim_end().to_owned()];
    let titles = ["\u{feff}", "Board", "Property", "Grid of the day", "A,B,C,D,E,F,G,H", "a\nb c"];
    let titled = titles.map(|title| format!("{title}\n{clean}"));
    let fenced = [format!("```text\n{clean}```\n")];
    for text in [&separated[..], &ended, &cased, &titled, &fenced].concat() {
        assert_eq!(text.parse(), Ok(board), "{text:?}");
    }
}

/// `PLAIN` with each row, and its index, rewritten.
fn rewritten(row: impl Fn(usize, &str) -> String) -> String {
    PLAIN.lines().enumerate().map(|(index, text)| row(index, text) + "\n").collect()
}

#[test]
fn what_people_put_around_a_board_changes_nothing() {
    let quoted = |row: &str| format!("['{}']", row.replace(' ', "', '"));
    let lists: Vec<_> = PLAIN.lines().map(quoted).collect();
    let name = |token: &str| Piece::from_token(token).unwrap().colour().unwrap().name();
    let titles = [
        "Grid 1",
        "Grid 2 of 3",
        "12",
        "My board\n~~~~~~~~",
        "Board\n-----",
        "Colours: red orange yellow green blue purple white",
    ];
    let forms = [
        rewritten(|y, row| format!("{} {row}", y + 1)),
        rewritten(|y, row| format!("Row {y}: {}", row.replace(' ', ""))),
        rewritten(|y, row| format!("{0} | {row} | {0}", 8 - y)) + "a b c d e f g h",
        " ,1,2,3,4,5,6,7,8\n".to_owned()
            + &rewritten(|y, row| format!("{},{row}", &"ABCDEFGH"[y..=y])),
        rewritten(|_, row| format!("| {} |\n+---+---+", row.replace(' ', " | "))),
        rewritten(|_, row| row.split(' ').map(name).collect::<Vec<_>>().join(" ")),
        format!("board = [{}]", lists.join(", ")),
        format!("[{}]", lists.join(",\n ")),
        format!("[{}]", lists.join(",").replace(',', ",\n")),
        format!("{:?}", PLAIN.replace(' ', "").lines().collect::<Vec<_>>()),
    ];
    for text in titles.map(|title| format!("{title}\n{PLAIN}")).iter().chain(&forms) {
        assert_eq!(text.parse(), Ok(PLAIN.parse::<Board>().unwrap()), "{text}");
    }
}

#[test]
fn plain_gems_need_no_separators() {
    for text in [PLAIN.replace(' ', ""), PLAIN.replace([' ', '\n'], ""), PLAIN.replace('\n', " ")] {
        assert_eq!(text.parse(), Ok(PLAIN.parse::<Board>().unwrap()), "{text:?}");
    }
}

#[test]
fn a_mistake_gets_its_line_its_column_and_what_was_expected() {
    let first_row_as = |row: &str| PLAIN.replacen("R O Y G B P W R", row, 1);
    for (text, message) in [
        (first_row_as("R O Q G B P W R"), "line 1, column 5: expected a piece"),
        (first_row_as("ROQGBPWR"), "line 1, column 3: expected a piece"),
        (first_row_as("1 2 3 4 5 6 7 8"), "line 1, column 1: expected a piece"),
        (first_row_as("R O Y"), "line 1, column 6: expected piece 4 of 8"),
        (first_row_as("R O Y G B P W R O"), "line 1, column 17: expected the end of the line"),
        (first_row_as("A title"), "line 8, column 1: expected row 8 of 8"),
        (PLAIN.replace("\nY G", "\nYx9 G"), "line 3, column 1: expected a piece"),
        (PLAIN.replace("O\nY G", "\nO Y G"), "line 2, column 14: expected piece 8 of 8"),
        (PLAIN.replace([' ', '\n'], "")[1..].to_owned(), "line 1, column 64: expected piece 64"),
        (rewritten(|y, row| format!("{} {row}", y ^ 1)), "line 3, column 1: expected the rows in"),
        (PLAIN.repeat(2), "line 9, column 1: expected the end of the file"),
        (format!("R O Y G B P W Q\n{PLAIN}"), "line 1, column 15: expected a piece"),
        (format!("grid 1 2 3\n{PLAIN}"), "line 1, column 11: expected number 4 of 4"),
        (format!("grid 1 2 0 80\n{PLAIN}"), "line 1, column 10: expected the grid's width"),
        (format!("grid 1 NaN 80 80\n{PLAIN}"), "line 1, column 8: expected the grid's top"),
        (format!("state still\n{PLAIN}"), "line 1, column 7: expected \"settled\" or"),
        (format!("state moving\n{PLAIN}state settled"), "line 10, column 1: expected only one"),
        ("# nothing\n".to_owned(), "line 1, column 1: expected row 1 of 8"),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}\n{text}");
    }
}

fn files() -> impl Strategy<Value = BoardFile> {
    let piece = "[ROYGBPW]([fsctrx]|x[2-8])?|[HX.~?]".prop_map(|t| Piece::from_token(&t).unwrap());
    let grid = (-50i16..4000, -50i16..4000, 8u16..4000, 8u16..4000)
        .prop_map(|(x, y, w, h)| Grid(Rect::new(x.into(), y.into(), w.into(), h.into())));
    (prop::collection::vec(piece, CELLS), prop::option::of(grid), any::<Option<bool>>()).prop_map(
        |(pieces, grid, settled)| BoardFile {
            board: Board::from_fn(|cell| pieces[cell.index()]),
            grid,
            settled,
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn what_is_printed_reads_back(file in files()) {
        prop_assert_eq!(file.to_string().parse(), Ok(file));
    }

    #[test]
    fn any_text_gives_a_board_or_a_place(
        file in files(),
        kept in 0..400usize,
        noise in "(?s).{0,40}|(grid|state|[ROx2.,#é \r\n-]){0,80}",
    ) {
        let printed = file.to_string();
        let (head, tail) = printed.split_at(kept.min(printed.len()));
        for text in [format!("{head}{noise}{tail}"), noise] {
            match text.parse::<Board>() {
                Ok(board) => prop_assert_eq!(board.to_string().parse(), Ok(board)),
                Err(error) => prop_assert!(error.to_string().contains(": expected ")),
            }
        }
    }
}
