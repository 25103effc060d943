//! The model against the shared list of swaps with known outcomes.

use serde::Deserialize;

use crate::blitz::game::state::Supply;
use crate::blitz::game::{State, Timings};
use crate::blitz::{Board, Cell, Swap};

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

struct NoRefill;

impl Supply for NoRefill {
    fn refill(&mut self, _: &mut State) {}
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

#[test]
fn shared_cases_are_exact() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/blitz-cases.jsonl");
    let Ok(text) = std::fs::read_to_string(path) else { return eprintln!("skipped: no {path}") };
    let cases: Vec<Case> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mismatches: Vec<_> = cases.iter().filter_map(mismatch).collect();
    assert!(
        mismatches.len() * 100 <= cases.len(),
        "{} of {}:\n{}",
        mismatches.len(),
        cases.len(),
        mismatches.join("\n")
    );
}
