//! The entry of every other swap-three game in the command line.

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::{DEFAULT_POLICY, Entry, Model, ModelOptions, intake};
use crate::blitz;
use crate::cli::read::{self, Readout, ScreenshotReader, milliseconds_since};
use crate::cli::reader_args::ReaderOptions;
use crate::cli::{Output, Status, output, solve};
use crate::driver::{Player, is_own_view};
use crate::files::Input;
use crate::match3::reader::Reader;
use crate::match3::{
    self, Board, BoardFile, Cell, Goal, Match3Player, Piece, Policy, Ranked, Refill, Resolution,
    Swap, USUAL_SAMPLES,
};
use crate::practice::{Scene, SceneOptions};
use crate::vision::{Frame, Rect};

const USUAL_MOST_MOVES: u32 = 200;

pub struct Match3;

#[derive(Serialize)]
struct ReadReport {
    grid: Option<Rect>,
    columns: Option<usize>,
    rows: Option<usize>,
    cells: Option<Board>,
    locate_ms: f64,
}

#[derive(Default, Serialize)]
struct SolveReport {
    moves: Vec<Move>,
    settled: bool,
}

#[derive(Serialize)]
struct Move {
    #[serde(flatten)]
    swap: Swap,
    value: i64,
    #[serde(flatten)]
    certain: Resolution,
    reason: String,
    risk: f32,
}

impl Entry for Match3 {
    fn player(&self, options: &ReaderOptions, policy: &str) -> Result<Box<dyn Player>> {
        Ok(Box::new(Match3Player::new(named(policy, options)?, options.grid)))
    }

    fn scene(&self, _: SceneOptions) -> Result<Box<dyn Scene>> {
        bail!(
            "match3 stands for other people's games, and we draw none; choose blitz, shooter or sort"
        )
    }

    fn model(&self, options: &ModelOptions) -> Result<Model> {
        let policy = named(&options.policy, &options.reader)?;
        let most_moves = options.most_moves.unwrap_or(USUAL_MOST_MOVES);
        let samples = options.samples.unwrap_or(USUAL_SAMPLES);
        Ok(Box::new(move |seed| policy.play(seed, most_moves, samples)))
    }

    fn reader<'a>(&self, args: &'a read::Args) -> Result<ScreenshotReader<'a>> {
        ensure!(args.reader_args.calibration.is_none(), intake::NO_CALIBRATION);
        Ok(Box::new(|frame, name| {
            let start = Instant::now();
            let reader = find(frame, args.reader_args.grid, name);
            let locate_ms = milliseconds_since(start);
            let found = reader.map(|reader| (reader.grid(), reader.first_board()));
            let (grid, cells) = found.map(|(grid, board)| (grid.bounds, board)).unzip();
            let (columns, rows) = cells.map(|board| (board.columns(), board.rows())).unzip();
            let file =
                |board| format!("# {}\n{}", output::escaped(name), BoardFile { board, grid });
            let marks = found.map(|(grid, board)| match3::marks(grid, &board, None));
            let report = ReadReport { grid, columns, rows, cells, locate_ms };
            Readout::new(&report, cells.map(file).unwrap_or_default(), marks)
        }))
    }

    fn solve(&self, input: Input, args: &solve::Args, out: Output) -> Result<Status> {
        ensure!(args.reader_args.calibration.is_none(), intake::NO_CALIBRATION);
        let name = args.name();
        let (board, (frame, grid)) = match input {
            Input::Text(text) => {
                let board = intake::parse(&text)
                    .with_context(|| format!("{name} is not a match3 board"))?;
                (board, match3::picture(&board))
            }
            Input::Picture(picture) => {
                let frame = Frame::whole(picture);
                let Some(reader) = find(&frame, args.reader_args.grid, &name) else {
                    out.result(&SolveReport::default(), "")?;
                    return Ok(Status::Failed);
                };
                (reader.first_board(), (frame, reader.grid()))
            }
        };
        let settled = !board.has_line();
        if !settled {
            output::note(format_args!(
                "{name} has a line; swaps that its clearing may change are left out"
            ));
        }
        let falls = |Cell { x, y }| (y..board.rows()).any(|y| board.is_in_line(Cell { x, y }));
        let steady = board.without(falls);
        let ranked = match3::rank(&steady, goal(args.goal.goal), USUAL_SAMPLES, 0).into_iter();
        let listed = ranked.take(args.top.map_or(usize::MAX, usize::from));
        let report =
            SolveReport { moves: listed.map(|it| Move::of(&steady, it)).collect(), settled };
        let best = report.moves.first().map(|best| best.swap);
        args.save_annotation(frame, &match3::marks(grid, &board, best))?;
        let advice = match3::commentary(grid, &steady, best.as_slice());
        let advice = advice.map(|advice| format!("\n{advice}\n\n{}", table(&report.moves)));
        out.result(&report, ruled(&board) + &advice.unwrap_or_default())?;
        if best.is_none() {
            output::note(format_args!("no swap in {name} makes a line"));
            return Ok(Status::Failed);
        }
        Ok(Status::Done)
    }
}

impl Move {
    fn of(board: &Board, Ranked { swap, value, risk }: Ranked) -> Self {
        let (certain, reason) =
            (board.resolve(swap, &mut Refill::unknown()), match3::reason(board, swap));
        Self { swap, value: value.round() as i64, certain, reason, risk }
    }
}

/// Most such games end when no swap is left.
fn goal(asked: Option<blitz::Goal>) -> Goal {
    if asked == Some(blitz::Goal::Score) { Goal::Score } else { Goal::Survive }
}

fn named(policy: &str, options: &ReaderOptions) -> Result<Policy> {
    ensure!(options.editions.is_empty(), intake::NO_CALIBRATION);
    match (policy, options.goal) {
        (DEFAULT_POLICY, asked) => Ok(Policy::Planner(goal(asked))),
        ("first", Some(blitz::Goal::Survive)) => {
            bail!("only the {DEFAULT_POLICY} plays to survive; leave out --goal or --policy")
        }
        ("first", _) => Ok(Policy::First),
        _ => bail!("match3 has no policy {policy:?}; choose {DEFAULT_POLICY} or first"),
    }
}

/// The largest board in the picture `name`. Says why if there is none.
fn find(frame: &Frame, place: Option<Rect>, name: &str) -> Option<Reader> {
    let mut readers = match3::find_boards(frame, place);
    readers.retain(|reader| !is_own_view(frame, reader.grid().bounds));
    match (readers.len(), place) {
        (0, Some(_)) => output::note(format_args!(
            "no board in {name}: none lies at --grid; leave that out to search the whole picture"
        )),
        (0, None) => output::note(format_args!(
            "no board in {name}: it must be at rest and wholly in view, with 5 to 12 cells a side \
             and 3 to 10 kinds of gem; --grid says where it is"
        )),
        (1, _) => {}
        (count, _) => {
            output::note(format_args!("{name} shows {count} boards; --grid chooses another"))
        }
    }
    readers.into_iter().next()
}

/// The board in colour, with the numbers of its columns and rows.
fn ruled(board: &Board) -> String {
    let heading: String = (0..board.columns()).map(|x| format!("{x:>3}")).collect();
    let token = |&piece: &Piece| format!("  {}", output::inked(piece, match3::ink(piece)));
    let line =
        |(y, row): (usize, &[_])| format!("{y:>2}{}\n", row.iter().map(token).collect::<String>());
    format!("  {heading}\n{}", board.each_row().enumerate().map(line).collect::<String>())
}

fn table(moves: &[Move]) -> String {
    let line = |(Move { swap, value, certain, risk, .. }, place): (&Move, usize)| {
        let drag = format!("{} {}", swap.trigger, match3::direction(*swap));
        let (Resolution { points, cleared, .. }, risk) = (certain, 100.0 * risk);
        format!("{place:>3}  {drag:<13} {value:>7} {points:>8} {cleared:>8} {risk:>5.0}%\n")
    };
    let lines: String = moves.iter().zip(1..).map(line).collect();
    format!("     drag            value   points  cleared   risk\n{lines}")
}
