//! `play`, `replay`, `doctor`, `practice` and `demo`, run as a user would.

mod common;
mod cropping;
mod faults;
#[cfg(all(feature = "live", target_os = "linux"))]
mod live;
mod offline;
