//! Random swaps, good and bad, on boards full of specials.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::blitz::game::Game;
use crate::blitz::rules::Swaps;
use crate::blitz::{Board, CellSet, Kind, Piece, Timings};

/// In these, a gem drops in the very tick in which a bolt strikes it.
const RARE_SEEDS: [u64; 5] = [8286, 8370, 8466, 11_261, 13_675];

fn board_full_of_specials(seed: u64, rng: &mut impl Rng) -> Board {
    let plain = Game::new(seed, Timings::default()).state().board();
    Board::from_fn(|cell| match (rng.random_range(0..24), plain[cell].colour().unwrap()) {
        (0, _) => Piece::Hypercube,
        (1..3, colour) => Piece::Gem(colour, Kind::Crosshair),
        (3..7, colour) => Piece::Gem(colour, Kind::Flame),
        _ => plain[cell],
    })
}

#[test]
fn every_game_ends() {
    for seed in (0..200).chain(RARE_SEEDS) {
        let mut rng = Pcg32::seed_from_u64(seed);
        let board = board_full_of_specials(seed, &mut rng);
        let mut game = Game::from_board(&board, seed, Timings { game: 300, ..Timings::default() });
        while !game.state().is_over() {
            let state = game.state();
            assert!(state.now < 12_000, "seed {seed} is stuck at {:?}", state.field.busy());
            if state.clock > 0 && state.frozen_for() == 0 && rng.random_ratio(1, 4) {
                let legal = Swaps::legal(state.field.colours(), CellSet::EMPTY);
                let swaps: Vec<_> =
                    if rng.random_ratio(1, 4) { Swaps::ALL } else { legal }.iter().collect();
                if !swaps.is_empty() {
                    game.swap(swaps[rng.random_range(0..swaps.len())]);
                }
            }
            game.tick();
        }
    }
}
