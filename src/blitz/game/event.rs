//! What happens in a game, for its effects and sounds.

use super::Spot;
use crate::blitz::lines::Line;
use crate::blitz::{Cell, Colour, Piece, Swap};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    SwapStarted(Swap),
    /// The swap made no line, and its gems slide home.
    SwapBounced(Swap),
    /// `earlier_lines` counts those of the same move.
    Line {
        line: Line,
        colour: Colour,
        points: u32,
        earlier_lines: u32,
    },
    Made {
        cell: Cell,
        piece: Piece,
    },
    /// A flame, or a gem swapped in Blazing Speed.
    Explosion {
        at: Spot,
    },
    /// A crosshair went off, and works for `ticks`.
    Crosshair {
        at: Spot,
        colour: Colour,
        ticks: u32,
    },
    /// A hypercube went off, and works for `ticks`; with no colour it clears the board.
    Hypercube {
        at: Spot,
        colour: Option<Colour>,
        ticks: u32,
    },
    /// A blast destroyed a gem.
    Shattered {
        at: Spot,
        piece: Piece,
        points: u32,
    },
    Coin {
        at: Spot,
        points: u32,
    },
    Multiplier {
        at: Spot,
        points: u32,
    },
    TimeGem {
        at: Spot,
    },
    Landed(Cell),
    BlazingSpeed,
    TimeUp,
    LastHurrah,
}

/// A list of events that costs nothing until it is started.
#[derive(Clone, Default)]
pub(super) struct Events(Option<Vec<Event>>);

impl Events {
    pub fn start(&mut self) {
        self.0 = Some(Vec::new());
    }

    pub fn note(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.0 {
            events.push(event());
        }
    }

    pub fn take(&mut self) -> Vec<Event> {
        self.0.as_mut().map(std::mem::take).unwrap_or_default()
    }
}
