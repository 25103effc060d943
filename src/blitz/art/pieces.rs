//! Draws the gems of a game where they are now.

use tiny_skia::Pixmap;

use super::bursts::{self, ELECTRIC};
use super::layout::{Layout, Place};
use super::{gems, specials};
use crate::blitz::game::{Flag, State};
use crate::blitz::{Cell, Kind, Piece};
use crate::draw::{Shape, Sprite, Sprites, WHITE, ease, solid};

/// The steps in which a gem shrinks.
const SIZES: u32 = 10;
/// The width of a piece's sprite in cells, with room for flames and rays.
const SPAN: f32 = 1.5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look {
    Piece { piece: Piece, frame: u32, size: u32 },
    Selection,
    Charge,
}

/// The sprites of the pieces at one cell size.
#[derive(Default)]
pub struct Pieces(Sprites<Look>);

impl Pieces {
    pub fn draw(&mut self, canvas: &mut Pixmap, layout: Layout, state: &State, held: Option<Cell>) {
        let field = &state.field;
        let mut blit = |look: Look, cell: Cell, opacity: f32| {
            let sprite = self.0.get(look, || look.sprite(layout.cell));
            sprite.blit_within(canvas, layout.point(field.spot(cell)), opacity, layout.grid.0);
        };
        let shown =
            (field[Flag::Present] - field[Flag::Spent]).filter(|cell| field.is_visible(cell));
        let outlasting = field[Flag::Marked] | field[Flag::SetOff] | field[Flag::CountingDown];
        for cell in shown {
            let (piece, gem) = (state.piece(cell), &field[cell]);
            let shrunk = if outlasting.contains(cell) { 0.0 } else { gem.shrunk };
            let size = ((1.0 - shrunk) * SIZES as f32).ceil() as u32;
            let (frames, ticks_each) = animation(piece);
            let frame = if size < SIZES { 0 } else { (state.now / ticks_each + gem.id) % frames };
            blit(Look::Piece { piece, frame, size }, cell, 1.0);
        }
        for cell in shown & (outlasting | field[Flag::Targeted]) {
            let flicker = ease::pulse(state.now as f32 / 14.0 + cell.index() as f32 * 0.37);
            blit(Look::Charge, cell, 0.35 + 0.5 * flicker);
        }
        if let Some(cell) = held {
            blit(Look::Selection, cell, 0.7 + 0.3 * ease::pulse(state.now as f32 / 70.0));
        }
    }
}

/// How many frames a piece's animation has, and how many ticks each lasts.
fn animation(piece: Piece) -> (u32, u32) {
    match piece {
        Piece::Gem(_, Kind::Flame) => (12, 5),
        Piece::Gem(_, Kind::Crosshair) => (12, 8),
        Piece::Hypercube => (72, 4),
        _ => (1, 1),
    }
}

impl Look {
    fn sprite(self, cell: f32) -> Sprite {
        Sprite::new(cell * SPAN, cell * SPAN, |canvas, centre| {
            let place = Place { centre, size: cell };
            match self {
                Self::Piece { piece, frame, size } => {
                    let phase = frame as f32 / animation(piece).0 as f32;
                    draw_piece(canvas, piece, place.scaled(size as f32 / SIZES as f32), phase);
                }
                Self::Selection => draw_brackets(canvas, place),
                Self::Charge => {
                    bursts::glow(canvas, place.scaled(0.62), ELECTRIC, 0.6);
                    bursts::glow(canvas, place.scaled(0.4), WHITE, 0.7);
                }
            }
        })
    }
}

fn draw_piece(canvas: &mut Pixmap, piece: Piece, place: Place, phase: f32) {
    match piece {
        Piece::Gem(colour, Kind::Flame) => specials::flame(canvas, colour, place, phase),
        Piece::Gem(colour, Kind::Crosshair) => specials::crosshair(canvas, colour, place, phase),
        Piece::Gem(colour, Kind::Coin) => specials::coin(canvas, colour, place),
        Piece::Gem(colour, Kind::Multiplier(Some(number))) => {
            specials::bonus_gem(canvas, colour, place, "x", number);
        }
        // A +10 looks the same, as the planner makes nothing of the difference.
        Piece::Gem(colour, Kind::Time) => specials::bonus_gem(canvas, colour, place, "+", 5),
        Piece::Gem(colour, _) => gems::draw(canvas, colour, place),
        Piece::Hypercube => specials::hypercube(canvas, place, phase),
        _ => {}
    }
}

fn draw_brackets(canvas: &mut Pixmap, place: Place) {
    for (x, y) in [(-0.46, -0.46), (0.46, -0.46), (0.46, 0.46), (-0.46, 0.46)] {
        Shape::line([place.at(x * 0.5, y), place.at(x, y), place.at(x, y * 0.5)])
            .stroke(canvas, place.size * 0.1, &solid(ELECTRIC, 0.5))
            .stroke(canvas, place.size * 0.05, &solid(WHITE, 1.0));
    }
}
