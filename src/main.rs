//! The `blitzbot` command.

fn main() -> std::process::ExitCode {
    blitzbot::run_command_line()
}
