//! Learning: nothing that plays depends on it.

pub mod planner;
pub mod reader;
