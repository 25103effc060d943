//! The `play` command.

use anyhow::{Result, bail};

use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _out: Output) -> Result<Status> {
    bail!("not built yet")
}
