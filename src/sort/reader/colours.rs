//! Decides which balls share a colour, from nothing but their likeness to each other.

use crate::sort::colour::Colour;
use crate::sort::puzzle::{CAPACITY, Puzzle};
use crate::vision::Frame;
use crate::vision::colour::Pixel;
use crate::vision::discs::Disc;
use crate::vision::shade::perceptual;
use crate::vision::stats::squared_distance;

/// Distances in Oklab, where 0.02 is barely seen: the most between neighbours in one colour, and
/// the least between two colours.
const WIDEST_SPREAD: f32 = 0.06;
const NARROWEST_GAP: f32 = 0.025;
/// Colours must also lie this many times further apart than the balls within them.
const CLEARANCE: f32 = 1.5;

type Shade = [f32; 3];

/// The puzzle that these stacks make, if their balls fall into whole sets of two colours or more.
pub fn puzzle(frame: &Frame, stacks: &[Vec<Disc>]) -> Option<Puzzle> {
    let shades: Vec<_> = stacks.iter().flatten().map(|ball| shade(ball.colour(frame))).collect();
    let mut colours = named(&shades, &clusters(&shades)?)?.into_iter();
    let tubes = stacks.iter().map(|stack| colours.by_ref().take(stack.len()).collect());
    Some(Puzzle { tubes: tubes.collect() })
}

fn shade(ink: Pixel) -> Shade {
    perceptual(ink.map(|value| f32::from(value) / 255.0))
}

/// Joins the nearest balls until all make whole sets and a clear gap follows. Each ball gets the
/// index of one that leads its cluster.
fn clusters(shades: &[Shade]) -> Option<Vec<usize>> {
    let distance = |a: usize, b: usize| squared_distance(&shades[a], &shades[b]).sqrt();
    let pairs = (0..shades.len()).flat_map(|a| (0..a).map(move |b| (distance(a, b), a, b)));
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut leaders: Vec<_> = (0..shades.len()).collect();
    let mut spread = 0.0;
    for (gap, a, b) in pairs {
        let (kept, joined) = (leaders[a], leaders[b]);
        if kept == joined {
            continue;
        }
        let size = |leader| leaders.iter().filter(|&other| other == leader).count();
        let are_whole = leaders.iter().all(|leader| size(leader) % CAPACITY == 0);
        if are_whole && gap >= NARROWEST_GAP.max(CLEARANCE * spread) {
            return Some(leaders);
        }
        if gap > WIDEST_SPREAD {
            break;
        }
        leaders.iter_mut().filter(|leader| **leader == joined).for_each(|leader| *leader = kept);
        spread = gap;
    }
    None
}

/// Gives each cluster the nearest of our colours that a better match has not taken.
fn named(shades: &[Shade], leaders: &[usize]) -> Option<Vec<Colour>> {
    let mut matches = Vec::new();
    for leader in (0..leaders.len()).filter(|&ball| leaders[ball] == ball) {
        let distance = |colour: Colour| squared_distance(&shades[leader], &shade(colour.ink()));
        matches.extend(Colour::all().map(|colour| (distance(colour), leader, colour)));
    }
    matches.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut names = vec![None; leaders.len()];
    for (_, leader, colour) in matches {
        if names[leader].is_none() && !names.contains(&Some(colour)) {
            names[leader] = Some(colour);
        }
    }
    leaders.iter().map(|&leader| names[leader]).collect()
}
