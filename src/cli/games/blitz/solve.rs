//! `solve` for Blitz: ranks the swaps of a typed board or a screenshot.

use anyhow::{Context, Result};
use serde::Serialize;

use crate::blitz::notation::BoardFile;
use crate::blitz::planner::{self, Ranked, direction, percent};
use crate::blitz::reader::{self, Located, Reading};
use crate::blitz::rules::Resolution;
use crate::blitz::{Behaviour, Board, Goal, Grid, Piece, Ruleset, Swap, art};
use crate::cli::games::intake;
use crate::cli::output::{self, grouped};
use crate::cli::solve::Args;
use crate::cli::{Output, Status, reader_args};
use crate::files::Input;
use crate::vision::Frame;

#[derive(Default, Serialize)]
struct Report {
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
    /// The chance that no swap is left afterwards.
    #[serde(skip_serializing_if = "Option::is_none")]
    risk: Option<f64>,
}

pub fn solve(input: Input, args: &Args, out: Output) -> Result<Status> {
    let name = args.name();
    let options = args.reader_args.parse_with(args.goal)?;
    let mut behaviour = options.editions.first().map_or(Behaviour::blitz(), |it| it.behaviour);
    let (board, settled, picture) = match input {
        Input::Text(text) => {
            let BoardFile { board, settled, .. } =
                intake::parse(&text).with_context(|| format!("{name} is not a Blitz board"))?;
            let is_still = board.cells_where(|piece| piece == Piece::Moving).is_empty();
            (board, is_still && settled != Some(false), None)
        }
        Input::Picture(image) => {
            let frame = Frame::whole(image);
            let located = args.reader_args.choose(options.reader().locate(&frame), &frame, &name);
            behaviour = located.as_ref().map_or(behaviour, |it| it.calibration.behaviour);
            let Some((grid, Reading { board, settled, .. })) =
                located.and_then(|at| read(&at, &frame, &name))
            else {
                out.result(&Report::default(), "")?;
                return Ok(Status::Failed);
            };
            (board, settled && !board.has_line(), Some((frame, grid)))
        }
    };
    if !settled {
        output::note(format_args!(
            "{name} is in motion or partly hidden; swaps that this may change are left out"
        ));
    } else if board.has_line() {
        output::note(format_args!(
            "{name} already holds a line, which counts towards each swap; solve the board again \
             once that has cleared"
        ));
    }
    let (rules, goal) = (behaviour.ruleset(), options.goal.unwrap_or(behaviour.goal()));
    let steady = if settled { board } else { board.steady_part(&rules) };
    let report = Report {
        moves: rank(&behaviour, goal, &steady, args.top.map_or(usize::MAX, usize::from)),
        settled,
    };
    let best = report.moves.first().map(|best| best.swap);
    if args.annotate.is_some() {
        let (frame, grid) = picture.unwrap_or_else(|| art::picture(&board));
        args.save_annotation(frame, &reader::marks(grid, &board, best))?;
    }
    out.result(&report, text(&rules, &board, &steady, &report))?;
    if best.is_none() {
        let sure = if settled { "makes" } else { "is sure to make" };
        output::note(format_args!("no swap in {name} {sure} a line"));
        return Ok(Status::Failed);
    }
    Ok(Status::Done)
}

/// The cells of a board, with `?` for any that a drag would miss.
fn read(located: &Located, frame: &Frame, name: &str) -> Option<(Grid, Reading)> {
    let seen = located.observe(frame);
    if seen.is_under_a_banner() {
        output::note(format_args!(
            "no advice for {name}: a banner or a dialog covers the board; close it, or wait until \
             it has gone"
        ));
        return None;
    }
    let mut reading = seen.reading;
    let covered = located.covered(frame, &seen) & reading.board.cells_where(Piece::is_swappable);
    covered.into_iter().for_each(|cell| reading.board[cell] = Piece::Unknown);
    let unread = reading.board.cells_where(|piece| piece == Piece::Unknown).len();
    if unread > 0 {
        output::note(format_args!(
            "cells of {name} that are covered or unclear, and left out: {unread}"
        ));
    }
    Some((located.grid, reading))
}

fn rank(behaviour: &Behaviour, goal: Goal, board: &Board, top: usize) -> Vec<Move> {
    let rules = &behaviour.ruleset();
    let moves = board.ranked_under(behaviour, goal).into_iter().take(top).filter_map(
        |Ranked { swap, value }| {
            Some(Move {
                swap,
                value,
                certain: board.resolve_under(rules, swap)?,
                reason: planner::reason(rules, board, swap),
                risk: (goal == Goal::Survive)
                    .then(|| planner::chance_of_a_dead_board(rules, board, swap)),
            })
        },
    );
    moves.collect()
}

/// `steady` is the part of the board on which the swaps were ranked.
fn text(rules: &Ruleset, board: &Board, steady: &Board, report: &Report) -> String {
    let mut text = ruled(board);
    let Some(best) = report.moves.first() else { return text };
    text += &format!("\n{}\n", planner::commentary(rules, steady, best.swap, best.risk));
    text += "\n     drag          value   points  cleared";
    text += if best.risk.is_some() { "          risk\n" } else { "\n" };
    for (Move { swap, value, certain, risk, .. }, place) in report.moves.iter().zip(1..) {
        let sign = if *value < 0 { "-" } else { "" };
        let (value, points) = (
            format!("{sign}{}", grouped(value.unsigned_abs())),
            grouped(certain.points.into()).to_string(),
        );
        let (from, way, cleared) = (swap.trigger, direction(*swap), certain.cleared);
        text += &format!("{place:>3}  {from} {way:<5} {value:>7} {points:>8} {cleared:>8}");
        text += &risk.map_or("\n".into(), |risk| format!(" {:>13}\n", percent(risk)));
    }
    text
}

/// The board in colour, with the numbers of its columns and rows.
fn ruled(board: &Board) -> String {
    let numbers =
        board.column_widths().into_iter().enumerate().map(|(x, width)| format!(" {x:<width$}"));
    let heading = format!("  {}\n", numbers.collect::<String>().trim_end());
    let rows = reader_args::coloured(board);
    heading + &rows.lines().enumerate().map(|(y, row)| format!("{y}  {row}\n")).collect::<String>()
}
