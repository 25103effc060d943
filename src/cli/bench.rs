//! The `bench` command.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde::Serialize;

use super::output::grouped;
use super::{Output, Status};
use crate::blitz::rules::Position;
use crate::blitz::{Ruleset, notation};
use crate::files;

/// Room for a quarter of a million boards.
const MAX_LIST_BYTES: u64 = 16 << 20;
/// How many boards are drawn when no file is given.
const RANDOM_BOARDS: usize = 10_000;
/// Passes repeat for this long, so that one of them has the core to itself.
const MEASURING_TIME: Duration = Duration::from_millis(500);

/// Time the rules: resolve every legal swap of a list of boards, on one thread
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot bench
  blitzbot bench boards.txt --json")]
pub struct Args {
    /// Boards, one after another: each a line of 64 letters or 8 rows of tokens
    /// [default: 10,000 random boards]
    file: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report {
    boards: usize,
    legal_swaps: u64,
    cleared: u64,
    points: u64,
    swaps_per_second: u64,
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    let positions = match &args.file {
        Some(path) => load(path)?,
        None => {
            let mut rng = Pcg64Mcg::seed_from_u64(0);
            (0..RANDOM_BOARDS).map(|_| Position::random(&mut rng)).collect()
        }
    };
    let start = Instant::now();
    let mut best = pass(&positions);
    while start.elapsed() < MEASURING_TIME {
        best.swaps_per_second = best.swaps_per_second.max(pass(&positions).swaps_per_second);
    }
    let text = format!(
        "{} boards, {} legal swaps, {} gems cleared, {} points\n{} swaps a second",
        grouped(best.boards as u64),
        grouped(best.legal_swaps),
        grouped(best.cleared),
        grouped(best.points),
        grouped(best.swaps_per_second),
    );
    out.result(&best, text)?;
    Ok(Status::Done)
}

fn load(path: &Path) -> Result<Vec<Position>> {
    let boards = notation::parse_list(&files::read_text_up_to(path, MAX_LIST_BYTES)?)
        .with_context(|| format!("{} is not a list of boards", path.display()))?;
    ensure!(!boards.is_empty(), "{} holds no board; give 64 letters a line", path.display());
    Ok(boards.iter().map(Position::from).collect())
}

fn pass(positions: &[Position]) -> Report {
    let (mut legal_swaps, mut cleared, mut points) = (0, 0, 0);
    let start = Instant::now();
    for position in black_box(positions) {
        for swap in position.legal_swaps().iter() {
            let (after, earned) = position.resolve(swap, &Ruleset::BLITZ);
            black_box(&after);
            legal_swaps += 1;
            cleared += u64::from(earned.cleared);
            points += u64::from(earned.points);
        }
    }
    let seconds = start.elapsed().max(Duration::from_nanos(1)).as_secs_f64();
    let swaps_per_second = (legal_swaps as f64 / seconds) as u64;
    Report { boards: positions.len(), legal_swaps, cleared, points, swaps_per_second }
}
