//! How long each stage of play takes.

use std::collections::BTreeMap;
use std::time::Duration;

/// A part of the way from the screen to the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LatencyPhase {
    /// Capturing and searching a monitor.
    Search,
    Capture,
    Read,
    Decide,
    /// From the decision until the button is down.
    Press,
    /// From asking for a frame until the button is down.
    AskToPress,
}

impl LatencyPhase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Capture => "capture",
            Self::Read => "read",
            Self::Decide => "decide",
            Self::Press => "press",
            Self::AskToPress => "ask-to-press",
        }
    }
}

/// Counts of times rounded to three figures, so that a long run takes no more memory.
#[derive(Clone, Debug, Default)]
pub struct Latencies(BTreeMap<LatencyPhase, BTreeMap<u64, u64>>);

impl Latencies {
    pub fn add(&mut self, phase: LatencyPhase, time: Duration) {
        let micros = time.as_micros() as u64;
        let unit = 10u64.pow(micros.max(1).ilog10().saturating_sub(2));
        *self.0.entry(phase).or_default().entry(micros / unit * unit).or_default() += 1;
    }

    /// The stages that have been timed, in order.
    pub fn phases(&self) -> impl Iterator<Item = LatencyPhase> {
        self.0.keys().copied()
    }

    /// The time in milliseconds within which `percent` of a stage's runs ended.
    pub fn percentile_ms(&self, phase: LatencyPhase, percent: u64) -> Option<f64> {
        let counts = self.0.get(&phase)?;
        let rank = (counts.values().sum::<u64>() * percent).div_ceil(100);
        let mut seen = 0;
        let (&micros, _) = counts.iter().find(|&(_, count)| {
            seen += count;
            seen >= rank
        })?;
        Some(micros as f64 / 1000.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_right_to_three_figures() {
        let mut latencies = Latencies::default();
        (1..=200).for_each(|n| latencies.add(LatencyPhase::Read, Duration::from_micros(n * 1001)));
        assert_eq!(latencies.percentile_ms(LatencyPhase::Read, 50), Some(100.0));
        assert_eq!(latencies.percentile_ms(LatencyPhase::Read, 99), Some(198.0));
        assert_eq!(latencies.percentile_ms(LatencyPhase::Press, 50), None);
    }
}
