//! When and what to swap.
