//! Signals that would end or suspend the process, and so leave the button down.

use anyhow::Result;

/// Calls `handler` in place of what each such signal does. Call it before starting any thread that
/// writes to the terminal.
pub fn catch_signals(handler: impl Fn() + Clone + Send + 'static) -> Result<()> {
    ctrlc::set_handler(handler.clone())?;
    #[cfg(unix)]
    catch_other_signals(handler)?;
    Ok(())
}

#[cfg(unix)]
fn catch_other_signals(handler: impl Fn() + Send + 'static) -> Result<()> {
    use nix::sys::signal::{SigSet, Signal};
    use signal_hook::consts::*;

    /// The last of Linux's real-time signals.
    const HIGHEST: i32 = 64;
    const CAUGHT_BY_CTRLC: &[i32] = &[SIGINT, SIGTERM, SIGHUP];
    const HARMLESS: &[i32] = &[
        SIGCHLD,
        SIGCONT,
        SIGPIPE,
        SIGURG,
        SIGWINCH,
        #[cfg(target_os = "macos")]
        SIGINFO,
    ];

    let mut signals = signal_hook::iterator::Signals::new([SIGXFSZ])?;
    let left_alone = [CAUGHT_BY_CTRLC, HARMLESS, FORBIDDEN].concat();
    for signal in (1..=HIGHEST).filter(|signal| !left_alone.contains(signal)) {
        // It fails for a number that this system lacks, or that its C library keeps for itself.
        let _ = signals.add_signal(signal);
    }
    // Once caught, a file that outgrows its limit is an ordinary failure to write.
    std::thread::spawn(move || {
        signals.forever().filter(|&signal| signal != SIGXFSZ).for_each(|_| handler());
    });
    // Under `stty tostop`, a background job that catches this would retry each write for ever.
    Ok(SigSet::from(Signal::SIGTTOU).thread_block()?)
}
