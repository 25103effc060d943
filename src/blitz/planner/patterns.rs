//! What the swaps of a board would make, found for all cells and colours at once.

use crate::blitz::lines::Colours;
use crate::blitz::rules::Swaps;
use crate::blitz::{CellSet, Colour};

/// The swaps that make a line, and those among them that make something more.
#[derive(Clone, Copy)]
pub struct SwapPatterns {
    pub lines: Swaps,
    /// A line of four or more.
    pub fours: Swaps,
    pub crossings: Swaps,
    pub fives: Swaps,
    /// Both gems line up.
    pub doubles: Swaps,
}

impl SwapPatterns {
    #[inline(always)]
    pub fn of(colours: &Colours) -> Self {
        let (right, left) = (moving(colours, 1, 0), moving(colours, -1, 0).map(CellSet::left));
        let (down, up) = (moving(colours, 0, 1), moving(colours, 0, -1).map(CellSet::up));
        let swaps = |across, down| Swaps { across, down }.within(colours.any());
        let [lines, fours, crossings, fives] =
            std::array::from_fn(|shape| swaps(right[shape] | left[shape], down[shape] | up[shape]));
        Self { lines, fours, crossings, fives, doubles: swaps(right[0] & left[0], down[0] & up[0]) }
    }

    /// Those that make a crosshair or a hypercube.
    pub fn bolts(&self) -> Swaps {
        self.crossings | self.fives
    }
}

/// The gems that, moved by (x, y), make a line, a line of four, a crossing, and a line of five.
#[inline(always)]
fn moving(colours: &Colours, x: i32, y: i32) -> [CellSet; 4] {
    let beside = |steps: i32| colours.same_as(x + steps * y, y + steps * x) - colours.same_as(x, y);
    let (before, after) = (beside(-1), beside(1));
    let (two_before, two_after) = (before & beside(-2), after & beside(2));
    let sideways = two_before | two_after | before & after;
    let ahead =
        (colours.same_as(2 * x, 2 * y) & colours.same_as(3 * x, 3 * y)) - colours.same_as(x, y);
    let four = two_before & after | two_after & before;
    [sideways | ahead, four, sideways & ahead, two_before & two_after]
}

/// Those of `swaps` that make their only line with one of `gems`.
#[inline]
pub fn needing(swaps: Swaps, colours: &Colours, gems: CellSet) -> Swaps {
    if gems.is_empty() {
        return Swaps::default();
    }
    let [across, down] = colours.only(!gems).lining_swaps();
    swaps - Swaps { across, down }
}

/// The cells in which the right gem would complete a line, a line of four, and a crossing or a
/// line of five.
pub fn slots(colours: &Colours) -> [CellSet; 3] {
    Colour::ALL.into_iter().fold([CellSet::EMPTY; 3], |[threes, fours, bolts], colour| {
        let gems = colours.of(colour);
        let across = slots_along(gems, CellSet::left, CellSet::right);
        let down = slots_along(gems, CellSet::up, CellSet::down);
        let crossings = across[0] & down[0];
        [
            threes | across[0] | down[0],
            fours | across[1] | down[1],
            bolts | across[2] | down[2] | crossings,
        ]
    })
}

/// The cells in which one more of `gems` would complete a line of at least three, four and five.
fn slots_along(
    gems: CellSet,
    back: impl Fn(CellSet) -> CellSet,
    on: impl Fn(CellSet) -> CellSet,
) -> [CellSet; 3] {
    let (ahead, behind) = (back(gems), on(gems));
    let (two_ahead, two_behind) = (ahead & back(ahead), behind & on(behind));
    let three = two_ahead | two_behind | ahead & behind;
    [three, two_ahead & behind | two_behind & ahead, two_ahead & two_behind]
        .map(|cells| cells - gems)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::blitz::rules::Position;

    #[test]
    fn the_offers_are_what_the_swaps_make() {
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        for _ in 0..300 {
            let colours = Position::random(&mut rng).colours;
            let patterns = SwapPatterns::of(&colours);
            for swap in Swaps::ALL.iter() {
                let lines = colours.swapped(swap).lines();
                let longest = lines.iter().map(|line| line.length).max().unwrap_or(0);
                let doubles = (lines.cells() & swap.cell_set()).len() == 2;
                let made = [
                    longest >= 3,
                    longest >= 4,
                    !lines.crossings().is_empty(),
                    longest >= 5,
                    doubles,
                ];
                let SwapPatterns { lines, fours, crossings, fives, doubles } = patterns;
                let offered =
                    [lines, fours, crossings, fives, doubles].map(|all| all.contains(swap));
                assert_eq!(offered, made, "{swap:?} in {colours:?}");
            }
        }
    }
}
