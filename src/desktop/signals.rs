//! Signals that would end or suspend the process, and so leave the button down.

use anyhow::Result;

/// Calls `handler` in place of what each such signal does. Call it before starting any thread that
/// writes to the terminal.
pub fn catch_signals(handler: impl Fn() + Clone + Send + 'static) -> Result<()> {
    ctrlc::set_handler(handler.clone())?;
    catch_other_signals(handler)
}

/// Windows ends the process as soon as a handler of a closed console returns, so this one does not.
#[cfg(windows)]
#[allow(unsafe_code)]
fn catch_other_signals(handler: impl Fn() + Send + 'static) -> Result<()> {
    use std::sync::Mutex;
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
    use windows_sys::core::BOOL;

    static HANDLER: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);

    extern "system" fn on_event(event: u32) -> BOOL {
        // The higher numbers are logging off and shutting down.
        if event >= CTRL_CLOSE_EVENT
            && let Ok(Some(handler)) = HANDLER.lock().as_deref()
        {
            handler();
            std::thread::sleep(std::time::Duration::MAX);
        }
        false.into()
    }

    *HANDLER.lock().expect("nothing else holds it yet") = Some(Box::new(handler));
    // SAFETY: the function has the type asked for, and lasts as long as the process.
    match unsafe { SetConsoleCtrlHandler(Some(on_event), true.into()) } {
        0 => Err(std::io::Error::last_os_error().into()),
        _ => Ok(()),
    }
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
