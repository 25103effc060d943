//! Plays Bejeweled Blitz by looking at the screen.
#![allow(dead_code, unused_imports, missing_docs)]

mod blitz;
mod cli;
mod desktop;
mod driver;
mod files;
mod practice;
mod shooter;
mod sort;
mod typed;
mod vision;

pub use cli::run_command_line;

/// What the benchmarks and integration tests reach into. It may change in any release.
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(blitz, desktop, driver, files, practice, shooter, sort, vision);
}
