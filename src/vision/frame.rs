//! A captured picture that knows where on its monitor it was taken.

use image::{RgbaImage, imageops};

use super::Rect;

/// All or part of a monitor or screenshot. Its alpha channel means nothing.
///
/// Every [`Rect`] and point counts from the monitor's corner, however little a frame covers.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub image: RgbaImage,
    pub left: u32,
    pub top: u32,
}

impl Frame {
    pub fn whole(image: RgbaImage) -> Self {
        Self { image, left: 0, top: 0 }
    }

    pub fn bounds(&self) -> Rect {
        let (width, height) = self.image.dimensions();
        Rect::new(self.left as f32, self.top as f32, width as f32, height as f32)
    }

    /// The part of this frame inside `region`, if there is any.
    pub fn crop(&self, region: Rect) -> Option<Self> {
        let part = region.rounded_out().intersection(self.bounds())?;
        let (left, top) = (part.x as u32, part.y as u32);
        let (x, y) = (left - self.left, top - self.top);
        let view = imageops::crop_imm(&self.image, x, y, part.width as u32, part.height as u32);
        Some(Self { image: view.to_image(), left, top })
    }
}
