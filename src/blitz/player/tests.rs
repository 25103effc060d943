use image::{RgbaImage, imageops};

use super::*;
use crate::blitz::calibration::Calibration;
use crate::blitz::examples::BOARD;
use crate::blitz::game::Game;
use crate::blitz::{Colour, Piece, Timings, art};
use crate::vision::alter;

/// What the player makes of a second of one picture, from `start` seconds on.
fn watch(player: &mut BlitzPlayer, frame: &Frame, start: u64) -> (Visibility, Option<Gesture>) {
    let (frame, lands) = (&Arc::new(frame.clone()), Duration::from_secs(start + 1));
    for step in (1..=10).rev() {
        player.see(frame, lands - step * Duration::from_millis(100));
    }
    let sight = player.see(frame, lands);
    (
        sight,
        player.choose(Turn {
            lands,
            lead: Duration::ZERO,
            interval: Duration::ZERO,
            samples: 0,
            seed: 0,
        }),
    )
}

#[test]
fn a_board_that_stays_dim_for_longer_than_lightning_is_behind_a_dialog() {
    let (lit, _) = art::picture(&Game::new(1, Timings::default()).state().board());
    let mut dim = lit.clone();
    alter::tint(&mut dim.image, [0.55; 3], 1.0);
    let mut player = BlitzPlayer::new(Reader::built_in(), "planner").unwrap();
    assert_eq!(player.find(&lit).len(), 1);
    player.lock(0);
    player.see(&lit.clone().into(), Duration::ZERO);
    assert!(matches!(watch(&mut player, &dim, 0), (Visibility::InView(_), None)));
    assert_eq!(watch(&mut player, &dim, 9), (Visibility::Modal, None));
    assert!(matches!(watch(&mut player, &lit, 11), (Visibility::InView(_), Some(_))));
}

/// A player of our own art that has seen `board`, in a game with levels and hints.
fn in_a_classic_game(board: &Board) -> (BlitzPlayer, Frame, Grid) {
    let behaviour = Calibration::named("bejeweled2").unwrap().behaviour;
    let edition = Calibration { behaviour, ..Calibration::named("practice").unwrap() };
    let mut player = BlitzPlayer::new(Reader::new(vec![edition], None), "planner").unwrap();
    let (frame, grid) = art::picture(board);
    assert_eq!(player.find(&frame).len(), 1);
    player.lock(0);
    player.see(&frame.clone().into(), Duration::ZERO);
    (player, frame, grid)
}

#[test]
fn a_hint_is_awaited_for_as_long_as_it_stays() {
    // The hint comes before the board has ever been seen at rest.
    let (mut player, _, Grid(grid)) =
        in_a_classic_game(&BOARD.replacen('R', ".", 1).parse().unwrap());
    let whole = art::picture(&BOARD.parse().unwrap()).0;
    let (mut covered, ink) = (whole.clone(), [10, 50, 80, 255].into());
    let hint = RgbaImage::from_pixel(grid.width as u32, (grid.height * 0.43) as u32, ink);
    let (x, y) = (grid.x as u32 - whole.left, grid.y as u32 - whole.top);
    imageops::replace(&mut covered.image, &hint, x.into(), y.into());
    assert_eq!(watch(&mut player, &covered, 0), (Visibility::Busy, None));
    for start in [3, 600] {
        assert_eq!(watch(&mut player, &covered, start), (Visibility::Modal, None));
    }
    assert!(matches!(watch(&mut player, &whole, 601), (Visibility::InView(_), Some(_))));
}

#[test]
fn a_board_may_be_away_for_a_level_change_and_a_dead_one_is_the_end() {
    let dead = Board::from_fn(|cell| Piece::plain(Colour::ALL[(cell.x() + 3 * cell.y()) % 7]));
    for (board, is_over) in [(BOARD.parse().unwrap(), false), (dead, true)] {
        let (mut player, mut frame, _) = in_a_classic_game(&board);
        frame.image.fill(0);
        let sights = [9, 13].map(|start| watch(&mut player, &frame, start).0);
        assert_eq!(sights, [Visibility::Busy, Visibility::Lost]);
        assert_eq!(player.saw_the_end(), is_over);
    }
}

#[test]
fn a_board_that_two_hypercubes_clear_is_awaited_for_as_long_as_they_take() {
    let mut board = Game::new(1, Timings::default()).state().board();
    let [first, second] = [3, 4].map(|x| Cell::at(x, 4));
    (board[first], board[second]) = (Piece::Hypercube, Piece::Hypercube);
    let (whole, grid) = art::picture(&board);
    let mut player = BlitzPlayer::new(Reader::built_in(), "planner").unwrap();
    assert_eq!(player.find(&whole).len(), 1);
    player.lock(0);
    player.see(&whole.into(), Duration::ZERO);
    player.tracker.drag(Swap::new(first, second).unwrap(), 1);
    (board[first], board[second]) = (Piece::Empty, Piece::Empty);
    let begun = art::picture(&board).0;
    assert!(matches!(player.see(&begun.into(), Duration::from_millis(100)), Visibility::InView(_)));

    let bare = Arc::new(art::picture(&Board::filled(Piece::Empty)).0.crop(grid.0).unwrap());
    let sights = [5, 7].map(|seconds| player.see(&bare, Duration::from_secs(seconds)));
    assert_eq!(sights, [Visibility::Busy, Visibility::Lost]);
}
