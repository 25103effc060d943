//! The pointer, whose position the portal reports late.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::streams::{Source, Streams};
use super::{comes_true, pointer_failed};
use crate::desktop::system::wayland::Flag;
use crate::desktop::{Fault, Pointer, Position};

const REPORT_WITHIN: Duration = Duration::from_millis(1500);
/// Input fails a little before the portal says that the user has ended the sharing.
const CLOSE_WITHIN: Duration = Duration::from_secs(1);
/// With this many moves unreported, the next waits for its report.
const MOST_UNREPORTED: usize = 32;

/// A way to send input through the portal.
pub trait Input: Send + Sync {
    /// Moves to a position from a monitor's corner. Returns one that it had to pass through, if any.
    fn move_to(&self, source: &Source, position: Position) -> Result<Option<Position>, Fault>;
    fn set_button(&self, down: bool) -> Result<(), Fault>;
}

pub struct PortalPointer {
    input: Arc<dyn Input>,
    streams: Streams,
    closed: Flag,
    path: Path,
}

/// Where we have sent the pointer, from the place that was last reported on. It is empty until a
/// move has been seen to arrive, and again once the user has taken the mouse.
#[derive(Default)]
struct Path(VecDeque<Position>);

impl Path {
    /// Where the pointer is now: at the end of the path, unless `reported` is off it.
    fn follow(&mut self, reported: Position) -> Position {
        let passed = self.0.iter().take_while(|sent| !sent.is_near(reported)).count();
        self.0.drain(..passed);
        self.0.back().copied().unwrap_or(reported)
    }
}

impl PortalPointer {
    pub fn new(input: Arc<dyn Input>, streams: Streams, closed: Flag) -> Self {
        Self { input, streams, closed, path: Path::default() }
    }

    /// The desktop has released the button by then, and the stop key ends the run.
    fn unless_closed(&self, result: Result<(), Fault>) -> Result<(), Fault> {
        result.or_else(|fault| {
            comes_true(CLOSE_WITHIN, || self.closed.is_set()).then_some(()).ok_or(fault)
        })
    }

    fn go_to(&mut self, target: Position) -> Result<(), Fault> {
        let located = self.streams.locate(target);
        let (source, within) =
            located.ok_or_else(|| pointer_failed("it is off the shared monitors"))?;
        let origin = source.monitor.origin;
        let passed = self.input.move_to(source, within)?;
        if (1..MOST_UNREPORTED).contains(&self.path.0.len()) {
            self.path
                .0
                .extend(passed.map(|it| Position { x: origin.x + it.x, y: origin.y + it.y }));
            self.path.0.push_back(target);
            return Ok(());
        }
        let has_arrived = || self.streams.cursor().is_some_and(|cursor| cursor.is_near(target));
        self.path.0 =
            comes_true(REPORT_WITHIN, has_arrived).then_some(target).into_iter().collect();
        self.streams.cursor().map(drop).ok_or_else(|| {
            Fault::new(
                "the desktop does not say where the pointer is, so moving the mouse could not pause play",
                "use a newer desktop, or an X11 (Xorg) session",
            )
        })
    }
}

impl Pointer for PortalPointer {
    fn position(&mut self) -> Result<Option<Position>, Fault> {
        Ok(self.streams.cursor().map(|reported| self.path.follow(reported)))
    }

    fn move_to(&mut self, position: Position) -> Result<(), Fault> {
        let moved = self.go_to(position);
        self.unless_closed(moved)
    }

    fn set_button(&mut self, down: bool) -> Result<(), Fault> {
        self.unless_closed(self.input.set_button(down))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_report_is_our_own_and_one_off_the_path_is_the_users() {
        let at = |x| Position { x, y: 0 };
        let mut path = Path([at(10), at(50), at(90)].into());
        assert_eq!(path.follow(at(10)), at(90));
        assert_eq!(path.follow(at(51)), at(90));
        assert_eq!(path.follow(at(10)), at(10));
        assert_eq!(path.follow(at(91)), at(91));
    }
}
