//! Users' files: opened within stated limits, and written without harming an input.

mod picture;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use read::{
    Input, open_either, open_named_picture, open_picture, pictures_in, plain, read_text,
    read_text_up_to,
};
#[cfg(test)]
pub use write::save_picture;
pub use write::{OutputFile, OutputPicture, Outputs};

/// The most bytes in a board, puzzle or calibration.
pub const MAX_TEXT_BYTES: u64 = 1 << 20;
/// The most bytes in a picture file.
pub const MAX_PICTURE_BYTES: u64 = 256 << 20;
/// The most pixels in a picture: a quarter more than an 8K screen. The hungriest decoder then takes
/// 640 MiB, and every command fits in 1 GiB.
pub const MAX_PICTURE_PIXELS: u64 = 8192 * 5120;
/// The most pixels along one side of a picture.
pub const MAX_PICTURE_SIDE: u32 = 16_384;

/// The name that stands for standard input.
const STANDARD_INPUT: &str = "-";
