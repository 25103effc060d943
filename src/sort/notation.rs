//! The text form of a puzzle, `NAME.tubes`.

use std::fmt;
use std::str::FromStr;

use super::colour::Colour;
use super::puzzle::{CAPACITY, MAX_TUBES, Puzzle};
use crate::typed::{self, ParseError, Word};

/// What stands for an empty tube, or for room in one. Word processors lengthen a hyphen.
const ROOM: [&str; 6] = ["-", "–", "—", ".", "_", "empty"];

type Ball<'a> = (Colour, Word<'a>);

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut tubes = Vec::new();
        for words in typed::lines(text).skip_while(|words| is_title(words)) {
            if tubes.len() == MAX_TUBES {
                return Err(words[0].error(format_args!("a puzzle has at most {MAX_TUBES} tubes")));
            }
            tubes.push(tube(&words)?);
        }
        if tubes.iter().all(Vec::is_empty) {
            return Err(typed::expected_before_end(text, "a tube of balls, such as \"R B G R\""));
        }
        check_counts(&tubes.concat())?;
        let tubes = tubes.iter().map(|balls| balls.iter().map(|ball| ball.0).collect());
        Ok(Self { tubes: tubes.collect() })
    }
}

fn tube<'a>(line: &[Word<'a>]) -> Result<Vec<Ball<'a>>, ParseError> {
    let slots = slots(line);
    let Some(last) = slots.iter().rposition(|word| !is_room(word)) else {
        return match slots[..] {
            [] => Err(line[line.len() - 1].expected_after("balls, or - for an empty tube")),
            _ => Ok(Vec::new()),
        };
    };
    let ball = |word: &Word<'a>| {
        let letters = Colour::all().map(Colour::letter).collect::<Vec<_>>().join(" ");
        Ok((colour(word).ok_or_else(|| word.expected(format!("a colour ({letters})")))?, *word))
    };
    let balls =
        slots[..=last].iter().take(CAPACITY + 1).map(ball).collect::<Result<Vec<_>, _>>()?;
    match balls.get(CAPACITY) {
        Some((_, extra)) => Err(extra.error(format_args!("a tube holds at most {CAPACITY} balls"))),
        None => Ok(balls),
    }
}

/// The words of a line after any label such as `Tube 3:`. Balls may be typed without separators.
fn slots<'a>(line: &[Word<'a>]) -> Vec<Word<'a>> {
    let is_number = |word: &Word| word.text.trim_end_matches(['.', ')']).parse::<u8>().is_ok();
    let words = match line {
        [label, number, rest @ ..] if label.is("tube") && is_number(number) => rest,
        [number, rest @ ..] if is_number(number) => rest,
        _ => line,
    };
    match words {
        [word] if !is_slot(word) => word.letters().collect(),
        _ => words.to_vec(),
    }
}

/// A tube with a slip in it is still a tube, and gets an error.
fn is_title(line: &[Word]) -> bool {
    let slots = slots(line);
    let is_capitalised_word = matches!(line, [word] if !is_slot(word)
        && word.text.contains(char::is_lowercase)
        && word.text.contains(char::is_uppercase));
    let known = slots.iter().filter(|word| is_slot(word)).count();
    let is_underline = slots.len() > CAPACITY && slots.iter().all(is_room);
    let is_long_word = line.len() == 1 && slots.len() > CAPACITY && known < slots.len();
    let is_prose = 2 * known <= slots.len() && !typed::is_spaced_letters(line);
    is_capitalised_word || is_underline || is_long_word || is_prose
}

/// Points at the last ball of the rarest colour that cannot fill its tubes: the likeliest slip.
fn check_counts(balls: &[Ball]) -> Result<(), ParseError> {
    let count = |colour| balls.iter().filter(|ball| ball.0 == colour).count();
    let is_uneven = |colour| count(colour) % CAPACITY != 0;
    let suspects = balls.iter().rev().filter(|ball| is_uneven(ball.0));
    let Some((_, word)) = suspects.min_by_key(|ball| count(ball.0)) else { return Ok(()) };
    let uneven = Colour::all().filter(|&colour| is_uneven(colour));
    let counts: Vec<_> =
        uneven.map(|c| format!("{} {} ({})", count(c), c.name(), c.letter())).collect();
    Err(word.error(format_args!(
        "each colour needs {CAPACITY} balls for each tube that it fills, found {}",
        counts.join(", ")
    )))
}

fn colour(word: &Word) -> Option<Colour> {
    Colour::all().find(|colour| word.is(colour.letter()) || word.is(colour.name()))
}

fn is_room(word: &Word) -> bool {
    ROOM.iter().any(|room| word.is(room))
}

fn is_slot(word: &Word) -> bool {
    is_room(word) || colour(word).is_some()
}

impl Puzzle {
    /// The letters of each tube's balls, from the bottom.
    pub(crate) fn letters(&self) -> Vec<Vec<&'static str>> {
        self.tubes.iter().map(|tube| tube.balls().map(Colour::letter).collect()).collect()
    }

    /// The text form, with each ball as `token` writes it.
    pub(crate) fn written(&self, token: impl Fn(Colour) -> String) -> String {
        let line = |balls: Vec<_>| if balls.is_empty() { "-".into() } else { balls.join(" ") };
        self.tubes.iter().map(|tube| line(tube.balls().map(&token).collect()) + "\n").collect()
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written(|colour| colour.letter().into()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::sort::Level;

    const CLEAN: &str = "R B G R\nB G R B\nG R B\nG\n-\n";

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
    fn a_mistake_is_placed_and_explained() {
        for (from, to, message) in [
            ("R B G R", "X X X X\nR B G R", "line 1, column 1: expected a colour"),
            ("R B G R", "R X G R", "line 1, column 3: expected a colour (R B G Y"),
            ("G R B\nG\n", "G R B\nY\n", "line 4, column 1: each colour needs 4 balls"),
            ("G R B\nG\n", "G R B\nR\n", "found 5 red (R), 3 green (G)"),
            ("R B G R", "R B G R G", "line 1, column 9: a tube holds at most 4 balls"),
            ("G\n-", "- G\n-", "line 4, column 1: expected a colour"),
            ("-", "Tube 5:", "line 5, column 7: expected balls, or -"),
            ("-\n", &"-\n".repeat(13), "line 17, column 1: a puzzle has at most 16 tubes"),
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
}
