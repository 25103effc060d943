//! A game with no clock, which ends when no swap is left.

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::{Policy, PolicyTurn};
use crate::blitz::Ruleset;
use crate::blitz::game::View;
use crate::blitz::rules::Position;

/// A policy that lets a still board stand for this many ticks has given up.
const LONGEST_WAIT: usize = 500;

/// How such a game went. Its points are those of the first level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UntimedGame {
    pub score: u64,
    pub moves: u32,
    pub is_alive: bool,
}

impl UntimedGame {
    /// Plays the game that `seed` fixes, for `most_moves` at most.
    pub fn play(
        rules: &Ruleset,
        policy: &mut dyn Policy,
        seed: u64,
        most_moves: u32,
        samples: u32,
    ) -> Self {
        // No policy draws from this kind of generator, so none can foresee a refill.
        let mut rng = Pcg32::seed_from_u64(seed);
        let (mut position, mut score, mut moves) = (Position::random(&mut rng), 0, 0);
        while moves < most_moves && !position.legal_swaps().is_empty() {
            let mut view =
                View::from_board(&position.into(), rules.timings).with_specials(rules.specials);
            let turn = PolicyTurn { samples, seed: moves.into(), ..PolicyTurn::default() };
            let ask = |_| {
                let swap =
                    policy.choose(&view, &turn).filter(|&it| position.legal_swaps().contains(it));
                view.tick();
                swap
            };
            let Some(swap) = (0..LONGEST_WAIT).find_map(ask) else { break };
            let (after, earned) = position.resolve_with_refills(swap, rules, &mut rng);
            (position, score, moves) = (after, score + u64::from(earned.points), moves + 1);
        }
        Self { score, moves, is_alive: moves == most_moves && !position.legal_swaps().is_empty() }
    }
}
