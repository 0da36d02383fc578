//! How each script joins the director, which does its work.

use super::{join, with_owners};
use crate::{
    glove::{Glove, GloveIntent},
    pearl::{Pearl, PearlIntent},
    prop::Whalium,
    room::StreamedRoom,
    zone::ResetZone,
};
use fyrox::script::ScriptDeinitContext;
use knockabout_support::{prelude::*, workarounds::scripts::stay_subscribed};

impl ScriptTrait for Whalium {
    /// Runs for a new prop and for a copy, but not after a load.
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        (self.memory.body, self.memory.due) = (Handle::NONE, None);
        self.wants_reset &= !self.memory.reborn;
        if !self.memory.reborn {
            self.memory.home = None;
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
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
        let (graph, director) = (&mut ctx.scene.graph, self.live.director);
        // With its node still there, the script alone was removed.
        if self.live.is_prop && graph.is_valid_handle(ctx.node_handle) {
            with_owners(graph, director, |owners, graph| owners.dismiss(graph, self));
        }
        Ok(())
    }
}

impl ScriptTrait for Glove {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        stay_subscribed::<GloveIntent>(ctx);
        *self.director = join(ctx, *self.director, |owners, _, node| {
            owners.gloves.push(node)
        });
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        message
            .downcast_ref()
            .into_iter()
            .for_each(|&intent| self.send(intent));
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
        *self.director = join(ctx, *self.director, |owners, _, node| {
            owners.pearls.push(node)
        });
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        message
            .downcast_ref()
            .into_iter()
            .for_each(|&intent| self.send(intent));
        Ok(())
    }
}

impl ScriptTrait for ResetZone {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        *self.director = join(ctx, *self.director, |owners, _, node| {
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
        self.live.director = join(ctx, self.live.director, |owners, _, node| {
            owners.streaming.rooms.push(node)
        });
        Ok(())
    }
}
