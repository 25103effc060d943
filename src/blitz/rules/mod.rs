//! The untimed rules.
