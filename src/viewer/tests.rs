use image::imageops;
use tiny_skia::Pixmap;

use super::*;
use crate::blitz::reader::Reader;
use crate::blitz::{BlitzPlayer, Cell};
use crate::driver::{Player, replay};
use crate::files::open_picture;
use crate::vision::{Frame, Point, Rect};
use crate::{shooter, sort};

fn blitz_player() -> Box<dyn Player> {
    Box::new(BlitzPlayer::new(Reader::built_in(), "greedy").unwrap())
}

#[test]
fn the_bot_never_takes_its_own_view_for_a_game() {
    type NewPlayer = fn() -> Box<dyn Player>;
    let games: [(_, NewPlayer); 3] = [
        (Frame::whole(open_picture("fixtures/still-1.png".as_ref()).unwrap()), blitz_player),
        (shooter::picture(shooter::Game::new(1).position).0, || {
            Box::new(shooter::ShooterPlayer::new(shooter::Policy::Greedy))
        }),
        (sort::picture(sort::Level::from_seed(1).puzzle()).0, || {
            Box::new(sort::SortPlayer::default())
        }),
    ];
    for (game, player) in games {
        // With no marks it looks most like the game.
        let report =
            FrameReport { marks: Vec::new(), ..replay::screenshot(&game, &mut *player()).report };
        let mut fooled = 0;
        for scale in [0.7, 1.0, 1.6] {
            let [width, height] = [420.0, 620.0].map(|side: f32| (side * scale) as u32);
            let mut canvas = Pixmap::new(width, height).unwrap();
            Panel::default().draw(&mut canvas, &report, None);
            let panel = image::RgbaImage::from_raw(width, height, canvas.take()).unwrap();
            let mut screen = image::RgbaImage::new(width + 200, height + 100);
            imageops::replace(&mut screen, &panel, 100, 50);
            let screen = Frame::whole(screen);
            fooled += player().find(&screen).len();
            assert!(!replay::screenshot(&screen, &mut *player()).progress.saw_board, "at {scale}");
        }
        assert!(fooled > 0, "the test needs a picture that passes for a game");
    }
}

#[test]
fn the_panel_lies_on_the_screen_and_never_on_the_game() {
    let screen = Rect::new(0.0, 0.0, 1280.0, 900.0);
    for (x, y, side) in
        [(0, 0, 300), (900, 600, 300), (330, 220, 620), (-40, 500, 500), (100, 0, 900)]
    {
        let game = Rect::new(x as f32, y as f32, side as f32, side as f32);
        let (place, _) = placement::beside(game, screen, 1.0).unwrap();
        assert!(screen.holds(place) && place.intersection(game).is_none(), "{place:?} by {game:?}");
    }
    assert_eq!(placement::beside(screen.grown(-100.0), screen, 1.0), None);
}

fn assert_bars_change_no_reading(path: &std::path::Path) {
    let frame = Frame::whole(open_picture(path).unwrap());
    let located = Reader::built_in().locate(&frame).boards.remove(0);
    let plain = located.read(&frame);
    for swap in plain.board.legal_swaps() {
        let [from, to] = swap
            .cells()
            .map(|at: Cell| located.grid.area([at.x() as f32, at.y() as f32, 1.0, 1.0]));
        let (bars, mut marked) = (placement::bars(from.union(to)), frame.clone());
        for (x, y, pixel) in marked.image.enumerate_pixels_mut() {
            if bars.iter().any(|bar| bar.contains(Point::new(x as f32 + 0.5, y as f32 + 0.5))) {
                pixel.0[..3].copy_from_slice(&hint_bars::INK);
            }
        }
        assert_eq!(located.read(&marked), plain, "{path:?}, {swap:?}");
    }
}

#[test]
fn a_hint_on_the_game_leaves_the_reading_alone() {
    (0..7).for_each(|n| assert_bars_change_no_reading(format!("fixtures/still-{n}.png").as_ref()));
}

#[test]
#[ignore = "needs ../shared"]
fn a_hint_on_a_real_game_leaves_the_reading_alone() {
    for name in [
        "screens/blitz-flash/sam5827-121821.png",
        "screens/blitz-flash/shurain-10.png",
        "screens/html5/wilfred-orange-cross.png",
        "screens/html5-speed/sd-flames-star.png",
        "screens/html5-speed/hd-star-cube.jpg",
        "screens/bejeweled3/mattkovtun-miniclip-ice.png",
        "match3/flash-bejeweled-1.png",
        "match3/b2-wlitwin.png",
        "match3/deluxe-becker-0.png",
    ] {
        assert_bars_change_no_reading(format!("../shared/{name}").as_ref());
    }
}
