//! Keys and cores, and the sockets that take them.

use crate::{Cargo, EventKind, prelude::*};
use whalium::{Moveability, Whalium};

/// Which sockets a prop fits.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7ce0")]
#[visit(optional)]
#[non_exhaustive]
pub enum TokenKind {
    /// Opens a lock in its own room.
    #[default]
    Key,
    /// Travels from room to room, as far as the ending.
    Core,
    /// Only pearls can lift it.
    Orb,
}

/// Makes a prop fit a socket. Put it beside `Whalium`.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c06")]
#[visit(optional)]
pub struct Token {
    /// Which sockets it fits.
    pub kind: InheritableVariable<TokenKind>,
}

impl ScriptTrait for Token {}

impl TokenKind {
    pub(crate) fn is_of(self, node: &Node) -> bool {
        node.try_get_script::<Token>()
            .is_some_and(|token| *token.kind == self)
    }
}

/// Draws in the first token of its kind that comes near, and is then on for good. Put it on a pivot.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c07")]
#[visit(optional)]
pub struct Socket {
    /// What it takes.
    pub takes: InheritableVariable<TokenKind>,
    /// How near is near enough, in metres.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
    pub radius: InheritableVariable<f32>,
    /// Shown once it is filled.
    pub lights: InheritableVariable<Handle<Node>>,
    /// It lets the token go again after this many seconds, and stays on. With none, it keeps it.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub gives_back_after: InheritableVariable<Option<f32>>,
    #[reflect(hidden)]
    pub(crate) token: Handle<Node>,
    /// Seconds since it was filled.
    #[reflect(hidden)]
    clock: f32,
}

impl Default for Socket {
    fn default() -> Self {
        Self {
            takes: Default::default(),
            radius: 1.0.into(),
            lights: Default::default(),
            gives_back_after: Default::default(),
            token: Handle::NONE,
            clock: 0.0,
        }
    }
}

impl Socket {
    /// Whether it has, or has had, its token.
    pub fn is_filled(&self) -> bool {
        self.token.is_some() || self.clock > 0.0
    }
}

impl ScriptTrait for Socket {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let (here, was_filled) = (Frame::of(graph, ctx.handle).pose(), self.is_filled());
        let centre = here.translation.vector;
        if !was_filled {
            query::nearby(graph, centre, Vec3::repeat(*self.radius), |collider| {
                let body = &graph[collider.parent()];
                if self.takes.is_of(body)
                    && !body.try_get_script().is_some_and(Cargo::is_carried)
                    && (body.global_position() - centre).norm() < *self.radius
                {
                    self.token = collider.parent();
                }
            });
        }
        if let Ok(prop) = graph.try_get_script_of_mut::<Whalium>(self.token) {
            self.clock += ctx.dt;
            if self.gives_back_after.is_some_and(|time| self.clock > time) {
                prop.set_moveability(Moveability::AlwaysMoveable);
                self.token = Handle::NONE;
            } else {
                prop.set_moveability(Moveability::Static);
            }
        }
        if graph.is_valid_handle(self.token) {
            let now = Frame::of(graph, self.token).pose();
            let share = chase(12.0, ctx.dt);
            let next = space::pose(
                now.translation.vector.lerp(&centre, share),
                space::blend(&now.rotation, &here.rotation, share),
            );
            space::place(graph, self.token, &next);
        }
        show(graph, *self.lights, self.is_filled());
        if self.is_filled() && !was_filled {
            EventKind::SwitchedOn.announce(ctx);
        }
        Ok(())
    }
}
