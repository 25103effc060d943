//! Notices a swap-three game that plain `play` does not know, and so will never press.

use std::sync::Arc;
use std::time::Duration;

use crate::cli::games::{DEFAULT_POLICY, Game};
use crate::cli::reader_args::ReaderOptions;
use crate::driver::{Found, is_own_view};
use crate::vision::Frame;

/// A game that we do know is found within this time, once its opening is over.
const LASTS: Duration = Duration::from_secs(1);
/// This search is slow, and the one that play waits for comes first.
const REST: Duration = Duration::from_secs(5);

/// Looks now and then at the pictures of one monitor in which no known board was found.
#[derive(Clone, Default)]
pub struct UnknownGridFinder {
    due: Duration,
    /// The last picture that was searched, and the grid in it.
    last: Option<(Arc<Frame>, Option<Found>)>,
}

impl UnknownGridFinder {
    /// A grid, once two searches in a row have found one.
    pub fn see(&mut self, frame: &Arc<Frame>, time: Duration) -> Option<Found> {
        if time < self.due {
            return None;
        }
        let last = self.last.take();
        let had_grid = last.as_ref().is_some_and(|(_, grid)| grid.is_some());
        let grid = last.filter(|(it, _)| it == frame).map_or_else(|| find(frame), |(_, grid)| grid);
        self.due = time + if grid.is_some() { LASTS } else { REST };
        self.last = Some((Arc::clone(frame), grid.clone()));
        grid.filter(|_| had_grid)
    }
}

fn find(frame: &Frame) -> Option<Found> {
    let mut player = Game::Match3.entry().player(&ReaderOptions::default(), DEFAULT_POLICY).ok()?;
    player.find(frame).into_iter().find(|found| !is_own_view(frame, found.board))
}
