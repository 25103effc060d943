//! What the time gems of Speed add to the logit of a swap.
//!
//! They buy further rounds, each at a higher multiplier, and are lost if the round ends first.
//! Each is taken as early as it can be, whatever the clock says.

use super::board_features::company;
use super::choices::{Choice, Choices};
use super::extractor::Aftermath;
use super::patterns::{SwapPatterns, needing};
use super::prices::{BONUS_GEM, POINTS_PER_LOGIT};
use crate::blitz::rules::{Position, Tag};
use crate::blitz::{Ruleset, Swap};

/// In logits, like those below.
const COLLECTED: f32 = BONUS_GEM as f32 / POINTS_PER_LOGIT;
/// For a time gem that the next swap can line up, and the swap after that.
const ONE_SWAP_AWAY: f32 = 6.0;
const TWO_SWAPS_AWAY: f32 = 3.0;
/// For gems of its own colour near it.
const COMPANY: f32 = 0.5;
/// For each gem cleared, as any new gem may be a time gem.
const NEW_GEM: f32 = 0.15;

pub fn revise(logits: &mut [f32], choices: &Choices) {
    for (logit, choice) in logits.iter_mut().zip(&choices.list) {
        if let Choice::Swap(candidate) = *choice {
            *logit += worth(&choices.extractor.rules, &choices.extractor.aftermath(candidate));
        }
    }
}

/// Up to a constant that all choices of a turn share.
fn worth(rules: &Ruleset, Aftermath { rest, earned, .. }: &Aftermath) -> f32 {
    let left = rest.tagged(Tag::Time);
    let nearness = match rest {
        _ if left.is_empty() => 0.0,
        _ if can_take(rest) => ONE_SWAP_AWAY,
        _ if rest.legal_swaps().iter().any(|swap| leads_to_one(rules, rest, swap)) => {
            TWO_SWAPS_AWAY
        }
        _ => 0.0,
    };
    NEW_GEM * earned.cleared as f32 - COLLECTED * left.len() as f32
        + nearness
        + COMPANY * company(&rest.colours, left)
}

fn can_take(position: &Position) -> bool {
    let colours = &position.colours;
    !needing(SwapPatterns::of(colours).lines, colours, position.tagged(Tag::Time)).is_empty()
}

fn leads_to_one(rules: &Ruleset, position: &Position, swap: Swap) -> bool {
    let (after, _) = position.resolve(swap, rules);
    after.tagged(Tag::Time).len() < position.tagged(Tag::Time).len() || can_take(&after)
}
