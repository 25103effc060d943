//! Finds a shortest solution, or proves that there is none: A* over sets of tubes. Where that
//! would take too long, beam search finds a good one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::iter;

use super::colour::Colour;
use super::puzzle::{Move, Puzzle};

/// The most positions that one search keeps, which bounds its time and memory.
pub const MAX_POSITIONS: usize = 900_000;
/// A beam is the budget over one of these wide. The wider is tried if the other dies out.
const BEAM_SHARES: [usize; 2] = [1500, 300];
/// The node of the position that a search starts from.
const ROOT: u32 = 0;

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
    let search = Search::new(puzzle, barred, budget);
    search.a_star().unwrap_or_else(|fewest| {
        match BEAM_SHARES.into_iter().find_map(|share| search.beam(budget.div_ceil(share))) {
            Some(moves) if moves.len() <= fewest => Verdict::Shortest(moves),
            Some(moves) => Verdict::Unproven(moves),
            None => Verdict::Undecided,
        }
    })
}

struct Search<'a> {
    start: &'a Puzzle,
    barred: &'a [Move],
    budget: usize,
    /// How many balls each colour has.
    balls: [usize; Colour::COUNT],
}

/// How each position was reached. Its tubes are not kept, but replayed from the start.
struct Tree(Vec<(u32, [u8; 2])>);

impl Tree {
    fn new() -> Self {
        Self(vec![(ROOT, [0; 2])])
    }

    fn add(&mut self, parent: u32, step: Move) -> u32 {
        self.0.push((parent, [step.from as u8, step.to as u8]));
        self.0.len() as u32 - 1
    }

    fn path(&self, last: u32) -> Vec<Move> {
        let lineage = iter::successors(Some(last), |&node| Some(self.0[node as usize].0));
        let steps = lineage.take_while(|&node| node != ROOT).map(|node| self.0[node as usize].1);
        let mut moves: Vec<_> =
            steps.map(|[from, to]| Move { from: from.into(), to: to.into() }).collect();
        moves.reverse();
        moves
    }
}

impl<'a> Search<'a> {
    fn new(start: &'a Puzzle, barred: &'a [Move], budget: usize) -> Self {
        let mut balls = [0; Colour::COUNT];
        start.tubes.iter().flat_map(|tube| tube.balls()).for_each(|ball| balls[ball.index()] += 1);
        Self { start, barred, budget, balls }
    }

    /// The verdict; or, if the budget runs out, a length that no solution is shorter than.
    fn a_star(&self) -> Result<Verdict, usize> {
        let mut tree = Tree::new();
        let mut fewest_moves = HashMap::from([(unordered(self.start), 0)]);
        // Among equal totals the deepest goes first: it is the nearest to a solution.
        let mut open = BinaryHeap::from([(Reverse(0), 0, ROOT)]);
        while let Some((Reverse(total), made, node)) = open.pop() {
            let (moves, mut puzzle) = (tree.path(node), self.start.clone());
            moves.iter().for_each(|&step| puzzle.play(step));
            if puzzle.is_solved() {
                return Ok(Verdict::Shortest(moves));
            }
            if fewest_moves[&unordered(&puzzle)] < made {
                continue;
            }
            for step in self.moves(&puzzle, node == ROOT) {
                if tree.0.len() == self.budget {
                    return Err(usize::from(total));
                }
                let next = puzzle.after(step);
                let fewest = fewest_moves.entry(unordered(&next)).or_insert(u16::MAX);
                if made + 1 < *fewest {
                    *fewest = made + 1;
                    let total = made + 1 + self.lower_bound(&next) as u16;
                    open.push((Reverse(total), made + 1, tree.add(node, step)));
                }
            }
        }
        Ok(Verdict::Impossible)
    }

    /// Beam search: after each move, only the `width` positions with the lowest bounds are kept.
    fn beam(&self, width: usize) -> Option<Vec<Move>> {
        let (mut tree, mut seen) = (Tree::new(), HashSet::new());
        let mut layer = vec![(self.start.clone(), ROOT)];
        while tree.0.len() < self.budget {
            let (best, node) = layer.first()?;
            if best.is_solved() {
                return Some(tree.path(*node));
            }
            let mut options = Vec::new();
            for (puzzle, node) in &layer {
                options.extend(self.moves(puzzle, *node == ROOT).map(|step| {
                    let next = puzzle.after(step);
                    ((self.lower_bound(&next), unordered(&next)), puzzle, *node, step)
                }));
            }
            options.sort_unstable_by_key(|&(rank, ..)| rank);
            let best = options.into_iter().filter(|&((_, hash), ..)| seen.insert(hash)).take(width);
            layer = best
                .map(|(_, puzzle, node, step)| (puzzle.after(step), tree.add(node, step)))
                .collect();
        }
        None
    }

    /// The moves worth trying. A colour that fills one tube gains nothing by starting a second.
    fn moves(&self, puzzle: &Puzzle, is_first: bool) -> impl Iterator<Item = Move> {
        let mut is_started = [false; Colour::COUNT];
        let uniform = puzzle.tubes.iter().filter(|tube| tube.is_uniform());
        for colour in uniform.filter_map(|tube| tube.top()).map(Colour::index) {
            is_started[colour] = self.balls[colour] == puzzle.capacity;
        }
        let empty = puzzle.tubes.iter().position(|tube| tube.is_empty());
        puzzle.moves().filter(move |step| match is_first {
            true => !self.barred.contains(step),
            false if !puzzle.tubes[step.to].is_empty() => true,
            false => {
                Some(step.to) == empty
                    && puzzle.tubes[step.from].top().is_some_and(|ball| !is_started[ball.index()])
            }
        })
    }

    /// The fewest moves that could solve it: never too many, so A* finds a shortest solution.
    ///
    /// Every ball must move, save those at the bottom of the tube where their colour ends up. A ball
    /// of that colour higher in the same tube must leave and come back, which is one move more.
    fn lower_bound(&self, puzzle: &Puzzle) -> usize {
        let mut saved = [0; Colour::COUNT];
        for tube in &puzzle.tubes {
            let Some(colour) = tube.balls().next() else { continue };
            let settled = tube.balls().take_while(|&ball| ball == colour).count();
            let strays = tube.balls().skip(settled).filter(|&ball| ball == colour).count();
            let saved = &mut saved[colour.index()];
            // A colour that fills several tubes may keep any of them, and pass strays between them.
            *saved = match self.balls[colour.index()] == puzzle.capacity {
                true => settled.saturating_sub(strays).max(*saved),
                false => *saved + settled,
            };
        }
        self.balls.iter().sum::<usize>() - saved.iter().sum::<usize>()
    }
}

/// A hash that ignores the order of the tubes. Two of a search's positions share one in fewer than
/// one search in ten million.
fn unordered(puzzle: &Puzzle) -> u64 {
    // The finaliser of SplitMix64.
    let mixed = |bits: u64| {
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    };
    puzzle.tubes.iter().map(|tube| mixed(tube.bits())).fold(0, u64::wrapping_add)
}

#[cfg(test)]
mod tests {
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
        let capacity = rng.random_range(3..=if sets == 4 { 4 } else { 6 });
        let ball = |index| Some(Colour::from_index(index / capacity % colours));
        let mut slots: Vec<_> = (0..sets * capacity).map(ball).collect();
        slots.resize((sets + rng.random_range(0..=2)) * capacity, None);
        slots.shuffle(rng);
        let tubes = slots.chunks(capacity).map(|slots| slots.iter().flatten().copied().collect());
        Puzzle { tubes: tubes.collect(), capacity }
    }

    #[test]
    fn it_agrees_with_breadth_first_search() {
        let mut rng = Pcg32::seed_from_u64(7);
        let levels = Level::all().take(14).chain(Level::new(25)).map(Level::puzzle);
        let mut impossible = 0;
        for puzzle in levels.chain(iter::repeat_with(|| random_puzzle(&mut rng)).take(200)) {
            match (solve(&puzzle, &[]), breadth_first(&puzzle)) {
                (Verdict::Shortest(moves), Some(length)) if moves.len() == length => {
                    assert!(Search::new(&puzzle, &[], 0).lower_bound(&puzzle) <= length);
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
        let shortest = solve(&puzzle, &[]).moves().unwrap().len();
        for verdict in (1..40).map(|step| solve_within(&puzzle, &[], 50 * step)) {
            assert!(!matches!(&verdict, Verdict::Shortest(moves) if moves.len() > shortest));
            assert_ne!(verdict, Verdict::Impossible);
        }
    }

    #[test]
    fn the_largest_puzzles_get_a_solution_that_is_not_called_shortest() {
        let mut balls: Vec<_> = (0..16 * 8).map(|ball| Colour::from_index(ball / 8)).collect();
        balls.shuffle(&mut Pcg32::seed_from_u64(1));
        let full = balls.chunks(8).map(|balls| balls.iter().copied().collect());
        let puzzle = Puzzle { tubes: full.chain([Default::default(); 4]).collect(), capacity: 8 };
        let Verdict::Unproven(moves) = solve_within(&puzzle, &[], 30_000) else { panic!() };
        assert_solves(&puzzle, &moves);
    }
}
