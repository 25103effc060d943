//! Summaries of measurements that a few wild ones do not upset.

/// The value that `share` of `values` lie below, or 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let rank = (last as f32 * share).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

/// The middle one of `values`, or 0 if there are none.
pub fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(values, 0.5)
}

/// The median of each component.
pub fn medians<const N: usize>(rows: &[[f32; N]]) -> [f32; N] {
    std::array::from_fn(|index| median(rows.iter().map(|row| row[index])))
}

/// The index of the greatest of `values`.
pub fn greatest(values: &[f32]) -> usize {
    (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or(0)
}

/// The square of the distance between two lists of numbers.
pub fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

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

    /// Its height at `x`.
    pub fn at(self, x: f32) -> f32 {
        self.start + self.slope * x
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_median_ignores_a_wild_value() {
        assert_eq!(median([3.0, 1.0, 900.0, 2.0, 4.0]), 3.0);
        assert_eq!(median([]), 0.0);
    }

    #[test]
    fn a_line_needs_points_that_spread() {
        let line = Line::through([(0.0, 1.0), (1.0, 3.0), (2.0, 5.0)].into_iter());
        assert_eq!(line, Some(Line { start: 1.0, slope: 2.0 }));
        assert_eq!(Line::through([(1.0, 1.0), (1.0, 3.0)].into_iter()), None);
        assert_eq!(Line::through([].into_iter()), None);
    }
}
