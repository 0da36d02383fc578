//! Small pieces that every script needs.

use fyrox::{
    core::{TypeUuidProvider, log::Log, pool::Handle},
    engine::SerializationContext,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use std::{
    fmt,
    ops::{Deref, DerefMut},
};

/// Run-time state that a copy of its script starts without.
///
/// The engine remaps only reflected handles, so a copied cache would point at the original's nodes.
#[derive(Default)]
pub struct Transient<T>(pub T);

impl<T: Default> Clone for Transient<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> fmt::Debug for Transient<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Transient")
    }
}

impl<T> Deref for Transient<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Transient<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// Registers a script type. A second call changes nothing, where the engine would panic.
pub fn register<T>(context: &SerializationContext, name: &str)
where
    T: ScriptTrait + TypeUuidProvider + Default,
{
    let scripts = &context.script_constructors;
    let known = scripts.map().contains_key(&T::type_uuid());
    if !known {
        scripts.add::<T>(name);
    }
}

/// Prevents the warning that the engine logs for every `T` sent while nobody listens.
pub fn allow_unheard<T: 'static>(ctx: &mut ScriptContext) {
    ctx.message_dispatcher
        .subscribe_to::<T>(Handle::<Node>::NONE);
}

/// Subscribes the script's node to `T`. Call it in every tick: when any script is removed from a
/// node, the engine drops the subscriptions of all the others.
pub fn stay_subscribed<T: 'static>(ctx: &mut ScriptContext) {
    ctx.message_dispatcher.subscribe_to::<T>(ctx.handle);
}

/// The node's name, for a message.
pub fn name_of(graph: &Graph, node: Handle<Node>) -> &str {
    graph.try_get_node(node).map_or("(removed)", |n| n.name())
}

/// Logs a bad set-up. An `Err` from a script is never shown without a window, or in the editor.
pub fn report(script: &str, graph: &Graph, node: Handle<Node>, fault: impl fmt::Display) {
    Log::err(format!("{script} on \"{}\": {fault}", name_of(graph, node)));
}

/// Logs something that was worked round, and that a designer should mend.
pub fn warn(script: &str, graph: &Graph, node: Handle<Node>, fault: impl fmt::Display) {
    Log::warn(format!("{script} on \"{}\": {fault}", name_of(graph, node)));
}

/// `value` held within `low..=high`, or `fallback` if it is not a number.
pub fn sane(value: f32, low: f32, high: f32, fallback: f32) -> f32 {
    if value.is_nan() {
        fallback
    } else {
        value.clamp(low, high)
    }
}
