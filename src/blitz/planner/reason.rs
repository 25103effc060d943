//! Says in a player's words what a swap does.

use super::patterns::{SwapPatterns, needing};
use crate::blitz::rules::{Cascade, Position, Swaps, Tag};
use crate::blitz::{Board, CellSet, Piece, Ruleset, Special, Swap};
use crate::driver::Commentary;

const SPECIALS: [(Tag, &str); 3] =
    [(Tag::Hypercube, "hypercube"), (Tag::Crosshair, "crosshair"), (Tag::Flame, "flame")];
const PRIZES: [(Tag, &str); 3] =
    [(Tag::Multiplier, "multiplier"), (Tag::Time, "time gem"), (Tag::Coin, "coin")];

/// The words for a swap, with its `risk` of leaving no other if that matters.
pub fn commentary(rules: &Ruleset, board: &Board, swap: Swap, risk: Option<f64>) -> Commentary {
    let reason = match Position::from(board).legal_swaps().contains(swap) {
        true => reason(rules, board, swap),
        false => "makes a line with gems that are still on their way".into(),
    };
    let risk = risk.map(|risk| format!("; the risk that no swap is left is {}", percent(risk)));
    Commentary {
        action: format!("Drag {}", dragged(board, swap)),
        reason: reason + &risk.unwrap_or_default(),
        ..Commentary::default()
    }
}

/// As in "the red gem at (2,1) right".
pub fn dragged(board: &Board, swap: Swap) -> String {
    let piece = match board[swap.trigger] {
        Piece::Gem(colour, _) => format!("{} gem", colour.name()),
        Piece::Hypercube => "hypercube".into(),
        _ => "gem".into(),
    };
    format!("the {piece} at {} {}", swap.trigger, direction(swap))
}

pub fn direction(Swap { trigger, target }: Swap) -> &'static str {
    match (trigger.y() == target.y(), trigger < target) {
        (true, true) => "right",
        (true, false) => "left",
        (false, true) => "down",
        (false, false) => "up",
    }
}

pub fn percent(chance: f64) -> String {
    if chance > 0.0 { format!("{:.2}%", 100.0 * chance) } else { "under 0.01%".into() }
}

/// What a legal swap is sure to do, such as "lines up 4 green gems and makes a flame".
pub fn reason(rules: &Ruleset, board: &Board, swap: Swap) -> String {
    let before = Position::from(board);
    let mut cascade = Cascade::new(before, rules);
    let gone = cascade.swap(swap, false);
    let (first_wave, first_lines) = (cascade.position, cascade.earned.lines);
    cascade.finish(gone);
    let after = cascade.position;

    let count = |position: &Position, tag| position.tagged(tag).len();
    let swapped = before.tagged(Tag::Hypercube) & swap.cell_set();
    let fired = |tag| ((first_wave.tagged(tag) & gone) - swapped).len();
    let kept = |tag| count(&before, tag).saturating_sub((first_wave.tagged(tag) & gone).len());
    let mut clauses = Vec::new();
    clauses.extend(clause("sets off", SPECIALS, fired));
    clauses.extend(clause("collects", PRIZES, |tag| count(&before, tag) - count(&after, tag)));
    clauses.extend(match cascade.earned.lines - first_lines {
        0 => None,
        lines => Some(format!("brings down {}", counted(lines, "further line"))),
    });
    clauses.extend(clause("makes", SPECIALS, |tag| count(&after, tag).saturating_sub(kept(tag))));
    clauses.extend(follow_up(rules, &after).map(|next| format!("leaves a swap that {next}")));
    if clauses.is_empty() {
        clauses.extend(match after.legal_swaps().len() {
            0 => None,
            swaps => Some(format!("leaves {} in view", counted(swaps, "swap"))),
        });
    }
    let standing = before.colours.swapped(swap).lines().without_groups_at(swap.cell_set());
    let opening = opening(&before, swap, standing.cells());
    if standing.is_empty() || clauses.is_empty() {
        clauses.insert(0, opening);
        return listed(&clauses);
    }
    format!("{opening} and, with the gems already in line, {}", listed(&clauses))
}

/// What the swap itself clears. `standing` are the gems that are in line without it.
fn opening(position: &Position, swap: Swap, standing: CellSet) -> String {
    match swap.cells().map(|cell| position.colours.get(cell)) {
        [None, None] => "clears the board with two hypercubes".to_owned(),
        [Some(colour), None] | [None, Some(colour)] => {
            format!("clears every {} gem with the hypercube", colour.name())
        }
        [Some(dragged), Some(other)] => {
            let colours = position.colours.swapped(swap);
            let lined = colours.lines().cells() - standing;
            let lines = [dragged, other].into_iter().filter_map(|colour| {
                let gems = (colours.of(colour) & lined).len();
                (gems > 0).then(|| format!("{gems} {}", colour.name()))
            });
            format!("lines up {} gems", listed(&lines.collect::<Vec<_>>()))
        }
    }
}

/// The best thing that the next swap is sure to be able to do, if it is more than a line of three.
fn follow_up(rules: &Ruleset, position: &Position) -> Option<&'static str> {
    let patterns = SwapPatterns::of(&position.colours);
    let using = |tag| needing(patterns.lines, &position.colours, position.tagged(tag));
    let making =
        |special, swaps| if rules.specials.has(special) { swaps } else { Swaps::default() };
    let follow_ups = [
        (using(Tag::Multiplier), "collects a multiplier"),
        (using(Tag::Time), "collects a time gem"),
        (making(Special::Hypercube, patterns.fives), "makes a hypercube"),
        (making(Special::Crosshair, patterns.crossings), "makes a crosshair"),
        (using(Tag::Crosshair), "sets off a crosshair"),
        (making(Special::Flame, patterns.fours), "makes a flame"),
        (using(Tag::Flame), "sets off a flame"),
    ];
    follow_ups.into_iter().find(|(swaps, _)| !swaps.is_empty()).map(|(_, words)| words)
}

fn clause(verb: &str, things: [(Tag, &str); 3], count: impl Fn(Tag) -> u32) -> Option<String> {
    let things = things.into_iter().filter(|&(tag, _)| count(tag) > 0);
    let things: Vec<_> = things.map(|(tag, name)| counted(count(tag), name)).collect();
    (!things.is_empty()).then(|| format!("{verb} {}", listed(&things)))
}

fn counted(count: u32, noun: &str) -> String {
    if count == 1 { format!("a {noun}") } else { format!("{count} {noun}s") }
}

fn listed(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}
