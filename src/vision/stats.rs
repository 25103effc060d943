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
