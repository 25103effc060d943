//! Chooses swaps.
