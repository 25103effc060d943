//! The commands that need no display, run as a user runs them.

mod planner;
mod vision;
