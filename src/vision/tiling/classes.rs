//! The classes of piece on one board, by which later looks are named.

use crate::vision::colour::Pixel;
use crate::vision::grouping::{Grouping, class_count};
use crate::vision::look::{self, Look};
use crate::vision::{Frame, Rect, stats};

/// How far a class reaches: this share of the way to the nearest other class, and no more than this
/// share of the usual distance between classes.
const SHARE_OF_NEAREST: f32 = 0.5;
const SHARE_OF_USUAL: f32 = 0.35;
/// It always reaches this many times as far as its own members lie.
const MARGIN: f32 = 1.25;

#[derive(Clone, Debug)]
pub struct Classes {
    all: Vec<Class>,
    /// A cell with less relief is bare.
    least_relief: f32,
}

#[derive(Clone, Debug)]
struct Class {
    typical: Look,
    /// The distance to its farthest member.
    spread: f32,
    reach: f32,
}

impl Classes {
    /// The classes of a grouping of `looks`.
    pub(super) fn new(looks: &[Look], grouping: &[Option<usize>], least_relief: f32) -> Self {
        let mut classes = Self { all: Vec::new(), least_relief };
        classes.add(looks, grouping);
        classes
    }

    fn add(&mut self, looks: &[Look], grouping: &[Option<usize>]) {
        for class in 0..class_count(grouping) {
            let members = looks.iter().zip(grouping).filter(|(_, of)| **of == Some(class));
            let members: Vec<_> = members.map(|(look, _)| look).collect();
            let typical = Look::typical(&members);
            let spread = members.iter().map(|look| look.distance(&typical)).fold(0.0, f32::max);
            self.all.push(Class { typical, spread, reach: 0.0 });
        }
        let apart: Vec<_> = (0..self.count()).map(|class| self.distances_from(class)).collect();
        let usual = stats::median(apart.concat());
        for (class, apart) in self.all.iter_mut().zip(apart) {
            let room = (SHARE_OF_NEAREST * stats::quantile(apart, 0.0)).min(SHARE_OF_USUAL * usual);
            class.reach = room.max(MARGIN * class.spread);
        }
    }

    fn distances_from(&self, class: usize) -> Vec<f32> {
        let others = (0..self.count()).filter(|&other| other != class);
        others.map(|other| self.all[other].typical.distance(&self.all[class].typical)).collect()
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The nearest class, if it reaches as far as `look`.
    pub fn of(&self, look: &Look) -> Option<usize> {
        let distances = self.all.iter().map(|class| class.typical.distance(look));
        let (class, distance) = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance <= self.all[class].reach).then_some(class)
    }

    /// Whether anything stands out in a cell, as a piece does.
    pub(super) fn is_filled(&self, frame: &Frame, area: Rect) -> bool {
        look::relief(frame, area) >= self.least_relief
    }

    pub fn colour(&self, class: usize) -> Pixel {
        self.all[class].typical.colour()
    }

    /// Adds the largest class among the pieces in `areas`, if any two are as like each other as
    /// those of a known class are.
    pub fn learn(&mut self, frame: &Frame, areas: &[Rect]) -> bool {
        let reach = stats::median(self.all.iter().map(|class| class.reach));
        // A flat banner over some cells is no class, unless the known ones are flat too.
        let is_filled = |area: &&Rect| self.is_filled(frame, **area);
        let looks: Vec<_> = areas.iter().filter(is_filled).map(|&it| Look::of(frame, it)).collect();
        let like = |one: &Look| -> Grouping {
            looks.iter().map(|other| (one.distance(other) < reach / 2.0).then_some(0)).collect()
        };
        let size = |grouping: &Grouping| grouping.iter().flatten().count();
        let largest = looks.iter().map(like).max_by_key(size).filter(|it| size(it) >= 2);
        largest.inspect(|grouping| self.add(&looks, grouping)).is_some()
    }
}
