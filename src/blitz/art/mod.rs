//! Our own Blitz: the timed game with art and sounds, for the practice window.

mod backdrop;
mod bursts;
mod effects;
#[cfg(test)]
mod fixtures;
mod gems;
mod hud;
mod layout;
mod lightning;
mod painter;
mod picture;
mod pieces;
mod scene;
mod sounds;
mod specials;

pub use picture::picture;

use super::Behaviour;
use super::calibration::Calibration;
use crate::practice::{Scene, SceneOptions};

/// A game of Blitz that starts at once. It has no levels.
pub fn scene(options: SceneOptions) -> Box<dyn Scene> {
    scene_of_edition(options, Behaviour::blitz())
}

/// The same art, under another edition's rules.
pub fn scene_of_edition(options: SceneOptions, behaviour: Behaviour) -> Box<dyn Scene> {
    Box::new(scene::BlitzScene::new(options, behaviour))
}

/// The one that reads this art.
pub fn calibration() -> Calibration {
    Calibration::named("practice").expect("it is built in")
}
