//! A level in play, with all that moves in it.

use tiny_skia::Pixmap;

use super::confetti::Confetti;
use super::layout::Layout;
use super::motion::Motion;
use super::painter::Painter;
use super::sounds;
use crate::draw::ease;
use crate::practice::sound::Sound;
use crate::sort::game::{Effect, Game};
use crate::sort::puzzle::{Move, Puzzle};
use crate::vision::Point;

/// Pulses of the glow in a second.
const GLOW_RATE: f32 = 1.2;

/// The game, and the balls that have yet to catch up with it. Taps never wait for them.
pub struct Table {
    pub game: Game,
    pub layout: Layout,
    motions: Vec<Motion>,
    confetti: Vec<Confetti>,
    since_tap: f32,
}

impl Table {
    pub fn new(puzzle: Puzzle) -> Self {
        let layout = Layout { tubes: puzzle.tubes.len(), capacity: puzzle.capacity };
        Self {
            game: Game::new(puzzle),
            layout,
            motions: Vec::new(),
            confetti: Vec::new(),
            since_tap: 0.0,
        }
    }

    /// Whether it is solved, and the last ball has settled.
    pub fn is_won(&self) -> bool {
        self.game.puzzle.is_solved() && self.motions.is_empty()
    }

    /// Takes a tap at a point in design pixels.
    pub fn tap(&mut self, point: Point) -> Option<Sound> {
        let tops = self.tops();
        self.since_tap = 0.0;
        let (from, to, sound) = match self.game.tap(self.layout.tube_at(point))? {
            Effect::Lifted(tube) => (tube, tube, Some(sounds::select())),
            Effect::Moved(Move { from, to }) => (from, to, None),
            Effect::Returned(tube) => (tube, tube, None),
            Effect::Refused(Move { from, .. }) => (from, from, Some(sounds::invalid())),
        };
        self.send(tops[from], Move { from, to });
        sound
    }

    pub fn undo(&mut self) {
        if let Some(tube) = self.game.lifted {
            self.tap(self.layout.hover(tube));
        }
        let tops = self.tops();
        if let Some(back) = self.game.undo() {
            self.send(tops[back.from], back);
        }
    }

    /// Sets the ball that has just become the top of `step.to` on its way there from `start`.
    fn send(&mut self, start: Point, step: Move) {
        let height = |tube: usize| self.game.puzzle.tubes[tube].len();
        let (tube, slot) = (step.to, height(step.to) - 1);
        self.motions.retain(|motion| {
            motion.slot < height(motion.tube) && (motion.tube, motion.slot) != (tube, slot)
        });
        self.motions.push(match self.game.lifted {
            Some(_) => Motion::lift(self.layout, start, tube, slot),
            None => Motion::to_rest(self.layout, start, step.from, tube, slot),
        });
    }

    /// Where the top ball of each tube is now.
    fn tops(&self) -> Vec<Point> {
        let tubes = self.game.puzzle.tubes.iter().enumerate();
        tubes.map(|(index, tube)| self.pose(index, tube.len().saturating_sub(1)).0).collect()
    }

    /// The place and squash of a ball.
    fn pose(&self, tube: usize, slot: usize) -> (Point, f32) {
        let is_lifted =
            self.game.lifted == Some(tube) && slot + 1 == self.game.puzzle.tubes[tube].len();
        match self.motions.iter().find(|motion| (motion.tube, motion.slot) == (tube, slot)) {
            Some(motion) => (motion.place(), motion.squash()),
            None if is_lifted => (self.layout.hover(tube), 0.0),
            None => (self.layout.ball(tube, slot), 0.0),
        }
    }

    /// Lets time pass, and gives the sounds of what began meanwhile.
    pub fn advance(&mut self, seconds: f32) -> Vec<Sound> {
        let (mut begun, was_won) = (Vec::new(), self.is_won());
        self.since_tap += seconds;
        for motion in
            self.motions.iter_mut().filter_map(|motion| motion.advance(seconds).then_some(motion))
        {
            begun.push(sounds::drop(motion.slot));
            let puzzle = &self.game.puzzle;
            if motion.slot + 1 == puzzle.capacity && puzzle.is_finished(puzzle.tubes[motion.tube]) {
                self.confetti.push(Confetti::new(self.layout.hover(motion.tube)));
                begun.push(sounds::finished_tube());
            }
        }
        self.motions.retain(|motion| !motion.is_over());
        self.confetti.retain_mut(|burst| burst.advance(seconds));
        begun.extend((self.is_won() && !was_won).then(sounds::win));
        begun
    }

    pub fn draw(&self, painter: &mut Painter, canvas: &mut Pixmap) {
        let Game { puzzle, lifted, .. } = &self.game;
        let glow = 1.0 - 0.35 * ease::pulse(self.since_tap * GLOW_RATE);
        for to in 0..puzzle.tubes.len() {
            let is_welcome = lifted.is_some_and(|from| puzzle.allows(Move { from, to }));
            painter.tube(canvas, self.layout, to, if is_welcome { glow } else { 0.0 });
        }
        // Balls in flight pass in front of the others.
        let balls = puzzle.tubes.iter().enumerate().flat_map(|(index, tube)| {
            tube.balls().enumerate().map(move |(slot, colour)| {
                (self.pose(index, slot), self.layout.ball(index, slot), colour)
            })
        });
        let (resting, moving): (Vec<_>, Vec<_>) =
            balls.partition(|((place, _), rest, _)| place == rest);
        for ((place, squash), _, colour) in resting.into_iter().chain(moving) {
            painter.ball(canvas, colour, place, squash);
        }
        self.confetti.iter().for_each(|burst| burst.draw(canvas, painter.view));
    }
}
