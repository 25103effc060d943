//! All that the loop knows of a game.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Coaching, Commentary, Hud, Pieces};
use crate::desktop::{Gesture, SwapGesture};
use crate::draw::Mark;
use crate::vision::{Frame, Point, Rect};

/// Reads one game from frames and chooses its moves.
///
/// A player has no clock and no I/O: the same calls always give the same answers. Times count from
/// the start of the run.
pub trait Player: Send {
    /// The boards in a monitor, a screenshot or the surroundings of a lost board, the best first.
    fn find(&mut self, frame: &Frame) -> Vec<Found>;

    /// Locks on to one of the boards that the last search found.
    ///
    /// The tally carries on, and so does what the player remembers if the board has only moved.
    fn lock(&mut self, index: usize);

    /// The edition of a board that the last search found, if what lies around it decided that.
    fn edition(&self, _index: usize) -> Option<String> {
        None
    }

    /// Takes the next board locked on to for this edition. A recording lacks the surroundings.
    fn assume_edition(&mut self, _name: Option<String>) {}

    /// Reads a frame that covers the region last found and shows the screen at time `taken`.
    fn see(&mut self, frame: &Arc<Frame>, taken: Duration) -> Visibility;

    /// The score and the clock in a frame that covers [`Found::extent`].
    fn read_hud(&self, _: &Frame) -> Hud {
        Hud::default()
    }

    /// Takes in those of the last frame. They come apart from it, as a recording lacks their pixels.
    fn see_hud(&mut self, _: Hud) {}

    /// What the last frame showed in each place, as in [`Found::pieces`].
    fn pieces(&self) -> Pieces;

    /// How many places make a row of those, in a game whose pieces fall down their columns.
    fn falling_columns(&self) -> Option<usize> {
        None
    }

    /// Whether the last frame showed the game itself at `point`, and not something lying over it.
    fn is_uncovered(&self, _: Point) -> bool {
        true
    }

    /// What kept the last search from a board that is partly there, and what to do about it.
    fn obstacle(&self) -> Option<String> {
        None
    }

    /// Whether a board that has gone went as it does at the end of a game.
    fn saw_the_end(&self) -> bool {
        false
    }

    /// Whether a game that has ended was won, if it is one that can be and that is known.
    fn has_won(&self) -> Option<bool> {
        None
    }

    /// How many special pieces its moves have made, in a game that has any.
    fn specials_made(&self) -> Option<u32> {
        None
    }

    /// Follows a person's play. Called after each [`Visibility::InView`], and it changes no choice.
    fn coach(&mut self) -> Coaching {
        Coaching::default()
    }

    /// On the move last chosen, however long ago.
    fn commentary(&self) -> Option<Commentary> {
        None
    }

    /// The next move, or `None` to look again. Asked only after [`Visibility::InView`], with the pointer
    /// free. Each gesture is answered by one call of [`Player::delivered`] before the next is asked for.
    fn choose(&mut self, turn: Turn) -> Option<Gesture>;

    /// Says what became of the gesture last chosen.
    fn delivered(&mut self, delivery: Delivery);

    /// How the gestures made so far have fared, as far as the frames have shown.
    fn tally(&self) -> Tally;

    /// The input timing that the game locked on to needs.
    fn pacing(&self) -> Pacing;

    /// How that game takes a swap, if that is known; or else the loop finds it by trying. A player
    /// always chooses a swap as a [`Gesture::Drag`].
    fn swap_gesture(&self) -> Option<SwapGesture> {
        None
    }

    /// The last reading, and the move chosen on it if any, as fields for `replay` and recordings.
    fn report(&self) -> Map<String, Value>;

    /// The same as [`Player::report`], for drawing over the frame.
    fn marks(&self) -> Vec<Mark>;

    /// Whether the board has been in motion lately. Gestures refused then are not blamed on the hold.
    fn is_board_busy(&self) -> bool {
        false
    }

    /// Says that the button is now held longer, so moves that had no effect deserve another try.
    fn pacing_changed(&mut self) {}

    /// The budget of its search, for [`Turn::samples`].
    fn samples(&self) -> u32 {
        1
    }

    /// When a frame should be taken, if it foresees a move that cannot be made before.
    fn next_opening(&self) -> Option<Duration> {
        None
    }

    /// How long a decision may take, if the game does not wait. Live play cuts the budget to fit.
    fn decision_limit(&self) -> Option<Duration> {
        None
    }
}

/// A board that a search found.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    /// What to capture from now on.
    pub extent: Rect,
    /// The part of that which reading the pieces needs, without the score and the clock.
    pub region: Rect,
    /// The part of that in which the pieces lie. The rest may be outside the game's window.
    pub board: Rect,
    /// What it is, for the user: "html5 grid, 51 px cells".
    pub description: String,
    /// By these it is known again when its window has moved.
    pub pieces: Pieces,
}

/// What a frame shows where the board was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visibility {
    /// The board is there now, and presses are allowed inside this rectangle.
    InView(Rect),
    /// It is probably there, under an effect or a banner: keep looking, and press nothing.
    Obscured,
    /// An effect of the game's own hides it, and will end: as above, but it does not count as gone.
    Busy,
    /// It is there, behind a dialog that only the user can close.
    Modal,
    /// It has moved or gone.
    Lost,
    /// The game shows that it is over.
    Finished,
}

/// The terms on which a move is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// When a gesture chosen now is expected to reach the game.
    pub lands: Duration,
    /// How long after its press that is.
    pub lead: Duration,
    /// The least time from that gesture to the next.
    pub interval: Duration,
    /// How many rollouts the search may try for each candidate.
    pub samples: u32,
    /// The seed of those rollouts.
    pub seed: u64,
}

/// What became of a gesture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Delivery {
    /// The pointer made it, between these times.
    Made { pressed: Duration, released: Duration },
    /// Nothing was pressed: a dry run, or the user had the mouse.
    Withheld,
    /// The button went down, and came up before the gesture was complete.
    Interrupted,
}

/// Gestures whose effect has been judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub moves: u32,
    pub refused: u32,
    /// Refusals since the last accepted move.
    pub refused_in_a_row: u32,
    /// Every move on view has been tried to no effect; [`Player::choose`] has nothing left.
    pub exhausted: bool,
}

/// Input timing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pacing {
    /// The least time between the starts of two gestures.
    pub interval: Duration,
    /// How long the button stays down.
    pub hold: Duration,
}
