//! One edition of the game as data.
