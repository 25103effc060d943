//! Results to standard output and messages to standard error, neither of which may panic.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, RgbColor};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::vision::annotate::Ink;

/// Where results go, and in which form.
#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints one result: as a line of JSON, or else as `text`, in colour only on a terminal.
    pub fn result(self, json: &impl Serialize, text: impl Display) -> Result<()> {
        let line = if self.json { serde_json::to_string(json)? } else { text.to_string() };
        if line.is_empty() { Ok(()) } else { print(line.trim_end_matches('\n')) }
    }
}

/// Prints a line. A reader that has gone, as `head` does, changes neither the work nor the exit code.
pub fn print(line: &str) -> Result<()> {
    match writeln!(anstream::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Tells the user something that is not a result.
pub fn note(message: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// Prints an error with its causes.
pub fn error(error: &anyhow::Error) {
    let style = AnsiColor::Red.on_default().bold();
    note(format_args!("{style}error:{style:#} {error:#}"));
}

/// `text` in a colour.
pub fn inked(text: impl Display, [red, green, blue]: Ink) -> String {
    let style = RgbColor(red, green, blue).on_default().bold();
    format!("{style}{text}{style:#}")
}

/// A whole number with its thousands separated.
pub fn grouped(number: u64) -> impl Display {
    indicatif::HumanCount(number)
}

/// A bar over `total` things called `unit`, drawn only on a terminal.
pub fn progress(total: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {prefix}, {eta} left {msg}");
    ProgressBar::new(total).with_prefix(unit).with_style(style.expect("the template is valid"))
}
