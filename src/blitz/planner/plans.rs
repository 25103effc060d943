//! How near each goal is, by sequences of up to three swaps on the gems in view.

use super::patterns::{SwapPatterns, needing};
use crate::blitz::rules::{Cascade, Position, Swaps, Tag, Yield};
use crate::blitz::{Ruleset, Swap};

/// What making a special adds to the worth of a plan. That is an input of the networks, so a
/// change needs `tune`.
const FLAME_MADE: u32 = 600;
const BOLT_MADE: u32 = 3500;

/// For each goal, how many plans reach it with their first, second and third swap.
#[derive(Default)]
pub struct Plans {
    pub make_flame: [u32; 3],
    pub make_bolt: [u32; 3],
    pub fire_flame: [u32; 2],
    pub fire_crosshair: [u32; 3],
    pub take_bonus_gem: [u32; 3],
    /// The swaps that are open at each step, over all plans.
    pub swaps: [u32; 3],
    /// The most that one swap, and two, can earn and make.
    pub worth: [u32; 2],
    /// The highest tally of a first swap, and of a second.
    pub tally: [u32; 2],
}

impl Plans {
    /// With `blazing`, the first swap explodes.
    pub fn on(rules: &Ruleset, position: &Position, blazing: bool) -> Self {
        let mut plans = Self::default();
        let firsts = plans.count(0, position, Swaps::default());
        let mut tried = Swaps::default();
        for first in firsts.iter() {
            let (next, earned, worth) = play(rules, position, first, blazing);
            plans.note(0, &earned, worth);
            let seconds = plans.count(1, &next, firsts);
            // Two swaps that are both open from the start do much the same in either order.
            for second in (seconds - tried).iter() {
                let (last, earned, more) = play(rules, &next, second, false);
                plans.note(1, &earned, worth + more);
                plans.count(2, &last, firsts | seconds);
            }
            tried = tried | Swaps::of(first);
        }
        plans
    }

    /// Counts the goals that swaps of `position` reach, but for the `known` ones. Gives all its swaps.
    #[inline(always)]
    fn count(&mut self, step: usize, position: &Position, known: Swaps) -> Swaps {
        let patterns = SwapPatterns::of(&position.colours);
        let new = patterns.lines - known;
        if !new.is_empty() {
            let using = |gems| needing(new, &position.colours, gems).len();
            self.swaps[step] += new.len();
            self.make_flame[step] += (patterns.fours & new).len();
            self.make_bolt[step] += (patterns.bolts() & new).len();
            if let Some(ways) = self.fire_flame.get_mut(step) {
                *ways += using(position.tagged(Tag::Flame));
            }
            self.fire_crosshair[step] += using(position.tagged(Tag::Crosshair));
            self.take_bonus_gem[step] += using(position.bonus_gems());
        }
        patterns.lines
    }

    fn note(&mut self, step: usize, earned: &Yield, worth: u32) {
        self.worth[step] = self.worth[step].max(worth);
        self.tally[step] = self.tally[step].max(earned.tally());
    }
}

/// The board after a swap, what it earned, and its points with the worth of what it made.
#[inline]
fn play(rules: &Ruleset, position: &Position, swap: Swap, blazing: bool) -> (Position, Yield, u32) {
    let mut cascade = Cascade::new(*position, rules);
    let gone = cascade.swap(swap, blazing);
    cascade.finish(gone);
    let Cascade { position: after, earned, .. } = cascade;
    let mut worth = earned.points;
    if earned.made > 0 || earned.multiplier > 1 {
        let bolts = |position: &Position| (position.specials() - position.tagged(Tag::Flame)).len();
        let new_bolts = bolts(&after).saturating_sub(bolts(position)).min(earned.made);
        worth = worth / earned.multiplier
            + new_bolts * BOLT_MADE
            + (earned.made - new_bolts) * FLAME_MADE;
    }
    (after, earned, worth)
}
