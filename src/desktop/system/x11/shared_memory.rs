//! Capture through MIT-SHM: the server copies pixels straight into memory that we share with it.

use std::env;

use image::RgbaImage;
use memmap2::{MmapOptions, MmapRaw};
use x11rb::connection::Connection;
use x11rb::errors::{ConnectionError, ReplyOrIdError};
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{ImageFormat, ImageOrder, Setup, Window};
use x11rb::rust_connection::RustConnection;

use crate::desktop::system::pixel_format::PixelFormat;
use crate::desktop::{Area, Position};

type Result<T> = std::result::Result<T, ReplyOrIdError>;

const PIXEL_BYTES: usize = 4;

pub struct SharedMemory {
    segment: Segment,
    format: PixelFormat,
}

struct Segment {
    id: Seg,
    memory: MmapRaw,
}

impl SharedMemory {
    /// `None` where the server is remote, lacks the extension or packs its pixels in another way.
    pub fn open(connection: &RustConnection, screen: usize) -> Option<Self> {
        // x11rb panics if the reply's file descriptor is lost on the way, as it is over ssh.
        env::var("DISPLAY").ok().filter(|name| name.starts_with(':'))?;
        let format = pixel_format(connection.setup(), screen)?;
        Some(Self { segment: Segment::new(connection, PIXEL_BYTES).ok()?, format })
    }

    #[allow(unsafe_code)]
    pub fn capture(
        &mut self,
        connection: &RustConnection,
        root: Window,
        origin: Position,
        area: Area,
    ) -> Result<RgbaImage> {
        let stride = area.width as usize * PIXEL_BYTES;
        let length = stride * area.height as usize;
        if length > self.segment.memory.len() {
            let larger = Segment::new(connection, length)?;
            connection.shm_detach(std::mem::replace(&mut self.segment, larger).id)?;
        }
        // RandR gave the monitor's place and size in 16 bits.
        let (x, y) = ((origin.x + area.x as i32) as i16, (origin.y + area.y as i32) as i16);
        let (width, height) = (area.width as u16, area.height as u16);
        let (planes, format, id) = (u32::MAX, ImageFormat::Z_PIXMAP.into(), self.segment.id);
        connection.shm_get_image(root, x, y, width, height, planes, format, id, 0)?.reply()?;
        // SAFETY: the mapping holds `length` bytes, and the server writes to it only between a
        // request and its reply.
        let pixels = unsafe { std::slice::from_raw_parts(self.segment.memory.as_ptr(), length) };
        Ok(self.format.unpack(pixels, stride, (area.width, area.height)).expect("no row is short"))
    }
}

impl Segment {
    fn new(connection: &RustConnection, bytes: usize) -> Result<Self> {
        let id = connection.generate_id()?;
        let size = bytes.try_into().map_err(|_| ConnectionError::InsufficientMemory)?;
        let file = connection.shm_create_segment(id, size, false)?.reply()?.shm_fd;
        let memory = MmapOptions::new().len(bytes).map_raw_read_only(&file);
        Ok(Self { id, memory: memory.map_err(ConnectionError::from)? })
    }
}

/// For screens of 24 or 30 bits, whose pixels take four bytes with the lowest first.
fn pixel_format(setup: &Setup, screen: usize) -> Option<PixelFormat> {
    let screen = &setup.roots[screen];
    let format = setup.pixmap_formats.iter().find(|format| format.depth == screen.root_depth)?;
    let mut visuals = screen.allowed_depths.iter().flat_map(|depth| &depth.visuals);
    let visual = visuals.find(|visual| visual.visual_id == screen.root_visual)?;
    let shift = |mask: u32| (u32::BITS - mask.leading_zeros()).checked_sub(u8::BITS);
    let is_plain = u32::from(format.bits_per_pixel) == u32::BITS
        && setup.image_byte_order == ImageOrder::LSB_FIRST;
    let shifts = [shift(visual.red_mask)?, shift(visual.green_mask)?, shift(visual.blue_mask)?];
    is_plain.then_some(PixelFormat { bytes: PIXEL_BYTES, shifts })
}
