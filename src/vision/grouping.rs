//! Sorts pieces into classes that look alike, without knowing how many there are.
//!
//! The nearest clusters are joined, by average linkage, until one is left. The classes are the
//! clusters at the point where the next join is much longer than the last.

use super::look::Look;
use super::stats;

/// The class of each piece, or `None` for one that is like no other. Classes count from 0 in the
/// order of their first pieces.
pub type Grouping = Vec<Option<usize>>;

/// Added to both lengths of join before they are compared, as a share of the usual distance between
/// two pieces. Without it, the gap from identical to nearly identical would be the widest.
const NOISE: f32 = 0.12;
/// A longer join, in the same measure, counts as this long. Otherwise one class far from the rest
/// would make all the others look like one.
const PLAINLY_APART: f32 = 0.5;
/// How far a glow or a shadow may move one or two pieces from their class, in the same measure.
const HIGHLIGHTED: f32 = 0.35;
/// Smaller clusters may be specials or effects, whose joins say nothing about the classes.
const LEAST_TELLING_SIZE: usize = 3;

/// Two clusters become one. Each is named by its first piece, and `kept` is the lower.
struct Join {
    kept: usize,
    joined: usize,
    length: f32,
    is_telling: bool,
}

/// The grouping of `looks` with the clearest gap between its classes.
///
/// `evidence` says what the rules of a game make of a grouping. It is added to the logarithm of the
/// gap, which is about 1 for a clear one. Time grows with the cube of the count: give a few hundred.
pub fn group(looks: &[Look], evidence: impl Fn(&Grouping) -> f32) -> Grouping {
    scored_group(looks, NOISE, evidence).1
}

/// The same with its score, by which groupings of different looks of the same pieces compare.
/// More `noise` lets the pieces of a class differ more.
pub fn scored_group(
    looks: &[Look],
    noise: f32,
    evidence: impl Fn(&Grouping) -> f32,
) -> (f32, Grouping) {
    let count = looks.len();
    let mut distances = vec![vec![0.0; count]; count];
    for (a, b) in pairs(count) {
        distances[a][b] = looks[a].distance(&looks[b]);
        distances[b][a] = distances[a][b];
    }
    let usual = stats::median(pairs(count).map(|(a, b)| distances[a][b]));
    let noise = noise * usual + f32::EPSILON;
    let joins = joins(distances);
    let mut last_telling = 0.0;
    let scored =
        joins.iter().enumerate().filter(|(_, join)| join.is_telling).map(|(done, join)| {
            // The longest joins so far may be those of strays.
            let within = joins[done * 3 / 4].length.max(last_telling) + noise;
            let between = join.length + noise;
            last_telling = join.length;
            let midway = (within * between).sqrt() - noise;
            let generous = (0.75 * (between - noise)).min(HIGHLIGHTED * usual);
            let grouping = cut(&joins, count, midway.max(generous));
            let gap = between.min(PLAINLY_APART * usual + noise) / within;
            let classed = grouping.iter().flatten().count() as f32 / count as f32;
            (gap.ln() + classed + evidence(&grouping), grouping)
        });
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0));
    best.unwrap_or_else(|| (f32::NEG_INFINITY, cut(&joins, count, noise)))
}

/// How many classes a grouping has.
pub fn class_count(grouping: &[Option<usize>]) -> usize {
    grouping.iter().flatten().max().map_or(0, |last| last + 1)
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|b| (0..b).map(move |a| (a, b)))
}

/// All the joins, shortest first.
fn joins(mut distances: Vec<Vec<f32>>) -> Vec<Join> {
    let mut sizes = vec![1; distances.len()];
    let mut clusters: Vec<_> = (0..distances.len()).collect();
    let mut joins = Vec::new();
    while clusters.len() > 1 {
        let (mut length, mut kept, mut joined) = (f32::INFINITY, clusters[0], clusters[1]);
        for (index, &b) in clusters.iter().enumerate() {
            for &a in &clusters[..index] {
                if distances[b][a] < length {
                    (length, kept, joined) = (distances[b][a], a, b);
                }
            }
        }
        let is_telling = sizes[kept].min(sizes[joined]) >= LEAST_TELLING_SIZE;
        joins.push(Join { kept, joined, length, is_telling });
        clusters.retain(|&cluster| cluster != joined);
        sizes[kept] += sizes[joined];
        let share = sizes[joined] as f32 / sizes[kept] as f32;
        for &other in &clusters {
            distances[kept][other] += share * (distances[joined][other] - distances[kept][other]);
            distances[other][kept] = distances[kept][other];
        }
    }
    joins
}

/// The clusters that the joins up to `length` make.
fn cut(joins: &[Join], count: usize, length: f32) -> Grouping {
    let mut parents = vec![None; count];
    let mut has_company = vec![false; count];
    for join in joins.iter().take_while(|join| join.length <= length) {
        (parents[join.joined], has_company[join.kept]) = (Some(join.kept), true);
    }
    let (mut grouping, mut classes) = (Grouping::new(), 0..);
    for (parent, has_company) in parents.into_iter().zip(has_company) {
        grouping.push(match parent {
            Some(parent) => grouping[parent],
            None if has_company => classes.next(),
            None => None,
        });
    }
    grouping
}

#[cfg(test)]
mod tests {
    use image::{Rgba, RgbaImage};

    use super::*;
    use crate::vision::Frame;

    /// A disc or a bar of one colour, on a backdrop.
    fn look([red, green, blue]: [u8; 3], is_bar: bool, backdrop: u8) -> Look {
        let frame = Frame::whole(RgbaImage::from_fn(40, 40, |x, y| {
            let radius = (x as f32 - 19.5).hypot(y as f32 - 19.5);
            let is_piece = radius < 14.0 && (!is_bar || (14..26).contains(&y));
            Rgba(if is_piece { [red, green, blue, 255] } else { [backdrop; 4] })
        }));
        Look::of(&frame, frame.bounds())
    }

    #[test]
    fn colour_and_shape_make_classes_and_the_backdrop_does_not() {
        let (red, orange) = ([230, 30, 30], [240, 140, 20]);
        let kinds = [(red, false), (orange, false), (red, true), ([30, 90, 240], false)];
        let mut looks: Vec<_> = (0..24)
            .map(|index| look(kinds[index % 4].0, kinds[index % 4].1, [20, 90][index / 12]))
            .collect();
        looks.push(look([40, 220, 60], false, 20));
        let expected: Grouping = (0..24).map(|index| Some(index % 4)).chain([None]).collect();
        assert_eq!(group(&looks, |_| 0.0), expected);
    }

    #[test]
    fn evidence_decides_between_two_gaps() {
        let colours = [[230, 30, 30], [230, 45, 30], [30, 90, 240], [30, 220, 60]];
        let looks: Vec<_> = (0..12).map(|index| look(colours[index % 4], false, 0)).collect();
        assert_eq!(class_count(&group(&looks, |_| 0.0)), 3);
        let four = |grouping: &Grouping| if class_count(grouping) == 4 { 2.0 } else { 0.0 };
        assert_eq!(class_count(&group(&looks, four)), 4);
    }

    #[test]
    fn few_pieces_are_no_trouble() {
        assert_eq!(group(&[], |_| 0.0), []);
        assert_eq!(group(&vec![look([200; 3], false, 0); 2], |_| 0.0), [Some(0); 2]);
    }
}
