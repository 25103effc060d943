//! Bubble Sorting's entry in the command line.

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::intake::{self, Intake};
use super::{DEFAULT_POLICY, Entry, Model, ModelOptions};
use crate::cli::reader_args::ReaderOptions;
use crate::cli::{Output, Status, output, solve};
use crate::driver::Player;
use crate::files::Input;
use crate::practice::{Scene, SceneOptions};
use crate::sort::art::{self, SortScene};
use crate::sort::{self, Game, Level, MAX_POSITIONS, Move, Puzzle, Reading, SortPlayer, Verdict};

const INTAKE: Intake<Puzzle, Reading> = Intake {
    read: |frame| sort::examine(frame).into_iter().map(|seen| Ok(seen?)).collect(),
    picture: art::picture,
    sought: "tubes with 4 balls of each colour; show every tube, with no ball in flight, or type the puzzle",
};

pub struct Sort;

impl Entry for Sort {
    fn player(&self, options: &ReaderOptions, policy: &str) -> Result<Box<dyn Player>> {
        intake::refuse_reader_options(options)?;
        check_policy(policy)?;
        Ok(Box::new(SortPlayer::default()))
    }

    fn scene(&self, options: SceneOptions) -> Result<Box<dyn Scene>> {
        let level = match options.level {
            None => Level::from_seed(options.seed),
            Some(number) => Level::new(number).with_context(|| {
                format!("there is no level {number}; choose 1 to {}", Level::COUNT)
            })?,
        };
        let in_menu = !options.skip_menus && options.level.is_none();
        Ok(Box::new(SortScene::new(level, in_menu, options.cell_px)))
    }

    fn model(&self, options: &ModelOptions) -> Result<Model> {
        intake::refuse_model_options(options)?;
        check_policy(&options.policy)?;
        Ok(Box::new(|seed| {
            let mut game = Game::new(Level::from_seed(seed).puzzle());
            for step in sort::solve(&game.puzzle, &[]).moves().unwrap_or_default() {
                game.tap(Some(step.from));
                game.tap(Some(step.to));
            }
            game.outcome()
        }))
    }

    fn solve(&self, input: Input, args: &solve::Args, out: Output) -> Result<Status> {
        let (frame, reading) = INTAKE.take(input, args)?;
        let Some(reading) = reading else {
            args.save_annotation(frame, &[])?;
            out.result(&json!({ "solvable": false, "moves": [], "tubes": null }), "")?;
            return Ok(Status::Failed);
        };
        let verdict = sort::solve(&reading.puzzle, &[]);
        let headline = headline(&verdict).context(args.file.display().to_string())?;
        if verdict == Verdict::Impossible && !reading.puzzle.has_empty_tube() {
            output::note("No tube is empty. If one should be, type it as a line with only -");
        }
        let moves = verdict.moves().unwrap_or_default();
        let listed = &moves[..moves.len().min(args.top.map_or(usize::MAX, Into::into))];
        args.save_annotation(frame, &reading.marks(moves.first().copied()))?;
        let json = json!({
            "solvable": verdict.moves().is_some(),
            "moves": listed.iter().map(|step| [step.from, step.to]).collect::<Vec<_>>(),
            "length": verdict.moves().map(<[_]>::len),
            "shortest": matches!(verdict, Verdict::Shortest(_)),
            "tubes": reading.puzzle.letters(),
        });
        out.result(&json, as_text(&reading.puzzle, &headline, listed))?;
        Ok(if verdict.moves().is_some() { Status::Done } else { Status::Failed })
    }
}

fn check_policy(policy: &str) -> Result<()> {
    ensure!(
        policy == DEFAULT_POLICY,
        "Bubble Sorting has no policy {policy:?}, only {DEFAULT_POLICY}"
    );
    Ok(())
}

fn headline(verdict: &Verdict) -> Result<String> {
    let limit = output::grouped(MAX_POSITIONS as u64);
    Ok(match verdict {
        Verdict::Shortest(moves) if moves.is_empty() => "Already solved.".into(),
        Verdict::Shortest(moves) => format!("Shortest solution, of length {}:", moves.len()),
        Verdict::Unproven(moves) => {
            format!(
                "A solution of length {} (a shorter one may lie past the limit of {limit} positions):",
                moves.len()
            )
        }
        Verdict::Impossible => {
            "There is no solution: every position that can be reached was tried.".into()
        }
        Verdict::Undecided => {
            bail!("no answer within the limit of {limit} positions; try fewer tubes")
        }
    })
}

fn as_text(puzzle: &Puzzle, headline: &str, moves: &[Move]) -> String {
    let tubes = puzzle.written(|ball| output::inked(ball.letter(), ball.ink()));
    let mut lines: Vec<_> =
        tubes.lines().enumerate().map(|(tube, balls)| format!("tube {tube}: {balls}")).collect();
    lines.push(format!("\n{headline}"));
    let mut puzzle = puzzle.clone();
    for (&step, number) in moves.iter().zip(1..) {
        let ball =
            puzzle.tubes()[step.from].top().map(|ball| output::inked(ball.name(), ball.ink()));
        lines.push(format!(
            "{number:>3}. {} to {}  {}",
            step.from,
            step.to,
            ball.unwrap_or_default()
        ));
        puzzle = puzzle.after(step);
    }
    lines.join("\n")
}
