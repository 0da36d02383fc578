//! The one script in a scene that keeps what its characters share, and ends each tick for them.

use super::HitReact;
use crate::scene::{cache::Cache, library};
use knockabout_support::{documents::fetch, prelude::*, scene::singleton};
use std::sync::Arc;

#[derive(Debug, ScriptMessagePayload)]
enum Turn {
    /// Every script has had its update.
    Updated,
    /// They have also heard each other's events, and may have answered with a reset.
    Answered,
}

/// Added by the library when a scene's first character starts. It is not meant to be attached by hand.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2cf0")]
#[visit(optional)]
pub struct CacheScript {
    #[reflect(hidden)]
    #[visit(skip)]
    cache: Transient<Arc<Cache>>,
}

impl ScriptTrait for CacheScript {
    /// Off a disk, a file that is first asked for by a hit makes that hit late.
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if !fetch::is_on_disk(ctx.resource_manager) {
            library::preload(ctx.resource_manager);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Turn>(ctx.handle);
        ctx.message_sender.send_to_target(ctx.handle, Turn::Updated);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        match message.downcast_ref() {
            Some(Turn::Updated) => ctx
                .message_sender
                .send_to_target(ctx.handle, Turn::Answered),
            Some(Turn::Answered) => self.end_tick(ctx),
            None => {}
        }
        Ok(())
    }
}

impl CacheScript {
    /// A character's own update may be past, or not come at all while it is in a pool.
    fn end_tick(&self, ctx: &mut ScriptMessageContext) {
        let (graph, ordered) = (
            &mut ctx.scene.graph,
            std::mem::take(&mut *self.cache.ordered.lock()),
        );
        for node in ordered {
            if let Some(mut own) = script::take::<HitReact>(graph, node) {
                own.with_character(|character, _, memory| character.end_tick(graph, memory));
                own.send_events(graph, ctx.message_sender);
                script::put_back(graph, node, own);
            }
        }
        self.cache.end_tick(graph);
    }
}

/// The scene's cache, if any character has started.
pub fn find(graph: &Graph) -> Option<&Arc<Cache>> {
    let script = graph.try_get_script_of::<CacheScript>(singleton::find::<CacheScript>(graph));
    Some(&script.ok()?.cache)
}

/// Finds or makes the scene's cache. Also gives its node.
pub fn find_or_add(graph: &mut Graph) -> (Handle<Node>, Arc<Cache>) {
    let node = singleton::find_or_add::<CacheScript>(graph, "HitReact cache");
    (node, find(graph).cloned().unwrap_or_default())
}
