//! The practice Blitz in a window, on a desktop in memory where things go wrong on cue.

use std::collections::VecDeque;
use std::time::Duration;

use blitzbot::Rect;
use blitzbot::internals::{
    Application, Frame, Outcome, Point, PointerEvent, SceneHost, SceneOptions, alter, scene,
};
use image::{Rgba, RgbaImage, imageops};

const SCREEN: (u32, u32) = (860, 420);
const WALLPAPER: Rgba<u8> = Rgba([48, 80, 112, 255]);
/// The game's window, and its grid's corner within that, in cells.
const WINDOW: (f32, f32) = (12.0, 9.5);
const GRID_CORNER: (f32, f32) = (3.55, 0.45);

/// The colour, if any, of what lies over a place that is given in cells from the grid's corner.
pub type Cover = fn(f32, f32) -> Option<[u8; 3]>;

/// The state of the desktop at one time.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub corner: Point,
    pub cell_px: f32,
    pub cover: Option<Cover>,
    /// The gain of each channel.
    pub tint: Option<[f32; 3]>,
    /// Whether a screenshot of another game is open beside the window.
    pub shows_screenshot: bool,
    /// How far the picture is behind the game.
    pub lag: Duration,
    /// The game never hears of a shorter drag.
    pub shortest_drag: Duration,
}

pub const CALM: Conditions = Conditions {
    corner: Point::new(20.0, 16.0),
    cell_px: 32.0,
    cover: None,
    tint: None,
    shows_screenshot: false,
    lag: Duration::ZERO,
    shortest_drag: Duration::ZERO,
};

impl Conditions {
    fn in_window(self, point: Point) -> Point {
        Point::new(point.x - self.corner.x, point.y - self.corner.y)
    }

    fn in_cells(self, point: Point) -> (f32, f32) {
        let Point { x, y } = self.in_window(point);
        (x / self.cell_px - GRID_CORNER.0, y / self.cell_px - GRID_CORNER.1)
    }
}

pub struct Desk {
    /// The conditions at each time, in milliseconds.
    script: fn(u128) -> Conditions,
    wallpaper: RgbaImage,
    screenshot: RgbaImage,
    game: SceneHost,
    now: Duration,
    pictures: VecDeque<(Duration, RgbaImage)>,
    pointer: Point,
    /// A drag that is still too short to count: its start, and its events.
    withheld: Option<(Duration, Vec<PointerEvent>)>,
    /// The time of each press, and whether it was on an uncovered part of the grid.
    pub presses: Vec<(Duration, bool)>,
    pub is_button_down: bool,
}

impl Desk {
    pub fn new(script: fn(u128) -> Conditions) -> Self {
        let screenshot = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/still-2.png");
        Self {
            script,
            screenshot: image::open(screenshot).unwrap().into_rgba8(),
            wallpaper: RgbaImage::from_pixel(SCREEN.0, SCREEN.1, WALLPAPER),
            game: SceneHost::new(scene(SceneOptions { seed: 3, ..SceneOptions::default() })),
            now: Duration::ZERO,
            pictures: VecDeque::new(),
            pointer: Point::default(),
            withheld: None,
            presses: Vec::new(),
            is_button_down: false,
        }
    }

    pub fn outcome(&self) -> Outcome {
        self.game.scene().outcome()
    }

    fn conditions(&self) -> Conditions {
        (self.script)(self.now.as_millis())
    }

    fn paint(&mut self) -> RgbaImage {
        let conditions @ Conditions { corner, cover, tint, shows_screenshot, .. } =
            self.conditions();
        let mut screen = self.wallpaper.clone();
        let window = self.game.frame(None).image;
        let rows = screen.chunks_mut(SCREEN.0 as usize * 4).skip(corner.y as usize);
        for (row, part) in rows.zip(window.chunks(window.width() as usize * 4)) {
            row[corner.x as usize * 4..][..part.len()].copy_from_slice(part);
        }
        if let Some(gains) = tint {
            alter::tint(&mut screen, gains, 1.0);
        }
        if let Some(cover) = cover {
            for (x, y, pixel) in screen.enumerate_pixels_mut() {
                let (across, down) = conditions.in_cells(Point::new(x as f32, y as f32));
                if let Some([red, green, blue]) = cover(across, down) {
                    *pixel = Rgba([red, green, blue, 255]);
                }
            }
        }
        if shows_screenshot {
            imageops::replace(&mut screen, &self.screenshot, 460, 30);
        }
        screen
    }
}

impl Application for Desk {
    fn advance_to(&mut self, time: Duration) {
        self.now = time;
        let Conditions { cell_px, shortest_drag, .. } = self.conditions();
        let size = ((WINDOW.0 * cell_px) as u32, (WINDOW.1 * cell_px) as u32);
        if size != self.game.scene().size() {
            self.game.scene_mut().resize(size.0, size.1);
        }
        self.game.advance_to(time);
        if let Some((_, events)) =
            self.withheld.take_if(|(start, _)| time >= *start + shortest_drag)
        {
            events.into_iter().for_each(|event| self.game.pointer(event));
        }
    }

    fn pointer(&mut self, mut event: PointerEvent) {
        let conditions = self.conditions();
        match &mut event {
            PointerEvent::Move(point) => {
                (self.pointer, *point) = (*point, conditions.in_window(*point));
            }
            PointerEvent::Press => {
                let (x, y) = conditions.in_cells(self.pointer);
                let is_on_grid = (0.0..8.0).contains(&x) && (0.0..8.0).contains(&y);
                let is_covered = conditions.cover.is_some_and(|cover| cover(x, y).is_some());
                self.presses.push((self.now, is_on_grid && !is_covered));
                (self.is_button_down, self.withheld) = (true, Some((self.now, Vec::new())));
            }
            PointerEvent::Release => (self.is_button_down, self.withheld) = (false, None),
        }
        match &mut self.withheld {
            Some((_, events)) => events.push(event),
            None => self.game.pointer(event),
        }
    }

    fn frame(&mut self, _: Option<Rect>) -> Frame {
        let (picture, lag) = (self.paint(), self.conditions().lag);
        self.pictures.push_back((self.now, picture));
        while self.pictures.get(1).is_some_and(|(painted, _)| *painted + lag <= self.now) {
            self.pictures.pop_front();
        }
        Frame::whole(self.pictures[0].1.clone())
    }

    fn is_over(&self) -> bool {
        self.game.is_over()
    }
}
