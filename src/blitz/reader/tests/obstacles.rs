//! Boards that are cut, too small or unlike any edition are read rightly or refused.

use image::RgbaImage;
use image::imageops::{self, FilterType};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::pictures::{LabelledPicture, REAL_FOLDERS, fixtures, real_screens};
use super::{assert_figures, scored, still};
use crate::blitz::reader::side::Side;
use crate::blitz::reader::{Obstacle, Reader};
use crate::blitz::{Cell, Grid, Kind, Piece};
use crate::vision::{Rect, alter};

const TASKBARS: [[u8; 3]; 2] = [[32, 32, 36], [238; 3]];

/// The shot with `cells` of one side off the screen, and then under each kind of taskbar.
fn cut(shot: &LabelledPicture, side: Side, cells: f32) -> [LabelledPicture; 3] {
    let (bounds, grid) = (shot.frame.bounds(), shot.grid().unwrap());
    let (inner, far) = (grid.0.grown(-cells * grid.pitch()), bounds.width + bounds.height);
    let [kept, hidden] = match side {
        Side::Top => [inner.y, inner.y - far].map(|y| Rect { y, height: far, ..bounds }),
        Side::Bottom => [-far, 0.0].map(|y| Rect { y: inner.bottom() + y, height: far, ..bounds }),
        Side::Left => [inner.x, inner.x - far].map(|x| Rect { x, width: far, ..bounds }),
        Side::Right => [-far, 0.0].map(|x| Rect { x: inner.right() + x, width: far, ..bounds }),
    };
    let [dark, light] = TASKBARS.map(|ink| shot.covered(hidden, ink));
    [shot.cropped(kept), dark, light]
}

/// A slipped grid, a wrong colour or a false special. To refuse, or to leave a cell unread, is no fault.
fn fault(shot: &LabelledPicture) -> Option<String> {
    let (Grid(found), reading) = Reader::built_in().read(&shot.frame)?;
    let (grid, label) = (shot.grid().unwrap(), shot.label.unwrap().board);
    if found.centre().distance(grid.0.centre()) > grid.pitch() / 4.0 {
        return Some(format!("{}: the grid has slipped to {found:?}", shot.name));
    }
    let is_unread = |piece| matches!(piece, Piece::Unknown | Piece::Moving | Piece::Empty);
    let is_wrong = |&cell: &Cell| {
        let pieces @ [read, truth] = [reading.board[cell], label[cell]];
        let is_false =
            read.colour() != truth.colour() || truth.kind() == Some(Kind::Plain) && read != truth;
        is_false && !pieces.into_iter().any(is_unread)
    };
    let cell = Cell::all().find(is_wrong)?;
    Some(format!("{}: {cell:?} is {}, read as {}", shot.name, label[cell], reading.board[cell]))
}

#[track_caller]
fn assert_no_fault(shots: impl IntoIterator<Item = LabelledPicture>) {
    let faults: Vec<_> = shots.into_iter().filter_map(|shot| fault(&shot)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn cuts_of(shot: &LabelledPicture) -> impl Iterator<Item = LabelledPicture> {
    let cuts = Side::ALL.into_iter().flat_map(|side| [0.25, 0.5, 1.0].map(|cells| (side, cells)));
    cuts.flat_map(|(side, cells)| cut(shot, side, cells))
}

/// With two channels swapped, upside down, and with cells of 16 and 18 pixels.
fn distortions_of(shot: &LabelledPicture) -> impl Iterator<Item = LabelledPicture> {
    let [mut swapped, mut turned, mut greened] = ["swapped", "turned", "greened"]
        .map(|how| LabelledPicture { name: format!("{}, {how}", shot.name), ..shot.clone() });
    swapped.frame.image.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
    greened.frame.image.pixels_mut().for_each(|pixel| pixel.0.swap(1, 2));
    imageops::rotate180_in_place(&mut turned.frame.image);
    [swapped, turned]
        .into_iter()
        .chain([16.0, 18.0].map(|pitch| shot.with_pitch(pitch)))
        .chain([greened])
}

#[test]
fn a_cut_board_is_read_rightly_or_refused() {
    assert_no_fault(cuts_of(&still()));
}

#[test]
fn a_distorted_board_is_read_rightly_or_refused() {
    assert_no_fault(
        LabelledPicture::settled_in(&fixtures(), &[""], 3).iter().flat_map(distortions_of),
    );
}

#[test]
#[ignore = "needs ../shared"]
fn real_boards_that_are_cut_or_distorted_are_read_rightly_or_refused() {
    let shots = LabelledPicture::settled_in(&real_screens(), &REAL_FOLDERS, 10);
    assert_no_fault(shots.iter().flat_map(|shot| cuts_of(shot).chain(distortions_of(shot))));
    let small = shots.iter().flat_map(|shot| [20.0, 22.0].map(|pitch| shot.with_pitch(pitch)));
    assert_figures(&scored(small), [100.0, 99.5, 90.0]);
}

#[test]
fn the_cause_of_a_refusal_is_named() {
    let obstacle = |shot: &LabelledPicture| Reader::built_in().locate(&shot.frame).obstacle;
    let wallpaper = RgbaImage::from_fn(700, 700, |x, y| {
        [x * 7 % 90, y * 5 % 90, 60, 255].map(|it| it as u8).into()
    });
    let shot = still().pasted(wallpaper, &mut Pcg32::seed_from_u64(2));
    for side in Side::ALL {
        let [off_screen, ..] = cut(&shot, side, 1.0);
        assert_eq!(obstacle(&off_screen), Some(Obstacle::Cut(side)));
    }
    let distorted: Vec<_> = distortions_of(&still()).collect();
    assert_eq!(obstacle(&distorted[0]), Some(Obstacle::UnknownArt));
    assert_eq!(obstacle(&distorted[2]), Some(Obstacle::TooSmall));
}

#[test]
fn a_tutorial_that_darkens_all_but_its_own_dialog_is_named() {
    let (mut shot, grid) = (still(), still().grid().unwrap());
    alter::tint(&mut shot.frame.image, [0.27; 3], 1.0);
    let dialog = Rect { height: 4.0 * grid.pitch(), ..grid.0.grown(-1.5 * grid.pitch()) };
    let search = Reader::built_in().locate(&shot.covered(dialog, [250, 200, 140]).frame);
    assert_eq!(search.obstacle, Some(Obstacle::Covered));
}

#[test]
fn a_board_that_is_stretched_to_a_wide_screen_is_read() {
    let stretched = still().stretched([4.0 / 3.0, 1.0], FilterType::Triangle);
    assert_figures(&scored([stretched]), [100.0; 3]);
}
