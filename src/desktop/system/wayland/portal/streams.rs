//! The shared monitors, through PipeWire. Frames come only on damage, so the last one is kept.

use std::io::Cursor;
use std::os::fd::OwnedFd;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use ashpd::desktop::screencast;
use image::RgbaImage;
use pipewire::buffer::Buffer;
use pipewire::context::ContextRc;
use pipewire::core::CoreRc;
use pipewire::keys::{MEDIA_CATEGORY, MEDIA_ROLE, MEDIA_TYPE};
use pipewire::main_loop::MainLoopRc;
use pipewire::properties::properties;
use pipewire::spa::buffer::ChunkFlags;
use pipewire::spa::buffer::meta::MetaCursor;
use pipewire::spa::param::ParamType;
use pipewire::spa::param::format::{FormatProperties, MediaSubtype, MediaType};
use pipewire::spa::param::video::{VideoFormat, VideoInfoRaw};
use pipewire::spa::pod::serialize::PodSerializer;
use pipewire::spa::pod::{ChoiceValue, Object, Pod, Property, Value, object, property};
use pipewire::spa::sys;
use pipewire::spa::utils::{Choice, ChoiceEnum, ChoiceFlags, Direction, Id, SpaTypes};
use pipewire::stream::{StreamFlags, StreamListener, StreamRc, StreamState};

use super::{ALLOW, INSTALL, comes_true, lock};
use crate::desktop::system::pixel_format::PixelFormat;
use crate::desktop::{Area, Fault, Mapping, Monitor, Position, Screen};
use crate::vision::Point;

const FIRST_FRAME_WITHIN: Duration = Duration::from_secs(20);
/// GNOME sends no cursor at all unless there is room for a picture of it, of 384 px a side.
const MOST_CURSOR_BYTES: i32 = 1024 * 1024 * 4 + 1024;

#[derive(Clone)]
pub struct Streams(Arc<Shared>);

struct Shared {
    sources: Vec<Source>,
    cursor: Mutex<Option<Position>>,
}

/// One shared monitor. Its id is that of its PipeWire node.
pub struct Source {
    pub monitor: Monitor,
    /// What libei calls it.
    pub mapping_id: Option<String>,
    /// `None` until the first frame.
    latest: Mutex<Option<Result<Picture, Fault>>>,
}

struct Picture {
    bytes: Vec<u8>,
    format: PixelFormat,
    stride: usize,
    size: (u32, u32),
}

impl Streams {
    pub fn open(socket: OwnedFd, streams: &[screencast::Stream]) -> Result<Self, Fault> {
        let sources: Vec<_> = streams.iter().zip(1..).filter_map(Source::new).collect();
        if sources.is_empty() {
            return Err(Fault::new("no monitor was shared", ALLOW));
        }
        let streams = Self(Arc::new(Shared { sources, cursor: Mutex::default() }));
        let served = streams.clone();
        thread::spawn(move || {
            if let Err(error) = served.serve(socket) {
                let fault = Fault::new(format!("PipeWire fails: {error}"), INSTALL);
                served.0.sources.iter().for_each(|source| source.fail(fault.clone()));
            }
        });
        comes_true(FIRST_FRAME_WITHIN, || {
            streams.0.sources.iter().all(|it| lock(&it.latest).is_some())
        });
        Ok(streams)
    }

    /// Where the pointer was last reported to be. That trails it by about a frame.
    pub fn cursor(&self) -> Option<Position> {
        *lock(&self.0.cursor)
    }

    /// The monitor under a position, and the position from its corner.
    pub fn locate(&self, Position { x, y }: Position) -> Option<(&Source, Position)> {
        self.0.sources.iter().find_map(|source| {
            let Monitor { origin, width, height, .. } = source.monitor;
            let (x, y) = (x - origin.x, y - origin.y);
            let is_inside = (0..width as i32).contains(&x) && (0..height as i32).contains(&y);
            is_inside.then_some((source, Position { x, y }))
        })
    }

    fn serve(&self, socket: OwnedFd) -> Result<(), pipewire::Error> {
        let main_loop = MainLoopRc::new(None)?;
        let core = ContextRc::new(&main_loop, None)?.connect_fd_rc(socket, None)?;
        let connect = |index| self.connect(core.clone(), index);
        let _streams = (0..self.0.sources.len()).map(connect).collect::<Result<Vec<_>, _>>()?;
        main_loop.run();
        Ok(())
    }

    fn connect(
        &self,
        core: CoreRc,
        index: usize,
    ) -> Result<(StreamListener<VideoInfoRaw>, StreamRc), pipewire::Error> {
        let role = properties! { *MEDIA_TYPE => "Video", *MEDIA_CATEGORY => "Capture", *MEDIA_ROLE => "Screen" };
        let stream = StreamRc::new(core, "blitzbot", role)?;
        let (on_state, on_frame) = (self.clone(), self.clone());
        let listener = stream
            .add_local_listener::<VideoInfoRaw>()
            .state_changed(move |_, _, old, new| {
                let has_stopped = old == StreamState::Streaming;
                if has_stopped || matches!(new, StreamState::Error(_)) {
                    let fault = Fault::new(
                        format!("the monitor's stream has stopped ({new:?})"),
                        "start again",
                    );
                    on_state.0.sources[index].fail(fault);
                }
            })
            .param_changed(|stream, video, id, param| {
                if id == ParamType::Format.as_raw()
                    && param.is_some_and(|it| video.parse(it).is_ok())
                {
                    // If it fails, no cursor is reported, and then nothing is pressed.
                    let _ = with_pod(cursor_metadata(), |params| stream.update_params(params));
                }
            })
            .process(move |stream, video| {
                while let Some(buffer) = stream.dequeue_buffer() {
                    on_frame.receive(&on_frame.0.sources[index], buffer, video);
                }
            })
            .register()?;
        let (node, flags) = (
            self.0.sources[index].monitor.id,
            StreamFlags::AUTOCONNECT | StreamFlags::MAP_BUFFERS | StreamFlags::DONT_RECONNECT,
        );
        with_pod(video_formats(), |params| {
            stream.connect(Direction::Input, Some(node), flags, params)
        })?;
        Ok((listener, stream))
    }

    fn receive(&self, source: &Source, mut buffer: Buffer, video: &VideoInfoRaw) {
        let size = (video.size().width, video.size().height);
        if let Some(cursor) = buffer.find_meta::<MetaCursor>().filter(|cursor| cursor.is_valid()) {
            let point = Point::new(cursor.position().x as f32, cursor.position().y as f32);
            *lock(&self.0.cursor) = Some(Mapping::measure(&source.monitor, size.0).position(point));
        }
        let Some(data) = buffer.datas_mut().first_mut() else { return };
        let chunk = data.chunk();
        // Only the cursor has moved.
        if chunk.size() == 0 || chunk.flags().contains(ChunkFlags::CORRUPTED) {
            return;
        }
        let (start, stride) = (chunk.offset() as usize, chunk.stride() as usize);
        let Some(pixels) = data.data().and_then(|bytes| bytes.get(start..)) else { return };
        let is_blue_first = [VideoFormat::BGRx, VideoFormat::BGRA].contains(&video.format());
        let format = if is_blue_first { PixelFormat::BGRX } else { PixelFormat::RGBX };
        let mut latest = lock(&source.latest);
        let mut bytes = match latest.take() {
            // The portal does not give the monitor's new size, so the pointer would go astray.
            Some(Ok(old)) if old.size != size => {
                return *latest = Some(Err(source.monitor.changed()));
            }
            Some(Ok(old)) => old.bytes,
            Some(Err(fault)) if fault == source.monitor.changed() => {
                return *latest = Some(Err(fault));
            }
            _ => Vec::new(),
        };
        pixels.clone_into(&mut bytes);
        *latest = Some(Ok(Picture { bytes, format, stride, size }));
    }
}

impl Source {
    fn new((stream, number): (&screencast::Stream, u32)) -> Option<Self> {
        let ((x, y), (width, height)) = (stream.position().unwrap_or_default(), stream.size()?);
        let monitor = Monitor {
            id: stream.pipe_wire_node_id(),
            name: format!("shared-{number}"),
            origin: Position { x, y },
            width: width.try_into().ok()?,
            height: height.try_into().ok()?,
        };
        Some(Self {
            monitor,
            mapping_id: stream.mapping_id().map(str::to_owned),
            latest: Mutex::default(),
        })
    }

    /// Captured pixels to a logical one.
    pub fn scale(&self) -> f64 {
        match &*lock(&self.latest) {
            Some(Ok(picture)) => f64::from(picture.size.0) / f64::from(self.monitor.width),
            _ => 1.0,
        }
    }

    fn fail(&self, fault: Fault) {
        *lock(&self.latest) = Some(Err(fault));
    }
}

impl Screen for Streams {
    fn monitors(&mut self) -> Result<Vec<Monitor>, Fault> {
        Ok(self.0.sources.iter().map(|source| source.monitor.clone()).collect())
    }

    fn capture(&mut self, monitor: &Monitor, area: Area) -> Result<RgbaImage, Fault> {
        let no_frame = || {
            Fault::new(
                "no frame has come through PipeWire",
                "check that it and WirePlumber are running",
            )
        };
        let source = self.0.sources.iter().find(|source| source.monitor == *monitor);
        let latest = lock(&source.ok_or_else(|| monitor.changed())?.latest);
        let Picture { bytes, format, stride, size } =
            latest.as_ref().ok_or_else(no_frame)?.as_ref().map_err(Fault::clone)?;
        let mapping = Mapping::measure(monitor, size.0);
        let [left, top, width, height] =
            [area.x, area.y, area.width, area.height].map(|units| mapping.pixels(units));
        let part = (width.min(size.0.saturating_sub(left)), height.min(size.1.saturating_sub(top)));
        let corner = bytes.get(top as usize * stride + left as usize * format.bytes..);
        corner.and_then(|pixels| format.unpack(pixels, *stride, part)).ok_or_else(no_frame)
    }

    fn method(&self) -> &'static str {
        "the portal and PipeWire"
    }
}

/// With no modifier on offer, frames come in shared memory.
fn video_formats() -> Object {
    object!(
        SpaTypes::ObjectParamFormat,
        ParamType::EnumFormat,
        property!(FormatProperties::MediaType, Id, MediaType::Video),
        property!(FormatProperties::MediaSubtype, Id, MediaSubtype::Raw),
        property!(
            FormatProperties::VideoFormat,
            Choice,
            Enum,
            Id,
            VideoFormat::BGRx,
            VideoFormat::BGRx,
            VideoFormat::BGRA,
            VideoFormat::RGBx,
            VideoFormat::RGBA
        ),
    )
}

fn cursor_metadata() -> Object {
    let least = size_of::<MetaCursor>() as i32;
    let sizes =
        ChoiceEnum::Range { default: MOST_CURSOR_BYTES, min: least, max: MOST_CURSOR_BYTES };
    object!(
        SpaTypes::ObjectParamMeta,
        ParamType::Meta,
        Property::new(sys::SPA_PARAM_META_type, Value::Id(Id(sys::SPA_META_Cursor))),
        Property::new(
            sys::SPA_PARAM_META_size,
            Value::Choice(ChoiceValue::Int(Choice(ChoiceFlags::empty(), sizes)))
        ),
    )
}

fn with_pod<T>(object: Object, action: impl FnOnce(&mut [&Pod]) -> T) -> T {
    let written = PodSerializer::serialize(Cursor::new(Vec::new()), &Value::Object(object));
    let bytes = written.expect("memory can be written").0.into_inner();
    action(&mut [Pod::from_bytes(&bytes).expect("it was written as a pod")])
}
