//! How each script joins the director, which does its work.

use super::{is_copied_scene, join, tick::Owners, with_owners};
use crate::{
    glove::{Glove, GloveIntent},
    pearl::{Pearl, PearlIntent},
    prop::Whalium,
    room::StreamedRoom,
    zone::ResetZone,
};
use fyrox::script::ScriptDeinitContext;
use knockabout_support::{prelude::*, workarounds::scripts::stay_subscribed};

/// What is wrong with a second script of a kind of which a node can have one.
pub fn doubled(name: &str) -> String {
    format!("its second {name} script does nothing; move that to a node of its own")
}

/// Whether the script at `index` comes after another `T` on its node.
fn is_second<T: ScriptTrait>(graph: &Graph, node: Handle<Node>, index: usize) -> bool {
    let mut earlier = (0..index).filter_map(|index| graph.try_get_node(node).ok()?.script(index));
    earlier.any(|script| script.cast::<T>().is_some())
}

/// [`join`] for a `T` that the director knows by its node. Call it `name`.
fn join_alone<T: ScriptTrait>(
    ctx: &mut ScriptContext,
    (known, name): (Handle<Node>, &str),
    introduce: impl FnOnce(&mut Owners, Handle<Node>),
) -> Handle<Node> {
    let index = ctx.script_index;
    join(ctx, known, |owners, graph, node| {
        if is_second::<T>(graph, node, index) {
            script::report(name, graph, node, doubled(name));
        } else {
            introduce(owners, node);
        }
    })
}

/// A script that has replaced another within a tick finds its node there already.
fn enlist(nodes: &mut Vec<Handle<Node>>, node: Handle<Node>) {
    if !nodes.contains(&node) {
        nodes.push(node);
    }
}

impl ScriptTrait for Whalium {
    /// Runs for a new prop and for a copy, but not after a load. The copy of one prop has a home of
    /// its own, and in the copy of a whole scene each keeps the one that it had.
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, old_body) = (&ctx.scene.graph, std::mem::take(&mut self.memory.body));
        if self.memory.home.is_some() && is_copied_scene(graph) {
            let body = self.governed_body(graph, ctx.handle);
            self.live.is_transplanted = body.unwrap_or(ctx.handle.to_variant()) != old_body;
            return Ok(());
        }
        self.memory.due = None;
        self.wants_reset &= !self.memory.reborn;
        if !self.memory.reborn {
            self.memory.home = None;
        }
        Ok(())
    }

    /// Another script may remove a required prop before its first update.
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if *self.required {
            self.live.was_required = true;
            let index = ctx.script_index;
            join(ctx, Handle::NONE, |owners, graph, node| {
                if let Some(copy) = owners.resets.respawns.copy_early(graph, node, self) {
                    copy.complete(index, self);
                }
            });
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.live.was_required |= *self.required;
        self.live.director = join(ctx, self.live.director, |owners, graph, node| match owners
            .props
            .add(graph, node, self)
        {
            Ok(id) => owners.newcomers.push(id),
            Err(fault) => script::report("Whalium", graph, node, fault),
        });
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        let node = ctx.node_handle;
        with_owners(&mut ctx.scene.graph, |owners, graph| {
            // With its node still there, the script alone was removed.
            if graph.is_valid_handle(node) && self.live.is_prop {
                owners.dismiss(graph, self);
            } else if !graph.is_valid_handle(node) && !*self.required && self.live.was_required {
                owners.resets.respawns.cancel(graph, node);
            }
        });
        Ok(())
    }
}

impl ScriptTrait for Glove {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        stay_subscribed::<GloveIntent>(ctx);
        *self.director = join_alone::<Self>(ctx, (*self.director, "Glove"), |owners, node| {
            enlist(&mut owners.gloves, node)
        });
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(&intent) = message.downcast_ref()
            && !is_second::<Self>(&ctx.scene.graph, ctx.handle, ctx.script_index)
        {
            self.send(intent);
        }
        Ok(())
    }
}

impl ScriptTrait for Pearl {
    /// A copy cannot tell what the original was stuck to.
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.flight.recall();
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        stay_subscribed::<PearlIntent>(ctx);
        *self.director = join_alone::<Self>(ctx, (*self.director, "Pearl"), |owners, node| {
            enlist(&mut owners.pearls, node)
        });
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(&intent) = message.downcast_ref()
            && !is_second::<Self>(&ctx.scene.graph, ctx.handle, ctx.script_index)
        {
            self.send(intent);
        }
        Ok(())
    }
}

impl ScriptTrait for ResetZone {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        *self.director = join_alone::<Self>(ctx, (*self.director, "ResetZone"), |owners, node| {
            owners.resets.zones.add(node)
        });
        Ok(())
    }
}

impl ScriptTrait for StreamedRoom {
    /// A copy's instance is its own child, if it was copied with one.
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.is_loaded() {
            let graph = &ctx.scene.graph;
            let mut children = graph[ctx.handle].children().iter().copied();
            let instance = children.rfind(|&child| graph[child].is_resource_instance_root());
            self.instance = instance.unwrap_or_default();
        }
        Ok(())
    }

    /// Loading a saved game makes anew every node that has left a prefab's instance.
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.remove_departed(&mut ctx.scene.graph);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.live.director =
            join_alone::<Self>(ctx, (self.live.director, "StreamedRoom"), |owners, node| {
                enlist(&mut owners.streaming.rooms, node)
            });
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        self.hold_physics(&mut ctx.scene.graph, false);
        Ok(())
    }
}
