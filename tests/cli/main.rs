//! The commands that need no display, run as a user runs them.

mod bubbles;
mod files;
mod planner;
mod vision;
