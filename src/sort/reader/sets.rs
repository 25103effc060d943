//! Sorts balls into sets that look alike, by the rule that each set fills exactly one tube.

use crate::vision::grouping::{self, Grouping};
use crate::vision::look::Look;
use crate::vision::stats::{median, quantile};

/// A ball must be this many times further from any other set than from its own.
const CLEARANCE: f32 = 2.0;
/// A mouse pointer may spoil the look of so many balls, for which less will do.
const MOST_SPOILT: usize = 2;
const SPOILT_CLEARANCE: f32 = 1.2;
/// The least distance between two sets, which is about three levels of 255.
const NARROWEST_GAP: f32 = 0.006;
/// What a class of the right size adds to a grouping's score. It outweighs any gap.
const WORTH_OF_A_SET: f32 = 10.0;

/// Why balls make no sets.
#[derive(Clone, Copy, Debug)]
pub enum Mismatch {
    /// Several sets, of so many balls in all, cannot be told apart.
    Alike(usize),
    Uneven,
}

/// Two or more sets of `size`, as indices of `looks`, whose count must be a multiple of that.
pub fn of(looks: &[Look], size: usize) -> Result<Vec<Vec<usize>>, Mismatch> {
    let worth = |grouping: &Grouping| {
        WORTH_OF_A_SET * classes(grouping).iter().filter(|class| class.len() == size).count() as f32
    };
    let classes = classes(&grouping::group(looks, worth));
    let (mut sets, others): (Vec<_>, Vec<_>) = classes.into_iter().partition(|it| it.len() == size);
    // Two colours may lie closer together than the balls of one pattern, and then no one cut of the
    // grouping suits all. Each ball that is left goes with its nearest.
    let mut left: Vec<_> = (0..looks.len()).filter(|ball| !sets.concat().contains(ball)).collect();
    while let Some(first) = left.first().map(|&ball| &looks[ball]) {
        left.sort_by(|&a, &b| first.distance(&looks[a]).total_cmp(&first.distance(&looks[b])));
        sets.push(left.drain(..size).collect());
    }
    if sets.len() > 1 && are_distinct(looks, &sets) {
        return Ok(sets);
    }
    let merged = others.iter().map(Vec::len).filter(|count| count % size == 0).max();
    Err(merged.map_or(Mismatch::Uneven, Mismatch::Alike))
}

fn classes(grouping: &Grouping) -> Vec<Vec<usize>> {
    let members =
        |class| (0..grouping.len()).filter(|&ball| grouping[ball] == Some(class)).collect();
    (0..grouping::class_count(grouping)).map(members).collect()
}

/// Any balls can be dealt into sets. These must be so far apart that no other way would do.
fn are_distinct(looks: &[Look], sets: &[Vec<usize>]) -> bool {
    let distance = |ball: usize, set: &[usize]| {
        let others = set.iter().filter(|&&other| other != ball);
        // The lower median, which one odd ball among them does not change.
        quantile(others.map(|&other| looks[ball].distance(&looks[other])), 0.49)
    };
    let balls = || sets.iter().flat_map(|set| set.iter().map(move |&ball| (ball, set)));
    let usual_spread = median(balls().map(|(ball, set)| distance(ball, set)));
    let within = |clearance: f32| {
        let is_unclear = |&(ball, own): &(usize, &Vec<usize>)| {
            let least =
                (clearance * distance(ball, own)).max(CLEARANCE * usual_spread).max(NARROWEST_GAP);
            sets.iter().any(|set| set != own && distance(ball, set) < least)
        };
        balls().filter(is_unclear).count()
    };
    within(SPOILT_CLEARANCE) == 0 && within(CLEARANCE) <= MOST_SPOILT
}
