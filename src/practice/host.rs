//! Runs a scene against a clock, real or simulated.

use std::collections::VecDeque;
use std::time::Duration;

use image::RgbaImage;
use tiny_skia::{BYTES_PER_PIXEL, Pixmap};

use super::{Scene, TICK};
use crate::desktop::{Application, PointerEvent};
use crate::vision::{Frame, Rect};

/// A scene, the time that it has reached, and the input that it has yet to take.
pub struct SceneHost {
    scene: Box<dyn Scene>,
    time: Duration,
    input: VecDeque<PointerEvent>,
    canvas: Pixmap,
}

impl SceneHost {
    pub fn new(scene: Box<dyn Scene>) -> Self {
        let canvas = canvas_for(&*scene);
        Self { scene, time: Duration::ZERO, input: VecDeque::new(), canvas }
    }

    pub fn scene(&self) -> &dyn Scene {
        &*self.scene
    }

    pub fn scene_mut(&mut self) -> &mut dyn Scene {
        &mut *self.scene
    }

    /// Runs a game with a clock on to its end: the bot may stop while points are still coming in.
    pub fn play_out(&mut self) {
        while self.scene.is_timed() && !self.scene.is_over() {
            self.advance_to(self.time + TICK);
        }
    }

    /// The scene as it looks now.
    pub fn picture(&mut self) -> &Pixmap {
        if self.scene.size() != (self.canvas.width(), self.canvas.height()) {
            self.canvas = canvas_for(&*self.scene);
        }
        self.scene.draw(&mut self.canvas);
        &self.canvas
    }

    /// A tick takes one change of the button at most, so that gestures which a busy machine
    /// delivers all at once are still played one by one.
    fn deliver_input(&mut self) {
        let mut button_changed = false;
        while let Some(&event) = self.input.front() {
            let is_button = !matches!(event, PointerEvent::Move(_));
            if is_button && button_changed {
                break;
            }
            button_changed |= is_button;
            self.scene.pointer(event);
            self.input.pop_front();
        }
    }
}

impl Application for SceneHost {
    fn advance_to(&mut self, time: Duration) {
        while self.time + TICK <= time {
            self.deliver_input();
            self.scene.tick();
            self.time += TICK;
        }
    }

    fn pointer(&mut self, event: PointerEvent) {
        self.input.push_back(event);
    }

    /// Gives the whole rows that `region` crosses, which are one stretch of memory.
    fn frame(&mut self, region: Option<Rect>) -> Frame {
        let picture = self.picture();
        let (width, height) = (picture.width(), picture.height());
        let top = region.map_or(0, |region| region.y as u32).min(height - 1);
        let bottom = region.map_or(height, |r| r.bottom().ceil() as u32).clamp(top + 1, height);
        let start_of = |row: u32| row as usize * width as usize * BYTES_PER_PIXEL;
        let rows = picture.data()[start_of(top)..start_of(bottom)].to_vec();
        let image = RgbaImage::from_raw(width, bottom - top, rows).expect("the rows are whole");
        Frame { image, left: 0, top }
    }

    fn is_over(&self) -> bool {
        self.scene.is_over()
    }
}

fn canvas_for(scene: &dyn Scene) -> Pixmap {
    let (width, height) = scene.size();
    Pixmap::new(width.max(1), height.max(1)).expect("a window is far smaller than a pixmap can be")
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Sender};

    use super::*;
    use crate::practice::Outcome;
    use crate::practice::sound::Sound;
    use crate::vision::Point;

    /// Reports each call as a letter.
    struct Witness(Sender<char>);

    impl Scene for Witness {
        fn title(&self) -> &'static str {
            "witness"
        }
        fn size(&self) -> (u32, u32) {
            (1, 1)
        }
        fn resize(&mut self, _: u32, _: u32) {}
        fn tick(&mut self) {
            self.0.send('.').unwrap();
        }
        fn pointer(&mut self, event: PointerEvent) {
            self.0.send(format!("{event:?}").remove(0)).unwrap();
        }
        fn draw(&mut self, _: &mut Pixmap) {}
        fn take_sounds(&mut self) -> Vec<Sound> {
            Vec::new()
        }
        fn outcome(&self) -> Outcome {
            Outcome::default()
        }
        fn is_over(&self) -> bool {
            false
        }
    }

    #[test]
    fn a_burst_of_drags_is_spread_over_the_ticks_that_catch_up() {
        let (sender, calls) = mpsc::channel();
        let mut host = SceneHost::new(Box::new(Witness(sender)));
        let step = PointerEvent::Move(Point::default());
        for event in [step, PointerEvent::Press, step, PointerEvent::Release].repeat(2) {
            host.pointer(event);
        }
        host.advance_to(Duration::from_millis(59));
        assert_eq!(calls.try_iter().collect::<String>(), "MPM.RM.PM.R..");
    }
}
