//! What `play` prints at the end.

use std::fmt::Write;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::Args;
use crate::cli::games::Game;
use crate::cli::output::grouped;
use crate::cli::review::Review;
use crate::cli::{Output, Status};
use crate::driver::live::{Latencies, Summary};
use crate::driver::{GameResult, Stop};

pub fn print(summary: &Summary, args: &Args, review: &Review, out: Output) -> Result<()> {
    let Summary { stop, time, progress, latencies } = summary;
    let (moves, refused, game) = (progress.tally.moves, progress.tally.refused, progress.game);
    let (seconds, frames) = (time.as_millis() as f64 / 1000.0, grouped(progress.frames));
    let counts = match args {
        Args { hint: true, .. } => "Watched for".into(),
        Args { dry_run: true, .. } => format!("{} moves chosen and none made in", progress.chosen),
        _ => format!("{moves} moves and {refused} refused in"),
    };
    let mut text = result_line(Some(stop), game);
    writeln!(text, "\n{counts} {seconds:.1} s, from {frames} frames.")?;
    let (table, latency) = latency(latencies);
    let game = game.unwrap_or_default();
    let mut fields = json!({
        "score": game.hud.score,
        "won": game.won,
        "moves_a_minute": game.moves_a_minute().map(|pace| (pace * 10.0).round() / 10.0),
        "specials": game.counts.specials,
        "moves": moves,
        "refused": refused,
        "seconds": seconds,
        "frames": progress.frames,
        "stopped": stop.to_string(),
        "chosen": progress.chosen,
        "latency_ms": latency,
    });
    if args.hint && args.game == Game::Blitz {
        fields["review"] = json!(review);
        write!(text, "\n{review}")?;
    }
    if args.verbose {
        write!(text, "\n{table}")?;
    }
    out.result(&fields, text)
}

/// As in "Game over: 2,162,950 points, 118 moves a minute, 41 specials made."
pub fn result_line(stop: Option<&Stop>, game: Option<GameResult>) -> String {
    let game = game.unwrap_or_default();
    let headline = match (stop, game.won) {
        (None | Some(Stop::GameOver), Some(true)) => "Game won",
        (None | Some(Stop::GameOver), Some(false)) => "Game lost",
        (None, None) if !game.is_finished => "Game unfinished",
        (None | Some(Stop::GameOver), None) => "Game over",
        (Some(Stop::BoardLost), _) => "Board out of sight",
        (Some(Stop::Seconds), _) => "Stopped, as --seconds asked",
        (Some(Stop::Key), _) => "Stopped by you",
        (Some(Stop::Signal), _) => "Interrupted",
        (Some(Stop::NoEffect(_)), _) => "Gave up",
        (Some(Stop::Error(_)), _) => "Stopped by an error",
    };
    let facts = [
        game.hud.score.map(|score| format!("{} points", grouped(score))),
        game.moves_a_minute().map(|pace| format!("{pace:.0} moves a minute")),
        game.counts.specials.map(|n| format!("{n} special{} made", if n == 1 { "" } else { "s" })),
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(", ");
    if facts.is_empty() { format!("{headline}.") } else { format!("{headline}: {facts}.") }
}

/// As a table, and as fields.
fn latency(latencies: &Latencies) -> (String, Map<String, Value>) {
    let mut table = format!("{:<14}{:>9}{:>9}\n", "time in ms", "median", "99th");
    let mut fields = Map::new();
    for (phase, times) in &latencies.0 {
        let [median, p99] = [0.5, 0.99].map(|share| times.value_at_quantile(share) as f64 / 1000.0);
        table += &format!("{phase:<14}{median:>9.2}{p99:>9.2}\n");
        fields.insert(phase.to_string().replace('-', "_"), json!({ "median": median, "p99": p99 }));
    }
    (table, fields)
}

pub fn status(summary: &Summary) -> Status {
    match summary.stop {
        Stop::Signal => Status::Interrupted,
        Stop::BoardLost | Stop::NoEffect(_) | Stop::Error(_) => Status::Failed,
        Stop::Seconds if !summary.progress.saw_board => Status::Failed,
        Stop::GameOver | Stop::Seconds | Stop::Key => Status::Done,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::driver::live::LatencyPhase;

    #[test]
    fn the_median_and_the_99th_percentile_are_in_milliseconds() {
        let mut latencies = Latencies::default();
        (1..=100)
            .for_each(|n| latencies.add(LatencyPhase::AskToPress, Duration::from_micros(10 * n)));
        assert_eq!(latency(&latencies).1["ask_to_press"], json!({ "median": 0.5, "p99": 0.99 }));
    }
}
