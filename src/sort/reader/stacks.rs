//! Guesses where some of the tubes stand, from discs that rest on each other.

use std::iter;
use std::ops::Range;

use super::Rack;
use crate::sort::puzzle::{CAPACITIES, MAX_TUBES};
use crate::vision::discs::{Disc, DiscIndex};
use crate::vision::stats::{median, quantile};
use crate::vision::{Point, Rect};

/// From one ball's centre to that of the ball on it, in radii. A disc may be a rim's inner edge.
const PITCHES: Range<f32> = 1.7..3.2;
/// How far the measured pitches of one game may differ, as a share.
const PITCH_TOLERANCE: f32 = 0.1;
const MOST_PITCHES_TRIED: usize = 4;
/// So many stacks teach all there is to learn of their tubes.
const MOST_STACKS: usize = 2 * MAX_TUBES;

/// One disc on another.
#[derive(Clone, Copy)]
struct Pair {
    upper: Disc,
    lower: Disc,
}

impl Pair {
    fn pitch(&self) -> f32 {
        self.lower.centre.y - self.upper.centre.y
    }

    fn mismatch(&self) -> f32 {
        (self.upper.radius - self.lower.radius).abs()
    }

    fn is_stacked(&self) -> bool {
        let Self { upper, lower } = self;
        (upper.centre.x - lower.centre.x).abs() < upper.radius / 5.0
            && self.mismatch() < upper.radius / 4.0
            && PITCHES.contains(&(self.pitch() / upper.radius))
    }
}

/// A rack for each size of ball, the commonest first. Its seats are only those that hold a stack,
/// and its capacity is a height that many of those reach.
pub fn guess(discs: &[Disc]) -> Vec<Rack> {
    let index = DiscIndex::of(discs);
    let pairs = discs.iter().flat_map(|&upper| {
        let (Point { x, y }, radius) = (upper.centre, upper.radius);
        let below = Rect::new(x - radius / 5.0, y, radius / 2.5, PITCHES.end * radius);
        index.within(below).map(move |lower| Pair { upper, lower: discs[lower] })
    });
    let mut pairs: Vec<_> = pairs.filter(Pair::is_stacked).collect();
    pairs.sort_by(|a, b| a.pitch().total_cmp(&b.pitch()));
    let commonest = iter::from_fn(|| {
        let alike = |first: usize| {
            let longest = pairs[first].pitch() * (1.0 + PITCH_TOLERANCE);
            first..pairs.partition_point(|pair| pair.pitch() <= longest)
        };
        let most = (0..pairs.len()).map(alike).max_by_key(|alike| alike.len())?;
        Some(pairs.drain(most).collect::<Vec<_>>())
    });
    commonest.take(MOST_PITCHES_TRIED).filter_map(rack).collect()
}

fn rack(mut pairs: Vec<Pair>) -> Option<Rack> {
    // A tube's round floor may pass for its lowest ball, so the best matched half set the sizes.
    pairs.sort_by(|a, b| a.mismatch().total_cmp(&b.mismatch()));
    let twins = &pairs[..pairs.len().div_ceil(2)];
    let pitch = median(twins.iter().map(Pair::pitch));
    let radius = quantile(twins.iter().map(|pair| pair.upper.radius), 0.75);
    // The gap between two round ends may pass for a disc too, but seldom for one of that size.
    pairs.retain(|pair| (pair.upper.radius - radius).abs() < radius / 6.0);
    // Any stack of a row can show that its balls go one lower, so a missed disc does no harm.
    pairs.sort_by(|a, b| a.upper.centre.y.total_cmp(&b.upper.centre.y));
    let on_level = |y: f32| {
        let above = |y: f32| pairs.partition_point(|pair| pair.upper.centre.y < y);
        above(y + pitch / 8.0) - above(y - pitch / 8.0)
    };
    // No ball floats, so a level with far fewer pairs than the one above it has only strays.
    let lower = |&y: &f32| (on_level(y) > on_level(y - pitch) / 3).then_some(y + pitch);
    let seat_under = |pair: &Pair| {
        let Point { x, y } = pair.upper.centre;
        let levels: Vec<_> = iter::once(y)
            .chain(iter::successors(Some(y + pitch), lower))
            .take(CAPACITIES.end() + 1)
            .collect();
        (levels.len() <= *CAPACITIES.end())
            .then(|| (Point::new(x, levels[levels.len() - 1]), levels.len()))
    };
    let (votes, heights): (Vec<_>, Vec<_>) = pairs.iter().filter_map(seat_under).unzip();
    let mut seats: Vec<Point> = Vec::new();
    for &vote in &votes {
        if seats.len() < MOST_STACKS && seats.iter().all(|known| known.distance(vote) > radius) {
            let row = votes.iter().filter(|other| (other.y - vote.y).abs() < radius / 2.0);
            let stack = row.clone().filter(|other| other.distance(vote) < radius);
            seats.push(Point::new(median(stack.map(|at| at.x)), median(row.map(|at| at.y))));
        }
    }
    let capacity = quantile(heights.into_iter().map(|height| height as f32), 0.8) as usize;
    (!seats.is_empty()).then_some(Rack { seats, radius, pitch, capacity })
}
