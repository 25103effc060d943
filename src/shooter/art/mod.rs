//! Our own Bubble Shooter, for a person or the bot.

mod backdrop;
mod painter;
mod sounds;
#[cfg(test)]
mod tests;
mod volley;

use std::mem;

use tiny_skia::Pixmap;

use super::game::Game;
use super::layout::{self, FIELD, RADIUS, WINDOW};
use super::reader::Reading;
use super::rules::Position;
use crate::desktop::{Application, PointerEvent};
use crate::draw::Panel;
use crate::practice::sound::Sound;
use crate::practice::{Outcome, Scene, SceneHost, SceneOptions, TICK};
use crate::vision::{Frame, Point, Rect, Viewport};
use painter::Painter;
use volley::Volley;

const PANEL: Rect = Rect::new(165.0, 315.0, 420.0, 280.0);

/// The game in its window.
pub struct ShooterScene {
    game: Game,
    seed: u64,
    refused: u32,
    in_menu: bool,
    /// The shot that is being shown. The game itself has already moved on.
    volley: Option<Volley>,
    /// In the window's pixels.
    pointer: Point,
    is_aiming: bool,
    sounds: Vec<Sound>,
    painter: Painter,
    /// The menu or the result, once drawn.
    panel: Option<Panel>,
}

impl ShooterScene {
    /// `cell_px` is the width of a bubble.
    pub fn new(options: SceneOptions) -> Self {
        let scale = options.cell_px.map_or(1.0, |width| width as f32 / (2.0 * RADIUS));
        Self {
            game: Game::new(options.seed),
            seed: options.seed,
            refused: 0,
            in_menu: !options.skip_menus,
            volley: None,
            pointer: Point::default(),
            is_aiming: false,
            sounds: Vec::new(),
            painter: Painter::new((WINDOW.width * scale) as u32, (WINDOW.height * scale) as u32),
            panel: None,
        }
    }

    fn view(&self) -> Viewport {
        self.painter.view
    }

    fn aim(&self) -> f32 {
        layout::aim_towards(self.view().design_point(self.pointer))
    }

    fn press(&mut self) {
        if self.in_menu || self.is_over() {
            let pointer = self.pointer;
            match self.panel().button_at(pointer) {
                Some(_) if self.in_menu => (self.in_menu, self.panel) = (false, None),
                Some(button) => self.restart(button == 1),
                None => {}
            }
        } else if self.game.ending.is_none() {
            self.is_aiming = self.view().rect(FIELD).contains(self.pointer);
            self.refused += u32::from(!self.is_aiming);
        }
    }

    fn restart(&mut self, in_menu: bool) {
        self.seed = self.seed.wrapping_add(1);
        (self.game, self.refused) = (Game::new(self.seed), 0);
        (self.in_menu, self.panel) = (in_menu, None);
    }

    fn panel(&mut self) -> &Panel {
        let (rect, game) = (self.view().rect(PANEL), &self.game);
        self.panel.get_or_insert_with(|| {
            if self.in_menu {
                let lines = ["Drag to aim, and let go to fire", "Three of a colour pop"];
                return Panel::new(
                    rect,
                    "Clear the sky",
                    &lines.map(Into::into),
                    &["Play"],
                    painter::AMBER,
                );
            }
            let title = if game.is_won() { "Cleared!" } else { "Game over" };
            let lines = [format!("{} points", game.score), format!("{} shots", game.shots_fired)];
            Panel::new(rect, title, &lines, &["Restart", "Menu"], painter::AMBER)
        })
    }
}

impl Scene for ShooterScene {
    fn title(&self) -> &'static str {
        "Bubble Shooter"
    }

    fn size(&self) -> (u32, u32) {
        self.painter.size
    }

    fn resize(&mut self, width: u32, height: u32) {
        (self.painter, self.panel) = (Painter::new(width, height), None);
    }

    fn tick(&mut self) {
        if let Some(volley) = &mut self.volley {
            self.sounds.extend(volley.advance(TICK.as_secs_f32()));
        }
        if self.volley.take_if(|volley| volley.is_over()).is_some() {
            self.sounds.extend(self.game.ending.map(sounds::game_over));
        }
    }

    fn pointer(&mut self, event: PointerEvent) {
        match event {
            PointerEvent::Move(point) => self.pointer = point,
            PointerEvent::Press => self.press(),
            PointerEvent::Release if mem::take(&mut self.is_aiming) => {
                let aim = self.aim();
                self.volley = Some(Volley::fire(&mut self.game, aim));
                self.sounds.push(sounds::launch());
            }
            PointerEvent::Release => {}
        }
    }

    fn draw(&mut self, canvas: &mut Pixmap) {
        let aim = self.aim();
        self.painter.backdrop(canvas);
        match &self.volley {
            Some(volley) => volley.draw(&mut self.painter, canvas),
            None if self.in_menu => {
                self.painter.grid(canvas, &self.game.position.grid, 1.0);
                self.painter.launcher(canvas, aim);
            }
            None => self.painter.game(canvas, &self.game, if self.is_aiming { aim } else { 0.0 }),
        }
        if self.is_aiming {
            self.painter.guide(canvas, &self.game.position, aim);
        }
        if self.in_menu || self.is_over() {
            self.panel().draw(canvas);
        }
    }

    fn take_sounds(&mut self) -> Vec<Sound> {
        mem::take(&mut self.sounds)
    }

    fn outcome(&self) -> Outcome {
        Outcome { refused: self.refused, ..self.game.outcome() }
    }

    fn is_over(&self) -> bool {
        self.game.ending.is_some() && self.volley.is_none()
    }
}

impl Game {
    pub(crate) fn outcome(&self) -> Outcome {
        Outcome {
            score: self.score.into(),
            moves: self.shots_fired,
            refused: 0,
            won: self.is_won(),
        }
    }
}

/// A picture of a position, and where it lies in that picture.
pub fn picture(position: Position) -> (Frame, Reading) {
    let mut scene = ShooterScene::new(SceneOptions { skip_menus: true, ..SceneOptions::default() });
    scene.game.position = position;
    let reading = Reading { position, view: scene.view() };
    (SceneHost::new(Box::new(scene)).frame(None), reading)
}
