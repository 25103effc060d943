//! One picture of a puzzle and its whole plan, to follow on a phone.

use image::RgbaImage;
use image::imageops::{self, FilterType};
use tiny_skia::{FilterQuality, Paint, Pattern, Pixmap, SpreadMode, Transform};

use super::colour::Colour;
use super::notation::Names;
use super::reader::Reading;
use super::solver::Verdict;
use crate::draw::{Shape, WHITE, canvas_of, solid};
use crate::vision::colour::Pixel;
use crate::vision::{Frame, Point, Rect, Viewport, alter};

/// Lengths are in pixels of a sheet that is as wide as most phones.
const WIDTH: f32 = 1080.0;
const TALLEST_PICTURE: f32 = 1100.0;
const COLUMNS: usize = 3;
const LINE: f32 = 68.0;
const BALL_RADIUS: f32 = 25.0;
const PAPER: Pixel = [24, 26, 34];
const STRIPE: Pixel = [40, 43, 56];
const FAINT: Pixel = [160, 166, 184];

/// The numbered tubes, cut from the frame in which they were read, above a list of the moves.
pub fn plan_sheet(frame: &Frame, reading: &Reading, names: &Names, verdict: &Verdict) -> Frame {
    let (rack, moves) = (&reading.rack, verdict.moves().unwrap_or_default());
    let part =
        frame.crop(rack.bounds().grown(2.2 * rack.radius)).expect("the tubes lie in their frame");
    let bounds = part.bounds();
    let height = (bounds.height * WIDTH / bounds.width).min(TALLEST_PICTURE).round();
    let view = Viewport::fit(bounds, Rect::new(0.0, 0.0, WIDTH, height));
    let place = view.rect(bounds);
    let picture = alter::resized(
        &part.image,
        place.width as u32,
        place.height as u32,
        FilterType::CatmullRom,
    );

    let rows = moves.len().div_ceil(COLUMNS);
    let [red, green, blue] = PAPER;
    let length = height + (rows as f32 + 2.0) * LINE;
    let mut sheet = Frame::whole(RgbaImage::from_pixel(
        WIDTH as u32,
        length as u32,
        [red, green, blue, u8::MAX].into(),
    ));
    imageops::replace(&mut sheet.image, &picture, place.x as i64, place.y as i64);
    let unmarked = canvas_of(&sheet).expect("a sheet has pixels");
    let mut canvas = unmarked.clone();

    // A long name does not fit on a ball, and the font has no emoji.
    let fits = |name: &&str| name.len() <= 3 && name.is_ascii();
    let labels = reading.labels(|ball| {
        names.of(ball).map_or(ball.letter(), |name| Some(name).filter(fits).unwrap_or(""))
    });
    let first_move = moves.first().map(|&step| reading.arrow(step));
    first_move.into_iter().chain(labels).for_each(|mark| mark.through(view).draw(&mut canvas));
    write(
        &mut canvas,
        &heading(verdict, rack.seats.len()),
        Point::new(WIDTH / 2.0, height + 0.75 * LINE),
        32.0,
        WHITE,
    );

    let mut puzzle = reading.puzzle.clone();
    for (index, step) in moves.iter().enumerate() {
        let (column, row, width) = (index / rows, index % rows, WIDTH / COLUMNS as f32);
        let cell =
            Rect::new(column as f32 * width, height + (row as f32 + 1.5) * LINE, width, LINE);
        let at = |share: f32| Point::new(cell.x + share * width, cell.centre().y);
        if row % 2 == 0 {
            Shape::rounded(Rect { x: cell.x + 10.0, width: width - 20.0, ..cell }, 12.0)
                .fill(&mut canvas, &solid(STRIPE, 1.0));
        }
        write(&mut canvas, &format!("{}.", index + 1), at(0.14), 20.0, FAINT);
        write(&mut canvas, &step.from.to_string(), at(0.52), 32.0, WHITE);
        write(&mut canvas, "→", at(0.68), 28.0, FAINT);
        write(&mut canvas, &step.to.to_string(), at(0.84), 32.0, WHITE);
        if let Some(example) =
            puzzle.tubes()[step.from].top().and_then(|ball| resting(reading, ball))
        {
            copy_ball(
                &unmarked,
                view.point(example),
                rack.radius * view.scale,
                &mut canvas,
                at(0.33),
            );
        }
        puzzle.play(*step);
    }
    sheet.image.copy_from_slice(canvas.data());
    sheet
}

/// Where a ball of this colour lies, other than in a tube from which one is lifted if possible.
fn resting(reading: &Reading, colour: Colour) -> Option<Point> {
    let tubes = reading.puzzle.tubes().iter().enumerate();
    let places = tubes
        .filter_map(|(tube, balls)| Some((tube, balls.balls().position(|ball| ball == colour)?)));
    let (tube, slot) = places.min_by_key(|&(tube, _)| reading.lifted == Some(tube))?;
    Some(reading.rack.ball(tube, slot).centre)
}

fn heading(verdict: &Verdict, tubes: usize) -> String {
    match verdict {
        Verdict::Shortest(moves) if moves.is_empty() => "Already solved".into(),
        Verdict::Shortest(moves) => format!("Shortest solution, of length {}", moves.len()),
        Verdict::Unproven(moves) => format!("A solution of length {}", moves.len()),
        Verdict::Impossible | Verdict::Undecided => format!("No solution with these {tubes} tubes"),
    }
}

fn write(canvas: &mut Pixmap, text: &str, centre: Point, height: f32, ink: Pixel) {
    Shape::text(text, centre, height).fill(canvas, &solid(ink, 1.0));
}

fn copy_ball(source: &Pixmap, from: Point, radius: f32, canvas: &mut Pixmap, to: Point) {
    let scale = BALL_RADIUS / radius;
    let moved =
        Transform::from_row(scale, 0.0, 0.0, scale, to.x - scale * from.x, to.y - scale * from.y);
    let shader =
        Pattern::new(source.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, moved);
    Shape::circle(to, BALL_RADIUS).fill(canvas, &Paint { shader, ..Paint::default() });
}
