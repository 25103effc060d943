//! The bitboards against worked examples and against a slow resolver.

mod cases;
mod slow;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Position;
use crate::blitz::calibration::Calibration;
use crate::blitz::game::View;
use crate::blitz::{Axis, Board, Cell, CellSet, Colour, Kind, Piece, Swap, examples};

/// Boards of three to seven colours, rich in specials; every fourth has odd pieces too. Many hold
/// standing lines.
fn random_boards(count: usize) -> impl Iterator<Item = Board> {
    use Kind::{Coin, Crosshair, Flame, Multiplier, Rare, Time};
    let kinds =
        [Flame, Flame, Flame, Crosshair, Coin, Multiplier(None), Multiplier(Some(8)), Time, Rare];
    let odd = [Piece::Empty, Piece::Moving, Piece::Unknown, Piece::Other];
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    (0..count).map(move |n| {
        Board::from_fn(|_| {
            let colour = *Colour::ALL[..3 + n % 5].choose(&mut rng).unwrap();
            match rng.random_range(0..64) {
                0 => Piece::Hypercube,
                1..10 => Piece::Gem(colour, *kinds.choose(&mut rng).unwrap()),
                10..16 if n % 4 == 0 => *odd.choose(&mut rng).unwrap(),
                _ => Piece::plain(colour),
            }
        })
    })
}

fn all_swaps() -> impl Iterator<Item = Swap> {
    Cell::all().flat_map(|trigger| trigger.neighbours().map(move |target| Swap { trigger, target }))
}

#[test]
fn the_slow_resolver_agrees_on_every_swap() {
    let mut legal = 0;
    for board in random_boards(200) {
        for swap in all_swaps() {
            let resolution = board.resolve(swap);
            assert_eq!(resolution, slow::resolve(&board, swap), "{swap:?} on {board:?}");
            legal += usize::from(resolution.is_some());
        }
    }
    assert!(legal > 5000, "{legal}");
}

#[test]
fn each_legal_swap_is_listed_once() {
    for board in random_boards(50) {
        let listed: Vec<_> = board.legal_swaps().collect();
        for swap in all_swaps() {
            let count = listed.iter().filter(|&&s| s == swap || s == swap.reversed()).count();
            assert_eq!(count, usize::from(board.resolve(swap).is_some()), "{swap:?} on {board:?}");
        }
    }
}

#[test]
fn the_trigger_is_the_gem_that_is_out_of_place() {
    let board: Board = format!("R R G R . . B H {}", ". ".repeat(56)).parse().unwrap();
    let swaps: Vec<_> = board.legal_swaps().map(|swap| swap.cells().map(Cell::x)).collect();
    assert_eq!(swaps, [[3, 2], [7, 6]]);
}

#[test]
fn a_position_keeps_every_piece() {
    for board in random_boards(50) {
        assert_eq!(Board::from(Position::from(&board)), board);
    }
}

#[test]
fn lines_are_the_maximal_runs() {
    for board in random_boards(500) {
        let lines = Position::from(&board).colours.lines();
        let found: Vec<Vec<_>> = lines.iter().map(|l| l.cells().into_iter().collect()).collect();
        assert_eq!(found, slow::runs(&board), "{board:?}");
    }
}

#[test]
fn a_waiting_gem_holds_back_its_group_and_no_other() {
    let rows = "R R R G G G . .\nR . . . . . . .\nR . . . . . . .\n";
    let board: Board = format!("{rows}{}", ". . . . . . . .\n".repeat(5)).parse().unwrap();
    let lines = Position::from(&board).colours.lines();
    let ready = lines.without_groups_at(CellSet::of(Cell::at(0, 2)));
    let greens = lines.through(Cell::at(4, 0), Axis::Horizontal).unwrap();
    assert_eq!(ready.iter().collect::<Vec<_>>(), [greens]);
    assert_eq!(lines.without_groups_at(CellSet::row(7)), lines);
}

#[test]
fn without_crosshairs_an_l_makes_one_flame_in_both_sets_of_rules() {
    let rules = Calibration::named("bejeweled2").unwrap().behaviour.ruleset();
    let rows = "R . . . . . . .\nR . . . . . . .\nG R R . . . . .\nR B Y . . . . .";
    let board: Board = (". . . . . . . .\n".repeat(4) + rows).parse().unwrap();
    let swap = examples::swap((0, 7), (0, 6));
    let outcome = board.resolve_under(&rules, swap).unwrap();
    let flame = Piece::Gem(Colour::Red, Kind::Flame);
    assert_eq!((outcome.cleared, outcome.after[swap.target]), (4, flame));

    let mut view = View::from_board(&board, rules.timings).with_specials(rules.specials);
    assert!(view.swap(swap));
    view.advance(200);
    assert_eq!(view.piece(swap.target), flame);
}
