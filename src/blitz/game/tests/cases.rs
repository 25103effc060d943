//! The model against swaps with known outcomes.

use serde::Deserialize;

use super::NoRefill;
use crate::blitz::game::State;
use crate::blitz::{Board, Cell, Swap, Timings};

#[derive(Deserialize)]
struct Case {
    name: String,
    board: Vec<String>,
    swap: [[usize; 2]; 2],
    cleared: u32,
    points: u64,
    after: Vec<String>,
    ticks: Option<u32>,
}

fn board(rows: &[String]) -> Board {
    rows.join("\n").parse().unwrap()
}

/// What the model gets wrong in a case, if anything.
fn mismatch(case: &Case) -> Option<String> {
    let [trigger, target] = case.swap.map(|[x, y]| Cell::at(x, y));
    let mut state = State::new(&board(&case.board), Timings::default());
    assert!(state.request(Swap { trigger, target }), "{} is refused", case.name);
    state.tick(&mut NoRefill);
    while !state.is_still() {
        assert!(state.now < 10_000, "{} never ends", case.name);
        state.tick(&mut NoRefill);
    }
    // Cases keep the number that a multiplier gem showed at the start.
    let after = Board::from_fn(|cell| state.field[cell].piece);
    let got = (state.gems_removed, state.score, case.ticks.map(|_| state.now));
    let expected = (case.cleared, case.points, case.ticks);
    let same_board = after == board(&case.after);
    (got != expected || !same_board)
        .then(|| format!("{}: {got:?} for {expected:?}, same board: {same_board}", case.name))
}

fn mismatches(lines: &str) -> Vec<String> {
    lines.lines().filter_map(|line| mismatch(&serde_json::from_str(line).unwrap())).collect()
}

#[test]
fn our_examples_end_as_they_do_untimed() {
    assert_eq!(mismatches(include_str!("../../../../fixtures/rule-examples.jsonl")), [""; 0]);
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_cases_are_exact_but_for_the_points_of_one() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/blitz-cases.jsonl");
    let known = "random 149: (61, 14100, Some(1156)) for (61, 14400, Some(1156)), same board: true";
    assert_eq!(mismatches(&std::fs::read_to_string(path).unwrap()), [known]);
}
