//! The reader as other programs use it: one picture in, one board out.

use image::RgbaImage;

use super::Reader;
use crate::blitz::Board;
use crate::vision::{Frame, Rect};

/// The clearest board in a picture of any built-in edition.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Screenshot {
    /// Where the 8x8 cells lie, in the picture's pixels.
    pub grid: Rect,
    /// What lies in each cell.
    pub board: Board,
    /// Whether every cell holds a piece at rest.
    pub settled: bool,
    /// The name of the edition's calibration, such as `blitz-flash`.
    pub edition: String,
}

/// Why a picture gives no [`Screenshot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes do not fit the width and height.
    #[error("a picture needs exactly four bytes for each of its pixels")]
    WrongLength,
    /// The picture does not show all 8x8 cells of a board.
    #[error("the picture shows no whole board")]
    NoBoard,
}

impl Screenshot {
    /// Finds and reads the board in `rgba`: rows of pixels from the top, each pixel as red, green,
    /// blue and a byte that is ignored.
    pub fn read(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, ReadError> {
        let fits = rgba.len() as u128 == 4 * u128::from(width) * u128::from(height);
        let image = RgbaImage::from_raw(width, height, rgba).filter(|_| fits);
        let frame = Frame::whole(image.ok_or(ReadError::WrongLength)?);
        let located = Reader::built_in()
            .locate(&frame)
            .boards
            .into_iter()
            .next()
            .ok_or(ReadError::NoBoard)?;
        let reading = located.read(&frame);
        Ok(Self {
            grid: located.grid.0,
            board: reading.board,
            settled: reading.settled,
            edition: located.calibration.name,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_of_any_size_is_read_or_refused() {
        for (width, height) in [(0, 0), (0, 300), (300, 0), (1, 1), (1, 900), (900, 2), (170, 170)]
        {
            let rgba = vec![200; 4 * (width * height) as usize];
            assert_eq!(Screenshot::read(width, height, rgba), Err(ReadError::NoBoard));
        }
        for length in [0, 15, 17] {
            assert_eq!(Screenshot::read(2, 2, vec![0; length]), Err(ReadError::WrongLength));
        }
    }
}
