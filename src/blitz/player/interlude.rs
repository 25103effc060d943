//! Why a board takes no swaps for a while: lightning, a dialog, a hint, a new level, or the end.

use std::time::Duration;

use crate::blitz::reader::{Observation, Presence, Reading};
use crate::blitz::{Behaviour, Board, CellSet, Ending, Piece};

/// A board that stays dim for longer than this is behind a dialog,
const LONGEST_LIGHTNING: Duration = Duration::from_secs(8);
/// which the user has this long to close.
const LONGEST_DIM: Duration = Duration::from_secs(68);
/// A game that goes after being dim for this long, or after so many refusals in a row, has ended.
const DIM_AT_THE_END: Duration = Duration::from_secs(2);
const REFUSALS_AT_THE_END: u32 = 3;
/// A hint hides at least so many cells, and for longer than any effect hides the same ones.
const HINT_HIDES: u32 = 16;
const LONGEST_EFFECT: Duration = Duration::from_secs(2);
/// The cells at a hint's edge that may come and go.
const FLICKERING: u32 = 3;

/// What the frames so far say of that.
#[derive(Default)]
pub struct Interlude {
    /// When the board was last seen clearly and in full light.
    pub lit_at: Option<Duration>,
    dim_since: Option<Duration>,
    /// The last piece that each cell showed in a clear frame.
    remembered: Option<Board>,
    /// Whether the board had no swap left when it was last at rest.
    is_dead: bool,
    /// The cells that have shown pieces, give or take a few, since some time.
    shown: (CellSet, Duration),
    /// Whether the game has shown a sign of being over since it last took swaps.
    pub saw_the_end: bool,
}

impl Interlude {
    pub fn update(
        &mut self,
        observation: &Observation,
        behaviour: &Behaviour,
        refused_in_a_row: u32,
        now: Duration,
    ) {
        let Observation { presence, reading: Reading { board, settled, .. }, .. } = *observation;
        self.dim_since = (presence == Presence::Dimmed).then(|| self.dim_since.unwrap_or(now));
        let shown = board.cells_where(Piece::is_swappable);
        if ((shown | self.shown.0) - (shown & self.shown.0)).len() > FLICKERING {
            self.shown = (shown, now);
        }
        if presence == Presence::Clear {
            self.lit_at = Some(now);
            let remembered = self.remembered.get_or_insert(board);
            shown.into_iter().for_each(|cell| remembered[cell] = board[cell]);
            if settled {
                let has_no_swap = board.legal_swaps().next().is_none() && !board.has_line();
                self.is_dead = has_no_swap && behaviour.ending == Ending::NoSwaps;
            }
            self.saw_the_end = refused_in_a_row >= REFUSALS_AT_THE_END || self.is_dead;
        } else if presence == Presence::Dimmed {
            self.saw_the_end |= self.lit_at.is_some_and(|lit_at| now >= lit_at + DIM_AT_THE_END);
        }
    }

    /// Whether a board that is out of sight may be on its way to the next level.
    pub fn may_be_a_level_change(&self, behaviour: &Behaviour, now: Duration) -> bool {
        let longest = Duration::from_millis(behaviour.level_change_ms.into());
        self.lit_at.is_some_and(|lit_at| now < lit_at + longest)
    }

    /// Whether the latest frame shows the board behind something that only the user can close.
    pub fn is_modal(
        &self,
        observation: &Observation,
        behaviour: &Behaviour,
        now: Duration,
    ) -> bool {
        let is_lightning = self.lit_at.is_some_and(|lit_at| now <= lit_at + LONGEST_LIGHTNING);
        self.dim_since.is_some() && !is_lightning && !self.is_left_dim(now)
            || behaviour.pauses_for_hints && self.is_under_a_hint(&observation.reading.board, now)
    }

    pub fn is_left_dim(&self, now: Duration) -> bool {
        self.dim_since.is_some_and(|since| now > since + LONGEST_DIM)
    }

    fn is_under_a_hint(&self, board: &Board, now: Duration) -> bool {
        let (shown, since) = self.shown;
        // A window that has moved by whole cells hides some too, but keeps only a seventh of the rest.
        let is_in_place = |before: Board| {
            let kept =
                shown.into_iter().filter(|&cell| board[cell].colour() == before[cell].colour());
            3 * kept.count() > shown.len() as usize
        };
        (!shown).len() >= HINT_HIDES
            && now > since + LONGEST_EFFECT
            && self.remembered.is_some_and(is_in_place)
    }
}
