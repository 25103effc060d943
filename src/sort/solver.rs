//! Finds a shortest solution, or proves that there is none: A* over sets of tubes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::iter;

use super::colour::Colour;
use super::puzzle::{CAPACITY, MAX_TUBES, Move, Puzzle, Tube};

/// The most positions that one search keeps, which bounds its time and memory.
pub const MAX_POSITIONS: usize = 450_000;

/// How much more a hurried search trusts the bound than the moves already made.
const HASTE: usize = 3;

/// What the search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No solution has fewer moves.
    Shortest(Vec<Move>),
    /// A solution; proving one shortest would take more than [`MAX_POSITIONS`].
    Unproven(Vec<Move>),
    /// Every position that can be reached has been tried.
    Impossible,
    /// Neither a solution nor the last position came within [`MAX_POSITIONS`].
    Undecided,
}

impl Verdict {
    /// The solution, if there is one.
    pub fn moves(&self) -> Option<&[Move]> {
        match self {
            Self::Shortest(moves) | Self::Unproven(moves) => Some(moves),
            Self::Impossible | Self::Undecided => None,
        }
    }
}

/// Solves `puzzle` without starting with one of the `barred` moves.
pub fn solve(puzzle: &Puzzle, barred: &[Move]) -> Verdict {
    solve_within(puzzle, barred, MAX_POSITIONS)
}

fn solve_within(puzzle: &Puzzle, barred: &[Move], budget: usize) -> Verdict {
    match search(puzzle, barred, 1, budget) {
        Verdict::Undecided => search(puzzle, barred, HASTE, budget),
        verdict => verdict,
    }
}

/// How a position was reached. Its tubes are not kept, but replayed from the start.
struct Node {
    parent: u32,
    step: [u8; 2],
}

fn search(start: &Puzzle, barred: &[Move], haste: usize, budget: usize) -> Verdict {
    let mut nodes = vec![Node { parent: 0, step: [0; 2] }];
    let mut fewest_moves = HashMap::from([(unordered(start), 0)]);
    // Among equal totals the deepest goes first: it is the nearest to a solution.
    let mut open = BinaryHeap::from([(Reverse(0), 0, 0)]);
    while let Some((_, made, node)) = open.pop() {
        let moves = path(&nodes, node);
        let puzzle = moves.iter().fold(start.clone(), |puzzle, &step| puzzle.after(step));
        if puzzle.is_solved() {
            return if haste == 1 { Verdict::Shortest(moves) } else { Verdict::Unproven(moves) };
        }
        if fewest_moves[&unordered(&puzzle)] < made {
            continue;
        }
        for step in puzzle.moves().filter(|step| made > 0 || !barred.contains(step)) {
            if nodes.len() == budget {
                return Verdict::Undecided;
            }
            let next = puzzle.after(step);
            let fewest = fewest_moves.entry(unordered(&next)).or_insert(u32::MAX);
            if made + 1 < *fewest {
                *fewest = made + 1;
                let total = made + 1 + (haste * lower_bound(&next)) as u32;
                open.push((Reverse(total), made + 1, nodes.len() as u32));
                nodes.push(Node { parent: node, step: [step.from as u8, step.to as u8] });
            }
        }
    }
    Verdict::Impossible
}

fn path(nodes: &[Node], last: u32) -> Vec<Move> {
    let lineage = iter::successors(Some(last), |&node| Some(nodes[node as usize].parent));
    let steps = lineage.take_while(|&node| node != 0).map(|node| nodes[node as usize].step);
    let mut moves: Vec<_> =
        steps.map(|[from, to]| Move { from: from.into(), to: to.into() }).collect();
    moves.reverse();
    moves
}

/// Positions that differ only in the order of their tubes are one position.
fn unordered(puzzle: &Puzzle) -> [u128; 2] {
    let mut tubes = [Tube::default(); MAX_TUBES];
    tubes[..puzzle.tubes.len()].copy_from_slice(&puzzle.tubes);
    tubes.sort_unstable();
    bytemuck::cast(tubes.map(Tube::bits))
}

/// The fewest moves that could solve it: never too many, so A* finds a shortest solution.
///
/// Every ball must move, save those at the bottom of the tube where their colour ends up. A ball of
/// that colour higher in the same tube must leave and come back, which is one move more.
fn lower_bound(puzzle: &Puzzle) -> usize {
    let mut balls = [0; Colour::COUNT];
    puzzle.tubes.iter().flat_map(|tube| tube.balls()).for_each(|ball| balls[ball.index()] += 1);
    let mut saved = [0; Colour::COUNT];
    for tube in &puzzle.tubes {
        let Some(colour) = tube.balls().next() else { continue };
        let settled = tube.balls().take_while(|&ball| ball == colour).count();
        let strays = tube.balls().skip(settled).filter(|&ball| ball == colour).count();
        let saved = &mut saved[colour.index()];
        // A colour that fills several tubes may keep any of them, and pass strays between them.
        *saved = match balls[colour.index()] {
            CAPACITY => settled.saturating_sub(strays).max(*saved),
            _ => *saved + settled,
        };
    }
    balls.iter().sum::<usize>() - saved.iter().sum::<usize>()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::seq::SliceRandom;
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::sort::Level;

    /// The length of a shortest solution, with no bound to go wrong.
    fn breadth_first(start: &Puzzle) -> Option<usize> {
        let mut seen = HashSet::new();
        let mut layer = vec![start.clone()];
        for length in 0.. {
            if layer.is_empty() || layer.iter().any(Puzzle::is_solved) {
                return (!layer.is_empty()).then_some(length);
            }
            let next =
                layer.iter().flat_map(|puzzle| puzzle.moves().map(|step| puzzle.after(step)));
            layer = next.filter(|puzzle| seen.insert(unordered(puzzle))).collect();
        }
        None
    }

    fn assert_solves(start: &Puzzle, moves: &[Move]) {
        let end = moves.iter().fold(start.clone(), |puzzle, &step| {
            assert!(puzzle.allows(step), "{step:?} in\n{puzzle}");
            puzzle.after(step)
        });
        assert!(end.is_solved(), "{end}");
    }

    /// Tubes filled unevenly, where a colour may fill more than one.
    fn random_puzzle(rng: &mut Pcg32) -> Puzzle {
        let (sets, colours) = (rng.random_range(2..=4), rng.random_range(2..=5));
        let ball = |index| Some(Colour::from_index(index / CAPACITY % colours));
        let mut slots: Vec<_> = (0..sets * CAPACITY).map(ball).collect();
        slots.resize((sets + rng.random_range(0..=2)) * CAPACITY, None);
        slots.shuffle(rng);
        let tubes = slots.chunks(CAPACITY).map(|slots| slots.iter().flatten().copied().collect());
        Puzzle { tubes: tubes.collect() }
    }

    #[test]
    fn it_agrees_with_breadth_first_search() {
        let mut rng = Pcg32::seed_from_u64(7);
        let levels = Level::all().take(14).chain(Level::new(25)).map(Level::puzzle);
        let mut impossible = 0;
        for puzzle in levels.chain(iter::repeat_with(|| random_puzzle(&mut rng)).take(200)) {
            match (solve(&puzzle, &[]), breadth_first(&puzzle)) {
                (Verdict::Shortest(moves), Some(length)) if moves.len() == length => {
                    assert!(lower_bound(&puzzle) <= length);
                    assert_solves(&puzzle, &moves);
                }
                (Verdict::Impossible, None) => impossible += 1,
                disagreement => panic!("{disagreement:?} for\n{puzzle}"),
            }
        }
        assert!((20..180).contains(&impossible), "{impossible} cannot be solved");
    }

    #[test]
    #[ignore = "measures the figure in docs/bubbles.md"]
    fn breadth_first_search_finds_nothing_shorter_in_any_level() {
        for puzzle in Level::all().map(Level::puzzle) {
            assert_eq!(
                solve(&puzzle, &[]).moves().map(<[_]>::len),
                breadth_first(&puzzle),
                "{puzzle}"
            );
        }
    }

    #[test]
    fn every_level_has_a_solution_no_shorter_than_the_last_of_its_size() {
        let mut last = (0, 0);
        for puzzle in Level::all().map(Level::puzzle) {
            let Verdict::Shortest(moves) = solve(&puzzle, &[]) else { panic!("{puzzle}") };
            assert_solves(&puzzle, &moves);
            assert!((puzzle.tubes.len(), moves.len()) >= last, "{puzzle}");
            last = (puzzle.tubes.len(), moves.len());
        }
    }

    #[test]
    fn a_barred_move_gives_way_to_its_twin() {
        let puzzle: Puzzle = "RRRB\nBBBR\n-\n-".parse().unwrap();
        let best = solve(&puzzle, &[]).moves().unwrap().to_vec();
        let other = solve(&puzzle, &best[..1]).moves().unwrap().to_vec();
        assert_eq!((best.len(), other.len()), (3, 3));
        assert_ne!(best[0], other[0]);
        assert_eq!(solve(&puzzle, &Vec::from_iter(puzzle.moves())), Verdict::Impossible);
    }

    #[test]
    fn a_spent_budget_is_never_called_a_proof() {
        let puzzle = Level::new(36).unwrap().puzzle();
        assert_eq!(solve_within(&puzzle, &[], 10), Verdict::Undecided);
        let mut verdicts = (1..).map(|step| solve_within(&puzzle, &[], 50 * step));
        let first = verdicts.find(|verdict| *verdict != Verdict::Undecided);
        let Some(Verdict::Unproven(moves)) = first else { panic!("{first:?}") };
        assert_solves(&puzzle, &moves);
    }
}
