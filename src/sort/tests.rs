//! The player against our own art.

use std::time::Duration;

use image::{RgbaImage, imageops};

use super::art::{self, SortScene};
use super::*;
use crate::desktop::{Application, PointerEvent};
use crate::driver::simulated::{self, Options};
use crate::driver::{Player, Visibility};
use crate::practice::SceneHost;
use crate::vision::Frame;

#[test]
fn a_level_is_won_in_the_fewest_moves_whichever_ball_was_left_lifted() {
    let level = Level::new(5).unwrap();
    let shortest = solve(&level.puzzle(), &[]).moves().unwrap().len();
    for lifted in 0..3 {
        let mut host = SceneHost::new(Box::new(SortScene::new(level, false, Some(22))));
        let tube = read(&host.frame(None))[0].rack.tube(lifted).centre();
        for event in [PointerEvent::Move(tube), PointerEvent::Press, PointerEvent::Release] {
            host.pointer(event);
        }
        host.advance_to(Duration::from_millis(300));
        let options = Options { frame_period: Duration::from_millis(90), ..Options::default() };
        simulated::play(&mut host, &mut SortPlayer::default(), &options);
        let outcome = host.scene().outcome();
        assert_eq!((outcome.won, outcome.moves as usize, outcome.refused), (true, shortest, 0));
    }
}

#[test]
fn a_doubtful_picture_is_neither_taken_up_nor_played_on() {
    let picture = |tubes: &str| art::picture(tubes.replace(' ', "\n").parse().unwrap()).0;
    let (clear, merged) = (picture("RBGR BGRB GRBG - -"), picture("RRGR RGRR GRRG - -"));
    let flipped = Frame::whole(imageops::flip_vertical(&clear.image));
    let mut player = SortPlayer::default();
    assert!(player.find(&merged).is_empty() && player.find(&flipped).is_empty());
    assert_eq!(player.find(&clear).len(), 1);
    player.lock(0);
    assert!(matches!(player.see(&clear.into(), Duration::ZERO), Visibility::InView(_)));
    assert!(!matches!(player.see(&merged.into(), Duration::ZERO), Visibility::InView(_)));
}

#[test]
fn nothing_may_be_pressed_under_a_dialog_or_after_a_move() {
    let (frame, reading) = art::picture(Level::new(20).unwrap().puzzle());
    let mut player = SortPlayer::default();
    assert_eq!(player.find(&frame).len(), 1);
    player.lock(0);
    assert!(matches!(player.see(&frame.clone().into(), Duration::ZERO), Visibility::InView(_)));
    for tube in 0..reading.rack.seats.len() {
        let (mut covered, centre) = (frame.clone(), reading.rack.tube(tube).centre());
        let dialog = RgbaImage::from_pixel(100, 80, [240; 4].into());
        imageops::replace(&mut covered.image, &dialog, centre.x as i64 - 50, centre.y as i64 - 40);
        let sight = player.see(&covered.into(), Duration::ZERO);
        assert!(matches!(sight, Visibility::Obscured | Visibility::Lost), "tube {tube}: {sight:?}");
    }
    let closed = Frame::whole(RgbaImage::new(500, 800));
    assert_eq!(player.see(&closed.into(), Duration::ZERO), Visibility::Lost);
    assert_eq!(player.see(&Frame { left: 15, ..frame }.into(), Duration::ZERO), Visibility::Lost);
}
