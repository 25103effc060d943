//! The reader against our own art, and against real screenshots where they are present.

mod covers;
mod distortions;
mod held_out;
mod hud;
mod obstacles;
mod pictures;
mod watching;

use image::{Rgba, RgbaImage, imageops};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::Reader;
use super::scorecard::{Scorecard, Share};
use crate::blitz::calibration::Calibration;
use crate::blitz::classifier::surround::Landmark;
use crate::blitz::{Bonus, Grid};
use crate::vision::Frame;
use distortions::{LIGHTS, desktop};
use pictures::{LabelledPicture, REAL_FOLDERS, fixtures, real_screens, score};

fn scored(shots: impl IntoIterator<Item = LabelledPicture>) -> Scorecard {
    let mut card = Scorecard::default();
    score(&Reader::built_in(), shots, &mut card);
    card
}

/// Asserts the least percentages of grids, colours and specials, and the limits that always hold.
#[track_caller]
fn assert_figures(card: &Scorecard, [grids, colours, specials]: [f64; 3]) {
    let at_least = |share: Share, least| share.percent().is_none_or(|percent| percent >= least);
    let at_most = |share: Share, most| share.percent().is_none_or(|percent| percent <= most);
    let passes = card.specials.of > 0
        && at_least(card.grids_found, grids)
        && at_least(card.colours, colours)
        && at_least(card.specials, specials)
        && at_least(card.numbers, 80.0)
        && at_least(card.moving_covered, 80.0)
        && at_most(card.moving_wrong, 1.0)
        && at_most(card.false_specials, 0.3)
        && at_most(card.false_grids, 0.0);
    assert!(passes, "\n{card}");
}

fn still() -> LabelledPicture {
    LabelledPicture::open(&fixtures(), "still-5.png")
}

#[test]
fn our_own_art_is_read_without_a_miss() {
    let card = scored(LabelledPicture::all_in(&fixtures(), &["", "none"]));
    assert_figures(&card, [100.0; 3]);
    assert_eq!(card.boards_right.percent(), Some(100.0));
    assert_eq!(card.states_right.percent(), Some(100.0));
}

#[test]
fn our_own_art_is_read_on_other_screens() {
    let shots = LabelledPicture::all_in(&fixtures(), &[""]);
    let card = scored(shots.iter().zip(0..).map(|(shot, seed)| shot.altered(seed)));
    assert_figures(&card, [100.0, 99.0, 90.0]);
}

#[test]
#[ignore = "needs ../shared"]
fn real_screenshots_are_read_as_taken_and_altered() {
    let screens = real_screens();
    let shots = LabelledPicture::all_in(&screens, &REAL_FOLDERS);
    let boards = shots.iter().filter(|shot| shot.label.is_some());
    let altered = boards.step_by(6).zip(0..).map(|(shot, seed)| shot.altered(seed));
    assert_figures(&scored(altered), [95.0, 99.0, 85.0]);
    assert_figures(&scored(shots), [99.0, 99.9, 97.0]);
}

#[test]
#[ignore = "needs ../shared"]
fn editions_with_the_same_gems_are_told_apart() {
    let screens = real_screens();
    let cases = [
        ("blitz-flash/sam5827-122026.png", "blitz-flash"),
        ("blitz-flash/nilaymehta-crop-png.png", "blitz-flash"),
        ("html5/wilfred-board1.png", "html5"),
        ("html5-speed/sd-blazing-flames.png", "html5"),
        ("bejeweled3/mattchang6-zen.png", "bejeweled3"),
        ("mobile/felixkras-turn-063730.png", "mobile"),
    ];
    for (file, edition) in cases {
        let shot = LabelledPicture::open(&screens, file).trimmed().lit(LIGHTS[1]);
        assert_eq!(
            Reader::built_in().locate(&shot.frame).boards[0].calibration.name,
            edition,
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn older_editions_and_classic_are_known_and_read() {
    let shared = real_screens().join("..");
    let shots = LabelledPicture::all_in(&shared, &["match3", "screens/html5"]);
    let editions = [
        ("match3/flash-bejeweled-", "bejeweled1", 4),
        ("match3/b1-", "bejeweled1", 2),
        ("match3/deluxe-", "bejeweled1-deluxe", 4),
        ("match3/b2-", "bejeweled2", 1),
        ("screens/html5/", "html5-classic", 10),
    ];
    let mut known = Vec::new();
    for (prefix, edition, count) in editions {
        let shots = shots.iter().filter(|shot| shot.name.starts_with(prefix));
        let found = shots.clone().flat_map(|shot| Reader::built_in().locate(&shot.frame).boards);
        assert_eq!(
            Vec::from_iter(found.map(|it| it.calibration.full_name())),
            vec![edition; count]
        );
        known.extend(shots.cloned());
    }
    assert_figures(
        &scored(known.iter().zip(0..).map(|(it, seed)| it.altered(seed))),
        [95.0, 99.0, 85.0],
    );
    assert_figures(&scored(known), [100.0, 99.9, 100.0]);
}

#[test]
fn a_variant_is_chosen_only_where_its_landmarks_show() {
    let (mut shot, usual) = (still().trimmed(), Calibration::named("practice").unwrap());
    let landmarks = [Landmark { area: [-0.4, 1.0, 0.3, 1.0], colour: [0, 255, 0] }].into();
    let variant = Calibration { variant: Some("green".into()), landmarks, ..usual.clone() };
    let reader = Reader::new(vec![variant, usual], None);
    let name = |frame: &Frame| reader.locate(frame).boards[0].calibration.full_name();
    assert_eq!(name(&shot.frame), "practice");
    let grid = shot.grid().unwrap();
    let (corner, side) = (grid.point(-1.6, 0.5), grid.pitch() as u32);
    let mark = RgbaImage::from_pixel(side, side, Rgba([0, 255, 0, 255]));
    imageops::replace(&mut shot.frame.image, &mark, corner.x as i64, corner.y as i64);
    assert_eq!(name(&shot.frame), "practice-green");
}

#[test]
#[ignore = "needs ../shared"]
fn blazing_speed_is_seen_in_the_backdrop() {
    let screens = real_screens();
    let cases = [
        ("blitz-flash/mrsheen-blazing.bmp", true),
        ("blitz-flash/sam5827-122026.png", false),
        ("html5-speed/sd-blazing-flames.png", true),
        ("html5-speed/hd-moving-blast.jpg", true),
        ("html5-speed/sd-moving-three.png", false),
    ];
    for (file, is_ablaze) in cases {
        let shot = LabelledPicture::open(&screens, file).trimmed().lit(LIGHTS[1]);
        assert_eq!(Reader::built_in().read(&shot.frame).unwrap().1.is_ablaze, is_ablaze, "{file}");
    }
}

#[test]
fn cells_may_be_20_to_200_pixels() {
    let sized = |pitch| still().with_pitch(pitch);
    assert_figures(&scored([20.0, 27.3, 73.0, 200.0].map(sized)), [100.0, 100.0, 95.0]);
}

#[test]
fn the_light_does_not_matter() {
    assert_figures(&scored(LIGHTS.map(|light| still().lit(light))), [100.0, 100.0, 95.0]);
}

#[test]
fn a_board_is_found_on_a_4k_screen_with_no_alpha() {
    let mut shot = still();
    shot.frame.image.pixels_mut().for_each(|pixel| pixel[3] = 0);
    let shot = shot.pasted(RgbaImage::new(3840, 2160), &mut Pcg32::seed_from_u64(0));
    assert_figures(&scored([shot]), [100.0; 3]);
}

#[test]
fn a_lattice_of_icons_is_no_board() {
    for seed in 0..40 {
        let frame = Frame::whole(desktop(640, 620, &mut Pcg32::seed_from_u64(seed)));
        assert_eq!(Reader::built_in().read(&frame), None, "seed {seed}");
    }
}

#[test]
fn a_board_with_a_column_out_of_view_is_not_placed_beside_itself() {
    let (shot, grid) = (still(), still().grid().unwrap());
    let mut screen = RgbaImage::from_pixel(700, 500, Rgba([20; 4]));
    imageops::replace(&mut screen, &shot.frame.image, -(grid.0.x + grid.pitch()) as i64, 30);
    assert_eq!(Reader::built_in().read(&Frame::whole(screen)), None);
}

#[test]
fn every_board_in_a_frame_is_found() {
    let mut screen = RgbaImage::new(900, 500);
    imageops::replace(&mut screen, &still().frame.image, 10, 60);
    imageops::replace(
        &mut screen,
        &LabelledPicture::open(&fixtures(), "still-2.png").frame.image,
        500,
        20,
    );
    let boards = Reader::built_in().locate(&Frame::whole(screen)).boards;
    let mut pitches: Vec<_> = boards.iter().map(|board| board.grid.pitch().round()).collect();
    pitches.sort_by(f32::total_cmp);
    assert_eq!(pitches, [33.0, 45.0]);
    assert!(boards.iter().all(|board| board.calibration.behaviour.bonus == Bonus::Multipliers));
}

#[test]
fn a_given_grid_is_kept_and_may_be_a_little_off() {
    let shot = still();
    let given = Grid(shot.grid().unwrap().0.grown(4.0));
    let reader = Reader::new(Calibration::built_in().to_vec(), Some(given));
    let (grid, reading) = reader.read(&shot.frame).unwrap();
    assert_eq!((grid, reading.board), (given, shot.label.unwrap().board));
    assert_eq!(reader.read(&Frame::whole(RgbaImage::new(500, 500))), None);
}
