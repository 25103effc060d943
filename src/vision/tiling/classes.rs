//! The classes of piece on one board, by which later looks are named.

use crate::vision::colour::Pixel;
use crate::vision::grouping::{Grouping, class_count};
use crate::vision::look::Look;
use crate::vision::stats;

/// How far a class reaches: this share of the way to the nearest other class, and no more than this
/// share of the usual distance between classes.
const SHARE_OF_NEAREST: f32 = 0.5;
const SHARE_OF_USUAL: f32 = 0.35;
/// It always reaches this many times as far as its own members lie.
const MARGIN: f32 = 1.25;
/// A look must be this much nearer to a class than its mean colour alone is, and have this share of
/// the class's relief.
const BY_SHAPE: f32 = 0.75;
const SHARE_OF_RELIEF: f32 = 0.4;
/// A distance that the eye barely sees.
const FAINTEST: f32 = 0.005;
/// Screenshots have a looseness of 0.1 or less, and a camera's pictures 0.17.
const MOST_LOOSENESS: f32 = 0.22;
/// Classes that usually lie nearer each other than this, as letters do, must be tighter.
const BOLD: f32 = 0.14;

#[derive(Clone, Debug)]
pub struct Classes {
    all: Vec<Class>,
    /// Whether the pieces fill their cells, or leave the corners to a backdrop.
    are_tiles: bool,
    /// The median distance between two classes.
    usual: f32,
}

#[derive(Clone, Debug)]
struct Class {
    typical: Look,
    /// The distances to its median member, to its farthest, and to the nearest other class.
    spread: f32,
    farthest: f32,
    clearance: f32,
}

impl Classes {
    /// The classes of a grouping of `looks`.
    pub fn new(looks: &[Look], grouping: &[Option<usize>], are_tiles: bool) -> Self {
        let mut classes = Self { all: Vec::new(), are_tiles, usual: 0.0 };
        classes.add(looks, grouping);
        classes
    }

    fn add(&mut self, looks: &[Look], grouping: &[Option<usize>]) {
        for class in 0..class_count(grouping) {
            let members = looks.iter().zip(grouping).filter(|(_, of)| **of == Some(class));
            let members: Vec<_> = members.map(|(look, _)| self.view(look)).collect();
            let typical = Look::typical(&members);
            let distances: Vec<_> = members.iter().map(|look| look.distance(&typical)).collect();
            let [spread, farthest] = [0.5, 1.0].map(|it| stats::quantile(distances.clone(), it));
            self.all.push(Class { typical, spread, farthest, clearance: 0.0 });
        }
        self.measure();
    }

    /// Takes in the classes of another picture of the game, and gives the number that each has here.
    pub fn merge(&mut self, other: &Self) -> Vec<usize> {
        let known: Vec<_> = other.all.iter().map(|class| self.nearest(&class.typical)).collect();
        let mut number = |(class, known): (&Class, Option<usize>)| {
            known.unwrap_or_else(|| {
                self.all.push(Class { typical: self.view(&class.typical), ..*class });
                self.count() - 1
            })
        };
        let numbers = other.all.iter().zip(known).map(&mut number).collect();
        self.measure();
        numbers
    }

    fn measure(&mut self) {
        let distances_from = |class: usize| {
            let others = (0..self.count()).filter(|&other| other != class);
            Vec::from_iter(others.map(|it| self.all[it].typical.distance(&self.all[class].typical)))
        };
        let apart: Vec<_> = (0..self.count()).map(distances_from).collect();
        self.usual = stats::median(apart.concat());
        for (class, apart) in self.all.iter_mut().zip(apart) {
            class.clearance = stats::quantile(apart, 0.0);
        }
    }

    fn view(&self, look: &Look) -> Look {
        if self.are_tiles { look.as_tile() } else { look.clone() }
    }

    fn reach(&self, class: &Class) -> f32 {
        let room = (SHARE_OF_NEAREST * class.clearance).min(SHARE_OF_USUAL * self.usual);
        room.max(MARGIN * class.farthest)
    }

    /// How far pieces usually lie from their class, over how far classes usually lie from each other.
    pub(super) fn looseness(&self) -> f32 {
        stats::median(self.all.iter().map(|class| class.spread)) / self.usual.max(FAINTEST)
    }

    /// Any picture can be cut into clusters, but they are loose, or shades of each other.
    pub(super) fn are_distinct(&self) -> bool {
        let clearance = stats::median(self.all.iter().map(|class| class.clearance));
        self.looseness() < MOST_LOOSENESS * (self.usual / BOLD).min(1.0)
            && clearance > MOST_LOOSENESS * self.usual + FAINTEST
    }

    pub fn are_tiles(&self) -> bool {
        self.are_tiles
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn relief(&self, class: usize) -> f32 {
        self.all[class].typical.relief()
    }

    pub fn colour(&self, class: usize) -> Pixel {
        self.all[class].typical.colour()
    }

    /// The nearest class, if it reaches as far as `look`.
    pub(super) fn nearest(&self, look: &Look) -> Option<usize> {
        let look = self.view(look);
        let distances = self.all.iter().map(|class| class.typical.distance(&look));
        let (class, distance) = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance <= self.reach(&self.all[class])).then_some(class)
    }

    /// The class of a piece. A grey wall is near a white gem in colour, but has not its shape.
    pub fn of(&self, look: &Look) -> Option<usize> {
        self.nearest(look).filter(|&class| {
            let (Class { typical, spread, .. }, look) = (&self.all[class], self.view(look));
            let by_shape = BY_SHAPE * typical.distance(&look.flattened());
            look.relief() >= SHARE_OF_RELIEF * typical.relief()
                && typical.distance(&look) <= by_shape.max(2.0 * spread + FAINTEST)
        })
    }

    /// Adds the largest class among `looks`, if any two are much like each other.
    pub fn learn(&mut self, looks: &[Look]) -> bool {
        // A flat banner over some cells is no class, unless a known one is as flat.
        let least_relief = stats::quantile((0..self.count()).map(|it| self.relief(it)), 0.0);
        let looks = looks.iter().filter(|look| look.relief() >= SHARE_OF_RELIEF * least_relief);
        let looks: Vec<_> = looks.map(|look| self.view(look)).collect();
        let near = stats::median(self.all.iter().map(|class| self.reach(class))) / 2.0;
        let like = |one: &Look| -> Grouping {
            looks.iter().map(|other| (one.distance(other) < near).then_some(0)).collect()
        };
        let size = |grouping: &Grouping| grouping.iter().flatten().count();
        let largest = looks.iter().map(like).max_by_key(size).filter(|it| size(it) >= 2);
        largest.inspect(|grouping| self.add(&looks, grouping)).is_some()
    }
}
