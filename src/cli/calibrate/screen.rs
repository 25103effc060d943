//! Takes pictures of a game from the screen, while its user plays a few moves.

use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::cli::output;
use crate::cli::play::open_desktop;
use crate::desktop::Camera;
use crate::driver::is_own_view;
use crate::vision::Frame;
use crate::vision::tiling::{self, Reading};

const PICTURES: usize = 4;
/// The time between two looks at the screen.
const PAUSE: Duration = Duration::from_millis(250);
/// How many looks are spent waiting for the first board, and for each after it.
const FIRST_WITHIN: usize = 100;
const NEXT_WITHIN: usize = 25;

/// A few pictures of different boards at rest, or none if no board showed.
pub fn pictures() -> Result<Vec<Frame>> {
    let desktop = open_desktop()?;
    let mut screen = desktop.screen()?;
    let monitors = screen.monitors()?;
    let mut camera = Camera::new(screen, &monitors);
    output::note("Looking for a board: bring the game into view, and start it.");
    watch(|| {
        thread::sleep(PAUSE);
        (0..monitors.len()).map(|index| Ok(camera.capture(index, None)?.0)).collect()
    })
}

/// `look` gives a frame of each monitor.
fn watch(mut look: impl FnMut() -> Result<Vec<Frame>>) -> Result<Vec<Frame>> {
    let (mut taken, mut last) = (Vec::<(Frame, Reading)>::new(), None);
    let mut looks_left = FIRST_WITHIN;
    while looks_left > 0 && taken.len() < PICTURES {
        looks_left -= 1;
        let seen = best_board(look()?);
        let before = std::mem::replace(&mut last, seen.as_ref().map(|it| it.1.cells.clone()));
        let Some((frame, reading)) = seen.filter(|_| before == last) else { continue };
        if !is_8x8(&reading) {
            // It is kept only so that the user is told what it is.
            if taken.is_empty() {
                return Ok(vec![frame]);
            }
        } else if taken.iter().all(|(_, earlier)| earlier.cells != reading.cells) {
            taken.push((frame, reading));
            looks_left = NEXT_WITHIN;
            let next =
                if taken.len() < PICTURES { ": make a move for another, or wait" } else { "" };
            output::note(format_args!("Took picture {} of up to {PICTURES}{next}.", taken.len()));
        }
    }
    Ok(taken.into_iter().map(|(frame, _)| frame).collect())
}

fn best_board(frames: Vec<Frame>) -> Option<(Frame, Reading)> {
    let boards = frames.into_iter().filter_map(|frame| Some((board_in(&frame)?, frame)));
    boards.min_by_key(|(reading, _)| !is_8x8(reading)).map(|(reading, frame)| (frame, reading))
}

/// The best board of 8x8 cells, or else the best of another size.
pub fn board_in(frame: &Frame) -> Option<Reading> {
    let boards = tiling::find(frame).into_iter().filter(|it| !is_own_view(frame, it.grid.bounds));
    boards.min_by_key(|reading| !is_8x8(reading))
}

pub fn is_8x8(reading: &Reading) -> bool {
    (reading.grid.columns, reading.grid.rows) == (8, 8)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::files::open_picture;

    fn fixture(name: &str) -> Frame {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name);
        Frame::whole(open_picture(&path.with_extension("png")).unwrap())
    }

    #[test]
    fn each_board_that_rests_is_taken_once() {
        let shown =
            ["none/empty", "still-3", "still-4", "still-4", "still-4", "still-5", "still-5"];
        let mut frames = shown.into_iter().map(fixture);
        let mut looks = 0;
        let taken = watch(|| {
            looks += 1;
            Ok(frames.next().into_iter().collect())
        });
        assert!(taken.unwrap() == ["still-4", "still-5"].map(fixture));
        assert_eq!(looks, shown.len() + NEXT_WITHIN);
    }

    #[test]
    fn the_wait_for_a_first_board_ends() {
        assert!(watch(|| Ok(Vec::new())).unwrap().is_empty());
    }
}
