//! Bubble Shooter.
