//! Results to standard output and messages to standard error, neither of which may panic.
//!
//! Any text may quote a user's file or its name, so no control character is passed on but our own.

use std::fmt::Display;
use std::io::{self, Write};
use std::{env, process};

use anstyle::{AnsiColor, RgbColor, Style};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::vision::colour::Pixel;

/// Stands on each side of our own escape codes in a result. No file's name or text can hold it.
const FENCE: char = '\0';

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
    let parts = line.split(FENCE).zip([false, true].into_iter().cycle());
    let line: String =
        parts.map(|(part, is_ours)| if is_ours { part.into() } else { harmless(part) }).collect();
    match writeln!(anstream::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Tells the user something that is not a result.
pub fn note(message: impl Display) {
    write_message("", message);
}

/// Prints an error with its causes.
pub fn error(error: &anyhow::Error) {
    let style = AnsiColor::Red.on_default().bold();
    write_message(&format!("{style}error:{style:#} "), format_args!("{error:#}"));
}

fn write_message(heading: &str, message: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{heading}{}", harmless(&message.to_string()));
}

/// Prints help or a usage error, and exits. clap quotes arguments as they are, among its own colours.
pub fn usage(error: clap::Error) -> ! {
    if !env::args_os().any(|argument| argument.to_string_lossy().contains(is_control)) {
        error.exit();
    }
    note(error.render().to_string().trim_end());
    process::exit(error.exit_code())
}

/// `text` on one line, with each control character spelt out as in JSON.
pub fn escaped(text: impl Display) -> String {
    let spelt = |c| if is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    text.to_string().chars().map(spelt).collect()
}

fn harmless(text: &str) -> String {
    text.split('\n').map(escaped).collect::<Vec<_>>().join("\n")
}

/// The marks that reverse the direction of writing count too.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` in a colour, for a result.
pub fn inked(text: impl Display, [red, green, blue]: Pixel) -> String {
    styled(text, RgbColor(red, green, blue).on_default().bold())
}

/// `text` in a style, for a result.
pub fn styled(text: impl Display, style: Style) -> String {
    format!("{FENCE}{style}{FENCE}{text}{FENCE}{style:#}{FENCE}")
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
