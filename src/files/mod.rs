//! Users' files: opened within stated limits, and written without harming an input.

mod picture;
mod read;
#[cfg(test)]
mod tests;
mod whole;
mod write;

pub use read::{Input, open_either, open_picture, pictures_in, read_text, read_text_up_to};
pub use write::{check_output, save_picture, write};

/// The most bytes in a board, puzzle or calibration.
pub const MAX_TEXT_BYTES: u64 = 1 << 20;
/// The most bytes in a picture file.
pub const MAX_PICTURE_BYTES: u64 = 256 << 20;
/// The most pixels along one side of a picture.
pub const MAX_PICTURE_SIDE: u32 = 16_384;

/// The name that stands for standard input.
const STANDARD_INPUT: &str = "-";
