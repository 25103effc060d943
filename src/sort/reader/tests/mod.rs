//! The reader on our own art, altered in many ways, and on other styles.

mod real;
mod styles;

use image::{RgbaImage, imageops};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::*;
use crate::sort::{Level, art};
use crate::vision::alter;
use crate::vision::discs::Disc;
use styles::Style;

fn level(number: u32) -> (RgbaImage, Puzzle) {
    let (frame, reading) = art::picture(Level::new(number).unwrap().puzzle());
    (frame.image, reading.puzzle)
}

fn puzzles(image: RgbaImage) -> Vec<Puzzle> {
    read(&Frame::whole(image)).into_iter().map(|reading| reading.puzzle).collect()
}

fn patterns(image: RgbaImage) -> Vec<Puzzle> {
    puzzles(image).iter().map(Puzzle::pattern).collect()
}

#[test]
fn our_art_is_read_with_its_own_letters_at_any_size_and_place() {
    for (number, zoom, corner) in [(1, 0.45, 333), (14, 0.7, 7), (25, 1.0, 0), (36, 1.9, 50)] {
        let (image, puzzle) = level(number);
        let image = alter::zoomed(&image, zoom);
        let mut screen = RgbaImage::new(image.width() + 400, image.height() + 100);
        imageops::replace(&mut screen, &image, corner, corner / 4);
        assert_eq!(puzzles(screen), [puzzle], "zoom {zoom}");
    }
}

#[test]
fn recoloured_and_compressed_pictures_give_the_same_pattern() {
    let (image, puzzle) = level(30);
    let (mut inverted, mut tinted) = (image.clone(), image.clone());
    imageops::invert(&mut inverted);
    alter::tint(&mut tinted, [1.0, 0.8, 0.55], 1.3);
    let altered =
        [inverted, tinted, imageops::huerotate(&image, 100), alter::compressed(&image, 60)];
    for (index, image) in altered.into_iter().enumerate() {
        assert_eq!(patterns(image), [puzzle.pattern()], "alteration {index}");
    }
}

#[test]
fn tubes_are_read_in_any_order_and_with_any_number_of_balls() {
    let mut rng = Pcg32::seed_from_u64(1);
    for _ in 0..8 {
        let (frame, Reading { puzzle, .. }) = art::picture(styles::random_puzzle(&mut rng));
        assert_eq!(puzzles(frame.image), [puzzle]);
    }
}

#[test]
fn two_games_are_kept_apart_with_the_larger_first() {
    let ((small, first), (large, second)) = (level(2), level(26));
    let mut screen = RgbaImage::new(1100, 700);
    imageops::replace(&mut screen, &small, 0, 0);
    imageops::replace(&mut screen, &large, 600, 0);
    assert_eq!(puzzles(screen), [second, first]);
}

#[test]
fn a_picture_that_hides_some_balls_is_not_read() {
    let (mut image, _) = level(20);
    imageops::replace(&mut image, &RgbaImage::new(110, 90), 50, 170);
    assert_eq!(puzzles(image), []);
}

fn covered(image: &RgbaImage, Rect { x, y, width, height }: Rect, grey: u8) -> RgbaImage {
    let mut image = image.clone();
    let cover = RgbaImage::from_pixel(width as u32, height as u32, [grey, grey, grey, 255].into());
    imageops::replace(&mut image, &cover, x as i64, y as i64);
    image
}

fn doubts(image: RgbaImage) -> Vec<Option<Doubt>> {
    examine(&Frame::whole(image)).into_iter().map(Result::err).collect()
}

#[test]
fn two_sets_of_balls_that_look_alike_are_doubted() {
    let (image, _) = art::picture("RRRR\nRRGG\nGGRR\n-\n-".parse().unwrap());
    assert_eq!(doubts(image.image), [Some(Doubt::AlikeColours(8))]);
}

#[test]
fn colours_that_barely_differ_are_told_apart() {
    let (mut image, puzzle) = level(30);
    alter::tint(&mut image, [1.0, 0.52, 0.0], 1.0);
    assert_eq!(patterns(image), [puzzle.pattern()]);
}

#[test]
fn balls_that_make_no_sets_are_doubted() {
    let (mut frame, Reading { rack, .. }) = art::picture(Level::new(20).unwrap().puzzle());
    copy(&mut frame, rack.ball(0, 0), rack.ball(6, 0).centre);
    assert_eq!(doubts(frame.image), [Some(Doubt::BrokenSets(7))]);
}

/// Copies the square around a ball to another place.
fn copy(frame: &mut Frame, ball: Disc, to: Point) {
    let part = frame.crop(Rect::around(ball.centre, ball.radius)).unwrap();
    let (x, y) = (part.left as f32 + to.x - ball.centre.x, part.top as f32 + to.y - ball.centre.y);
    imageops::replace(&mut frame.image, &part.image, x.round() as i64, y.round() as i64);
}

#[test]
fn a_ball_in_the_row_above_is_not_taken_for_a_lifted_one() {
    // The red ball that is missing from tube 1 has a twin straight above the empty tube 4.
    let puzzle = "RBGY BGYR GYRB YRBG - - CCCC MMMM".replace(' ', "\n").parse().unwrap();
    let (mut frame, Reading { rack, .. }) = art::picture(puzzle);
    copy(&mut frame, rack.ball(4, 3), rack.ball(1, 3).centre);
    assert_eq!(puzzles(frame.image), []);
}

#[test]
fn the_lower_balls_are_no_puzzle_of_their_own() {
    // Without its top row, or its bottom row, this has three of each colour.
    let (frame, reading) = art::picture("RBGB\nBGRG\nGRBR\n-\n-".parse().unwrap());
    let mut rack = Rack { capacity: 3, ..reading.rack.clone() };
    assert_eq!(balls::read(&frame, &rack, &[]), Ok(reading));
    rack.seats.iter_mut().for_each(|seat| seat.y -= rack.pitch);
    assert!(balls::read(&frame, &rack, &[]).is_err());
}

#[test]
fn a_mouse_pointer_on_a_ball_does_no_harm() {
    let (Frame { image, .. }, Reading { puzzle, rack, .. }) =
        art::picture(Level::new(30).unwrap().puzzle());
    let Point { x, y } = rack.ball(2, 1).centre;
    assert_eq!(puzzles(covered(&image, Rect::new(x - 4.0, y - 8.0, 12.0, 18.0), 255)), [puzzle]);
}

#[test]
fn tubes_that_are_upside_down_are_doubted() {
    for number in [1, 14, 30] {
        let flipped = imageops::flip_vertical(&level(number).0);
        assert_eq!(doubts(flipped), [Some(Doubt::UpsideDown)], "level {number}");
    }
}

#[test]
fn an_empty_tube_that_is_covered_or_cut_off_is_not_left_out() {
    let (Frame { image, .. }, Reading { rack, .. }) = art::picture(Level::new(1).unwrap().puzzle());
    let rect @ Rect { x, width, .. } = rack.tube(4).grown(rack.radius / 2.0);
    let cut =
        |right: f32| imageops::crop_imm(&image, 0, 0, right as u32, image.height()).to_image();
    for image in [covered(&image, rect, 250), cut(x), cut(x + 0.7 * width)] {
        assert_eq!(doubts(image), [Some(Doubt::HiddenTube(4))]);
    }
}

#[test]
fn a_finished_tube_that_is_covered_is_not_left_out() {
    let tubes = "OOOO RBGY BGYC GYCR YCRB CRBG MMMM - -".replace(' ', "\n");
    let (Frame { image, .. }, Reading { rack, .. }) = art::picture(tubes.parse().unwrap());
    assert_eq!(doubts(image.clone()), [None]);
    let image = covered(&image, rack.tube(0).grown(rack.radius / 2.0), 250);
    assert_eq!(doubts(image), [Some(Doubt::HiddenTube(8))]);
}

#[test]
fn one_spare_tube_is_believed_where_the_ground_beside_it_is_bare() {
    let (frame, reading) = art::picture("RBGR\nBGRB\nGRBG\n-".parse().unwrap());
    assert_eq!(puzzles(frame.image), [reading.puzzle]);
}

#[test]
fn one_spare_tube_is_believed_between_the_sides_of_a_panel() {
    let (Frame { image, .. }, Reading { puzzle, rack, .. }) =
        art::picture("RBGR\nBGRB\nGRBG\n-".parse().unwrap());
    let (inside, whole) =
        (rack.bounds().grown(2.0 * rack.radius), Frame::whole(image.clone()).bounds());
    let one_side = covered(&image, Rect { x: inside.right(), ..whole }, 250);
    assert_eq!(puzzles(covered(&one_side, Rect { width: inside.x, ..whole }, 250)), [puzzle]);
    assert_eq!(doubts(one_side), [Some(Doubt::HiddenTube(4))]);
}

/// Whether the picture that `seed` fixes is read rightly, if it is read at all.
fn reads_style(seed: u64) -> Option<bool> {
    let mut rng = Pcg32::seed_from_u64(seed);
    let (puzzle, style) = (styles::random_puzzle(&mut rng), Style::random(&mut rng));
    let (frame, seats) = style.draw(&puzzle);
    let verdict = read(&frame).first().map(|Reading { puzzle: seen, rack, .. }| {
        seen.pattern() == puzzle.pattern() && rack.is_part_of(&Rack { seats, ..*rack })
    });
    if verdict != Some(true) {
        println!("seed {seed} gives {verdict:?}: {style:?}");
    }
    verdict
}

#[test]
fn other_styles_are_read() {
    assert_eq!((0..24).filter(|&seed| reads_style(seed) != Some(true)).count(), 0);
}

#[test]
#[ignore = "measures the figure in docs/bubbles.md"]
fn a_thousand_other_styles() {
    let verdicts: Vec<_> = (10_000..11_000).filter_map(reads_style).collect();
    let right = verdicts.iter().filter(|&&is_right| is_right).count();
    println!(
        "{right} right, {} wrong, {} not found",
        verdicts.len() - right,
        1000 - verdicts.len()
    );
    assert!(right >= 950);
}

#[track_caller]
fn assert_each_tube_can_be_tapped(frame: &Frame, name: impl std::fmt::Debug) -> usize {
    let readings = read(frame);
    for reading in &readings {
        let (slots, rack) = (reading.uncovered_slots(frame), &reading.rack);
        for tube in 0..rack.seats.len() {
            assert!(slots.iter().any(|&slot| rack.tube(tube).contains(slot)), "{name:?}: {tube}");
        }
    }
    readings.len()
}

#[test]
fn no_tube_of_another_style_seems_covered() {
    let mut rng = Pcg32::seed_from_u64(1);
    let mut picture = |_| Style::random(&mut rng).draw(&styles::random_puzzle(&mut rng)).0;
    assert!((0..24).map(|it| assert_each_tube_can_be_tapped(&picture(it), it)).sum::<usize>() > 20);
}

#[test]
#[ignore = "needs ../shared"]
fn no_tube_of_a_real_game_seems_covered() {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/tubes")).unwrap();
    let pictures = folder.filter_map(|entry| {
        let path = entry.unwrap().path();
        Some((Frame::whole(image::open(&path).ok()?.into_rgba8()), path))
    });
    assert!(
        pictures.map(|(it, path)| assert_each_tube_can_be_tapped(&it, path)).sum::<usize>() > 0
    );
}
