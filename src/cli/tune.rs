//! The `tune` command.

use std::path::PathBuf;
use std::process;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use clap::value_parser;
use rayon::prelude::*;
use serde::Serialize;

use super::games::blitz::{USUAL_MOST_MOVES, timed_behaviour};
use super::output::{self, grouped};
use super::reader_args::ReaderArgs;
use super::{Output, Status, simulate};
use crate::blitz::Behaviour;
use crate::blitz::game::Game;
use crate::blitz::planner::{Planner, Weights};
use crate::blitz::policy::{SimTiming, Simulation};
use crate::blitz::train::planner::Tuner;
use crate::files::{self, Outputs};

const DIVERGED: &str = "the learning diverged, so nothing was written; start from other weights";
const GAMES_PER_ROUND: usize = 64;
/// Weights are scored at `simulate`'s usual pace, by their logits alone.
const TIMING: SimTiming = SimTiming { interval: 20, latency: 5, samples: 0 };

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static IS_SAVED: AtomicBool = AtomicBool::new(false);

/// Learn the Blitz planner's weights by self-play, or measure what each of its ideas is worth
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot tune --rounds 200 --out weights.toml
  blitzbot tune --calibration html5 --from weights.toml --out speed.toml
  blitzbot tune --ablate --games 400")]
pub struct Args {
    /// Where to write the weights; the build embeds those in src/blitz/planner
    #[arg(long, value_name = "FILE", required_unless_present = "ablate")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// Weights to go on from [default: a rough guess, or with --ablate the built-in ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The edition to play: one with a clock, built in or a calibration file [default: blitz-flash]
    #[arg(long, value_name = "NAME|FILE")]
    calibration: Option<String>,
    /// Rounds of 64 games to learn from
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=1_000_000))]
    rounds: u32,
    /// Fixes the games that it learns from, and so the weights
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Learn nothing, and score the weights without each idea in turn
    #[arg(long, conflicts_with_all = ["out", "rounds", "seed"])]
    ablate: bool,
    /// The games on which weights are scored: those of `simulate`, never learned from
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
}

#[derive(Serialize)]
struct Score {
    /// The idea that was taken out, if any.
    without: Option<&'static str>,
    games: u32,
    mean: f64,
    stderr: f64,
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    let start = args.from.as_ref().map(|path| {
        let weights = files::read_text(path)?.parse::<Weights>();
        weights.with_context(|| format!("{} does not hold the planner's weights", path.display()))
    });
    let start = start.transpose()?;
    let reader_args = ReaderArgs { calibration: args.calibration.clone(), grid: None };
    let behaviour = timed_behaviour(&reader_args.parse()?)?;
    let report = |without: Option<&'static str>, weights: &Weights| {
        let (mean, stderr) = score(weights, behaviour, args.games);
        let name =
            without.map_or("with these weights".to_owned(), |idea| format!("without {idea}"));
        let [shown, error] = [mean, stderr].map(|points| grouped(points as u64).to_string());
        out.result(
            &Score { without, games: args.games, mean, stderr },
            format!("{shown:>9} ± {error:>6}  {name}"),
        )
    };
    if let Some(path) = &args.out {
        let file = Outputs::new(reader_args.inputs(&args.from), args.force).text(path)?;
        ctrlc::set_handler(on_interrupt)?;
        output::note(
            "Learning. Ctrl-C stops after the round in hand, and keeps the best weights so far.",
        );
        let text = learn(Tuner::new(behaviour, start, args.seed), args.rounds).to_string();
        let weights = text.parse().context(DIVERGED)?;
        file.write(text.as_bytes())?;
        IS_SAVED.store(true, Ordering::SeqCst);
        output::note(format_args!("Wrote {0}; go on with --from {0}", path.display()));
        if IS_INTERRUPTED.load(Ordering::SeqCst) {
            return Ok(Status::Interrupted);
        }
        report(None, &weights)?;
    } else {
        let weights = start.as_ref().unwrap_or_else(|| Weights::built_in(&behaviour));
        report(None, weights)?;
        weights.ablations().try_for_each(|(idea, weights)| report(Some(idea), &weights))?;
    }
    Ok(Status::Done)
}

fn on_interrupt() {
    IS_INTERRUPTED.store(true, Ordering::SeqCst);
    if IS_SAVED.load(Ordering::SeqCst) {
        process::exit(Status::Interrupted as i32);
    }
}

/// The last weights, or if interrupted the learned ones that played the best round.
fn learn(mut tuner: Tuner, rounds: u32) -> Weights {
    let progress = output::progress(u64::from(rounds) * GAMES_PER_ROUND as u64, "games");
    let mut best: Option<(u64, Weights)> = None;
    for round in 0..rounds {
        let playing = tuner.weights().clone();
        let mean = tuner.round(GAMES_PER_ROUND, 1.0 - round as f32 / rounds as f32);
        if round > 0 && best.as_ref().is_none_or(|(highest, _)| mean > *highest) {
            best = Some((mean, playing));
        }
        if IS_INTERRUPTED.load(Ordering::SeqCst) {
            progress.finish_and_clear();
            return best.map_or_else(|| tuner.weights().clone(), |(_, weights)| weights);
        }
        progress.set_message(format!("(scoring {})", grouped(mean)));
        progress.inc(GAMES_PER_ROUND as u64);
    }
    progress.finish_and_clear();
    if let Some(price) = tuner.price_of_a_second() {
        output::note(format_args!(
            "A banked second is worth {} points at x1.",
            grouped(price as u64)
        ));
    }
    tuner.weights().clone()
}

/// The mean score, and its standard error.
fn score(weights: &Weights, behaviour: Behaviour, games: u32) -> (f64, f64) {
    let scores = (0..games).into_par_iter().map(|game| {
        let game = Game::of_edition(simulate::game_seed(simulate::USUAL_SEED, game), &behaviour);
        let played = Simulation::new(game, TIMING)
            .with_most_moves(USUAL_MOST_MOVES)
            .play(&mut Planner::new(weights, behaviour));
        played.game().state().score
    });
    simulate::mean_and_error(&scores.collect::<Vec<_>>())
}
