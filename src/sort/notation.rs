//! The text form of a puzzle, `NAME.tubes`.

use std::fmt;
use std::str::FromStr;

use super::colour::Colour;
use super::puzzle::{CAPACITY, MAX_TUBES, Puzzle, USUAL_SPARE_TUBES};
use crate::parsing::{self, Line, ParseError, Word};

/// What stands for an empty tube, or for room in one. Word processors lengthen a hyphen.
const ROOM: [&str; 6] = ["-", "–", "—", ".", "_", "empty"];

type Ball<'a> = (Colour, Word<'a>);

/// What a line below the titles stands for.
enum Entry<'a> {
    Tube(Vec<Ball<'a>>),
    /// A rule or a row of blank cells: an empty tube to some people, and a spacer to others.
    Filler,
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let tubes = tubes(text)?;
        if tubes.iter().all(Vec::is_empty) {
            return Err(parsing::expected_before_end(text, "a tube of balls, such as \"R B G R\""));
        }
        check_counts(&tubes.concat())?;
        let tubes = tubes.iter().map(|balls| balls.iter().map(|ball| ball.0).collect());
        Ok(Self { tubes: tubes.collect() })
    }
}

fn tubes(text: &str) -> Result<Vec<Vec<Ball<'_>>>, ParseError> {
    let is_spacer = |line: &Line| {
        let is_stray = line.words.is_empty() && !line.is_empty_list && line.fields() < CAPACITY;
        is_stray || line.is_column_heading(CAPACITY)
    };
    let lines: Vec<_> = parsing::table(text).filter(|line| !is_spacer(line)).collect();
    let first_tube = lines.iter().position(|line| !is_filler(line) && !is_title(line));
    let (head, rest) = lines.split_at(first_tube.unwrap_or(lines.len()));
    // A bare number is a title, unless the tubes go on from it.
    let first_number = rest.first().and_then(|line| line.labelled().0);
    let is_tube = |line: &Line| {
        let (number, words) = line.labelled();
        words.is_empty() && number.is_some() && number < first_number
    };
    let start = head
        .iter()
        .rposition(|line| !is_filler(line) && !is_tube(line))
        .map_or(0, |title| title + 1);

    let is_numbered = first_number.is_some() && !rest[0].labelled().1.iter().all(is_room);
    let lists_empty_tubes = rest.iter().any(|line| slots(line).iter().all(is_room));
    let doubtful = [(!lists_empty_tubes, &lines[..start]), (!is_numbered, &lines[start..])];
    let mut doubtful = doubtful.into_iter().filter(|part| part.0).flat_map(|part| part.1);
    if let Some(line) = doubtful.find(|line| counts_empty_tubes(line)) {
        return Err(line.error("this may be a count; write each empty tube as a line with only -"));
    }

    let mut entries = Vec::new();
    for line in &lines[start..] {
        entries.extend(entries_of(line)?.into_iter().map(|entry| (line, entry)));
    }
    let fillers = Fillers::among(&entries, start > 0);
    let mut tubes = Vec::new();
    for (index, (line, entry)) in entries.into_iter().enumerate() {
        match entry {
            Entry::Tube(balls) => tubes.push(balls),
            Entry::Filler => tubes.extend(fillers.is_tube(index, line)?.then(Vec::new)),
        }
        if tubes.len() > MAX_TUBES {
            return Err(line.error(format_args!("a puzzle has at most {MAX_TUBES} tubes")));
        }
    }
    Ok(tubes)
}

fn entries_of<'a>(line: &Line<'a>) -> Result<Vec<Entry<'a>>, ParseError> {
    if is_filler(line) {
        return Ok(vec![Entry::Filler]);
    }
    let slots = slots(line);
    let Some(last) = slots.iter().rposition(|word| !is_room(word)) else {
        let empty = || Entry::Tube(Vec::new());
        return match (line.labelled().0, slots.len()) {
            (_, 0) if !line.is_empty_list && line.fields() < CAPACITY => Err(line.words
                [line.words.len() - 1]
                .expected_after("balls, or - for an empty tube")),
            (Some(_), _) | (None, 0 | 1 | CAPACITY) => Ok(vec![empty()]),
            (None, USUAL_SPARE_TUBES) => Ok(vec![empty(), empty()]),
            (None, _) => Err(ambiguous(line)),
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
        None => Ok(vec![Entry::Tube(balls)]),
    }
}

/// What the rest of a file tells about its fillers.
struct Fillers {
    has_title: bool,
    /// Whether an empty tube is written in a way that can mean nothing else.
    has_empty_tube: bool,
    has_room: bool,
    /// The index of the first entry that is surely a tube.
    first_tube: usize,
    /// The text of each filler below that.
    lower: Vec<String>,
}

impl Fillers {
    fn among(entries: &[(&Line, Entry)], has_title: bool) -> Self {
        let size =
            |entry: &Entry| if let Entry::Tube(balls) = entry { Some(balls.len()) } else { None };
        let sizes = || entries.iter().filter_map(|(_, entry)| size(entry));
        let first_tube = entries.iter().take_while(|(_, entry)| size(entry).is_none()).count();
        let lower = entries[first_tube..].iter().filter(|(_, entry)| size(entry).is_none());
        Self {
            has_title,
            has_empty_tube: sizes().any(|size| size == 0),
            has_room: sizes().any(|size| size < CAPACITY),
            first_tube,
            lower: lower.map(|(line, _)| strokes(line)).collect(),
        }
    }

    /// Whether the filler at `index` is an empty tube. An error if it could be read both ways.
    fn is_tube(&self, index: usize, line: &Line) -> Result<bool, ParseError> {
        let (strokes, is_above) = (strokes(line), index < self.first_tube);
        let is_room = line.words.len() <= 1 && slots(line).iter().all(is_room);
        let fits_tube = is_room && (1..=CAPACITY).contains(&strokes.chars().count());
        let verdict = if fits_tube && self.has_title && index == 0 {
            // An underline, unless empty tubes look the same or the puzzle needs one.
            let has_others = self.has_room || !self.lower.is_empty();
            let is_dots = strokes.starts_with('.');
            (has_others && !is_dots && !self.lower.contains(&strokes)).then_some(false)
        } else if fits_tube {
            (!self.has_empty_tube || strokes.chars().count() != 3).then_some(true)
        } else if self.has_empty_tube || !is_room || is_above && !strokes.is_empty() {
            (is_above || self.has_room).then_some(false)
        } else {
            // Full tubes alone allow no move, so these must be the empty ones.
            (!self.has_room && !is_above && self.lower.len() <= USUAL_SPARE_TUBES).then_some(true)
        };
        verdict.ok_or_else(|| ambiguous(line))
    }
}

fn ambiguous(line: &Line) -> ParseError {
    line.error(
        "this may or may not be an empty tube; write each empty tube as a line with only -, \
         or else delete this line",
    )
}

/// As "2 empty" and "Empty tubes: two" do.
fn counts_empty_tubes(line: &Line) -> bool {
    let is_count = |word: &Word| word.text.contains(char::is_numeric) || word.is("two");
    line.words.iter().any(|word| word.text.to_lowercase().starts_with("empt"))
        && line.words.iter().any(is_count)
}

fn is_filler(line: &Line) -> bool {
    line.is_rule() || (line.words.is_empty() && !line.is_empty_list)
}

fn strokes(line: &Line) -> String {
    line.words.iter().map(|word| word.text).collect()
}

/// The words of a line after any label such as `Tube 3:`. Balls may be typed without separators.
fn slots<'a>(line: &Line<'a>) -> Vec<Word<'a>> {
    match line.labelled().1 {
        [word] if !is_slot(word) => word.letters().collect(),
        words => words.to_vec(),
    }
}

/// A tube with a slip in it is still a tube, and gets an error.
fn is_title(line: &Line) -> bool {
    let (words, slots) = (&line.words[..], slots(line));
    if slots.is_empty() {
        return !line.is_empty_list;
    }
    let is_capitalised_word = matches!(words, [word] if !is_slot(word)
        && word.text.contains(char::is_lowercase)
        && word.text.contains(char::is_uppercase));
    let known = slots.iter().filter(|word| is_slot(word)).count();
    let is_underline = slots.len() > CAPACITY && slots.iter().all(is_room);
    let is_long_word = words.len() == 1 && slots.len() > CAPACITY && known < slots.len();
    let is_prose = 2 * known <= slots.len() && !parsing::is_spaced_letters(words);
    // No count of balls would miss a finished or an empty tube that is written in an unknown way.
    let marks = if let [word] = words { word.letters().collect() } else { words.to_vec() };
    let is_uniform = marks.len() == CAPACITY && marks.iter().all(|mark| mark.is(marks[0].text));
    let names_room =
        words.len() == 2 && words.iter().any(is_room) || matches!(words, [word] if word.is("none"));
    (is_capitalised_word || is_underline || is_long_word || is_prose) && !is_uniform && !names_room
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
    fn a_count_of_empty_tubes_is_not_taken_for_one_tube_or_a_title() {
        const FULL: &str = "R B R B\nB R B R\n";
        for (text, place) in [
            (format!("{FULL}2 empty"), "line 3"),
            (format!("Empty tubes: 2\n{FULL}"), "line 1"),
            (format!("two empties\n{FULL}"), "line 1"),
        ] {
            let error = text.parse::<Puzzle>().unwrap_err().to_string();
            assert!(error.starts_with(place) && error.contains("count"), "{error}");
        }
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
            ("[[], ['R','B','B','R'], ['B','R','R','B'], []]", "-/*/-"),
            ("[/\"RBBR\",/\"BRRB\",/\"\"/]", "*/-"),
        ] {
            let [typed, clean] = [typed, clean].map(spelt_out);
            assert_eq!(
                typed.parse::<Puzzle>().map(|puzzle| puzzle.to_string()),
                Ok(clean),
                "{typed}"
            );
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
            ("0000/*/-", 1),
            ("first: empty/*/-", 1),
            ("grey grey grey grey/*/-", 1),
            ("Tube 1:/Tube 2: RBBR/Tube 3: BRRB", 1),
            ("[R][B][B][R]/BRRB/-", 1),
        ] {
            let error = spelt_out(typed).parse::<Puzzle>().expect_err(typed).to_string();
            assert!(error.starts_with(&format!("line {line},")), "{typed}: {error}");
        }
    }

    fn spelt_out(text: &str) -> String {
        text.replace('*', "R B B R/B R R B").replace('/', "\n") + "\n"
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
