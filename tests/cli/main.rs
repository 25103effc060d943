//! The commands that need no display, run as a user runs them.

mod bubbles;
mod check;
mod files;
mod first_sight;
// Elsewhere no variable moves the data folder.
#[cfg(target_os = "linux")]
mod history;
mod match3;
mod obstacles;
mod planner;
mod released;
mod typed;
mod vision;
