//! Capture through wlr-screencopy, which answers at the monitor's next refresh.

use std::fs::File;
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;

use image::{RgbaImage, imageops};
use nix::sys::memfd::{MFdFlags, memfd_create};
use wayland_client::protocol::wl_buffer::WlBuffer;
use wayland_client::protocol::wl_output::Transform;
use wayland_client::protocol::wl_shm::{Format, WlShm};
use wayland_client::protocol::wl_shm_pool::WlShmPool;
use wayland_client::{Connection, Dispatch, QueueHandle, WEnum, delegate_noop};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_frame_v1::{
    Event, Flags, ZwlrScreencopyFrameV1,
};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_manager_v1::ZwlrScreencopyManagerV1;

use super::client::{Client, State, failed};
use crate::desktop::system::pixel_format::PixelFormat;
use crate::desktop::{Area, Fault, Monitor, Screen};

pub struct Screencopy {
    client: Client,
    manager: ZwlrScreencopyManagerV1,
    shm: WlShm,
    /// Kept for as long as frames have its layout.
    buffer: Option<Buffer>,
}

/// How the copy under way stands.
#[derive(Default)]
pub struct FrameCopy {
    layout: Option<Layout>,
    is_upside_down: bool,
    succeeded: Option<bool>,
}

#[derive(Clone, Copy, PartialEq)]
struct Layout {
    format: Format,
    size: (u32, u32),
    stride: u32,
}

struct Buffer {
    layout: Layout,
    proxy: WlBuffer,
    memory: File,
    bytes: Vec<u8>,
}

impl Screencopy {
    pub fn open() -> Result<Self, Fault> {
        let mut client = Client::connect()?;
        client.monitors()?;
        Ok(Self { manager: client.bind(1)?, shm: client.bind(1)?, client, buffer: None })
    }

    fn allocate(&self, layout: Layout) -> std::io::Result<Buffer> {
        let Layout { format, size: (width, height), stride } = layout;
        let bytes = vec![0; stride as usize * height as usize];
        let memory = File::from(memfd_create("blitzbot", MFdFlags::MFD_CLOEXEC)?);
        memory.set_len(bytes.len() as u64)?;
        let handle = &self.client.handle;
        let pool = self.shm.create_pool(memory.as_fd(), bytes.len() as i32, handle, ());
        let [width, height, stride] = [width, height, stride].map(|length| length as i32);
        let proxy = pool.create_buffer(0, width, height, stride, format, handle, ());
        pool.destroy();
        Ok(Buffer { layout, proxy, memory, bytes })
    }

    fn copy(&mut self, frame: &ZwlrScreencopyFrameV1) -> Result<RgbaImage, Fault> {
        let refused = || Fault::new("the compositor gave no picture", "switch the monitor on");
        self.client.state.copy = FrameCopy::default();
        self.client
            .wait_until(|state| state.copy.layout.is_some() || state.copy.succeeded.is_some())?;
        let layout = self.client.state.copy.layout.ok_or_else(refused)?;
        let format = pixel_format(layout.format)?;
        let buffer = match self.buffer.take().filter(|buffer| buffer.layout == layout) {
            Some(buffer) => buffer,
            None => self.allocate(layout).map_err(failed)?,
        };
        let Buffer { proxy, memory, bytes, .. } = self.buffer.insert(buffer);
        frame.copy(proxy);
        self.client.wait_until(|state| state.copy.succeeded.is_some())?;
        let FrameCopy { succeeded: Some(true), is_upside_down, .. } = self.client.state.copy else {
            return Err(refused());
        };
        memory.read_exact_at(bytes, 0).map_err(failed)?;
        let image =
            format.unpack(bytes, layout.stride as usize, layout.size).ok_or_else(refused)?;
        Ok(if is_upside_down { imageops::flip_vertical(&image) } else { image })
    }
}

impl Screen for Screencopy {
    fn monitors(&mut self) -> Result<Vec<Monitor>, Fault> {
        self.client.monitors()
    }

    fn capture(&mut self, monitor: &Monitor, area: Area) -> Result<RgbaImage, Fault> {
        let output = self.client.state.outputs.get(&monitor.id);
        let output = output.filter(|it| it.monitor == *monitor).ok_or_else(|| monitor.changed())?;
        let handle = &self.client.handle;
        let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(|n| n as i32);
        let (transform, with_cursor) = (output.transform, 0);
        let frame = self.manager.capture_output_region(
            with_cursor,
            &output.proxy,
            x,
            y,
            width,
            height,
            handle,
            (),
        );
        let image = self.copy(&frame);
        frame.destroy();
        Ok(upright(image?, transform))
    }

    fn method(&self) -> &'static str {
        "wlr-screencopy"
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.proxy.destroy();
    }
}

/// Wayland names a pixel's channels from its highest bit.
fn pixel_format(format: Format) -> Result<PixelFormat, Fault> {
    Ok(match format {
        Format::Xrgb8888 | Format::Argb8888 => PixelFormat::BGRX,
        Format::Xbgr8888 | Format::Abgr8888 => PixelFormat::RGBX,
        Format::Rgb888 => PixelFormat { bytes: 3, ..PixelFormat::BGRX },
        Format::Bgr888 => PixelFormat { bytes: 3, ..PixelFormat::RGBX },
        Format::Xrgb2101010 | Format::Argb2101010 => PixelFormat { bytes: 4, shifts: [22, 12, 2] },
        Format::Xbgr2101010 | Format::Abgr2101010 => PixelFormat { bytes: 4, shifts: [2, 12, 22] },
        _ => {
            let cause = format!("the monitor's pixels are in the format {format:?}");
            return Err(Fault::new(cause, "switch HDR off, and set 8 or 10 bits a colour"));
        }
    })
}

/// A copy lies as the monitor scans it, however that stands on the desk.
fn upright(image: RgbaImage, transform: Transform) -> RgbaImage {
    use Transform::{Flipped, Flipped90, Flipped180, Flipped270};
    let turned = match transform {
        Transform::_90 | Flipped90 => imageops::rotate90(&image),
        Transform::_180 | Flipped180 => imageops::rotate180(&image),
        Transform::_270 | Flipped270 => imageops::rotate270(&image),
        _ => image,
    };
    match transform {
        Flipped | Flipped90 | Flipped180 | Flipped270 => imageops::flip_horizontal(&turned),
        _ => turned,
    }
}

delegate_noop!(State: ZwlrScreencopyManagerV1);
delegate_noop!(State: WlShmPool);
delegate_noop!(State: ignore WlShm);
delegate_noop!(State: ignore WlBuffer);

impl Dispatch<ZwlrScreencopyFrameV1, ()> for State {
    fn event(
        Self { copy, .. }: &mut Self,
        _: &ZwlrScreencopyFrameV1,
        event: Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            Event::Buffer { format: WEnum::Value(format), width, height, stride } => {
                copy.layout = Some(Layout { format, size: (width, height), stride });
            }
            Event::Flags { flags } => copy.is_upside_down = flags == WEnum::Value(Flags::YInvert),
            Event::Ready { .. } => copy.succeeded = Some(true),
            Event::Failed | Event::Buffer { .. } => copy.succeeded = Some(false),
            _ => {}
        }
    }
}
