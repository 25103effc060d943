//! What `play` prints at the end.

use std::fmt::Write;

use anyhow::Result;
use serde_json::{Map, json};

use crate::cli::{Output, Status, output};
use crate::driver::Stop;
use crate::driver::live::Summary;

pub fn print(summary: &Summary, dry_run: bool, out: Output) -> Result<()> {
    let Summary { stop, time, progress, latencies } = summary;
    let (moves, refused) = (progress.tally.moves, progress.tally.refused);
    let (seconds, frames) = (time.as_millis() as f64 / 1000.0, output::grouped(progress.frames));
    let counts = if dry_run {
        format!("{} moves chosen and none made", progress.chosen)
    } else {
        format!("{moves} moves and {refused} refused")
    };
    let mut text =
        format!("{}: {counts} in {seconds:.1} s, from {frames} frames.\n", headline(stop));

    let mut latency = Map::new();
    for (phase, times) in &latencies.0 {
        if latency.is_empty() {
            writeln!(text, "\n{:<14}{:>9}{:>9}", "time in ms", "median", "99th")?;
        }
        let [median, p99] = [0.5, 0.99].map(|share| times.value_at_quantile(share) as f64 / 1000.0);
        writeln!(text, "{phase:<14}{median:>9.2}{p99:>9.2}")?;
        latency
            .insert(phase.to_string().replace('-', "_"), json!({ "median": median, "p99": p99 }));
    }
    let fields = json!({
        "moves": moves,
        "refused": refused,
        "seconds": seconds,
        "frames": progress.frames,
        "stopped": stop.to_string(),
        "chosen": progress.chosen,
        "latency_ms": latency,
    });
    out.result(&fields, text)
}

pub fn status(summary: &Summary) -> Status {
    match summary.stop {
        Stop::Signal => Status::Interrupted,
        Stop::BoardLost | Stop::NoEffect(_) | Stop::Error(_) => Status::Failed,
        Stop::Seconds if !summary.progress.saw_board => Status::Failed,
        Stop::GameOver | Stop::Seconds | Stop::Key => Status::Done,
    }
}

fn headline(stop: &Stop) -> &'static str {
    match stop {
        Stop::GameOver => "Game over",
        Stop::BoardLost => "Board lost",
        Stop::Seconds => "Time is up",
        Stop::Key => "Stopped by you",
        Stop::Signal => "Interrupted",
        Stop::NoEffect(_) => "Gave up",
        Stop::Error(_) => "Stopped by an error",
    }
}
