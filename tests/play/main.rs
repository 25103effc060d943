//! `play`, `replay`, `doctor`, `practice` and `demo`, run as a user would.

#[cfg(all(feature = "live", target_os = "linux"))]
mod bubbles;
mod common;
mod cropping;
mod faults;
mod offline;
#[cfg(all(feature = "live", target_os = "linux"))]
mod on_x11;
