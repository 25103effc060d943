//! The timed model against the untimed rules, on random boards.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::NoRefill;
use crate::blitz::Kind::{Coin, Crosshair, Flame, Multiplier};
use crate::blitz::game::{Flag, State};
use crate::blitz::lines::Colours;
use crate::blitz::{Board, Cell, Colour, Piece, Swap, Timings};

/// A board with no line, on which about `specials` pieces are not plain.
fn random_board(rng: &mut Pcg32, colours: &[Colour], specials: u32) -> Board {
    let mut board = Board::filled(Piece::Empty);
    for cell in Cell::all() {
        loop {
            let colour = *colours.choose(rng).unwrap();
            let kinds = [Flame, Flame, Flame, Crosshair, Coin, Multiplier(None)];
            board[cell] = match kinds.get(rng.random_range(0..=kinds.len())) {
                _ if !rng.random_ratio(specials, 64) => Piece::plain(colour),
                Some(&kind) => Piece::Gem(colour, kind),
                None => Piece::Hypercube,
            };
            if Colours::from_fn(|cell| board[cell].colour()).lines().is_empty() {
                break;
            }
        }
    }
    board
}

/// Plays a swap on the terms of the untimed rules: nothing falls until a whole wave is spent, and
/// then every gem lands at once. `None` if new specials line up before that, as no wave allows.
fn play_in_waves(board: &Board, swap: Swap) -> Option<(u32, u32, Board)> {
    let mut state = State::new(board, Timings { gravity: 100.0, hop: 0.0, ..Timings::default() });
    assert!(state.request(swap));
    state.tick(&mut NoRefill);
    while !state.is_still() {
        let is_clearing = !(state.field.doomed() - state.field[Flag::Spent]).is_empty();
        if is_clearing && !state.lines().is_empty() {
            return None;
        }
        if is_clearing || Cell::all().any(|cell| state.is_shielded(cell)) {
            state.thaws = state.thaws.max(state.now + 2);
        }
        state.tick(&mut NoRefill);
    }
    Some((state.score as u32, state.gems_removed, Board::from_fn(|cell| state.field[cell].piece)))
}

#[test]
fn both_engines_agree_when_gems_fall_in_waves() {
    let (mut rng, mut compared, mut left_out) = (Pcg32::seed_from_u64(1), 0, 0);
    for round in 0..600 {
        let board = random_board(&mut rng, &Colour::ALL[..4 + round % 4], round as u32 % 15);
        for swap in board.legal_swaps() {
            let Some(timed) = play_in_waves(&board, swap) else {
                left_out += 1;
                continue;
            };
            let untimed = board.resolve(swap).unwrap();
            let untimed = (untimed.points, untimed.cleared, untimed.after);
            assert_eq!(timed, untimed, "{swap:?} on {board:?}");
            compared += 1;
        }
    }
    assert!(compared > 12_000 && left_out * 1000 < compared, "{left_out} of {compared}");
}
