//! Keeps all but the game from a player, so that a recording of the game alone replays exactly.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use serde_json::{Map, Value};

use super::pictures::quantised;
use crate::desktop::{Gesture, SwapGesture};
use crate::draw::Mark;
use crate::driver::{
    Coaching, Commentary, Delivery, Found, Hud, Pacing, Pieces, Player, Tally, Turn, Visibility,
};
use crate::vision::{Frame, Point, Rect};

/// A picture of the board alone.
pub struct Crop {
    pub frame: Arc<Frame>,
    /// What its surroundings showed it to be, when it was found.
    pub edition: Option<String>,
}

/// Blanks the frame of the last search outside the window of the board that lies in a rectangle.
type Mask = Box<dyn Fn(&mut Frame, Rect) + Send>;

/// A player that locks on to a board, and watches it, in the board's own rectangle and in the
/// levels that a recording keeps.
pub struct CroppingPlayer {
    player: Box<dyn Player>,
    mask: Mask,
    /// The frame of the last search that found boards, and those boards.
    searched: Option<(Frame, Vec<Found>)>,
    /// The rectangle locked on to.
    region: Rect,
    /// The masked picture that was locked on to, which stands in for the frame that is seen next.
    locked: Option<Arc<Frame>>,
    edition: Option<String>,
    shown: Sender<Crop>,
}

impl CroppingPlayer {
    /// The receiver gets each picture in which the board showed.
    pub fn new(player: Box<dyn Player>, mask: Mask) -> (Self, Receiver<Crop>) {
        let (shown, pictures) = channel();
        let (searched, region, locked, edition) = Default::default();
        (Self { player, mask, searched, region, locked, edition, shown }, pictures)
    }

    fn crop(&self, frame: &Frame) -> Option<Arc<Frame>> {
        frame.crop(self.region).map(quantised).map(Arc::new)
    }

    fn show(&self, frame: Arc<Frame>) {
        let _ = self.shown.send(Crop { frame, edition: self.edition.clone() });
    }
}

#[deny(clippy::missing_trait_methods)]
impl Player for CroppingPlayer {
    fn find(&mut self, frame: &Frame) -> Vec<Found> {
        let boards = self.player.find(frame);
        self.searched = (!boards.is_empty()).then(|| (frame.clone(), boards.clone()));
        boards
    }

    /// Searches again, in the very pixels that a replay will have: where a grid is found depends,
    /// by a fraction of a pixel, on what lies around it.
    fn lock(&mut self, index: usize) {
        let (whole, found) = self.searched.take().expect("a board was found");
        (self.region, self.edition) = (found[index].region, self.player.edition(index));
        self.player.assume_edition(self.edition.clone());
        let mut frame = whole.clone();
        (self.mask)(&mut frame, found[index].board);
        let picture = self.crop(&frame).expect("the board lies in its frame");
        if self.player.find(&picture).is_empty() {
            // Play matters more than its replay.
            self.player.find(&whole);
            self.player.lock(index);
        } else {
            self.player.lock(0);
        }
        self.show(picture.clone());
        self.locked = Some(picture);
    }

    fn see(&mut self, frame: &Arc<Frame>, taken: Duration) -> Visibility {
        let Some(picture) = self.locked.take().or_else(|| self.crop(frame)) else {
            return Visibility::Lost;
        };
        let visibility = self.player.see(&picture, taken);
        // A blank picture has the same effect as any other of which nothing was read.
        let is_gone = matches!(visibility, Visibility::Lost | Visibility::Busy)
            && self.player.marks().is_empty();
        if !is_gone {
            self.show(picture);
        }
        visibility
    }

    delegate::delegate! {
        to self.player {
            fn edition(&self, index: usize) -> Option<String>;
            fn assume_edition(&mut self, name: Option<String>);
            fn falling_columns(&self) -> Option<usize>;
            fn pieces(&self) -> Pieces;
            fn is_uncovered(&self, point: Point) -> bool;
            fn obstacle(&self) -> Option<String>;
            fn saw_the_end(&self) -> bool;
            fn read_hud(&self, frame: &Frame) -> Hud;
            fn see_hud(&mut self, hud: Hud);
            fn has_won(&self) -> Option<bool>;
            fn specials_made(&self) -> Option<u32>;
            fn coach(&mut self) -> Coaching;
            fn commentary(&self) -> Option<Commentary>;
            fn choose(&mut self, turn: Turn) -> Option<Gesture>;
            fn delivered(&mut self, delivery: Delivery);
            fn tally(&self) -> Tally;
            fn pacing(&self) -> Pacing;
            fn swap_gesture(&self) -> Option<SwapGesture>;
            fn report(&self) -> Map<String, Value>;
            fn marks(&self) -> Vec<Mark>;
            fn is_board_busy(&self) -> bool;
            fn pacing_changed(&mut self);
            fn samples(&self) -> u32;
            fn next_opening(&self) -> Option<Duration>;
            fn decision_limit(&self) -> Option<Duration>;
        }
    }
}
