//! The one drawing kit, for the games' art, for annotations and for synthetic training pictures.
//!
//! Vector drawing is too slow to repeat in every frame. Draw a [`Shape`] once, into a backdrop or a
//! [`Sprite`], and blit that.

mod annotate;
pub mod ease;
mod lettering;
mod paint;
mod shape;
mod sprite;
mod text;
mod widgets;

pub use annotate::{Mark, annotate, canvas_of};
pub use lettering::{Lettering, write};
pub use paint::{BLACK, WHITE, darker, lighter, linear, mix, radial, solid};
pub use shape::{Shape, glow};
pub use sprite::{Sprite, Sprites};
pub use widgets::{Button, Panel};
