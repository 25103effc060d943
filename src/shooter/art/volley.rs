//! Shows one shot: the flight, the pops, the drops and any advance.

use std::f32::consts::TAU;

use tiny_skia::Pixmap;

use super::painter::{AMBER, Painter};
use super::sounds;
use crate::draw::{ease, lighter};
use crate::practice::sound::Sound;
use crate::shooter::game::Game;
use crate::shooter::grid::{Cell, Colour, Grid};
use crate::shooter::layout::{self, DANGER_LINE, LAUNCHER, NEXT, NEXT_RADIUS, RADIUS};
use crate::shooter::rules::{self, Position, ROWS, Shot, WIDEST_AIM};
use crate::vision::Point;

/// How long each part takes, in seconds.
const FLIGHT: f32 = 0.2;
const SETTLING: f32 = 0.08;
const POPPING: f32 = 0.36;
const DROPPING: f32 = 0.62;
const ADVANCING: f32 = 0.4;
/// In design pixels a second, each second.
const GRAVITY: f32 = 3400.0;
const SPARKS: u8 = 6;

/// The curve that leaves along the aim and rises into the column that it selects.
pub struct Flight([Point; 4]);

impl Flight {
    pub fn new(grid: &Grid, aim: f32) -> Self {
        let column = rules::column_at(aim);
        let target = layout::centre(Cell { column, row: grid.occupied().depth(column).min(ROWS) });
        let reach = (target.x - LAUNCHER.x).abs() * 0.6 + 60.0;
        let leaving = layout::along_aim(aim.clamp(-WIDEST_AIM, WIDEST_AIM), reach);
        let rising = Point::new(target.x, target.y.midpoint(DANGER_LINE + 2.0 * RADIUS));
        Self([LAUNCHER, leaving, rising, target])
    }

    pub fn at(&self, share: f32) -> Point {
        let ([a, b, c, d], blend) = (self.0, |from: Point, to| from.toward(to, share));
        blend(blend(blend(a, b), blend(b, c)), blend(blend(b, c), blend(c, d)))
    }
}

/// A shot and its age. The slot of the next bubble stays empty until it is over, which tells a
/// watcher that the grid is not yet at rest.
pub struct Volley {
    before: Position,
    score_before: u32,
    aim: f32,
    shot: Option<Shot>,
    /// The grid after an advance, if one follows.
    advanced: Option<Grid>,
    age: f32,
}

impl Volley {
    pub fn fire(game: &mut Game, aim: f32) -> Self {
        let (before, score_before) = (game.position, game.score);
        let shot = game.fire(rules::column_at(aim));
        let advanced =
            Some(game.position.grid).filter(|grid| shot.is_some_and(|shot| shot.after != *grid));
        Self { before, score_before, aim, shot, advanced, age: 0.0 }
    }

    /// Grows older, and gives the sounds of what began meanwhile.
    pub fn advance(&mut self, seconds: f32) -> Vec<Sound> {
        let passed = self.age..self.age + seconds;
        self.age = passed.end;
        let mut begun = Vec::new();
        if passed.contains(&FLIGHT) {
            let (popped, dropped) =
                self.shot.map_or((0, 0), |shot| (shot.popped.len(), shot.dropped.len()));
            begun.push(if popped > 0 { sounds::pop(popped) } else { sounds::attach() });
            begun.extend((dropped > 0).then(|| sounds::drop(dropped)));
        }
        if self.advanced.is_some() && passed.contains(&self.settled_at()) {
            begun.push(sounds::advance());
        }
        begun
    }

    pub fn is_over(&self) -> bool {
        self.age > self.settled_at() + self.advanced.map_or(0.0, |_| ADVANCING)
    }

    fn settled_at(&self) -> f32 {
        FLIGHT
            + match self.shot {
                Some(shot) if !shot.dropped.is_empty() => DROPPING,
                Some(shot) if !shot.popped.is_empty() => POPPING,
                _ => SETTLING,
            }
    }

    pub fn draw(&self, painter: &mut Painter, canvas: &mut Pixmap) {
        let Position { grid, current, next, .. } = self.before;
        let (flown, landed) = (self.age / FLIGHT, self.shot.filter(|_| self.age >= FLIGHT));
        painter.launcher(canvas, self.aim * (1.0 - ease::smooth(flown)));
        painter.dashboard(canvas, self.before.shots_left() - 1);
        painter.score(canvas, self.score_before + landed.map_or(0, |shot| shot.points()));
        let loaded = ease::smooth(flown);
        let radius = NEXT_RADIUS + (RADIUS - NEXT_RADIUS) * loaded;
        painter.bubble(canvas, next, NEXT.toward(LAUNCHER, loaded), radius, 1.0);
        match (landed, self.advanced.filter(|_| self.age > self.settled_at())) {
            (_, Some(grid)) => painter.grid(
                canvas,
                &grid,
                ease::smooth((self.age - self.settled_at()) / ADVANCING),
            ),
            (Some(shot), None) => self.draw_aftermath(painter, canvas, shot),
            (None, None) => {
                painter.grid(canvas, &grid, 1.0);
                painter.bubble(
                    canvas,
                    current,
                    Flight::new(&grid, self.aim).at(flown.min(1.0)),
                    RADIUS,
                    1.0,
                );
            }
        }
    }

    fn draw_aftermath(&self, painter: &mut Painter, canvas: &mut Pixmap, shot: Shot) {
        let time = self.age - FLIGHT;
        painter.grid(canvas, &shot.after, 1.0);
        for (cell, colour) in
            self.before.grid.bubbles().filter(|(cell, _)| shot.dropped.contains(*cell))
        {
            // Each falls a little differently, so that a bunch comes apart.
            let quirk = ((cell.column * 5 + cell.row * 3) % 7) as f32 / 3.0 - 1.0;
            let Point { x, y } = layout::centre(cell);
            let fall = (GRAVITY / 2.0 * time - 150.0 - 50.0 * quirk) * time;
            painter.bubble(
                canvas,
                colour,
                Point::new(x + 20.0 * quirk * time, y + fall),
                RADIUS,
                1.0,
            );
        }
        for cell in shot.popped.iter() {
            draw_pop(painter, canvas, self.before.current, layout::centre(cell), time / POPPING);
        }
        if shot.points() > 0 {
            let share = time / (self.settled_at() - FLIGHT);
            let Point { x, y } = layout::centre(shot.landed);
            let centre = Point::new(x, y + RADIUS * (1.0 - ease::out(share)));
            painter.text(
                canvas,
                &format!("+{}", shot.points()),
                centre,
                20.0,
                AMBER,
                1.0 - share.powi(4),
            );
        }
    }
}

/// The bubble swells and fades, and throws sparks.
fn draw_pop(painter: &mut Painter, canvas: &mut Pixmap, colour: Colour, centre: Point, share: f32) {
    let spread = ease::out(share);
    painter.bubble(canvas, colour, centre, RADIUS * (1.0 + 0.45 * spread), 1.0 - spread);
    for spark in 0..SPARKS {
        let (sine, cosine) = (centre.x + f32::from(spark) / f32::from(SPARKS) * TAU).sin_cos();
        let distance = RADIUS * (0.6 + 1.4 * spread);
        let place = Point::new(centre.x + distance * cosine, centre.y + distance * sine);
        painter.dot(canvas, lighter(colour.ink(), 0.5), place, 3.0, 1.0 - share);
    }
}
