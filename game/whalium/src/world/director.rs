//! The one node in a scene that runs every prop, glove, pearl, zone and room, in a fixed order.
//!
//! The first script that needs it adds it. It works when its own message arrives, which is after
//! every script's `on_update`, so an intent takes effect in the tick when it was sent.

use super::World;
use crate::{RoomEvent, WhaliumEvent, outline};
use fyrox::{
    core::{Uuid, pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        base::{Base, BaseBuilder, SceneNodeId},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
    },
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use knockabout_support::script::{self, Transient};

/// Finds the director's node with no search.
const ID: SceneNodeId = SceneNodeId(Uuid::from_u128(0x9b1e44a2_37c8_4d6e_8f15_6c2a0e7d3bff));

#[derive(Debug, ScriptMessagePayload)]
struct Tick;

/// Added by the library when a scene starts. It is not meant to be attached by hand.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3bf0")]
#[visit(optional)]
pub struct Director {
    #[reflect(hidden)]
    #[visit(skip)]
    world: Transient<Option<Box<World>>>,
}

impl Director {
    pub fn world_of(graph: &Graph) -> Option<&World> {
        graph
            .try_get_script_of::<Self>(*graph.id_to_node_handle(ID)?)
            .ok()?
            .world
            .as_deref()
    }
}

impl ScriptTrait for Director {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Tick>(ctx.handle);
        script::allow_unheard::<WhaliumEvent>(ctx);
        script::allow_unheard::<RoomEvent>(ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.world.is_some() {
            outline::install(ctx.graphics_context);
            ctx.message_sender.send_to_target(ctx.handle, Tick);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let (Some(Tick), Some(world)) = (message.downcast_ref(), &mut *self.world) {
            world.tick(ctx.scene, ctx.dt);
            world
                .events
                .drain(..)
                .for_each(|event| ctx.message_sender.send_global(event));
            world
                .room_events
                .drain(..)
                .for_each(|event| ctx.message_sender.send_global(event));
        }
        Ok(())
    }
}

/// A script's way to its scene's [`World`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Link(Handle<Node>);

impl Link {
    pub fn is_live(self, graph: &Graph) -> bool {
        graph.is_valid_handle(self.0)
    }

    /// Finds or makes the scene's world, and calls `introduce` with it.
    pub fn join(ctx: &mut ScriptContext, introduce: impl FnOnce(&mut World, &mut Graph)) -> Self {
        let graph = &mut ctx.scene.graph;
        if Director::world_of(graph).is_none() {
            // A director that was saved or copied has lost its world, and keeps stale stand-ins.
            while let Some((stale, _)) = graph.find_from_root(&mut |node| node.instance_id() == ID)
            {
                graph.remove_node(stale);
            }
            super::rebirth::end_saved_waits(graph);
            let mut pivot =
                PivotBuilder::new(BaseBuilder::new().with_name("Whalium director")).build_node();
            // The builder's own `with_instance_id` is ignored.
            let base: &mut Base = &mut pivot;
            base.set_field("instance_id", Box::new(ID), &mut |_| {});
            let node = graph.add_node(pivot);
            let world = Box::new(World::new(node, ctx.resource_manager.clone()));
            graph[node].add_script(Director {
                world: Transient(Some(world)),
            });
        }
        let link = Self(graph.id_to_node_handle(ID).copied().unwrap_or_default());
        link.with(graph, introduce);
        link
    }

    /// Joins the world unless this link already has.
    pub fn keep(&mut self, ctx: &mut ScriptContext, introduce: impl FnOnce(&mut World)) {
        if !self.is_live(&ctx.scene.graph) {
            *self = Self::join(ctx, |world, _| introduce(world));
        }
    }

    pub fn with(self, graph: &mut Graph, work: impl FnOnce(&mut World, &mut Graph)) {
        let slot = |graph: &mut Graph, world| {
            let director = graph.try_get_script_of_mut::<Director>(self.0).ok()?;
            std::mem::replace(&mut *director.world, world)
        };
        if let Some(mut world) = slot(graph, None) {
            work(&mut world, graph);
            slot(graph, Some(world));
        }
    }
}
