//! Bubble Sorting's entry in the command line.

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::intake::{self, Intake};
use super::{DEFAULT_POLICY, Entry, Model, ModelOptions};
use crate::cli::read::{self, Readout, ScreenshotReader};
use crate::cli::reader_args::ReaderOptions;
use crate::cli::{Output, Status, output, solve};
use crate::driver::Player;
use crate::files::Input;
use crate::practice::{Scene, SceneOptions};
use crate::sort::art::{self, SortScene};
use crate::sort::{
    self, Game, Level, MAX_POSITIONS, Move, Names, Order, Puzzle, PuzzleFile, Reading, SortPlayer,
    Verdict,
};
use crate::vision::Frame;

const INTAKE: Intake<Reading> = Intake {
    read: |frame| sort::examine(frame).into_iter().map(|seen| Ok(seen?)).collect(),
    sought: "tubes of balls; show every tube, with no ball in flight, or type the puzzle",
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

    fn reader<'a>(&self, args: &'a read::Args) -> Result<ScreenshotReader<'a>> {
        intake::refuse_calibration(&args.reader_args)?;
        Ok(Box::new(|frame, name| {
            let seen = INTAKE.find(frame, args.reader_args.grid, name);
            let reading = seen.as_ref().ok();
            let fields = json!({
                "found": reading.is_some(),
                "cause": seen.as_ref().err().map(ToString::to_string),
                "grid": reading.map(Reading::bounds),
                "capacity": reading.map(|reading| reading.puzzle.capacity()),
                "tubes": reading.map(|reading| reading.puzzle.letters()),
            });
            let text = reading.map(|Reading { puzzle, .. }| {
                let (name, capacity) = (output::escaped(name), puzzle.capacity());
                format!(
                    "# {name} (tubes of {capacity}, bottom first)\n{}",
                    coloured(puzzle, &Names::default())
                )
            });
            Readout::new(&fields, text.unwrap_or_default(), reading.map(|it| it.marks(None)))
        }))
    }

    fn solve(&self, input: Input, args: &solve::Args, out: Output) -> Result<Status> {
        intake::refuse_solve_options(args)?;
        let (name, is_picture) = (args.file.display(), matches!(input, Input::Picture(_)));
        let (seen, frame, names) = match input {
            Input::Text(text) => {
                let PuzzleFile { puzzle, names, notes } =
                    typed(&text, args).context(name.to_string())?;
                notes.iter().for_each(|note| output::note(format_args!("{name}: {note}")));
                let (frame, reading) = art::picture(puzzle);
                (Ok(reading), frame, names)
            }
            Input::Picture(picture) => {
                let frame = Frame::whole(picture);
                (INTAKE.find(&frame, args.reader_args.grid, &name), frame, Names::default())
            }
        };
        let reading = match seen {
            Ok(reading) => reading,
            Err(cause) => {
                args.save_annotation(frame, &[])?;
                let cause = cause.to_string();
                let json = json!({ "found": false, "cause": cause, "solvable": false, "moves": [], "tubes": null });
                out.result(&json, "")?;
                return Ok(Status::Failed);
            }
        };
        let (puzzle, verdict) = (&reading.puzzle, sort::solve(&reading.puzzle, &[]));
        let headline = headline(&verdict, puzzle, is_picture).context(name.to_string())?;
        if args.annotate.is_some() {
            args.save_annotation(sort::plan_sheet(&frame, &reading, &names, &verdict), &[])?;
        }
        let moves = verdict.moves().unwrap_or_default();
        let listed = &moves[..moves.len().min(args.top.map_or(usize::MAX, Into::into))];
        let json = json!({
            "found": true,
            "solvable": verdict.moves().is_some(),
            "moves": listed.iter().map(|step| [step.from, step.to]).collect::<Vec<_>>(),
            "length": verdict.moves().map(<[_]>::len),
            "shortest": matches!(verdict, Verdict::Shortest(_)),
            "capacity": puzzle.capacity(),
            "tubes": puzzle.tokens(|ball| names.of(ball).unwrap_or(ball.letter())),
        });
        out.result(&json, as_text(puzzle, &names, &headline, listed))?;
        Ok(if verdict.moves().is_some() { Status::Done } else { Status::Failed })
    }
}

fn typed(text: &str, args: &solve::Args) -> Result<PuzzleFile> {
    let order = if args.top_first { Order::TopFirst } else { Order::BottomFirst };
    Ok(PuzzleFile::parse(&intake::board_in(text)?, order)?)
}

fn check_policy(policy: &str) -> Result<()> {
    ensure!(
        policy == DEFAULT_POLICY,
        "Bubble Sorting has no policy {policy:?}, only {DEFAULT_POLICY}"
    );
    Ok(())
}

fn headline(verdict: &Verdict, puzzle: &Puzzle, is_picture: bool) -> Result<String> {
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
        Verdict::Impossible if is_picture => format!(
            "There is no solution with the {} tubes that were seen: every position that can be \
             reached was tried.",
            puzzle.tubes().len()
        ),
        Verdict::Impossible if puzzle.spare_tubes() == 0 => {
            "There is no solution as it is typed: every tube is full, so no ball can move.".into()
        }
        Verdict::Impossible => {
            "There is no solution: every position that can be reached was tried.".into()
        }
        Verdict::Undecided => {
            bail!("no answer within the limit of {limit} positions; try fewer tubes")
        }
    })
}

/// The puzzle as a file. Nothing says what colours a file's own names stand for.
fn coloured(puzzle: &Puzzle, names: &Names) -> String {
    puzzle.written(|ball| {
        names.of(ball).map_or_else(|| output::inked(ball.letter(), ball.ink()), output::escaped)
    })
}

fn as_text(puzzle: &Puzzle, names: &Names, headline: &str, moves: &[Move]) -> String {
    let tubes = coloured(puzzle, names);
    let mut lines: Vec<_> =
        tubes.lines().enumerate().map(|(tube, balls)| format!("tube {tube}: {balls}")).collect();
    lines.push(format!("\n{headline}"));
    let mut puzzle = puzzle.clone();
    for (&step, number) in moves.iter().zip(1..) {
        let ball = puzzle.tubes()[step.from].top().map(|ball| {
            names.of(ball).map_or_else(|| output::inked(ball.name(), ball.ink()), output::escaped)
        });
        lines.push(format!(
            "{number:>3}. {} to {}  {}",
            step.from,
            step.to,
            ball.unwrap_or_default()
        ));
        puzzle.play(step);
    }
    lines.join("\n")
}
