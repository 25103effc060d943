//! Our own Bubble Sorting, for a person or the bot.

mod confetti;
mod controls;
mod layout;
mod motion;
mod painter;
mod sounds;
mod table;
#[cfg(test)]
mod tests;

use std::mem;

use tiny_skia::Pixmap;

use super::game::Game;
use super::levels::{DIFFICULTIES, Level};
use super::puzzle::Puzzle;
use super::reader::Reading;
use crate::desktop::{Application, PointerEvent};
use crate::draw::{Button, WHITE, lighter};
use crate::practice::sound::Sound;
use crate::practice::{Outcome, Scene, SceneHost, TICK};
use crate::vision::colour::Pixel;
use crate::vision::{Frame, Point};
use controls::{Action, DIFFICULTY_INKS, Screen};
use layout::RADIUS;
use painter::Painter;
use table::Table;

/// The width of a ball unless another is asked for. The window then fits a laptop's screen.
const USUAL_BALL_PX: u32 = 42;

const GOLD: Pixel = [255, 214, 70];

/// The game in its window.
pub struct SortScene {
    /// `None` for a typed puzzle, which is only pictured.
    level: Option<Level>,
    table: Table,
    in_menu: bool,
    /// A bit for each level solved since the window opened.
    solved: u64,
    /// In the window's pixels.
    pointer: Point,
    sounds: Vec<Sound>,
    painter: Painter,
    /// The buttons last drawn, and the screen that they belong to.
    buttons: Option<(Screen, Vec<(Action, Button)>)>,
}

impl SortScene {
    pub fn new(level: Level, in_menu: bool, ball_px: Option<u32>) -> Self {
        Self { level: Some(level), in_menu, ..Self::showing(level.puzzle(), ball_px) }
    }

    fn showing(puzzle: Puzzle, ball_px: Option<u32>) -> Self {
        let (table, scale) =
            (Table::new(puzzle), ball_px.unwrap_or(USUAL_BALL_PX) as f32 / (2.0 * RADIUS));
        let window = table.layout.window();
        let painter =
            Painter::new(window, (window.width * scale) as u32, (window.height * scale) as u32);
        let (pointer, sounds) = Default::default();
        Self {
            level: None,
            table,
            in_menu: false,
            solved: 0,
            pointer,
            sounds,
            painter,
            buttons: None,
        }
    }

    fn buttons(&mut self) -> &[(Action, Button)] {
        let Some(level) = self.level else { return &[] };
        let screen = match (self.in_menu, self.table.is_won()) {
            (true, _) => Screen::Menu { solved: self.solved },
            (false, true) => Screen::Won { next: Level::new(level.number() + 1) },
            (false, false) => Screen::Playing { undos_left: self.table.game.undos_left },
        };
        self.buttons.take_if(|(drawn, _)| *drawn != screen);
        &self
            .buttons
            .get_or_insert_with(|| (screen, controls::buttons(screen, self.painter.view)))
            .1
    }

    fn press(&mut self) {
        let pointer = self.pointer;
        let pressed = self.buttons().iter().find(|(_, button)| button.rect.contains(pointer));
        match pressed.map(|&(action, _)| action) {
            Some(Action::Menu) => self.in_menu = true,
            Some(Action::Undo) => self.table.undo(),
            Some(Action::Restart) => self.level.into_iter().for_each(|level| self.open(level)),
            Some(Action::Open(level)) => self.open(level),
            None if self.in_menu => {}
            None => self.sounds.extend(self.table.tap(self.painter.view.design_point(pointer))),
        }
    }

    fn open(&mut self, level: Level) {
        (self.level, self.table, self.in_menu) = (Some(level), Table::new(level.puzzle()), false);
        self.sounds.push(sounds::select());
    }

    fn draw_headings(&mut self, canvas: &mut Pixmap, level: Level) {
        let middle = self.table.layout.window().centre().x;
        if self.in_menu {
            self.painter.text(canvas, "Bubble Sorting", Point::new(middle, 80.0), 34.0, WHITE);
            for (index, name) in DIFFICULTIES.into_iter().enumerate() {
                self.painter.text(
                    canvas,
                    name,
                    controls::heading(index),
                    20.0,
                    DIFFICULTY_INKS[index],
                );
            }
            return;
        }
        let (game, difficulty) = (&self.table.game, level.difficulty());
        let ink =
            if self.table.is_won() { GOLD } else { lighter(DIFFICULTY_INKS[difficulty], 0.3) };
        let status = match game.history.len() {
            moves if self.table.is_won() => format!("Solved in {moves} moves!"),
            _ if game.puzzle.moves().next().is_none() => "No moves left".into(),
            0 => DIFFICULTIES[difficulty].into(),
            moves => format!("{} · move {moves}", DIFFICULTIES[difficulty]),
        };
        self.painter.text(
            canvas,
            &format!("Level {}", level.number()),
            Point::new(middle, 40.0),
            28.0,
            WHITE,
        );
        self.painter.text(canvas, &status, Point::new(middle, 80.0), 18.0, ink);
    }
}

impl Scene for SortScene {
    fn title(&self) -> &'static str {
        "Bubble Sorting"
    }

    fn size(&self) -> (u32, u32) {
        self.painter.size
    }

    fn resize(&mut self, width: u32, height: u32) {
        (self.painter, self.buttons) =
            (Painter::new(self.table.layout.window(), width, height), None);
    }

    fn tick(&mut self) {
        self.sounds.extend(self.table.advance(TICK.as_secs_f32()));
        if let Some(level) = self.level.filter(|_| self.table.is_won()) {
            self.solved |= 1 << level.number();
        }
    }

    fn pointer(&mut self, event: PointerEvent) {
        match event {
            PointerEvent::Move(point) => self.pointer = point,
            PointerEvent::Press => self.press(),
            PointerEvent::Release => {}
        }
    }

    fn draw(&mut self, canvas: &mut Pixmap) {
        self.painter.ground(canvas);
        if let Some(level) = self.level {
            self.draw_headings(canvas, level);
        }
        let can_undo = self.table.game.can_undo();
        for (action, button) in self.buttons() {
            button.draw(canvas, *action != Action::Undo || can_undo);
        }
        if !self.in_menu {
            self.table.draw(&mut self.painter, canvas);
        }
    }

    fn take_sounds(&mut self) -> Vec<Sound> {
        mem::take(&mut self.sounds)
    }

    fn music(&self) -> Option<Sound> {
        Some(sounds::music())
    }

    fn outcome(&self) -> Outcome {
        self.table.game.outcome()
    }

    fn is_over(&self) -> bool {
        self.table.is_won()
    }
}

impl Game {
    pub(crate) fn outcome(&self) -> Outcome {
        let moves = self.history.len() as u32;
        Outcome { score: self.score(), moves, refused: self.refused, won: self.puzzle.is_solved() }
    }
}

/// A picture of a puzzle, and where it lies in that picture.
pub fn picture(puzzle: Puzzle) -> (Frame, Reading) {
    let scene = SortScene::showing(puzzle.clone(), None);
    let reading =
        Reading { puzzle, lifted: None, rack: scene.table.layout.rack(scene.painter.view) };
    (SceneHost::new(Box::new(scene)).frame(None), reading)
}
