//! Swaps with known outcomes, as data.

use std::path::Path;

use crate::blitz::{Board, Cell, Swap};

#[derive(serde::Deserialize)]
struct Case {
    name: String,
    board: Vec<String>,
    swap: [[usize; 2]; 2],
    cleared: u32,
    points: u32,
    after: Vec<String>,
    /// False where the outcome depends on which gem lands first.
    untimed: bool,
}

impl Case {
    fn fault(&self) -> Option<String> {
        let [board, after] =
            [&self.board, &self.after].map(|rows| rows.join("\n").parse::<Board>().unwrap());
        let [trigger, target] = self.swap.map(|[x, y]| Cell::at(x, y));
        let resolution = board.resolve(Swap::new(trigger, target).unwrap());
        let got = resolution.map_or((0, 0, board), |r| (r.points, r.cleared, r.after));
        let wanted = (self.points, self.cleared, after);
        (got != wanted).then(|| {
            format!("{}: {trigger} to {target} on {board:?}gave {got:?}, not {wanted:?}", self.name)
        })
    }
}

fn assert_exact(lines: &str) {
    let cases = lines.lines().map(|line| serde_json::from_str::<Case>(line).unwrap());
    let cases: Vec<_> = cases.filter(|case| case.untimed).collect();
    let faults: Vec<_> = cases.iter().filter_map(Case::fault).collect();
    assert!(!cases.is_empty());
    assert!(faults.is_empty(), "{}\n{} of {} differ", faults.join("\n"), faults.len(), cases.len());
}

#[test]
fn our_examples_are_exact() {
    assert_exact(include_str!("../../../../fixtures/rule-examples.jsonl"));
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_cases_are_exact() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/blitz-cases.jsonl");
    assert_exact(&std::fs::read_to_string(path).unwrap());
}
