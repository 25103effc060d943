//! Puts the layers of a picture together.

use tiny_skia::Pixmap;

use super::backdrop::Backdrop;
use super::bursts::GOLD;
use super::effects::{EffectSprites, Effects};
use super::hud::{Hud, grouped};
use super::layout::Layout;
use super::lightning;
use super::pieces::Pieces;
use crate::blitz::Cell;
use crate::blitz::game::State;
use crate::draw::Panel;
use crate::practice::Outcome;
use crate::vision::Rect;

/// In cells from the grid's corner.
const RESULT_PANEL: Rect = Rect::new(1.0, 1.4, 6.0, 5.2);

/// All the art for one layout.
pub struct Painter {
    layout: Layout,
    backdrop: Backdrop,
    hud: Hud,
    pieces: Pieces,
    effects: EffectSprites,
}

impl Painter {
    pub fn new(layout: Layout) -> Self {
        let (backdrop, hud) = (Backdrop::new(layout), Hud::new(layout));
        Self { layout, backdrop, hud, pieces: Pieces::default(), effects: EffectSprites::default() }
    }

    /// Paints every pixel, and leaves the board empty.
    pub fn surroundings(&mut self, canvas: &mut Pixmap, state: &State) {
        self.backdrop.draw(canvas, state.speed.is_blazing());
        self.hud.draw(canvas, self.layout, state);
    }

    pub fn pieces(&mut self, canvas: &mut Pixmap, state: &State, selection: Option<Cell>) {
        self.pieces.draw(canvas, self.layout, state, selection);
    }

    pub fn effects(&mut self, canvas: &mut Pixmap, state: &State, effects: &Effects) {
        lightning::draw(canvas, self.layout, state);
        self.effects.draw(canvas, self.layout, effects);
    }
}

/// `best` is the best score of the earlier games, or 0.
pub fn result_panel(layout: Layout, outcome: Outcome, best: u64) -> Panel {
    let Outcome { score, moves, refused, .. } = outcome;
    let record = match best {
        0 => "points".to_owned(),
        _ if score > best => "points: your best yet".to_owned(),
        _ => format!("points; your best is {}", grouped(best)),
    };
    let lines = [record, format!("{moves} swaps, {refused} refused")];
    Panel::new(layout.rect(RESULT_PANEL), &grouped(score), &lines, &["Restart"], GOLD)
}
