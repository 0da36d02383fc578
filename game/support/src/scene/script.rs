//! Small pieces that every script needs.

use fyrox::{
    core::{
        log::Log,
        pool::{Handle, ObjectOrVariant},
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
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

impl<T: Visit> Visit for Transient<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.0.visit(name, visitor)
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

/// The node's name, for a message.
pub fn name_of(graph: &Graph, node: Handle<Node>) -> &str {
    graph.try_get_node(node).map_or("(removed)", |n| n.name())
}

/// Removes a node, unless it has gone already.
pub fn remove_node(graph: &mut Graph, node: Handle<impl ObjectOrVariant<Node>>) {
    if graph.is_valid_handle(node) {
        graph.remove_node(node);
    }
}

/// Lends a script out of the graph, so that it can work on the graph. A default stands in for it.
pub fn take<T: ScriptTrait + Default>(graph: &mut Graph, node: Handle<Node>) -> Option<T> {
    Some(std::mem::take(graph.try_get_script_of_mut(node).ok()?))
}

/// Returns what [`take`] lent, unless its node or its place there has gone.
pub fn put_back<T: ScriptTrait>(graph: &mut Graph, node: Handle<Node>, script: T) {
    if let Ok(place) = graph.try_get_script_of_mut(node) {
        *place = script;
    }
}

/// Logs a bad set-up. An `Err` from a script is never shown without a window, or in the editor.
pub fn report(script: &str, graph: &Graph, node: Handle<Node>, fault: impl fmt::Display) {
    Log::err(format!("{script} on \"{}\": {fault}", name_of(graph, node)));
}

/// Logs something that was worked round, and that a designer should mend.
pub fn warn(script: &str, graph: &Graph, node: Handle<Node>, fault: impl fmt::Display) {
    Log::warn(format!("{script} on \"{}\": {fault}", name_of(graph, node)));
}
