//! The `simulate` command.

mod summary;

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use rayon::prelude::*;

use super::games::blitz::USUAL_MOST_MOVES;
use super::games::{DEFAULT_POLICY, Game, ModelOptions};
use super::reader_args::{GoalArg, ReaderArgs};
use super::{Output, Status, output};
use crate::blitz::Ending;
use crate::driver::simulated;
use crate::practice::{Outcome, SceneHost, SceneOptions};
use summary::Summary;
pub use summary::mean_and_error;

pub const USUAL_SEED: u64 = 1;
/// From one game's seed to the next: large and odd, so that runs from near seeds share no game.
const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
/// Through pixels. A game in rounds might never end.
const LONGEST_GAME: Duration = Duration::from_secs(3600);

/// Play whole games against the model, on every core
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot simulate --games 200
  blitzbot simulate --calibration html5 --interval-ms 100 --games 10
  blitzbot simulate --policy greedy --interval-ms 500 --latency-ms 0
  blitzbot simulate --calibration bejeweled1 --goal survive --games 10
  blitzbot simulate --game shooter --games 20 --pixels")]
pub struct Args {
    /// The game to play
    #[arg(long, value_enum, default_value_t)]
    game: Game,
    /// Who chooses the moves; Blitz has planner, still, greedy, settle and peer-a to peer-d,
    /// and match3 has planner and first
    #[arg(long, value_name = "P", default_value = DEFAULT_POLICY)]
    policy: String,
    /// How many games to play [default: 100, or 4 with --pixels]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// Fixes all the games; the first is the one that `practice --seed` opens
    #[arg(long, value_name = "S", default_value_t = USUAL_SEED)]
    seed: u64,
    /// The least time between the starts of two moves
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(..=60_000))]
    interval_ms: u64,
    /// The age of the picture on which a move was chosen when that move reaches the game
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u64).range(..=2_000))]
    latency_ms: u64,
    /// The search budget, where the planner searches: about this many rollouts for each candidate move [default: the game's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=10_000))]
    samples: Option<u32>,
    /// The edition whose rules are played: a built-in one or a calibration file [default: blitz-flash]
    #[arg(long, value_name = "NAME|FILE")]
    calibration: Option<String>,
    #[command(flatten)]
    goal: GoalArg,
    /// Where no one clock ends a game, stop each after this many moves [default: 5000, or 200 in match3]
    #[arg(long, value_name = "N", conflicts_with = "pixels", value_parser = value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
    /// In Blitz, run the game with one timing multiplied by 0.5 to 2, and do not tell the bot
    #[arg(long, value_name = "KEY=FACTOR", value_parser = parse_skew)]
    skew: Option<(String, f64)>,
    /// Play through rendered frames and drags, as `play` does
    #[arg(long)]
    pixels: bool,
    /// With --pixels, the percentage of frames that never arrive
    #[arg(long, value_name = "PERCENT", requires = "pixels", value_parser = value_parser!(u8).range(..=90))]
    drop_frames: Option<u8>,
}

fn parse_skew(text: &str) -> Result<(String, f64), &'static str> {
    let skew =
        text.split_once('=').and_then(|(key, factor)| Some((key.into(), factor.parse().ok()?)));
    skew.filter(|(_, factor)| (0.5..=2.0).contains(factor))
        .ok_or("expected a timing and a factor from 0.5 to 2, such as gravity=1.1")
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    ensure!(
        args.skew.is_none() || args.game == Game::Blitz,
        "only Blitz has timings; leave out --skew"
    );
    let options = ModelOptions {
        policy: args.policy.clone(),
        interval: Duration::from_millis(args.interval_ms),
        latency: Duration::from_millis(args.latency_ms),
        samples: args.samples,
        most_moves: args.max_moves,
        skew: args.skew.clone(),
        reader: ReaderArgs { calibration: args.calibration.clone(), grid: None }
            .parse_with(args.goal)?,
    };
    let outcomes = if args.pixels {
        play_all(&args, args.games.unwrap_or(4), |seed| through_pixels(&args, &options, seed))?
    } else {
        let model = args.game.entry().model(&options)?;
        play_all(&args, args.games.unwrap_or(100), |seed| Ok(model(seed)))?
    };
    let summary = Summary::of(args.policy, &outcomes);
    let ending = options.reader.editions.first().map(|it| it.behaviour.ending);
    if ending == Some(Ending::Rounds) && !args.pixels {
        note_stopped_games(&outcomes, args.max_moves.unwrap_or(USUAL_MOST_MOVES));
    }
    let summary = if ending == Some(Ending::NoSwaps) || args.game == Game::Match3 {
        summary.with_lives(&outcomes)
    } else {
        summary
    };
    out.result(&summary, &summary)?;
    Ok(Status::Done)
}

fn note_stopped_games(outcomes: &[Outcome], most_moves: u32) {
    let stopped = outcomes.iter().filter(|game| game.moves >= most_moves).count();
    if stopped > 0 {
        output::note(format_args!(
            "games stopped at {most_moves} moves: {stopped}; raise --max-moves to play them on"
        ));
    }
}

/// The seed of one game of a run.
pub fn game_seed(run_seed: u64, game: u32) -> u64 {
    run_seed.wrapping_add(SEED_STRIDE.wrapping_mul(game.into()))
}

fn play_all(
    args: &Args,
    games: u32,
    play: impl Fn(u64) -> Result<Outcome> + Sync,
) -> Result<Vec<Outcome>> {
    let progress = output::progress(games.into(), "games");
    let outcomes = (0..games).into_par_iter().map(|game| play(game_seed(args.seed, game)));
    let outcomes = outcomes.inspect(|_| progress.inc(1)).collect();
    progress.finish_and_clear();
    outcomes
}

fn through_pixels(args: &Args, options: &ModelOptions, seed: u64) -> Result<Outcome> {
    let scene = SceneOptions { seed, skip_menus: true, ..SceneOptions::default() };
    let (scene, mut player) = args.game.entry().match_up(options, scene)?;
    let mut host = SceneHost::new(scene);
    let terms = simulated::Options {
        interval: Some(options.interval),
        latency: options.latency,
        samples: options.samples,
        dropped_frames: f64::from(args.drop_frames.unwrap_or(0)) / 100.0,
        time_limit: LONGEST_GAME,
        ..simulated::Options::default()
    };
    simulated::play(&mut host, &mut *player, &terms);
    host.play_out();
    Ok(host.scene().outcome())
}
