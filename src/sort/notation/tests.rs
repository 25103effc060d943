//! Files as people type them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::sort::Level;

const CLEAN: &str = "R B G R\nB G R B\nG R B\nG\n-\n";

#[test]
fn a_count_of_empty_tubes_is_not_taken_for_one_tube_or_a_title() {
    const FULL: &str = "R B R B\nB R B R\n";
    let error = format!("{FULL}2 empty").parse::<Puzzle>().unwrap_err().to_string();
    assert!(error.starts_with("line 3") && error.contains("count"), "{error}");
    assert_eq!("1 RBRB\n2 BRBR\n3 empty".parse::<Puzzle>().unwrap().tubes.len(), 3);
}

#[test]
fn typed_forms_give_the_same_puzzle() {
    for text in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n\r\n")),
        format!("Level 12, a hard one\n{}", CLEAN.to_lowercase().trim_end()),
        format!("Sort\n{}", CLEAN.replace(' ', "")),
        format!("PUZZLE\n------\n{}", CLEAN.replace(' ', "\t")),
        "R;B;G;R\nB;G;R;B\nG;R;B;\nG;;;\n-;;;".into(),
        "Tube 1: red, blue, green, red\n2. BGRB\n3) G R B . # note\nGreen\nempty".into(),
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap().to_string(), CLEAN, "{text}");
    }
}

#[test]
fn no_empty_tube_is_lost_or_invented() {
    // Lines end in /, and * stands for two full tubes.
    for (typed, clean) in [
        ("Level 3/---/*/-", "*/-"),
        ("Sort/----/*/-/-", "*/-/-"),
        ("---/Level 3/---/*/-", "*/-"),
        ("Level 3/-/*", "-/*"),
        ("Level 3/-------/*/-/-------", "*/-"),
        ("|1|2|3|4|/|--|--|--|--|/*/| | | | |", "*/-"),
        ("A,B,C,D/*/-", "*/-"),
        ("*/- -", "*/-/-"),
        ("*/- - - -", "*/-"),
        ("*/____/____", "*/-/-"),
        ("----/*", "-/*"),
        ("*/,,,", "*/-"),
        ("*/\t\t\t/;;;", "*/-/-"),
        ("Level 3,,,/,,,/*/-,,,/,,,", "*/-"),
        ("Tube1: -/Tube2: RBBR/Tube3: BRRB", "-/*"),
        ("1,,,,/2,R,B,B,R/3,B,R,R,B", "-/*"),
        ("3/*/-", "*/-"),
        ("105/1 RBBR/2 BRRB/3 -", "*/-"),
        ("2024-01-05/0 RBBR/1 BRRB/2 -", "*/-"),
        ("1 2 3 4/1 R B B R/2 B R R B/3 empty", "*/-"),
        ("tube,1,2,3,4/*/-", "*/-"),
        ("Slot 1,Slot 2,Slot 3,Slot 4/*/-", "*/-"),
        ("[[], ['R','B','B','R'], ['B','R','R','B'], []]", "-/*/-"),
        ("[/\"RBBR\",/\"BRRB\",/\"\"/]", "*/-"),
    ] {
        let [typed, clean] = [typed, clean].map(spelt_out);
        assert_eq!(typed.parse::<Puzzle>().map(|puzzle| puzzle.to_string()), Ok(clean), "{typed}");
    }
}

#[test]
fn a_line_that_may_be_a_tube_is_named() {
    for (typed, line) in [
        ("Level 3/---/*", 2),
        ("Level 3/----/*/----", 2),
        ("Level 3/,,,/*/,,,", 2),
        ("*/- - -", 3),
        ("*/-/---", 4),
        ("*/---- ----", 3),
        ("R,B,B,R/B,R,R,/B,,,/,,,", 4),
        ("[R][B][B][R]/BRRB/-", 1),
    ] {
        let error = spelt_out(typed).parse::<Puzzle>().expect_err(typed).to_string();
        assert!(error.starts_with(&format!("line {line},")), "{typed}: {error}");
    }
}

fn file(text: &str, order: Order) -> PuzzleFile {
    let text = text.replace('/', "\n");
    PuzzleFile::parse(&text, order).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[track_caller]
fn assert_reads(typed: &str, order: Order, clean: &str, note: &str) {
    let PuzzleFile { puzzle, notes, .. } = file(typed, order);
    assert_eq!(puzzle.pattern(), file(clean, Order::BottomFirst).puzzle.pattern(), "{typed}");
    assert_eq!(notes.len(), usize::from(!note.is_empty()), "{typed}: {notes:?}");
    assert!(notes.concat().contains(note), "{typed}: {notes:?}");
}

#[test]
fn any_token_is_a_colour_in_any_form() {
    for typed in [
        "1 2 3 1/2 3 1 2/3 1 2 3/0 0 0 0/0 0 0 0",
        "1231/2312/3123/0000/0000",
        "0 1 2 0/1 2 0 1/2 0 1 2/-/-",
        "0,1,2,0/1,2,0,1/2,0,1,2/-1,-1,-1,-1/-1,-1,-1,-1",
        "5/1 2 3 1/2 3 1 2/3 1 2 3/0/0",
        "5 4/1231/2312/3123/0000/0000",
        "3/2/1 2 3 1/2 3 1 2/3 1 2 3/0 0 0 0/0 0 0 0",
        "5 4 3/1 2 3 1/2 3 1 2/3 1 2 3/0 0 0 0/0 0 0 0",
        "5/4 1 2 3 1/4 2 3 1 2/4 3 1 2 3/0/0",
        "tubes: 5/capacity: 4/level = 0/10 11 12 10/11 12 10 11/12 10 11 12/-/-",
        "1 1 2 3 1/2 2 3 1 2/3 3 1 2 3/4/5",
        "5/abca/bcab/cabc/____/____",
        "Cab/abca/bcab/cabc/..../....",
        "bBgb/BgbB/gbBg/_ _ _ _/_ _ _ _",
        "*+@*/+@*+/@*+@/-/-",
        "Tube1: 1,2,3,1/Tube2: 2,3,1,2/Tube3: 3,1,2,3/Tube4:/Tube5:",
        "Level 7:/A: x y z x/B: y z x y/C: z x y z/D: empty/E:",
        "colours: x y z/bottle 0 = [x, y, z, x]/bottle 1 = [y, z, x, y]/bottle 2 = [z, x, y, z]/bottle 3 = []/bottle 4 = []",
        "T1 xyzx/T2 yzxy/T3 zxyz/T4/T5",
        "dark_red red sky-blue dark_red/red sky-blue dark_red red/sky-blue dark_red red sky-blue/none/EMPTY",
        "light blue, blue, red, light blue/blue, red, light blue, blue/red, light blue, blue, red/-/-",
        "x-y-z-x/y-z-x-y/z-x-y-z/-/-",
        "#ff0000 #00ff00 #0000ff #ff0000/#00ff00 #0000ff #ff0000 #00ff00/#0000ff #ff0000 #00ff00 #0000ff/-/-",
        "🔴❤️🇳🇴🔴/❤️🇳🇴🔴❤/🇳🇴🔴❤️🇳🇴/____/____",
        "tubes:/  - [x, y, z, x]/  - [y, z, x, y]/  - [z, x, y, z]/  - []/  - []",
        "puzzle = [(1, 2, 3, 1), (2, 3, 1, 2), (3, 1, 2, 3), (None, None, None, None), ()]",
        "[[1,2,3,1],[2,3,1,2],[3,1,2,3],[0,0,0,0],[0,0,0,0]]",
        "[[0,1,2,0],[1,2,0,1],[2,0,1,2],[],[null,null,null,null]]",
        r#"["xyzx", "yzxy", "zxyz", "", "____"]"#,
        r#"{"size": 4, "names": ["a", "b"], "level": {"stacks": [[1,2,3,1],[2,3,1,2],[3,1,2,3],[],[]]}}"#,
        r#"{"moves": [[0,3]], "tubes": [["a b","\u00e9","c","a b"],["é","c","a b","é"],["c","a b","é","c"],["","","",""],[]]}"#,
        r#"{"z": [1,2,3,1], "y": [2,3,1,2], "x": [3,1,2,3], "w": [], "v": []}"#,
        r#"[{"id":1,"balls":[1,2,3,1]},{"balls":[2,3,1,2]},{"balls":[3,1,2,3]},{"balls":[]},{"balls":[]}]"#,
    ] {
        assert_reads(typed, Order::BottomFirst, "RBGR/BGRB/GRBG/-/-", "");
    }
}

#[test]
fn a_first_line_is_a_tube_where_it_can_be_one() {
    for (typed, clean) in [
        ("0000/1221/2112", "-/RBBR/BRRB"),
        ("0000/RBBR/BRRB/0000", "-/RBBR/BRRB/-"),
        ("0/1 2 2 1/2 1 1 2", "-/RBBR/BRRB"),
        ("4/____/abba/baab/____", "-/RBBR/BRRB/-"),
        ("1 2 3 4/2 1 4 3/3 4 1 2/4 3 2 1/-", "RBGY/BRYG/GYRB/YGBR/-"),
        ("1,2,3,4/1,2,2,1/2,1,1,2/-", "RBBR/BRRB/-"),
        ("2/1 2 2 1/2 1 1", "B/RBBR/BRR"),
        ("12/11 12 12 11/12 11 11", "B/RBBR/BRR"),
        ("grey grey grey grey/RBBR/BRRB/-", "SSSS/RBBR/BRRB/-"),
        ("first: empty/RBBR/BRRB", "-/RBBR/BRRB"),
        ("Tube 1:/Tube 2: RBBR/Tube 3: BRRB", "-/RBBR/BRRB"),
    ] {
        assert_reads(typed, Order::BottomFirst, clean, "");
    }
}

#[test]
fn the_counts_of_the_colours_give_the_capacity() {
    for (typed, capacity) in [
        ("1 2 1/2 1 2/0 0 0", 3),
        ("ab/ba/ab/ba", 4),
        ("ababa/babab/_____", 5),
        ("aba/bab/ab/ba", 5),
        ("3/12121212/21212121/00000000", 8),
        ("RRRB/BRRB/RRRB/-", 4),
    ] {
        assert_eq!(file(typed, Order::BottomFirst).puzzle.capacity, capacity, "{typed}");
    }
}

#[test]
fn tubes_can_be_read_top_first_with_padding_at_either_end() {
    for typed in [
        "baaa/abb/b",
        "2 1 1 1/0 1 2 2/0 0 0 2",
        "[[2,1,1,1],[1,2,2,0],[2,0,0,0]]",
        "baaa/abb_/b___",
    ] {
        assert_reads(typed, Order::TopFirst, "RRRB/BBR/B", "");
    }
    assert_reads("0 1 1 0/1 0 0 1/-", Order::TopFirst, "RBBR/BRRB/-", "");
}

#[test]
fn what_a_file_leaves_open_is_said() {
    for (typed, clean, note) in [
        ("abba/baab///", "RBBR/BRRB", "seem to be left out"),
        ("2/abba/baab", "RBBR/BRRB", "seem to be left out"),
        ("3/abba/baab", "RBBR/BRRB/-", "1 were added"),
        ("2 1/abba/baab", "RBBR/BRRB/-", "1 were added"),
        ("Empty tubes: 2/abba/baab", "RBBR/BRRB/-/-", "2 were added"),
        ("two empties/abba/baab", "RBBR/BRRB/-/-", "2 were added"),
        (r#"{"emptyTubes": 2, "tubes": [[1,2,2,1],[2,1,1,2]]}"#, "RBBR/BRRB/-/-", "2 were added"),
        ("7/abba/baab/-", "RBBR/BRRB/-", "7 was taken for a title"),
        ("abba/baab/xxxx/xxxx", "RBBR/BRRB/-/-", "taken for no ball"),
        ("1221/2112/0000/-", "RBBR/BRRB/-/-", "taken for no ball"),
        ("1110/2220/1200/-", "RRRG/BBBG/RBGG/-", "taken for a colour"),
        ("aaab/baab/aaab/-", "RRRB/BRRB/RRRB/-", "a fills more than one tube"),
    ] {
        assert_reads(typed, Order::BottomFirst, clean, note);
    }
}

#[test]
fn colours_keep_the_names_that_they_were_given() {
    let names = |text| {
        let PuzzleFile { puzzle, names, .. } = file(text, Order::BottomFirst);
        puzzle.tokens(|ball| names.of(ball).unwrap_or(ball.name()).to_owned())[0].join(" ")
    };
    assert_eq!(names("r b dark_red/b dark_red r/dark_red r b/-"), "r b dark_red");
    assert_eq!(names("r b b/B R R/-"), "red blue blue");
}

#[test]
fn an_error_names_the_first_line_that_is_wrong() {
    for (typed, message) in [
        ("Dear reader/this is no puzzle", "line 1, column 1: expected a tube of balls"),
        ("5/1 2 3 1/2 3 7 2/3 1 2 3 3/0/0", "line 3, column 5: each colour needs 4 balls"),
        ("5/1 2 3 1 3/2 3 7 2/3 1 2 3/0/0", "line 2, column 9: a tube holds at most 4"),
        ("aaax/bccb/cbbc/-", "line 1, column 4: each colour"),
        ("1 1 2/2 2 9/3 4 4/4 3 3/-", "line 2, column 5: each colour needs 3"),
        ("abba/baab/-/good luck", "line 4, column 1: each colour"),
        (
            "0 0 1 2/0 0 2 1/1 2 1 2/0 0 0 0",
            "line 1, column 1: \"0\" is room, but a ball lies above it; if the top",
        ),
        (
            "R B G . ./B G R . ./G R B . ./R B G . .",
            "line 1, column 9: the tubes seem to stand in columns",
        ),
        ("R B B ./B R R ./-", "line 1, column 7: this tube has room for more than the 3"),
        ("Tube 1:/abba/Tube 2:/baab/Tube 3:", "line 3, column 7: expected balls"),
        ("[/[1,2,2,1],/[2,1,7,2],/[]]", "line 3, column 6: each colour"),
        ("[[[1,2,1],[2,1,2],[]],/[[1,1,2],[2,2,1],[]]]", "line 2, column 2: a second puzzle"),
        ("[[], []]", "line 1, column 1: expected a ball"),
    ] {
        let error = typed.replace('/', "\n").parse::<Puzzle>().expect_err(typed).to_string();
        assert!(error.contains(message), "{typed}: {error}");
    }
}

fn spelt_out(text: &str) -> String {
    text.replace('*', "R B B R/B R R B").replace('/', "\n") + "\n"
}

#[test]
fn a_mistake_is_placed_and_explained() {
    for (from, to, message) in [
        ("R B G R", "R X G R", "line 1, column 3: each colour needs 4 balls"),
        ("G R B\nG\n", "G R B\nY\n", "line 4, column 1: each colour needs 4 balls"),
        ("G R B\nG\n", "G R B\nR\n", "found 5 red (R), 3 green (G)"),
        ("R B G R", "R B G R G", "line 1, column 9: a tube holds at most 4 balls"),
        ("G\n-", "- G\n-", "line 4, column 1: \"-\" is room"),
        ("-", "Tube 5:", "line 5, column 7: expected balls, or -"),
        ("-\n", &"-\n".repeat(17), "line 21, column 1: a puzzle has at most 20 tubes"),
        (CLEAN, "-\n-", "expected a tube of balls"),
    ] {
        let error = CLEAN.replace(from, to).parse::<Puzzle>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(128) })]
    #[test]
    fn what_is_printed_reads_back(level in 1..=Level::COUNT, picks: [usize; 9]) {
        let puzzle = picks.iter().fold(Level::new(level).unwrap().puzzle(), |puzzle, pick| {
            let moves: Vec<_> = puzzle.moves().collect();
            if moves.is_empty() { puzzle } else { puzzle.after(moves[pick % moves.len()]) }
        });
        prop_assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }

    #[test]
    fn any_edit_gives_a_puzzle_or_a_placed_error(at in 0..CLEAN.len(), edit in "[-RGB. \n,#é0-9]{0,9}|\\PC{0,9}") {
        match format!("{}{edit}{}", &CLEAN[..at], &CLEAN[at..]).parse::<Puzzle>() {
            Ok(puzzle) => prop_assert_eq!(puzzle.to_string().parse(), Ok(puzzle)),
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}

#[test]
fn a_slip_is_blamed_on_its_own_line_and_not_taken_for_a_title() {
    for (typed, line) in [
        ("GYGY/RBBR/BRRB/-", 1),
        ("green yellow green yellow/red blue blue red/blue red red blue/-", 1),
        ("3344/1221/2112/0000", 1),
        ("red blue blue red/blue red rde blue/-", 2),
    ] {
        let error = typed.replace('/', "\n").parse::<Puzzle>().unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {line}")), "{typed}: {error}");
    }
}

#[test]
fn numbers_as_programs_write_them_and_short_colour_codes_are_read() {
    for (typed, note) in [
        ("[[1.0,2.0,2.0,1.0],[2.0,1.0,1.0,2.0],[0.0,0.0,0.0,0.0]]", ""),
        ("#f00 #00f #00f #f00/#00f #f00 #f00 #00f/-", ""),
        ("3 2/1 2 2 1/2 1 1 2", "1 were added"),
        ("1212/RBBR/BRRB/-", ""),
    ] {
        assert_reads(typed, Order::BottomFirst, "RBBR/BRRB/-", note);
    }
}
