//! The reader and the player against our own art.

use std::time::Duration;

use image::{RgbaImage, imageops};

use super::art::{self, ShooterScene};
use super::*;
use crate::desktop::Application;
use crate::driver::simulated::{self, Options};
use crate::driver::{Player, Visibility};
use crate::practice::{SceneHost, SceneOptions};
use crate::vision::{Frame, alter};

/// A game after some careless shots, whose grid is ragged and deep.
fn position(seed: u64) -> Position {
    let mut game = Game::new(seed);
    (0..seed as usize).for_each(|shot| _ = game.fire(shot * 3 % 7));
    game.position
}

fn positions(image: RgbaImage) -> Vec<Position> {
    read(&Frame::whole(image)).iter().map(|reading| reading.position).collect()
}

#[test]
fn the_game_is_read_at_any_size_and_place() {
    for (seed, zoom, corner) in [(0, 0.35, 333), (9, 0.61, 7), (24, 1.0, 0), (33, 1.7, 50)] {
        let image = alter::zoomed(&art::picture(position(seed)).0.image, zoom);
        let mut screen = RgbaImage::new(image.width() + 400, image.height() + 100);
        imageops::replace(&mut screen, &image, corner, corner / 4);
        assert_eq!(positions(screen), [position(seed)], "zoom {zoom}");
    }
}

#[test]
fn compression_and_a_warm_screen_do_no_harm() {
    let mut image = art::picture(position(17)).0.image;
    assert_eq!(positions(alter::compressed(&image, 50)), [position(17)]);
    alter::tint(&mut image, [1.0, 0.87, 0.7], 1.0);
    assert_eq!(positions(image), [position(17)]);
}

#[test]
fn an_altered_picture_is_read_rightly_or_not_at_all() {
    let image = alter::zoomed(&art::picture(position(17)).0.image, 0.5);
    let mut copies = vec![imageops::flip_vertical(&image), imageops::flip_horizontal(&image)];
    copies.extend((20..360).step_by(20).map(|degrees| imageops::huerotate(&image, degrees)));
    for green in [1.0, 0.8, 0.5] {
        for blue in [1.0, 0.5, 0.3, 0.0] {
            for gamma in [0.7, 1.0, 1.6] {
                copies.push(image.clone());
                alter::tint(copies.last_mut().unwrap(), [1.0, green, blue], gamma);
            }
        }
    }
    let is_misread =
        |image: &RgbaImage| positions(image.clone()).iter().any(|&seen| seen != position(17));
    let misread: Vec<_> = (0..copies.len()).filter(|&index| is_misread(&copies[index])).collect();
    assert_eq!(misread, [0; 0]);
}

#[test]
fn nothing_may_be_pressed_under_a_dialog_or_after_a_move() {
    let (frame, _) = art::picture(position(3));
    let mut player = ShooterPlayer::new(Policy::Greedy);
    assert_eq!(player.find(&frame).len(), 1);
    player.lock(0);
    assert!(matches!(player.see(&frame.clone().into(), Duration::ZERO), Visibility::InView(_)));
    for ink in [[240, 240, 240, 255], [48, 140, 255, 255], [45, 45, 48, 255]] {
        for top in [230, 500] {
            let mut covered = frame.clone();
            imageops::replace(
                &mut covered.image,
                &RgbaImage::from_pixel(260, 150, ink.into()),
                250,
                top,
            );
            assert_eq!(
                player.see(&covered.into(), Duration::ZERO),
                Visibility::Obscured,
                "{ink:?} at {top}"
            );
        }
    }
    assert_eq!(player.see(&Frame { left: 15, ..frame }.into(), Duration::ZERO), Visibility::Lost);
}

#[test]
fn a_game_through_pixels_goes_as_it_does_on_the_bare_rules() {
    let options =
        SceneOptions { seed: 3, cell_px: Some(22), skip_menus: true, seconds: None, level: None };
    let mut host = SceneHost::new(Box::new(ShooterScene::new(options)));
    simulated::play(&mut host, &mut ShooterPlayer::new(Policy::Planner), &Options::default());
    assert!(host.is_over());
    assert_eq!(host.scene().outcome(), Policy::Planner.play(options.seed).outcome());
}

#[test]
fn bubbles_and_glints_are_not_taken_for_covers() {
    for (seed, zoom) in [(9, 0.35), (24, 0.61), (33, 1.0), (33, 1.7)] {
        let frame = Frame::whole(alter::zoomed(&art::picture(position(seed)).0.image, zoom));
        let reading = read(&frame)[0];
        for (column, distance) in (0..rules::COLUMNS).flat_map(|it| [(it, 90.0), (it, 180.0)]) {
            let point = reading.view.point(layout::along_aim(rules::aim_at(column), distance));
            assert!(reading.shows_at(&frame, point), "{seed}, {zoom}: {column} at {distance}");
        }
    }
}
