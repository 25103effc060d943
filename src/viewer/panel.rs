//! Draws a frame with its reading, and under it the move, the score and the pace.

use image::RgbaImage;
use indicatif::HumanCount;
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use crate::draw::{Lettering, Mark, Shape, WHITE, canvas_of, solid};
use crate::driver::{Activity, FrameReport, GameResult, Hud, VIEW_BORDER, VIEW_MARGIN};
use crate::vision::colour::Pixel;
use crate::vision::{Frame, Point, Rect, Viewport};

const PICTURE: Rect = Rect::new(14.0, 14.0, 392.0, 392.0);
/// Of each line round the picture, in pixels at the least.
const BORDER: f32 = 2.0;
/// The letters in a line of the reason, and its lines.
const LINE_LENGTH: usize = 44;
const REASON_LINES: usize = 3;

const GROUND: Pixel = [20, 18, 38];
const GOLD: Pixel = [255, 214, 90];
const PALE: Pixel = [150, 190, 220];

#[derive(Default)]
pub struct Panel {
    lettering: Lettering,
}

impl Panel {
    /// Its size at a scale of 1.
    pub const DESIGN: Rect = Rect::new(0.0, 0.0, 420.0, 620.0);

    /// Fits it to a canvas. `caption` replaces the line that says what the bot is doing.
    pub fn draw(&mut self, canvas: &mut Pixmap, report: &FrameReport, caption: Option<&str>) {
        let [red, green, blue] = GROUND;
        canvas.fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
        let room = Rect::new(0.0, 0.0, canvas.width() as f32, canvas.height() as f32);
        let view = Viewport::fit(Self::DESIGN, room);
        let picture = report.board.as_ref().and_then(|(lock, frame)| {
            let margin = VIEW_MARGIN * lock.board.width.max(lock.board.height);
            frame.crop(lock.board.grown(margin).intersection(lock.region)?)
        });
        if let Some(picture) = &picture {
            self.draw_board(canvas, picture, &report.marks, view);
        }
        let mut lines = lines(report, caption);
        lines.extend(picture.is_none().then(|| ("No board in view".into(), 210.0, 16.0, PALE)));
        for (text, y, height, ink) in lines {
            let centre = view.point(Point::new(Self::DESIGN.centre().x, y));
            self.write(canvas, &text, centre, height * view.scale, ink);
        }
    }

    /// At a scale of 1.
    pub fn picture(&mut self, report: &FrameReport, caption: Option<&str>) -> RgbaImage {
        let (width, height) = (Self::DESIGN.width as u32, Self::DESIGN.height as u32);
        let mut canvas = Pixmap::new(width, height).expect("the size is not zero");
        self.draw(&mut canvas, report, caption);
        RgbaImage::from_raw(width, height, canvas.take()).expect("the sizes agree")
    }

    fn draw_board(
        &mut self,
        canvas: &mut Pixmap,
        picture: &Frame,
        marks: &[Mark],
        panel: Viewport,
    ) {
        let view = Viewport::fit(picture.bounds(), panel.rect(PICTURE));
        let (place, line) =
            (view.rect(picture.bounds()), (BORDER * panel.scale).max(BORDER).round());
        if let Some(source) = canvas_of(picture) {
            let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
            let transform = Transform::from_row(view.scale, 0.0, 0.0, view.scale, place.x, place.y);
            canvas.draw_pixmap(0, 0, source.as_ref(), &paint, transform, None);
        }
        for mark in marks {
            match mark.clone().through(view) {
                // Too many to draw afresh in each frame.
                Mark::Label { text, centre, height, ink } => {
                    self.write(canvas, &text, centre, height, ink)
                }
                mark => mark.draw(canvas),
            }
        }
        for (ink, lines_out) in VIEW_BORDER.into_iter().zip([0.5, 1.5]) {
            let border = Shape::rounded(place.rounded_out().grown(lines_out * line), 0.0);
            border.stroke(canvas, line, &solid(ink, 1.0));
        }
    }

    fn write(&mut self, canvas: &mut Pixmap, text: &str, centre: Point, height: f32, ink: Pixel) {
        self.lettering.sprite(text, height, ink).blit(canvas, centre);
    }
}

/// Each with the y of its middle, its height and its colour.
fn lines(report: &FrameReport, caption: Option<&str>) -> Vec<(String, f32, f32, Pixel)> {
    let mut lines = Vec::new();
    if let Some(commentary) = report.board.as_ref().and(report.commentary.as_ref()) {
        lines.push((commentary.action.clone(), 432.0, 11.0, GOLD));
        let reason = wrapped(&format!("It {}.", commentary.reason));
        lines.extend(
            reason.into_iter().zip([456.0, 474.0, 492.0]).map(|(it, y)| (it, y, 10.0, WHITE)),
        );
        if !commentary.runners_up.is_empty() {
            lines.push((
                format!("Next best: {}", commentary.runners_up.join(", ")),
                516.0,
                10.0,
                PALE,
            ));
        }
    }
    if let Some(game @ GameResult { hud, .. }) = report.progress.game {
        lines.extend(hud.score.map(|score| (HumanCount(score).to_string(), 550.0, 20.0, WHITE)));
        let pace = game.moves_a_minute().map(|pace| format!("{pace:.0} moves a minute"));
        let clock = hud.clock.map(|_| Hud { score: None, ..hud }.to_string());
        lines.push((Vec::from_iter(clock.into_iter().chain(pace)).join(", "), 580.0, 10.0, WHITE));
    }
    let activity = match report.progress.activity {
        Activity::Playing | Activity::Searching => "",
        activity => activity.into(),
    };
    lines.push((caption.unwrap_or(activity).into(), 602.0, 9.0, PALE));
    lines
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        let is_full = lines.len() == REASON_LINES;
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LINE_LENGTH => *line += &format!(" {word}"),
            Some(line) if is_full => {
                line.push('…');
                break;
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
