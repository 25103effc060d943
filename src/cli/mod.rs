//! The command line: flags, printing and progress.

mod bench;
mod calibrate;
mod check;
mod demo;
mod doctor;
mod explain;
mod games;
mod history;
mod output;
mod play;
mod practice;
mod read;
mod reader_args;
mod replay;
mod review;
mod simulate;
mod solve;
mod tune;
mod user_calibrations;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use output::Output;

/// Plays Bejeweled Blitz and two bubble puzzles by looking at the screen.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object per line, and nothing else
    #[arg(long, global = true)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  blitzbot demo                  watch the bot play our own Blitz
  blitzbot play                  play the game that is on your screen; Esc stops
  blitzbot solve screenshot.png  rank the swaps in a screenshot

Exit codes: 0 done, 1 nothing found or a check failed, 2 bad usage or input, 130 Ctrl-C.";

#[derive(Subcommand)]
enum Command {
    Demo(demo::Args),
    Play(play::Args),
    Read(read::Args),
    Solve(solve::Args),
    Replay(replay::Args),
    History(history::Args),
    Check(check::Args),
    Calibrate(calibrate::Args),
    Simulate(simulate::Args),
    Practice(practice::Args),
    Bench(bench::Args),
    Doctor(doctor::Args),
    Tune(tune::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(blitzbot completions bash)")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    /// Nothing was found, or a check failed.
    Failed = 1,
    BadInput = 2,
    Interrupted = 130,
}

/// Runs the `blitzbot` command with this process's arguments.
pub fn run_command_line() -> ExitCode {
    // The shells of Windows leave `shots/*.png` to the program.
    let Cli { command, json } =
        Cli::try_parse_from(wild::args_os()).unwrap_or_else(|error| output::usage(error));
    let status = run(command, Output { json }).unwrap_or_else(|error| {
        output::error(&error);
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

fn run(command: Command, out: Output) -> Result<Status> {
    match command {
        Command::Demo(args) => demo::run(args, out),
        Command::Play(args) => play::run(args, out),
        Command::Read(args) => read::run(args, out),
        Command::Solve(args) => solve::run(args, out),
        Command::Replay(args) => replay::run(args, out),
        Command::History(args) => history::run(args, out),
        Command::Check(args) => check::run(args, out),
        Command::Calibrate(args) => calibrate::run(args, out),
        Command::Simulate(args) => simulate::run(args, out),
        Command::Practice(args) => practice::run(args, out),
        Command::Bench(args) => bench::run(args, out),
        Command::Doctor(args) => doctor::run(args, out),
        Command::Tune(args) => tune::run(args, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "blitzbot", &mut script);
            output::print(String::from_utf8(script)?.trim_end())?;
            Ok(Status::Done)
        }
    }
}
