//! From the words of each tube to a puzzle: which are balls, which are alike, and how many fit.

use std::collections::HashMap;

use super::{Fault, Names, Order, PuzzleFile, best_of};
use crate::parsing::Word;
use crate::sort::colour::Colour;
use crate::sort::puzzle::{CAPACITIES, Puzzle, USUAL_CAPACITY};

/// What stands for an empty tube, or for room in one. Word processors lengthen a hyphen.
const ROOM: [&str; 12] =
    ["-", "–", "—", ".", "_", "", "-1", "empty", "blank", "none", "null", "nil"];

/// The words of one tube.
pub type Slots<'a> = Vec<Word<'a>>;

pub fn is_room(word: &Word) -> bool {
    ROOM.iter().any(|room| word.is(room)) || word.text.chars().all(|mark| mark == '_')
}

/// The colour whose letter or name this is.
pub fn our_colour(word: &Word) -> Option<Colour> {
    Colour::all().find(|colour| word.is(colour.letter()) || word.is(colour.name()))
}

/// The same for all spellings of a colour: in either case, as a letter or a name, and with or
/// without the mark that asks for an emoji.
pub fn folded(word: &Word) -> String {
    our_colour(word).map_or(word.text, |it| it.letter()).to_lowercase().replace('\u{fe0f}', "")
}

/// How many balls there are of each colour, as `key` tells them apart.
pub fn tally<'a>(
    words: impl IntoIterator<Item = &'a Word<'a>>,
    key: fn(&Word) -> String,
) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    for word in words.into_iter().filter(|word| !is_room(word)) {
        *counts.entry(key(word)).or_default() += 1;
    }
    counts
}

/// What most of the colours and tubes suggest, though some may be mistyped.
pub fn likely_capacity(tubes: &[Slots]) -> usize {
    let counts = tally(tubes.iter().flatten(), folded);
    let votes = |&capacity: &usize| {
        let colours = counts.values().filter(|&&count| count == capacity).count();
        let full = tubes.iter().filter(|slots| slots.len() == capacity).count();
        (2 * colours + full, capacity == USUAL_CAPACITY)
    };
    CAPACITIES.max_by_key(votes).unwrap_or(USUAL_CAPACITY)
}

/// The puzzle that some tubes make. There must be no more of them than a puzzle may have.
pub fn puzzle(mut tubes: Vec<Slots>, order: Order) -> Result<PuzzleFile, Fault> {
    if order == Order::TopFirst {
        for slots in &mut tubes {
            slots.reverse();
        }
    }
    let likely = likely_capacity(&tubes);
    let (padding, note) = padding(&tubes, likely, order);
    let is_ball = |word: &Word| !is_room(word) && Some(word.text) != padding;
    let stacks = Stacks { tubes: &tubes, is_ball: &is_ball, likely, order };
    // Some people mean two colours by b and B, and others mean one.
    let mut file =
        best_of([|word: &Word| word.text.to_owned(), folded].map(|key| stacks.read(key)))?;
    file.notes.extend(note);
    Ok(file)
}

/// The token that stands for no ball in this file though it could be a colour, and a note if that
/// is open to doubt. Many people pad with 0, and as many count their colours from it.
fn padding<'a>(
    tubes: &[Slots<'a>],
    capacity: usize,
    order: Order,
) -> (Option<&'a str>, Option<String>) {
    let words = || tubes.iter().flatten();
    let count = |token: &str| words().filter(|word| word.text == token).count();
    let is_buried = |token: &str| {
        let mut pairs = tubes.iter().flat_map(|slots| slots.windows(2));
        pairs.any(|pair| pair[0].text == token && pair[1].text != token && !is_room(&pair[1]))
    };
    let is_bare = |slots: &Slots| !slots.is_empty() && slots.iter().all(|word| word.text == "0");
    let has_other_room =
        words().any(is_room) || tubes.iter().any(|slots| slots.len() < capacity && !is_bare(slots));
    let taken = |token, meaning| {
        Some(format!("{token} may be a colour or stand for no ball; it was taken for {meaning}"))
    };
    match count("0") {
        0 if !has_other_room => {
            let mut tops = tubes.iter().filter_map(|slots| slots.last());
            let top = tops.find(|top| {
                our_colour(top).is_none() && count(top.text) >= 2 * capacity && !is_buried(top.text)
            });
            top.map_or((None, None), |top| (Some(top.text), taken(top.text, "no ball")))
        }
        zeros
            if zeros < 2 * capacity
                && is_buried("0")
                && (has_other_room || order == Order::BottomFirst) =>
        {
            (None, None)
        }
        zeros if zeros == capacity && has_other_room => match tubes.iter().any(is_bare) {
            true => (Some("0"), taken("0", "no ball")),
            false => (None, taken("0", "a colour")),
        },
        _ => (Some("0"), None),
    }
}

/// Tubes from the bottom up.
struct Stacks<'a> {
    tubes: &'a [Slots<'a>],
    is_ball: &'a dyn Fn(&Word) -> bool,
    /// The capacity by which mistakes are found.
    likely: usize,
    order: Order,
}

impl<'a> Stacks<'a> {
    fn balls_of(&self, slots: &'a Slots) -> impl Iterator<Item = &'a Word<'a>> {
        slots.iter().filter(|word| (self.is_ball)(word))
    }

    fn balls(&self) -> impl Iterator<Item = &'a Word<'a>> {
        self.tubes.iter().flat_map(|slots| self.balls_of(slots))
    }

    fn read(&self, key: fn(&Word) -> String) -> Result<PuzzleFile, Fault> {
        let counts = tally(self.balls(), key);
        let fits = |&capacity: &usize| {
            counts.values().all(|count| count % capacity == 0)
                && self.tubes.iter().all(|slots| self.misfit(slots, capacity).is_none())
        };
        let capacity = [USUAL_CAPACITY].into_iter().chain(CAPACITIES).find(fits);
        let capacity =
            capacity.filter(|_| !counts.is_empty()).ok_or_else(|| self.fault(&counts, key))?;
        let mut firsts: Vec<&Word> = Vec::new();
        for ball in self.balls() {
            if firsts.iter().all(|first| key(first) != key(ball)) {
                firsts.push(ball);
            }
        }
        let colours = colours_for(&firsts);
        let colour =
            |ball| firsts.iter().position(|first| key(first) == key(ball)).map(|at| colours[at]);
        let tubes =
            self.tubes.iter().map(|slots| self.balls_of(slots).filter_map(colour).collect());
        let named = || colours.iter().copied().zip(&firsts);
        let are_ours = named().all(|(colour, first)| our_colour(first) == Some(colour));
        let names =
            named().filter(|_| !are_ours).map(|(colour, first)| (colour, first.text.into()));
        let doubled = firsts.iter().filter(|first| counts[&key(first)] > capacity).map(|first| {
            format!(
                "{} fills more than one tube; if it stands for two colours, name them apart",
                first.text
            )
        });
        Ok(PuzzleFile {
            puzzle: Puzzle { tubes: tubes.collect(), capacity },
            names: Names(names.collect()),
            notes: doubled.collect(),
        })
    }

    /// The word at which a tube cannot be right if it holds `capacity`, and why.
    fn misfit(&self, slots: &'a Slots, capacity: usize) -> Option<(&'a Word<'a>, String)> {
        let (lowest, highest) =
            (slots.iter().position(self.is_ball)?, slots.iter().rposition(self.is_ball)?);
        // Listed from the top, a tube may be padded at either end.
        let start = if self.order == Order::TopFirst { lowest } else { 0 };
        if let Some(gap) = slots[start..highest].iter().find(|word| !(self.is_ball)(word)) {
            let hint =
                if lowest > start { "; if the top comes first, add --top-first" } else { "" };
            return Some((gap, format!("{:?} is room, but a ball lies above it{hint}", gap.text)));
        }
        // So wide a table, with as many rows as a tube has balls, is a drawing of the tubes.
        let is_drawing =
            self.tubes.len() == capacity && self.tubes.iter().all(|it| it.len() > capacity);
        let is_too_long = highest - start >= capacity || is_drawing || capacity < USUAL_CAPACITY;
        let extra = slots.get(start + capacity).filter(|_| is_too_long)?;
        Some((
            extra,
            match is_drawing {
                true => "the tubes seem to stand in columns; write each on a line".into(),
                false if !(self.is_ball)(extra) => {
                    format!("this tube has room for more than the {capacity} balls of each colour")
                }
                false => format!(
                    "a tube holds at most {capacity} balls here, and {} to {} in any puzzle",
                    CAPACITIES.start(),
                    CAPACITIES.end()
                ),
            },
        ))
    }

    /// Points at the first tube that is surely wrong, or else at the last ball of the rarest colour
    /// that cannot fill its tubes: the likeliest slip.
    fn fault(&self, counts: &HashMap<String, usize>, key: fn(&Word) -> String) -> Fault {
        const MOST_LISTED: usize = 6;
        let (capacity, count) = (self.likely, |ball: &Word| counts[&key(ball)]);
        let mut uneven: Vec<&Word> = Vec::new();
        for ball in self.balls().filter(|ball| count(ball) % capacity != 0) {
            if uneven.len() < MOST_LISTED && uneven.iter().all(|known| key(known) != key(ball)) {
                uneven.push(ball);
            }
        }
        let found = uneven.iter().map(|ball| match our_colour(ball) {
            Some(colour) => format!("{} {} ({})", count(ball), colour.name(), colour.letter()),
            None => format!("{} of {}", count(ball), ball.quoted()),
        });
        let found = found.collect::<Vec<_>>().join(", ");
        let miscount = |ball: &Word| {
            ball.error(format_args!(
                "each colour needs {capacity} balls for each tube that it fills, found {found}"
            ))
        };
        let surely_wrong = self.tubes.iter().find_map(|slots| {
            let stray = || self.balls_of(slots).find(|ball| count(ball) == 1).map(miscount);
            self.misfit(slots, capacity).map(|(word, why)| word.error(why)).or_else(stray)
        });
        let suspects = self.balls().filter(|ball| count(ball) % capacity != 0);
        let rarest = || suspects.max_by_key(|ball| usize::MAX - count(ball)).map(miscount);
        let first = self.tubes.iter().flatten().next().copied().unwrap_or(Word::within("", ""));
        Fault {
            misfits: counts
                .values()
                .map(|count| (count % capacity).min(capacity - count % capacity))
                .sum(),
            error: surely_wrong.or_else(rarest).unwrap_or_else(|| first.expected("a ball")),
        }
    }
}

/// A different colour of ours for each name: its own, one that it mentions, or any that is left.
fn colours_for(names: &[&Word]) -> Vec<Colour> {
    let tests: [fn(&Word, Colour) -> bool; 3] = [
        |name, colour| our_colour(name) == Some(colour),
        |name, colour| name.text.to_lowercase().contains(colour.name()),
        |_, _| true,
    ];
    let mut colours = vec![None; names.len()];
    for suits in tests {
        for (index, name) in names.iter().enumerate() {
            let mut free = Colour::all().filter(|&colour| !colours.contains(&Some(colour)));
            colours[index] = colours[index].or(free.find(|&colour| suits(name, colour)));
        }
    }
    colours.into_iter().flatten().collect()
}
