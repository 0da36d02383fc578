//! The one node in a scene that runs every prop, glove, pearl, zone and room, in a fixed order.
//!
//! The first script that needs it adds it. It works when its own message arrives, which is after
//! every script's `on_update`, so an intent takes effect in the tick when it was sent.

mod scripts;
mod tick;

pub use scripts::doubled;

use crate::{
    blast::Blast,
    event::{GloveEvent, ImpactEvent, PearlEvent, RoomEvent, WhaliumEvent},
    outline::{self, Stroke},
    resets::respawn::{self, Respawns},
};
use fyrox::core::log::Log;
use knockabout_support::{prelude::*, scene::singleton, workarounds::scripts::allow_unheard};
use tick::Owners;

#[derive(Debug, ScriptMessagePayload)]
struct Tick;

/// Added by the library when a scene starts. It is not meant to be attached by hand.
#[derive(Clone, Debug, Default, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3bf0")]
pub struct Director {
    #[reflect(hidden)]
    owners: Transient<Option<Box<Owners>>>,
    /// What a save had, until a new director takes it over.
    #[reflect(hidden)]
    loaded: Transient<Respawns>,
}

impl Visit for Director {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        let running = self
            .owners
            .as_mut()
            .map(|owners| &mut owners.resets.respawns);
        let result = running
            .unwrap_or(&mut self.loaded)
            .visit("Respawns", &mut region);
        // The field is optional: older saves lack it.
        if region.is_reading() { Ok(()) } else { result }
    }
}

impl ScriptTrait for Director {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Tick>(ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.owners.is_some() {
            outline::install(ctx.graphics_context, list_strokes);
            ctx.message_sender.send_to_target(ctx.handle, Tick);
        } else if !self.loaded.is_empty() {
            // The scene's last props may be those that have to come back.
            ctx.scene.graph.remove_node(ctx.handle);
            establish(ctx, std::mem::take(&mut self.loaded));
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let (Some(Tick), Some(owners)) = (message.downcast_ref(), &mut *self.owners) {
            owners.tick(ctx.scene, ctx.resource_manager, ctx.dt);
            for event in owners.streaming.events.drain(..) {
                ctx.message_sender.send_global(event);
            }
        }
        Ok(())
    }
}

fn owners(graph: &Graph) -> Option<&Owners> {
    let director = graph.try_get_script_of::<Director>(singleton::find::<Director>(graph));
    director.ok()?.owners.as_deref()
}

fn list_strokes(graph: &Graph, strokes: &mut Vec<Stroke>) {
    let lit = owners(graph)
        .into_iter()
        .flat_map(|owners| owners.highlights.lit(&owners.props));
    strokes.extend(lit.filter_map(|(prop, state)| Stroke::new(prop, prop.script(graph)?, state)));
}

fn with_owners<T>(graph: &mut Graph, work: impl FnOnce(&mut Owners, &mut Graph) -> T) -> Option<T> {
    let node = singleton::find::<Director>(graph);
    let mut director = script::take::<Director>(graph, node)?;
    let result = director.owners.as_mut().map(|owners| work(owners, graph));
    script::put_back(graph, node, director);
    result
}

/// Pushes the props about a point, each by its weight, and thaws those that are
/// `StaticUntilInfluenced`. Returns their bodies.
///
/// Characters are left to HitReact's blast. One with a bad figure is logged, and does nothing.
pub fn blast(graph: &mut Graph, blast: &Blast) -> Vec<Handle<RigidBody>> {
    if let Err(fault) = blast.check() {
        Log::err(format!("Whalium's blast is refused: {fault}"));
        return Vec::new();
    }
    with_owners(graph, |owners, graph| blast.deal(graph, &mut owners.props)).unwrap_or_default()
}

/// Whether the scene was copied while it played: its director is there, but has no owners.
fn is_copied_scene(graph: &Graph) -> bool {
    graph.is_valid_handle(singleton::find::<Director>(graph)) && owners(graph).is_none()
}

/// Adds the director, in place of one that was loaded or copied, which keeps stale stand-ins.
fn establish(ctx: &mut ScriptContext, respawns: Respawns) {
    allow_unheard::<WhaliumEvent>(ctx);
    allow_unheard::<ImpactEvent>(ctx);
    allow_unheard::<GloveEvent>(ctx);
    allow_unheard::<PearlEvent>(ctx);
    allow_unheard::<RoomEvent>(ctx);
    let graph = &mut ctx.scene.graph;
    let director = singleton::replace::<Director>(graph, "Whalium director");
    for _ in 0..2 {
        let ballast = ballast::add(graph, "Whalium ballast");
        graph.link_nodes(ballast, director);
    }
    let mut owners = Owners::new(director, ctx.resource_manager, ctx.message_sender);
    owners.resets.respawns = respawns;
    let (owners, loaded) = (Transient(Some(Box::new(owners))), Transient::default());
    script::put_back(graph, director, Director { owners, loaded });
    respawn::end_saved_waits(graph);
}

/// Unless `known` is the scene's director, finds or adds that, and calls `introduce`. Returns its node.
fn join(
    ctx: &mut ScriptContext,
    known: Handle<Node>,
    introduce: impl FnOnce(&mut Owners, &mut Graph, Handle<Node>),
) -> Handle<Node> {
    let graph = &mut ctx.scene.graph;
    if graph.is_valid_handle(known) {
        return known;
    }
    if owners(graph).is_none() {
        let stale = graph
            .linear_iter_mut()
            .find_map(|node| node.try_get_script_mut::<Director>());
        let loaded = stale.map(|stale| std::mem::take(&mut *stale.loaded));
        establish(ctx, loaded.unwrap_or_default());
    }
    let (graph, node) = (&mut ctx.scene.graph, ctx.handle);
    with_owners(graph, |owners, graph| introduce(owners, graph, node));
    singleton::find::<Director>(graph)
}
