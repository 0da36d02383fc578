//! The one node in a scene that runs every prop, glove, pearl, zone and room, in a fixed order.
//!
//! The first script that needs it adds it. It works when its own message arrives, which is after
//! every script's `on_update`, so an intent takes effect in the tick when it was sent.

mod scripts;
mod tick;

use crate::{
    event::{RoomEvent, WhaliumEvent},
    outline::{self, Stroke},
    resets::respawn,
};
use knockabout_support::{prelude::*, scene::singleton, workarounds::scripts::allow_unheard};
use tick::Owners;

#[derive(Debug, ScriptMessagePayload)]
struct Tick;

/// Added by the library when a scene starts. It is not meant to be attached by hand.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3bf0")]
#[visit(optional)]
pub struct Director {
    #[reflect(hidden)]
    #[visit(skip)]
    owners: Transient<Option<Box<Owners>>>,
}

impl ScriptTrait for Director {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Tick>(ctx.handle);
        allow_unheard::<WhaliumEvent>(ctx);
        allow_unheard::<RoomEvent>(ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.owners.is_some() {
            outline::install(ctx.graphics_context, list_strokes);
            ctx.message_sender.send_to_target(ctx.handle, Tick);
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
            for event in owners.props.events.drain(..) {
                ctx.message_sender.send_global(event);
            }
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

fn with_owners(graph: &mut Graph, node: Handle<Node>, work: impl FnOnce(&mut Owners, &mut Graph)) {
    if let Some(mut director) = script::take::<Director>(graph, node) {
        if let Some(owners) = &mut *director.owners {
            work(owners, graph);
        }
        script::put_back(graph, node, director);
    }
}

/// Unless `known` is the scene's director, finds or adds that, and calls `introduce`. Returns its node.
fn join(
    ctx: &mut ScriptContext,
    known: Handle<Node>,
    introduce: impl FnOnce(&mut Owners, &mut Graph, Handle<Node>),
) -> Handle<Node> {
    let (graph, node) = (&mut ctx.scene.graph, ctx.handle);
    if graph.is_valid_handle(known) {
        return known;
    }
    if owners(graph).is_none() {
        // A director that was copied has lost its owners, and keeps stale stand-ins.
        let director = singleton::replace::<Director>(graph, "Whalium director");
        let owners = Transient(Some(Box::new(Owners::new(director, ctx.resource_manager))));
        script::put_back(graph, director, Director { owners });
        respawn::end_saved_waits(graph);
    }
    let director = singleton::find::<Director>(graph);
    with_owners(graph, director, |owners, graph| {
        introduce(owners, graph, node)
    });
    director
}
