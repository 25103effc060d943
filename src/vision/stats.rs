//! Summaries of measurements.

use std::fmt;

use serde::Serialize;

/// How often something held, out of how many chances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Share {
    pub count: u32,
    pub of: u32,
}

impl Share {
    /// From 0 to 100, if there was any chance.
    pub fn percent(self) -> Option<f64> {
        (self.of > 0).then(|| 100.0 * f64::from(self.count) / f64::from(self.of))
    }

    /// Counts one chance, and passes on whether it held.
    pub fn note(&mut self, held: bool) -> bool {
        self.count += u32::from(held);
        self.of += 1;
        held
    }

    /// Its line in a table of figures, if there was any chance.
    pub fn write_line(self, f: &mut fmt::Formatter, name: &str) -> fmt::Result {
        let Some(percent) = self.percent() else { return Ok(()) };
        writeln!(f, "{name:31}{percent:7.2}%  {} of {}", self.count, self.of)
    }
}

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
pub fn medians<const N: usize>(rows: impl IntoIterator<Item = [f32; N]>) -> [f32; N] {
    let rows = Vec::from_iter(rows);
    std::array::from_fn(|index| median(rows.iter().map(|row| row[index])))
}

/// The index of the greatest of `values`.
pub fn argmax(values: &[f32]) -> usize {
    (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or(0)
}

/// The square of the distance between two lists of numbers.
pub fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_median_ignores_a_wild_value() {
        assert_eq!(median([3.0, 1.0, 900.0, 2.0, 4.0]), 3.0);
        assert_eq!(median([]), 0.0);
    }
}
