//! How long each phase of play takes.

use std::collections::BTreeMap;
use std::time::Duration;

use hdrhistogram::Histogram;

/// A part of the way from the screen to the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "kebab-case")]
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

/// Microseconds to three figures, so that a long run takes no more memory.
#[derive(Clone, Debug, Default)]
pub struct Latencies(pub BTreeMap<LatencyPhase, Histogram<u64>>);

impl Latencies {
    pub fn add(&mut self, phase: LatencyPhase, time: Duration) {
        let new = || Histogram::new(3).expect("it can keep five figures");
        *self.0.entry(phase).or_insert_with(new) += time.as_micros() as u64;
    }
}
