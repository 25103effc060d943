//! The `history` command.

mod chart;
pub mod store;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::output::{self, escaped, grouped};
use super::{Output, Status};
use crate::files::Outputs;
use store::{Entry, History};

/// List the games played, with the best and the median score of each edition and policy
#[derive(clap::Args)]
#[command(after_help = "Examples:
  blitzbot history
  blitzbot history --chart scores.png")]
pub struct Args {
    /// Save a chart of the scores as this picture
    #[arg(long, value_name = "OUT")]
    chart: Option<PathBuf>,
    /// Replace the chart if it exists
    #[arg(long, requires = "chart")]
    force: bool,
}

/// The games of one edition and policy.
#[derive(Serialize)]
struct Series<'a> {
    edition: &'a str,
    policy: &'a str,
    games: usize,
    wins: usize,
    best: Option<u64>,
    median: Option<u64>,
    /// Those that were read, in the order played.
    #[serde(skip)]
    scores: Vec<u64>,
}

pub fn run(args: Args, out: Output) -> Result<Status> {
    let path = store::path()?;
    let picture =
        args.chart.map(|chart| Outputs::new([&path], args.force).picture(&chart)).transpose()?;
    let (History { games, damaged, newer }, name) = (store::load(&path)?, path.display());
    if let Some(first) = damaged.first() {
        let count = damaged.len();
        output::note(format_args!(
            "{name}: line {first} is damaged, and is left out ({count} in all)."
        ));
    }
    if newer > 0 {
        output::note(format_args!(
            "{name}: a later release wrote {newer} of its games; upgrade blitzbot to see them."
        ));
    }
    let all = series(&games);
    if out.json {
        games.iter().try_for_each(|game| out.result(game, ""))?;
        all.iter().try_for_each(|series| out.result(series, ""))?;
    } else if !games.is_empty() {
        output::print(&format!("{}\n\n{}", list(&games), totals(&all)))?;
    }
    if games.is_empty() {
        output::note(format_args!(
            "No game is in {name} yet; `blitzbot play` adds each that it plays."
        ));
        return Ok(Status::Failed);
    }
    let Some(picture) = picture else { return Ok(Status::Done) };
    let mut scored: Vec<_> = all.iter().filter(|series| series.best.is_some()).collect();
    if scored.is_empty() {
        output::note("There is no chart, as no game has a score.");
        return Ok(Status::Failed);
    }
    scored.sort_by_key(|series| std::cmp::Reverse(series.games));
    scored.truncate(chart::MOST_ROWS);
    picture.save(chart::chart(&scored))?;
    output::note("The chart is saved. It leaves out games with no score.");
    Ok(Status::Done)
}

fn series(games: &[Entry]) -> Vec<Series<'_>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for game in games {
        groups.entry((game.edition.as_str(), game.policy.as_str())).or_default().push(game);
    }
    let summarise = |((edition, policy), games): (_, Vec<&Entry>)| {
        let scores: Vec<_> = games.iter().filter_map(|game| game.score).collect();
        let mut sorted = scores.clone();
        sorted.sort();
        let middle = sorted.len().checked_sub(1).map(|last| (last / 2, last.div_ceil(2)));
        Series {
            edition,
            policy,
            games: games.len(),
            wins: games.iter().filter(|game| game.won == Some(true)).count(),
            best: sorted.last().copied(),
            median: middle.map(|(low, high)| sorted[low].midpoint(sorted[high])),
            scores,
        }
    };
    groups.into_iter().map(summarise).collect()
}

fn list(games: &[Entry]) -> String {
    let zone = TimeZone::system();
    let row = |game: &Entry| {
        let result = match (game.won, game.finished) {
            (Some(true), _) => "won",
            (Some(false), _) => "lost",
            (None, true) => "finished",
            (None, false) => "stopped",
        };
        let ended = game.ended.to_zoned_datetime(zone.clone()).strftime("%F %R").to_string();
        let [edition, policy] = [&game.edition, &game.policy].map(escaped);
        [ended, edition, policy, result.into(), shown(game.score), game.moves.to_string()]
    };
    table(["ended", "edition", "policy", "result", "score", "moves"], 4, games.iter().map(row))
}

fn totals(all: &[Series]) -> String {
    let row = |&Series { edition, policy, games, wins, best, median, .. }: &Series| {
        [
            escaped(edition),
            escaped(policy),
            games.to_string(),
            wins.to_string(),
            shown(best),
            shown(median),
        ]
    };
    table(["edition", "policy", "games", "wins", "best", "median"], 2, all.iter().map(row))
}

fn shown(score: Option<u64>) -> String {
    score.map_or("-".into(), |score| grouped(score).to_string())
}

/// The first `words` columns are set to the left, and the rest to the right.
fn table(heads: [&str; 6], words: usize, rows: impl Iterator<Item = [String; 6]>) -> String {
    /// A name has 64 letters at most, unless the file was edited.
    const WIDEST: usize = 64;
    let rows: Vec<_> = [heads.map(String::from)].into_iter().chain(rows).collect();
    let widths: [_; 6] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max).min(WIDEST)
    });
    let cell = |(column, (text, width)): (usize, (&String, usize))| {
        if column < words { format!("{text:<width$}") } else { format!("{text:>width$}") }
    };
    let line =
        |row: &[String; 6]| Vec::from_iter(row.iter().zip(widths).enumerate().map(cell)).join("  ");
    Vec::from_iter(rows.iter().map(line)).join("\n")
}
