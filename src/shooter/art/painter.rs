//! Draws the parts of the game, at places given in design pixels.

use tiny_skia::Pixmap;

use super::backdrop;
use super::volley::Flight;
use crate::draw::{Lettering, Shape, Sprite, Sprites, WHITE, darker, lighter, radial, solid};
use crate::shooter::game::Game;
use crate::shooter::grid::{Cell, Colour, Grid};
use crate::shooter::layout::{
    self, FIELD, GLINT, LAMP_RADIUS, LAUNCHER, NEXT, NEXT_RADIUS, RADIUS, WINDOW,
};
use crate::shooter::rules::{Position, SHOTS_PER_ADVANCE, WIDEST_AIM};
use crate::vision::colour::Pixel;
use crate::vision::{Point, Rect, Viewport};

pub const AMBER: Pixel = [255, 190, 60];
const LABEL: Pixel = [190, 190, 230];
const UNLIT: Pixel = [58, 44, 98];

/// What a sprite shows. Lengths are in design pixels.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Bubble(Pixel, u32),
    Dot(Pixel, u32),
}

/// The art at one size of window.
pub struct Painter {
    pub size: (u32, u32),
    pub view: Viewport,
    backdrop: Vec<u8>,
    parts: Sprites<Part>,
    lettering: Lettering,
}

impl Painter {
    pub fn new(width: u32, height: u32) -> Self {
        let view = Viewport::fit(WINDOW, Rect::new(0.0, 0.0, width as f32, height as f32));
        let (parts, lettering) = Default::default();
        Self { size: (width, height), view, backdrop: Vec::new(), parts, lettering }
    }

    pub fn backdrop(&mut self, canvas: &mut Pixmap) {
        if self.backdrop.is_empty() {
            backdrop::draw(canvas, self.view);
            self.backdrop = canvas.data().to_vec();
        }
        canvas.data_mut().copy_from_slice(&self.backdrop);
    }

    /// A game at rest. When it is over, all its lamps show how it ended.
    pub fn game(&mut self, canvas: &mut Pixmap, game: &Game, aim: f32) {
        let Position { grid, current, next, .. } = game.position;
        self.grid(canvas, &grid, 1.0);
        self.launcher(canvas, aim);
        self.score(canvas, game.score);
        if game.ending.is_some() {
            let colour = if game.is_won() { Colour::Green } else { Colour::Red };
            return self.lamps(canvas, SHOTS_PER_ADVANCE, colour.ink());
        }
        self.dashboard(canvas, game.position.shots_left());
        self.bubble(canvas, current, LAUNCHER, RADIUS, 1.0);
        self.bubble(canvas, next, NEXT, NEXT_RADIUS, 1.0);
    }

    /// The bubbles, `descent` of the way down from the row above.
    pub fn grid(&mut self, canvas: &mut Pixmap, grid: &Grid, descent: f32) {
        let place = |cell: Cell| {
            layout::centre_at(cell.column, cell.row as i32 - 1)
                .toward(layout::centre(cell), descent)
        };
        for (cell, colour) in grid.bubbles() {
            self.bubble(canvas, colour, place(cell), RADIUS, 1.0);
        }
    }

    pub fn bubble(
        &mut self,
        canvas: &mut Pixmap,
        colour: Colour,
        centre: Point,
        radius: f32,
        opacity: f32,
    ) {
        let (ink, pixels) = (colour.ink(), radius.round() * self.view.scale);
        let sprite =
            self.parts.get(Part::Bubble(ink, radius.round() as u32), || bubble(ink, pixels));
        sprite.blit_within(canvas, self.view.point(centre), opacity, self.view.rect(FIELD));
    }

    pub fn dot(
        &mut self,
        canvas: &mut Pixmap,
        ink: Pixel,
        centre: Point,
        radius: f32,
        opacity: f32,
    ) {
        let pixels = radius.round() * self.view.scale;
        let sprite = self.parts.get(Part::Dot(ink, radius.round() as u32), || {
            Sprite::new(2.0 * pixels, 2.0 * pixels, |canvas, centre| {
                Shape::circle(centre, pixels).fill(canvas, &solid(ink, 1.0));
            })
        });
        sprite.blit_within(canvas, self.view.point(centre), opacity, self.view.rect(FIELD));
    }

    pub fn launcher(&mut self, canvas: &mut Pixmap, aim: f32) {
        let (view, aim) = (self.view, aim.clamp(-WIDEST_AIM, WIDEST_AIM));
        let tip = [(-22.0, 25.0), (0.0, 39.0), (22.0, 25.0)];
        Shape::polygon(
            tip.map(|(turn, distance)| view.point(layout::along_aim(aim + turn, distance))),
        )
        .fill(canvas, &solid(AMBER, 1.0));
        Shape::circle(view.point(LAUNCHER), 24.0 * view.scale).stroke(
            canvas,
            3.0 * view.scale,
            &solid(AMBER, 1.0),
        );
    }

    /// The dotted path of a shot, and a ring where it would land.
    pub fn guide(&mut self, canvas: &mut Pixmap, position: &Position, aim: f32) {
        const SPACING: f32 = 19.0;
        const STEPS: u16 = 300;
        let (flight, ink) =
            (Flight::new(&position.grid, aim), lighter(position.current.ink(), 0.5));
        let target = flight.at(1.0);
        let mut last = LAUNCHER;
        for point in (0..STEPS).map(|step| flight.at(f32::from(step) / f32::from(STEPS))) {
            let is_clear =
                point.distance(LAUNCHER) > 2.4 * RADIUS && point.distance(target) > 1.3 * RADIUS;
            if is_clear && point.distance(last) >= SPACING {
                self.dot(canvas, ink, point, 3.0, 1.0);
                last = point;
            }
        }
        let scale = self.view.scale;
        Shape::circle(self.view.point(target), 0.9 * RADIUS * scale).stroke(
            canvas,
            2.5 * scale,
            &solid(ink, 1.0),
        );
    }

    pub fn score(&mut self, canvas: &mut Pixmap, score: u32) {
        self.text(canvas, &score.to_string(), Point::new(LAUNCHER.x, 124.0), 36.0, AMBER, 1.0);
    }

    /// What stands beside the launcher while the game goes on.
    pub fn dashboard(&mut self, canvas: &mut Pixmap, shots_left: u32) {
        self.text(canvas, "NEXT", Point::new(NEXT.x - 54.0, NEXT.y), 11.0, LABEL, 1.0);
        let middle = layout::lamp(0).x.midpoint(layout::lamp(SHOTS_PER_ADVANCE - 1).x);
        let ink = if shots_left <= 2 { Colour::Red.ink() } else { LABEL };
        self.text(
            canvas,
            &format!("NEW ROW IN {shots_left}"),
            Point::new(middle, 678.0),
            11.0,
            ink,
            1.0,
        );
        self.lamps(canvas, shots_left, AMBER);
    }

    fn lamps(&mut self, canvas: &mut Pixmap, lit: u32, ink: Pixel) {
        for index in 0..SHOTS_PER_ADVANCE {
            self.dot(
                canvas,
                if index < lit { ink } else { UNLIT },
                layout::lamp(index),
                LAMP_RADIUS,
                1.0,
            );
        }
    }

    pub fn text(
        &mut self,
        canvas: &mut Pixmap,
        text: &str,
        centre: Point,
        height: f32,
        ink: Pixel,
        opacity: f32,
    ) {
        let sprite = self.lettering.sprite(text, height * self.view.scale, ink);
        sprite.blit_faded(canvas, self.view.point(centre), opacity);
    }
}

/// Dark in its depths and bright at the rim, like a soap film.
fn bubble(ink: Pixel, radius: f32) -> Sprite {
    Sprite::new(2.0 * radius, 2.0 * radius, |canvas, centre| {
        let at = |x: f32, y: f32| Point::new(centre.x + x * radius, centre.y + y * radius);
        let film = [
            (0.0, ink, 1.0),
            (0.7, darker(ink, 0.16), 1.0),
            (0.9, ink, 1.0),
            (1.0, lighter(ink, 0.6), 1.0),
        ];
        let glow = [(0.0, lighter(ink, 0.6), 0.6), (1.0, ink, 0.0)];
        Shape::circle(centre, radius)
            .fill(canvas, &radial(centre, radius, &film))
            .fill(canvas, &radial(at(0.35, 0.7), 0.6 * radius, &glow));
        let shine = [(0.3, WHITE, 0.95), (1.0, WHITE, 0.0)];
        Shape::circle(at(GLINT.x, GLINT.y), 0.3 * radius)
            .fill(canvas, &radial(at(GLINT.x, GLINT.y), 0.3 * radius, &shine));
    })
}
