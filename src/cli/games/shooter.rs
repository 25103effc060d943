//! Bubble Shooter's entry in the command line.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::intake::{self, Intake};
use super::{DEFAULT_POLICY, Entry, Model, ModelOptions};
use crate::cli::reader_args::ReaderOptions;
use crate::cli::{Output, Status, output, solve};
use crate::driver::Player;
use crate::files::Input;
use crate::practice::{Scene, SceneOptions};
use crate::shooter::art::{self, ShooterScene};
use crate::shooter::{self, Choice, Policy, Position, Reading, ShooterPlayer};
use crate::vision::Frame;

const INTAKE: Intake<Reading> = Intake {
    read: |frame| shooter::read(frame).into_iter().map(Ok).collect(),
    sought: "game of Bubble Shooter; only `blitzbot practice shooter` can be read: show its whole play \
             area, between shots",
};

pub struct Shooter;

impl Entry for Shooter {
    fn player(&self, options: &ReaderOptions, policy: &str) -> Result<Box<dyn Player>> {
        intake::refuse_reader_options(options)?;
        Ok(Box::new(ShooterPlayer::new(named(policy)?)))
    }

    fn scene(&self, options: SceneOptions) -> Result<Box<dyn Scene>> {
        ensure!(options.level.is_none(), "Bubble Shooter has no levels; --seed picks a game");
        Ok(Box::new(ShooterScene::new(options)))
    }

    fn model(&self, options: &ModelOptions) -> Result<Model> {
        intake::refuse_model_options(options)?;
        let policy = named(&options.policy)?;
        Ok(Box::new(move |seed| policy.play(seed).outcome()))
    }

    fn solve(&self, input: Input, args: &solve::Args, out: Output) -> Result<Status> {
        intake::refuse_solve_options(args)?;
        let name = args.file.display();
        let (reading, frame) = match input {
            Input::Text(text) => {
                let (frame, reading) =
                    art::picture(intake::parse(&text).context(name.to_string())?);
                (Some(reading), frame)
            }
            Input::Picture(picture) => {
                let frame = Frame::whole(picture);
                (INTAKE.find(&frame, args.reader_args.grid, name).ok(), frame)
            }
        };
        let mut choices =
            reading.map(|reading| shooter::rank(&reading.position)).unwrap_or_default();
        choices.truncate(args.top.map_or(usize::MAX, Into::into));
        let best = choices.first().map(|choice| choice.column);
        args.save_annotation(
            frame,
            &reading.map(|reading| reading.marks(best)).unwrap_or_default(),
        )?;
        let moves: Vec<_> = choices.iter().map(as_json).collect();
        let text = reading.map(|reading| as_text(&reading.position, &choices)).unwrap_or_default();
        let position = reading.map(|reading| reading.position.to_string());
        out.result(&json!({ "moves": moves, "position": position }), text)?;
        Ok(if choices.is_empty() { Status::Failed } else { Status::Done })
    }
}

fn named(policy: &str) -> Result<Policy> {
    match policy {
        DEFAULT_POLICY => Ok(Policy::Planner),
        "greedy" => Ok(Policy::Greedy),
        _ => bail!("Bubble Shooter has no policy {policy:?}; choose {DEFAULT_POLICY} or greedy"),
    }
}

/// `value` is minus the shots, so that higher is better as in every game.
fn as_json(choice: &Choice) -> Value {
    let value = -(f64::from(choice.shots) * 1000.0).round() / 1000.0;
    json!({ "column": choice.column, "value": value, "points": choice.points, "loses": choice.loses() })
}

fn as_text(position: &Position, choices: &[Choice]) -> String {
    let board = position.written(|colour| output::inked(colour.letter(), colour.ink()));
    if choices.is_empty() {
        return format!("{board}\nThe grid is already clear.");
    }
    let line = |choice: &Choice| {
        let shots = if choice.loses() { "loses".into() } else { format!("{:.1}", choice.shots) };
        format!("{:>6}  {:>6}  {shots:>12}\n", choice.column, choice.points)
    };
    let lines: String = choices.iter().map(line).collect();
    format!("{board}0 1 2 3 4 5 6 7\n\ncolumn  points  shots to win\n{lines}")
}
