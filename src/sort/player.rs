//! Plays a ball-sorting game through its pixels.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::puzzle::{Move, Puzzle};
use super::reader::{self, Rack, Reading, Showing};
use super::solver;
use crate::desktop::Gesture;
use crate::draw::Mark;
use crate::driver::{
    Coaching, Commentary, Delivery, Found, MoveVerifier, Pacing, Pieces, Player, Tally, Turn,
    Visibility,
};
use crate::vision::{Frame, Point};

const PACING: Pacing =
    Pacing { interval: Duration::from_millis(300), hold: Duration::from_millis(50) };
/// A ball in the air is only believed to be lifted, not passing, once it has stayed this long.
const HOVER: Duration = Duration::from_millis(400);
/// How far a slot may seem to move from one frame to the next, in radii.
const DRIFT: f32 = 0.25;

/// The bot for Bubble Sorting.
#[derive(Default)]
pub struct SortPlayer {
    found: Vec<Reading>,
    /// Where the game was found.
    rack: Option<Rack>,
    /// The latest frame's reading, the places in it that are fit to tap, and the move chosen.
    reading: Option<Reading>,
    uncovered: Vec<Point>,
    chosen: Option<Move>,
    /// The tube with a ball over it, and since when.
    hovering: Option<(usize, Duration)>,
    /// The last frame and what it showed: reading is slow, and a game at rest repeats its picture.
    seen: Option<(Arc<Frame>, Showing)>,
    plan: Plan,
    commentary: Option<Commentary>,
    verifier: MoveVerifier<Puzzle, Move>,
}

/// The last solution found, kept for as long as the game follows it.
#[derive(Default)]
struct Plan {
    steps: Vec<(Puzzle, Move)>,
    /// The last position that had no solution without those moves.
    hopeless: Option<(Puzzle, Vec<Move>)>,
}

impl Plan {
    fn next(&mut self, puzzle: &Puzzle, dead: &[Move]) -> Option<Move> {
        let mut puzzle = puzzle.pattern();
        let planned = self.steps.iter().find(|(at, step)| *at == puzzle && !dead.contains(step));
        if let Some(&(_, step)) = planned {
            return Some(step);
        }
        let question = (puzzle.clone(), dead.to_vec());
        if self.hopeless.as_ref() == Some(&question) {
            return None;
        }
        let verdict = solver::solve(&puzzle, dead);
        let Some(moves) = verdict.moves() else {
            self.hopeless = Some(question);
            return None;
        };
        let visit = |&step| {
            let after = puzzle.after(step).pattern();
            (std::mem::replace(&mut puzzle, after), step)
        };
        self.steps = moves.iter().map(visit).collect();
        moves.first().copied()
    }

    /// On a `step` that [`Self::next`] has given for a reading.
    fn commentary(&self, reading: &Reading, step: Move) -> Commentary {
        let (Move { from, to }, pattern) = (step, reading.puzzle.pattern());
        let ball = reading.puzzle.tubes()[from].top().map_or("top", |ball| ball.name());
        Commentary {
            action: format!("Move the {ball} ball from tube {from} to tube {to}"),
            reason: match self.steps.iter().skip_while(|(at, _)| *at != pattern).count() {
                ..=1 => "wins".into(),
                moves => format!("is the first of {moves} moves that win"),
            },
            arrows: vec![reading.arrow(step)],
            ..Commentary::default()
        }
    }
}

impl SortPlayer {
    /// Whether the balls are at rest, with at most one of them lifted.
    fn is_still(&mut self, lifted: Option<usize>, taken: Duration) -> bool {
        let stayed = self.hovering.filter(|&(tube, _)| Some(tube) == lifted);
        self.hovering = stayed.or(lifted.map(|tube| (tube, taken)));
        self.hovering.is_none_or(|(_, since)| taken >= since + HOVER)
    }
}

fn pieces(reading: &Reading) -> Pieces {
    let tubes = reading.puzzle.tokens(|ball| ball.letter().as_bytes()[0]);
    let slots =
        |tube: Vec<_>| (0..reading.puzzle.capacity).map(move |slot| tube.get(slot).copied());
    tubes.into_iter().flat_map(slots).collect()
}

/// What `step` may lead to: some games move every ball of the colour that fits.
fn outcomes(before: &Puzzle, step: Move) -> impl Iterator<Item = Puzzle> {
    let next = move |puzzle: &Puzzle| puzzle.allows(step).then(|| puzzle.after(step));
    std::iter::successors(next(before), next)
}

/// Whether `step` can turn one pattern into the other. The winning move may bring the next level.
fn leads_to(before: &Puzzle, step: Move, after: &Puzzle) -> bool {
    after != before && outcomes(before, step).any(|it| it.is_solved() || it.pattern() == *after)
}

impl Player for SortPlayer {
    fn find(&mut self, frame: &Frame) -> Vec<Found> {
        self.found = reader::read(frame);
        self.found.retain(|reading| !reading.puzzle.is_solved());
        let found = |reading: &Reading| {
            let is_solvable = self.plan.next(&reading.puzzle, &[]).is_some();
            let description = format!(
                "{} tubes, {:.0} px balls{}",
                reading.rack.seats.len(),
                2.0 * reading.rack.radius,
                if is_solvable { "" } else { ", with no solution in sight: undo or restart" }
            );
            Found {
                extent: reading.surroundings(),
                region: reading.surroundings(),
                board: reading.rack.bounds(),
                description,
                pieces: pieces(reading),
            }
        };
        self.found.iter().map(found).collect()
    }

    fn lock(&mut self, index: usize) {
        self.rack = Some(self.found[index].rack.clone());
        self.seen = None;
    }

    fn pieces(&self) -> Pieces {
        self.reading.as_ref().map(pieces).unwrap_or_default()
    }

    fn see(&mut self, frame: &Arc<Frame>, taken: Duration) -> Visibility {
        (self.reading, self.chosen) = (None, None);
        let look = || Some((frame.clone(), reader::look(frame, self.rack.as_ref()?)));
        self.seen = self.seen.take().filter(|(last, _)| last == frame).or_else(look);
        let reading = match self.seen.as_ref().map(|(_, showing)| showing.clone()) {
            Some(Showing::Puzzle(reading)) => self.reading.insert(*reading),
            Some(Showing::Unclear) => {
                self.hovering = None;
                return Visibility::Obscured;
            }
            Some(Showing::Nothing) | None => return Visibility::Lost,
        };
        self.uncovered = reading.uncovered_slots(frame);
        let Reading { puzzle, lifted, rack } = reading.clone();
        if !self.is_still(lifted, taken) {
            return Visibility::Obscured;
        }
        self.verifier.see(puzzle.pattern(), taken, leads_to);
        if puzzle.is_solved() {
            return Visibility::Finished;
        }
        // A dead end is waited out like a banner: tubes may be hidden, or the user may undo.
        self.plan
            .next(&puzzle, &[])
            .map_or(Visibility::Obscured, |_| Visibility::InView(rack.bounds()))
    }

    fn is_uncovered(&self, point: Point) -> bool {
        let is_near = |rack: &Rack, slot: &Point| slot.distance(point) <= DRIFT * rack.radius;
        self.reading
            .as_ref()
            .is_some_and(|it| self.uncovered.iter().any(|at| is_near(&it.rack, at)))
    }

    /// Many games cover the tubes as soon as the last ball lands.
    fn saw_the_end(&self) -> bool {
        self.verifier.awaits(|puzzle, step| outcomes(puzzle, step).any(|it| it.is_solved()))
    }

    /// It has no other end.
    fn has_won(&self) -> Option<bool> {
        Some(true)
    }

    fn coach(&mut self) -> Coaching {
        let hint = self.reading.as_ref().and_then(|reading| {
            let step = self.plan.next(&reading.puzzle, &[])?;
            Some(self.plan.commentary(reading, step))
        });
        Coaching { hint, judgement: None }
    }

    fn commentary(&self) -> Option<Commentary> {
        self.commentary.clone()
    }

    fn choose(&mut self, _: Turn) -> Option<Gesture> {
        let reading @ Reading { puzzle, lifted, rack } = self.reading.as_ref()?;
        let step = self.verifier.choose(|dead| self.plan.next(puzzle, dead))?;
        (self.chosen, self.commentary) = (Some(step), Some(self.plan.commentary(reading, step)));
        let tubes = match *lifted {
            None => vec![step.from, step.to],
            Some(tube) if tube == step.from => vec![step.to],
            // A tap on its own tube puts a lifted ball back.
            Some(tube) => vec![tube, step.from, step.to],
        };
        let tap = |tube| {
            let mut clear = self.uncovered.iter().copied();
            clear.find(|&slot| rack.tube(tube).contains(slot)).unwrap_or(rack.tube(tube).centre())
        };
        Some(Gesture::Taps(tubes.into_iter().map(tap).collect()))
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
        let reading = self.reading.as_ref();
        let fields = [
            ("grid", json!(reading.map(|reading| reading.bounds()))),
            ("tubes", json!(reading.map(|reading| reading.puzzle.letters()))),
            ("lifted", json!(reading.and_then(|reading| reading.lifted))),
            ("move", json!(self.chosen.map(|step| [step.from, step.to]))),
        ];
        fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }

    fn marks(&self) -> Vec<Mark> {
        self.reading.as_ref().map(|reading| reading.marks(self.chosen)).unwrap_or_default()
    }
}
