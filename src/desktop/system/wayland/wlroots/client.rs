//! A connection to the compositor, and what it has been told.

use std::collections::BTreeMap;
use std::fmt::Display;

use wayland_client::globals::{GlobalList, GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_output::{self, Transform, WlOutput};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle, WEnum, delegate_noop};
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_manager_v1::ZxdgOutputManagerV1;
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_v1::{self, ZxdgOutputV1};

use super::pointer::Activity;
use super::screen::FrameCopy;
use crate::desktop::{Fault, Monitor, Position};

pub struct Client {
    pub state: State,
    pub handle: QueueHandle<State>,
    queue: EventQueue<State>,
    globals: GlobalList,
}

#[derive(Default)]
pub struct State {
    /// By their numbers in the registry.
    pub outputs: BTreeMap<u32, Output>,
    pub copy: FrameCopy,
    pub activity: Activity,
}

pub struct Output {
    pub proxy: WlOutput,
    pub monitor: Monitor,
    pub transform: Transform,
}

impl Client {
    pub fn connect() -> Result<Self, Fault> {
        let connection = Connection::connect_to_env().map_err(failed)?;
        let (globals, queue) = registry_queue_init(&connection).map_err(failed)?;
        Ok(Self { state: State::default(), handle: queue.handle(), queue, globals })
    }

    /// A protocol, in its newest version up to `version`.
    pub fn bind<I: Proxy + 'static>(&self, version: u32) -> Result<I, Fault>
    where
        State: Dispatch<I, ()>,
    {
        self.globals.bind(&self.handle, 1..=version, ()).map_err(|_| {
            let cause = format!("the compositor does not offer {}", I::interface().name);
            Fault::new(cause, "use a newer one, or an X11 session")
        })
    }

    /// Waits until the compositor has dealt with every request so far.
    pub fn roundtrip(&mut self) -> Result<(), Fault> {
        self.queue.roundtrip(&mut self.state).map(drop).map_err(failed)
    }

    pub fn wait_until(&mut self, is_done: fn(&State) -> bool) -> Result<(), Fault> {
        while !is_done(&self.state) {
            self.queue.blocking_dispatch(&mut self.state).map_err(failed)?;
        }
        Ok(())
    }

    /// The monitors as they are now.
    pub fn monitors(&mut self) -> Result<Vec<Monitor>, Fault> {
        self.roundtrip()?;
        let mut listed = self.globals.contents().clone_list();
        listed.retain(|global| global.interface == WlOutput::interface().name);
        self.state.outputs.retain(|&id, _| listed.iter().any(|global| global.name == id));
        listed.retain(|global| !self.state.outputs.contains_key(&global.name));
        for id in listed.into_iter().map(|global| global.name) {
            let proxy = self.globals.registry().bind(id, 1, &self.handle, id);
            self.bind::<ZxdgOutputManagerV1>(2)?.get_xdg_output(&proxy, &self.handle, id);
            let monitor = Monitor { id, ..Monitor::default() };
            self.state.outputs.insert(id, Output { proxy, monitor, transform: Transform::Normal });
            self.roundtrip()?;
        }
        Ok(self.state.outputs.values().map(|output| output.monitor.clone()).collect())
    }
}

pub fn failed(error: impl Display) -> Fault {
    Fault::new(format!("the display has failed: {error}"), "check that it is still running")
}

delegate_noop!(State: ZxdgOutputManagerV1);

impl Dispatch<WlRegistry, GlobalListContents> for State {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Dispatch<WlOutput, u32> for State {
    fn event(
        state: &mut Self,
        _: &WlOutput,
        event: wl_output::Event,
        id: &u32,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wl_output::Event::Geometry { transform: WEnum::Value(transform), .. } = event
            && let Some(output) = state.outputs.get_mut(id)
        {
            output.transform = transform;
        }
    }
}

impl Dispatch<ZxdgOutputV1, u32> for State {
    fn event(
        state: &mut Self,
        _: &ZxdgOutputV1,
        event: zxdg_output_v1::Event,
        id: &u32,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        use zxdg_output_v1::Event::{LogicalPosition, LogicalSize, Name};
        let Some(Output { monitor, .. }) = state.outputs.get_mut(id) else { return };
        match event {
            LogicalPosition { x, y } => monitor.origin = Position { x, y },
            LogicalSize { width, height } => {
                (monitor.width, monitor.height) = (width as u32, height as u32);
            }
            Name { name } => monitor.name = name,
            _ => {}
        }
    }
}
