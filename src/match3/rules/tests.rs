//! The rules on chosen boards, and against a slow reference on random ones.

use std::collections::HashSet;

use super::*;
use crate::match3::SIDES;
use crate::match3::policy::deal;

fn board(rows: &str) -> Board {
    rows.replace(' ', "\n").parse().unwrap()
}

fn swap([x, y]: [usize; 2], [to_x, to_y]: [usize; 2]) -> Swap {
    Swap { trigger: Cell { x, y }, target: Cell { x: to_x, y: to_y } }
}

#[test]
fn gems_fall_past_a_hole_and_make_a_cascade() {
    let before = board("DEFGH BFGHD .GHDE AACAF BDEFG BEDGH");
    let resolution = before.resolve(swap([3, 3], [2, 3]), &mut Refill::unknown());
    let after = board("???GH ?EFHD .FGDE ?GHCF ?DEFG DEDGH");
    assert_eq!(resolution, Resolution { points: 20, cleared: 6, after });
}

#[test]
fn no_swap_moves_a_hole_or_an_unknown_piece_and_no_line_crosses_one() {
    assert_eq!(board("AA?AB CDEFC BB.BD CDEFE A.ACA").swaps().count(), 0);
    assert_eq!(
        board("AACAB CDEFC BB.BD CDEFE A.ACA").swaps().collect::<Vec<_>>(),
        [swap([3, 0], [2, 0])]
    );
}

/// Every three equal gems side by side. A longer line has one more for each further gem.
fn triples(board: &Board) -> Vec<[Cell; 3]> {
    let from = |Cell { x, y }| {
        [[0, 1, 2].map(|n| Cell { x: x + n, y }), [0, 1, 2].map(|n| Cell { x, y: y + n })]
    };
    let is_line = |&[a, b, c]: &[Cell; 3]| {
        (c.x < board.columns() && c.y < board.rows())
            && (board[a].class().is_some() && board[a] == board[b] && board[b] == board[c])
    };
    board.cells().flat_map(from).filter(is_line).collect()
}

fn slow_resolution(board: &Board, swap: Swap, refill: &mut Refill) -> Resolution {
    let (mut points, mut cleared, mut after) = (0, 0, *board);
    (after[swap.trigger], after[swap.target]) = (board[swap.target], board[swap.trigger]);
    for _ in 0..MOST_WAVES {
        let lines = triples(&after);
        let gone: HashSet<_> = lines.iter().flatten().copied().collect();
        (points, cleared) = (points + 10 * lines.len() as u32, cleared + gone.len() as u32);
        // From the top down, each gap draws the pieces above it down by one place.
        for gap in board.cells().filter(|cell| gone.contains(cell)) {
            let above = (0..=gap.y).map(|y| Cell { y, ..gap });
            let mut falling = refill.next(gap.x);
            for cell in above.filter(|&cell| board[cell] != Piece::Hole) {
                falling = std::mem::replace(&mut after[cell], falling);
            }
        }
    }
    Resolution { points, cleared, after }
}

#[test]
fn random_boards_resolve_as_the_slow_reference_does() {
    let (mut rng, mut cascades) = (Pcg32::seed_from_u64(0), 0);
    for seed in 0..60 {
        let classes = Vec::from_iter(0..rng.random_range(3..=MOST_CLASSES as u8));
        let mut refill = Refill::new(&classes, seed);
        let mut board = deal(rng.random_range(SIDES), rng.random_range(SIDES), &mut refill);
        for cell in board.cells() {
            board[cell] =
                *[Piece::Hole, Piece::Unknown].get(rng.random_range(0..16)).unwrap_or(&board[cell]);
        }
        let pairs =
            board.cells().flat_map(|a| board.cells().map(move |b| Swap { trigger: a, target: b }));
        let is_legal = |swap @ &Swap { trigger: a, target: b }: &Swap| {
            a.distance(b) == 1
                && board[a].class().and(board[b].class()).is_some()
                && triples(&board.swapped(*swap)).iter().any(|line| line.contains(&b))
        };
        let (legal, swaps) =
            (Vec::from_iter(pairs.filter(is_legal)), Vec::from_iter(board.swaps()));
        assert!(swaps.iter().all(|swap| legal.contains(swap)), "{board:?}");
        for swap in legal {
            assert_eq!(swaps.iter().filter(|&&it| it == swap || it == swap.reversed()).count(), 1);
            let resolution = board.resolve(swap, &mut refill.clone());
            assert_eq!(resolution, slow_resolution(&board, swap, &mut refill.clone()), "{board:?}");
            cascades += u32::from(resolution.points > board.swapped(swap).lines().points);
        }
    }
    assert!(cascades > 100, "{cascades}");
}
