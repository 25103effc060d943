//! The timed game.
