//! The buttons of each screen.

use crate::draw::Button;
use crate::sort::levels::Level;
use crate::vision::colour::Pixel;
use crate::vision::{Point, Rect, Viewport};

/// The colour of each difficulty.
pub const DIFFICULTY_INKS: [Pixel; 3] = [[70, 190, 110], [245, 170, 50], [236, 84, 96]];
const SLATE: Pixel = [92, 112, 168];
/// However small the window, a button under the tubes has sides of this many pixels.
const SMALLEST_SIDE: f32 = 44.0;
const LEVELS_IN_A_ROW: u32 = 6;

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Menu,
    Undo,
    Restart,
    Open(Level),
}

/// What the buttons depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// With a bit for each level that has been solved.
    Menu {
        solved: u64,
    },
    Playing {
        undos_left: u32,
    },
    Won {
        next: Option<Level>,
    },
}

/// The middle of the heading over a difficulty's levels, in design pixels.
pub fn heading(difficulty: usize) -> Point {
    Point::new(240.0, 172.0 + 204.0 * difficulty as f32)
}

pub fn buttons(screen: Screen, view: Viewport) -> Vec<(Action, Button)> {
    let middle = match screen {
        Screen::Menu { solved } => {
            return Level::all().map(|level| level_button(level, solved, view)).collect();
        }
        Screen::Playing { undos_left } => Some((Action::Undo, format!("Undo {undos_left}"), SLATE)),
        Screen::Won { next } => {
            next.map(|level| (Action::Open(level), "Next".into(), DIFFICULTY_INKS[0]))
        }
    };
    let row = [
        Some((Action::Menu, "Levels".into(), SLATE)),
        middle,
        Some((Action::Restart, "Restart".into(), SLATE)),
    ];
    let button = |(index, entry): (usize, Option<(Action, String, Pixel)>)| {
        let (action, label, ink) = entry?;
        let rect = view.rect(Rect::new(30.0 + 145.0 * index as f32, 726.0, 130.0, 56.0));
        let (width, height) = (rect.width.max(SMALLEST_SIDE), rect.height.max(SMALLEST_SIDE));
        let rect = Rect::new(rect.centre().x - width / 2.0, rect.bottom() - height, width, height);
        Some((action, Button::new(rect, &label, ink)))
    };
    row.into_iter().enumerate().filter_map(button).collect()
}

fn level_button(level: Level, solved: u64, view: Viewport) -> (Action, Button) {
    let place = (level.number() - 1) % Level::PER_DIFFICULTY;
    let (column, row) = ((place % LEVELS_IN_A_ROW) as f32, (place / LEVELS_IN_A_ROW) as f32);
    let rect = Rect::new(
        30.0 + 72.0 * column,
        heading(level.difficulty()).y + 26.0 + 72.0 * row,
        60.0,
        60.0,
    );
    let ink =
        if solved >> level.number() & 1 == 1 { DIFFICULTY_INKS[level.difficulty()] } else { SLATE };
    (Action::Open(level), Button::new(view.rect(rect), &level.number().to_string(), ink))
}
