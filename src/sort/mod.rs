//! Bubble Sorting.
