//! The commands that need no display, run as a user runs them.

mod bubbles;
mod planner;
mod vision;
