//! From pixels to pieces.
