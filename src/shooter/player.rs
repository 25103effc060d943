//! Plays Bubble Shooter through its pixels.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::grid::{Cell, Cells};
use super::layout::{self, FIELD};
use super::policy::Policy;
use super::reader::{self, Reading, Showing};
use super::rules::{self, Position};
use crate::desktop::Gesture;
use crate::draw::Mark;
use crate::driver::{
    Coaching, Commentary, Delivery, Found, MoveVerifier, Pacing, Pieces, Player, Tally, Turn,
    Visibility,
};
use crate::vision::{Frame, Point, Viewport};

const PACING: Pacing =
    Pacing { interval: Duration::from_millis(300), hold: Duration::from_millis(90) };
/// How far from the launcher a drag starts and ends, in design pixels.
const DRAG: [f32; 2] = [90.0, 180.0];
/// What is captured around the play area, to show its frame.
const SURROUND: f32 = 10.0;

/// The bot for Bubble Shooter.
pub struct ShooterPlayer {
    policy: Policy,
    found: Vec<Reading>,
    /// Where the game was found.
    view: Option<Viewport>,
    /// The latest frame that could be read, its reading, and the column chosen on it.
    frame: Option<Arc<Frame>>,
    reading: Option<Reading>,
    chosen: Option<usize>,
    /// The policy's last answer, as a dry run asks about one position again and again.
    ranked: Option<(Position, Vec<usize>)>,
    verifier: MoveVerifier<Position, usize>,
    commentary: Option<Commentary>,
    /// What the result screen has shown since the last position.
    won: Option<bool>,
}

impl ShooterPlayer {
    pub fn new(policy: Policy) -> Self {
        let verifier = MoveVerifier::default();
        Self {
            policy,
            found: Vec::new(),
            view: None,
            frame: None,
            reading: None,
            chosen: None,
            ranked: None,
            verifier,
            commentary: None,
            won: None,
        }
    }

    /// The best first.
    fn columns(&mut self, position: Position) -> Vec<usize> {
        self.ranked.take_if(|(ranked, _)| *ranked != position);
        self.ranked.get_or_insert_with(|| (position, self.policy.columns(&position))).1.clone()
    }
}

/// On a shot into `column`, out of `columns` in order of merit.
fn commentary(reading: &Reading, column: usize, columns: &[usize]) -> Commentary {
    let Position { grid, current, .. } = reading.position;
    let gone = grid.shoot(current, column).map(|shot| (shot.popped.len(), shot.dropped.len()));
    let others = columns.iter().filter(|&&other| other != column);
    Commentary {
        action: format!("Shoot the {} bubble into column {column}", current.name().to_lowercase()),
        reason: match gone.unwrap_or_default() {
            (0, _) => "pops nothing yet".into(),
            (popped, 0) => format!("pops {popped} bubbles"),
            (popped, dropped) => format!("pops {popped} bubbles and drops {dropped}"),
        },
        runners_up: others.take(2).map(|column| format!("column {column}")).collect(),
        arrows: vec![reading.arrow(column)],
        outline: None,
    }
}

fn pieces(reading: &Reading) -> Pieces {
    Cell::all().map(|cell| reading.position.grid.get(cell).map(|colour| colour as u8)).collect()
}

/// Whether a shot into `column` can turn one position into the other.
fn leads_to(before: &Position, column: usize, after: &Position) -> bool {
    let Some(shot) = before.grid.shoot(before.current, column) else { return false };
    let grid = if before.shots_left() > 1 {
        Some(shot.after)
    } else {
        let top = |column| after.grid.get(Cell { column, row: 0 }).unwrap_or(before.current);
        shot.after.advance(std::array::from_fn(top))
    };
    grid == Some(after.grid) && after.current == before.next
}

/// Whether a shot into `column` wins or loses the game.
fn can_end(before: &Position, column: usize) -> bool {
    before.grid.shoot(before.current, column).is_none_or(|shot| {
        let lowest = shot.after.occupied() & Cells::row(rules::ROWS - 1);
        shot.after.is_empty() || before.shots_left() == 1 && !lowest.is_empty()
    })
}

impl Player for ShooterPlayer {
    fn find(&mut self, frame: &Frame) -> Vec<Found> {
        self.found = reader::read(frame);
        let found = |reading: &Reading| Found {
            extent: reading.view.rect(FIELD.grown(SURROUND)),
            region: reading.view.rect(FIELD.grown(SURROUND)),
            board: reading.field(),
            description: format!("Bubble Shooter, {:.0} px wide", reading.field().width),
            pieces: pieces(reading),
        };
        self.found.iter().map(found).collect()
    }

    fn lock(&mut self, index: usize) {
        self.view = Some(self.found[index].view);
    }

    fn pieces(&self) -> Pieces {
        self.reading.as_ref().map(pieces).unwrap_or_default()
    }

    fn see(&mut self, frame: &Arc<Frame>, taken: Duration) -> Visibility {
        (self.reading, self.chosen) = (None, None);
        let Some(view) = self.view else { return Visibility::Lost };
        match reader::look(frame, view) {
            Showing::Position(position) => {
                (self.frame, self.reading) =
                    (Some(frame.clone()), Some(Reading { position, view }));
                self.verifier.see(position, taken, leads_to);
                self.won = None;
                Visibility::InView(view.rect(FIELD))
            }
            Showing::Result { won } => {
                self.won = Some(won);
                self.verifier.close(can_end);
                Visibility::Finished
            }
            Showing::Unclear => Visibility::Obscured,
            Showing::Nothing => Visibility::Lost,
        }
    }

    fn is_uncovered(&self, point: Point) -> bool {
        self.reading.zip(self.frame.as_ref()).is_some_and(|(it, frame)| it.shows_at(frame, point))
    }

    fn saw_the_end(&self) -> bool {
        self.verifier.awaits(can_end)
    }

    fn has_won(&self) -> Option<bool> {
        self.won
    }

    fn coach(&mut self) -> Coaching {
        let hint = self.reading.and_then(|reading| {
            let columns = self.columns(reading.position);
            Some(commentary(&reading, *columns.first()?, &columns))
        });
        Coaching { hint, judgement: None }
    }

    fn commentary(&self) -> Option<Commentary> {
        self.commentary.clone()
    }

    fn choose(&mut self, _: Turn) -> Option<Gesture> {
        let reading @ Reading { position, view } = self.reading?;
        let columns = self.columns(position);
        let column =
            self.verifier.choose(|dead| columns.iter().copied().find(|c| !dead.contains(c)))?;
        (self.chosen, self.commentary) =
            (Some(column), Some(commentary(&reading, column, &columns)));
        let [from, to] =
            DRAG.map(|distance| view.point(layout::along_aim(rules::aim_at(column), distance)));
        Some(Gesture::Drag { from, to })
    }

    fn delivered(&mut self, delivery: Delivery) {
        self.verifier.delivered(delivery);
    }

    fn tally(&self) -> Tally {
        self.verifier.tally()
    }

    fn pacing(&self) -> Pacing {
        PACING
    }

    fn pacing_changed(&mut self) {
        self.verifier.forgive();
    }

    fn report(&self) -> Map<String, Value> {
        let position = self.reading.map(|reading| reading.position);
        let fields = [
            ("grid", json!(self.reading.map(|reading| reading.field().rounded_out()))),
            (
                "cells",
                json!(position.map(|position| position.rows(|colour| colour.letter().into()))),
            ),
            ("current", json!(position.map(|position| position.current.letter()))),
            ("next", json!(position.map(|position| position.next.letter()))),
            ("shots", json!(position.map(|position| position.shots))),
            ("column", json!(self.chosen)),
        ];
        fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }

    fn marks(&self) -> Vec<Mark> {
        self.reading.map(|reading| reading.marks(self.chosen)).unwrap_or_default()
    }
}
