//! The score and the clock.

use std::time::Duration;

use super::*;
use crate::blitz::art;
use crate::desktop::{Application, PointerEvent};
use crate::driver::Hud;
use crate::files::open_picture;
use crate::practice::{SceneHost, SceneOptions};
use crate::vision::{Point, Rect};

#[test]
fn our_own_score_and_clock_are_read_through_a_game_at_any_size() {
    for (cell_px, seed) in [(24, 1), (31, 2), (56, 3), (83, 4)] {
        let options =
            SceneOptions { seed, seconds: Some(75), cell_px: Some(cell_px), ..Default::default() };
        let mut host = SceneHost::new(art::scene(options));
        host.advance_to(Duration::from_millis(1500));
        let located = Reader::built_in().locate(&host.frame(None)).boards.remove(0);
        assert_eq!(
            located.read_hud(&host.frame(None)),
            Hud { score: Some(0), clock: Some(75), multiplier: Some(1), bank: None }
        );
        for turn in 1..=40 {
            let swap = located.read(&host.frame(None)).board.legal_swaps().next();
            for cell in swap.iter().flat_map(|swap| swap.cells()) {
                let click = [
                    PointerEvent::Move(located.grid.centre(cell)),
                    PointerEvent::Press,
                    PointerEvent::Release,
                ];
                click.into_iter().for_each(|event| host.pointer(event));
            }
            host.advance_to(Duration::from_millis(1500 + 1000 * turn));
            let Hud { score, clock, .. } = located.read_hud(&host.frame(None));
            assert_eq!(score, Some(host.scene().outcome().score), "{cell_px} px");
            // Lightning stops the clock.
            assert!(clock.is_some_and(|left| (75 - turn as u32..=75).contains(&left)), "{clock:?}");
        }
        let (frame, score) = (host.frame(None), host.scene().outcome().score);
        assert!(score >= 10_000);
        for cover in covers(located.hud_areas().next().unwrap()) {
            let mut frame = frame.clone();
            for (x, y, pixel) in frame.image.enumerate_pixels_mut() {
                if cover.contains(Point::new(x as f32, y as f32)) {
                    *pixel = Rgba([20, 20, 40, 255]);
                }
            }
            let read = located.read_hud(&frame).score;
            assert!(read.is_none_or(|read| read == score), "{read:?} for {score} under {cover:?}");
        }
    }
}

/// Windows that reach into an area from either side, and bars across it.
fn covers(area: Rect) -> impl Iterator<Item = Rect> {
    (1..30).flat_map(move |step| {
        let x = area.x + area.width * step as f32 / 30.0;
        [
            Rect { x, ..area },
            Rect { x: x - area.width, ..area },
            Rect { x, width: area.width / 9.0, ..area },
        ]
    })
}

/// The numbers are model-labelled. The fonts were fitted to other pictures.
#[test]
#[ignore = "needs ../shared"]
fn real_scores_and_clocks_are_read_exactly_or_not_at_all() {
    let cases = [
        ("screens/blitz-flash/akleemans-cascade-video.png", Some(22_350), None),
        ("screens/blitz-flash/mrsheen-blazing.bmp", Some(33_950), None),
        ("screens/blitz-flash/sam5827-121844.png", Some(6_950), Some(33)),
        ("screens/blitz-flash/sam5827-122037.png", Some(13_250), Some(11)),
        ("screens/blitz-flash/tsarpf-desktop-plain.png", Some(0), Some(41)),
        ("screens/blitz-flash/nilaymehta-crop-png.png", None, None),
        ("screens/html5/wilfred-orange-cross.png", Some(1_180_150), None),
        ("screens/html5-speed/gl-blazing-banner.jpg", Some(44_078), Some(22)),
        ("screens/html5-speed/hd-corner-cube.jpg", Some(157_445), Some(22)),
        ("screens/html5-speed/mid-hypercube.jpg", Some(66_155), Some(5)),
        ("screens/html5-speed/sd-blazing-flames.png", Some(84_549), Some(60)),
        ("screens/html5-speed/sd-hypercube.png", Some(344_849), None),
        ("screens/mobile/felixkras-turn-063730.png", None, None),
        ("match3/flash-bejeweled-1.png", Some(0), None),
    ];
    for (name, score, clock) in cases {
        let frame = Frame::whole(open_picture(format!("../shared/{name}").as_ref()).unwrap());
        let located = Reader::built_in().locate(&frame).boards.remove(0);
        let hud = located.read_hud(&frame);
        assert_eq!((hud.score, hud.clock), (score, clock), "{name}");
    }
}

/// Model-labelled likewise.
#[test]
#[ignore = "needs ../shared"]
fn the_real_multiplier_and_bank_are_read() {
    for (name, multiplier, bank) in [
        ("sd-blazing-flames.png", 2, 0),
        ("sd-blazing-star.png", 1, 59),
        ("sd-hypercube.png", 3, 11),
        ("gl-blazing-banner.jpg", 1, 40),
        ("hd-corner-cube.jpg", 2, 30),
        ("mid-hypercube.jpg", 1, 60),
    ] {
        let path = format!("../shared/screens/html5-speed/{name}");
        let frame = Frame::whole(open_picture(path.as_ref()).unwrap());
        let hud = Reader::built_in().locate(&frame).boards[0].read_hud(&frame);
        assert_eq!((hud.multiplier, hud.bank), (Some(multiplier), Some(bank)), "{name}");
    }
}
