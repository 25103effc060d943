//! Evenly spaced places along one axis, fitted to measurements.

use crate::vision::stats;

/// How far from a line, as a share of its slope, a point may lie and still count as on it.
const ON_THE_LINE: f32 = 0.04;

/// A straight line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Line {
    /// Its height at 0.
    pub start: f32,
    /// Its rise for each unit.
    pub slope: f32,
}

impl Line {
    /// The least-squares line through points, if they spread along it enough to fix a slope.
    pub fn through(points: impl Iterator<Item = (f32, f32)> + Clone) -> Option<Self> {
        let count = points.clone().count() as f32;
        let (x, y) = points.clone().fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
        let (mean_x, mean_y) = (x / count, y / count);
        let spread: f32 = points.clone().map(|(x, _)| (x - mean_x).powi(2)).sum();
        let slope = points.map(|(x, y)| (x - mean_x) * (y - mean_y)).sum::<f32>() / spread;
        (spread > 0.5).then_some(Self { start: mean_y - slope * mean_x, slope })
    }

    /// The line of a given slope on which the most points lie.
    pub fn through_most(points: &[(f32, f32)], slope: f32) -> Self {
        let mut starts: Vec<_> = points.iter().map(|(x, y)| y - slope * x).collect();
        starts.sort_by(f32::total_cmp);
        let width = 2.0 * ON_THE_LINE * slope;
        let cluster = |first: usize| {
            let rest = &starts[first..];
            &rest[..rest.partition_point(|start| start - rest[0] <= width)]
        };
        let largest = (0..starts.len()).map(cluster).max_by_key(|cluster| cluster.len());
        Self { start: stats::median(largest.unwrap_or_default().iter().copied()), slope }
    }

    /// The least-squares line through the points near this one, which are narrowed down in stages.
    pub fn refitted(self, points: &[(f32, f32)]) -> Self {
        [3.0, 1.5, 1.0].into_iter().fold(self, |line, leeway| {
            Self::through(line.near(points, leeway * ON_THE_LINE)).unwrap_or(line)
        })
    }

    /// How many points lie on it.
    pub fn support(self, points: &[(f32, f32)]) -> usize {
        self.near(points, ON_THE_LINE).count()
    }

    fn near(self, points: &[(f32, f32)], share: f32) -> impl Iterator<Item = (f32, f32)> + Clone {
        points.iter().copied().filter(move |&(x, y)| (y - self.at(x)).abs() < share * self.slope)
    }

    /// Its height at `x`.
    pub fn at(self, x: f32) -> f32 {
        self.start + self.slope * x
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_needs_points_that_spread() {
        let line = Line::through([(0.0, 1.0), (1.0, 3.0), (2.0, 5.0)].into_iter());
        assert_eq!(line, Some(Line { start: 1.0, slope: 2.0 }));
        assert_eq!(Line::through([(1.0, 1.0), (1.0, 3.0)].into_iter()), None);
        assert_eq!(Line::through([].into_iter()), None);
    }

    #[test]
    fn stray_points_do_not_pull_a_line() {
        let points = [(0.0, 1.0), (1.0, 8.0), (2.0, 19.0), (3.0, 35.0), (4.0, 45.0), (5.0, 55.0)];
        let line = Line::through_most(&points, 10.1).refitted(&points);
        assert_eq!((line, line.support(&points)), (Line { start: 5.0, slope: 10.0 }, 3));
    }
}
