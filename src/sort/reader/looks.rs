//! What balls look like, whatever their skin.

use image::RgbaImage;

use crate::vision::colour::Pixel;
use crate::vision::discs::Disc;
use crate::vision::edges::ink_at;
use crate::vision::look::Look;
use crate::vision::{Frame, Point, Rect};

/// How far from its centre a ball is looked at, in radii. The middle alone tells plain colours
/// apart best, as no outline falls in it; some skins differ only further out.
const MIDDLE: f32 = 0.8;
const WHOLE: f32 = 0.95;
/// The steps by which a ball may be shifted, round by round, in radii.
const SHIFTS: [f32; 4] = [0.05, 0.04, 0.025, 0.015];
/// The most distance between two pictures of one ball.
const WIDEST_SPREAD: f32 = 0.02;

/// The looks of the balls' middles.
pub fn at_a_glance(frame: &Frame, balls: &[Disc]) -> Vec<Look> {
    balls.iter().map(|&ball| look(frame, ball, MIDDLE)).collect()
}

/// The looks of whole balls, each shifted to where it is most like the nearest `peers` others. Two
/// faces of one colour may differ by less than one does from itself a pixel further on.
pub fn aligned(frame: &Frame, balls: &[Disc], peers: usize) -> Vec<Look> {
    let seen = |ball: Disc| (ball, look(frame, ball, WHOLE));
    let mut balls: Vec<_> = balls.iter().copied().map(seen).collect();
    for step in SHIFTS {
        for index in 0..balls.len() {
            let unlikeness = |(_, own): &(Disc, Look)| {
                let others = balls.iter().enumerate().filter(|&(other, _)| other != index);
                let mut distances: Vec<_> =
                    others.map(|(_, (_, look))| own.distance(look)).collect();
                distances.sort_by(f32::total_cmp);
                distances.iter().take(peers).sum::<f32>()
            };
            let (mut best, Disc { centre, radius }) = (balls[index].clone(), balls[index].0);
            for turns in [0.0, 0.25, 0.5, 0.75] {
                let shifted = seen(Disc { centre: centre.polar(turns, step * radius), radius });
                if unlikeness(&shifted) < unlikeness(&best) {
                    best = shifted;
                }
            }
            balls[index] = best;
        }
    }
    balls.into_iter().map(|(_, look)| look).collect()
}

pub fn are_alike(frame: &Frame, a: Disc, b: Disc) -> bool {
    look(frame, a, MIDDLE).distance(&look(frame, b, MIDDLE)) <= WIDEST_SPREAD
}

/// Whether any of `places` looks far more like one of the `balls` than like the `bare` place.
pub fn any_is_a_ball(
    frame: &Frame,
    places: impl Iterator<Item = Disc>,
    balls: &[Disc],
    bare: Disc,
) -> bool {
    let (balls, bare) = (at_a_glance(frame, balls), look(frame, bare, MIDDLE));
    places.map(|place| look(frame, place, MIDDLE)).any(|place| {
        let nearest = balls.iter().map(|ball| place.distance(ball)).fold(f32::MAX, f32::min);
        place.distance(&bare) > 3.0 * nearest.max(WIDEST_SPREAD)
    })
}

/// The look of a reduced copy, in which a fine pattern does not depend on where it is sampled.
fn look(frame: &Frame, ball: Disc, reach: f32) -> Look {
    const SIDE: u32 = 20;
    let area = Rect::around(ball.centre, reach * ball.radius);
    let step = area.width / SIDE as f32;
    let copy = Frame::whole(RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let centre = Point::new(area.x + (x as f32 + 0.5) * step, area.y + (y as f32 + 0.5) * step);
        let [red, green, blue] = mean_ink(frame, Rect::around(centre, 0.1 * ball.radius));
        [red, green, blue, u8::MAX].into()
    }));
    Look::of(&copy, copy.bounds()).as_tile()
}

/// The mean colour of a small area.
pub fn mean_ink(frame: &Frame, area: Rect) -> Pixel {
    const TAPS: u32 = 4;
    let mut sums = [0; 3];
    for tap in 0..TAPS * TAPS {
        let [across, down] = [tap % TAPS, tap / TAPS].map(|tap| (tap as f32 + 0.5) / TAPS as f32);
        let ink =
            ink_at(frame, Point::new(area.x + across * area.width, area.y + down * area.height));
        (0..3).for_each(|channel| sums[channel] += u32::from(ink[channel]));
    }
    sums.map(|sum| (sum / (TAPS * TAPS)) as u8)
}
