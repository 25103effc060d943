//! The commands that need no display, run as a user runs them.

mod bubbles;
mod check;
mod files;
mod obstacles;
mod planner;
mod released;
mod typed;
mod vision;
