//! Brings back a required prop whose node was removed.

use crate::{
    prop::Whalium,
    props::{Prop, Props},
};
use knockabout_support::prelude::*;

/// A copy of a required prop, in a graph of its own where nothing runs.
struct Template {
    node: Handle<Node>,
    store: Box<Graph>,
    parent: Handle<Node>,
    pose: Pose,
    travels: bool,
    /// The prop's `reset_delay`, and once it is gone what is left of that, in seconds.
    delay: f32,
    wait: Option<f32>,
    /// The copy that waits, disabled, in the scene, so that a save has it too.
    pending_copy: Option<Handle<Node>>,
}

fn copy(from: &Graph, node: Handle<Node>, to: &mut Graph, same_handles: bool) -> Handle<Node> {
    from.copy_node(
        node,
        to,
        same_handles,
        &mut |_, _| true,
        &mut |_, _| {},
        &mut |_, _, _| {},
    )
    .0
}

/// Why a prop that is `required` would not come back, if it would not.
pub fn check_required(graph: &Graph, prop: &Prop) -> Option<&'static str> {
    let can_return =
        is_under(graph, prop.body.to_base(), prop.node) && prop.node != graph.get_root();
    let fault = "`required` needs the body to be this node or below it, and not the scene's root; move the script";
    (prop.settings.required && !can_return).then_some(fault)
}

#[derive(Default)]
pub struct Respawns(Vec<Template>);

impl Respawns {
    /// Call when a prop joins, and when its settings change.
    pub fn keep_copy(&mut self, graph: &Graph, prop: &Prop) {
        let Some(delay) = prop
            .script(graph)
            .filter(|_| prop.settings.required)
            .map(Whalium::delay)
        else {
            return;
        };
        if let Some(known) = self.0.iter_mut().find(|known| known.node == prop.node) {
            known.delay = delay;
            return;
        }
        if let Some(fault) = check_required(graph, prop) {
            return script::report("Whalium", graph, prop.node, fault);
        }
        let mut store = Box::new(Graph::new());
        // With the same handles, so that those which point outside the prop still do.
        copy(graph, prop.node, &mut store, true);
        store[prop.node].set_enabled(false);
        store.update_hierarchical_data();
        self.0.push(Template {
            node: prop.node,
            store,
            parent: graph[prop.node].parent(),
            pose: pose_of(graph, prop.node),
            travels: prop.settings.flags.travels,
            delay,
            wait: None,
            pending_copy: None,
        });
    }

    /// The prop on this node is not to come back.
    pub fn forget(&mut self, node: Handle<Node>) {
        self.0.retain(|template| template.node != node);
    }

    /// A prop's node or body has been removed, and its record taken out of `props`.
    pub fn on_removed(&mut self, props: &Props, removed: &Prop) {
        let Some(template) = self.0.iter_mut().find(|known| known.node == removed.node) else {
            return;
        };
        if removed.settings.required {
            template.wait.get_or_insert(template.delay);
        } else if template.wait.is_none() && props.iter().all(|prop| prop.node != removed.node) {
            self.forget(removed.node);
        }
    }

    /// Adds the copy of each prop that has gone, and enables it when its time has come.
    pub fn advance(&mut self, graph: &mut Graph, dt: f32) {
        self.0.retain_mut(|template| {
            let Some(wait) = &mut template.wait else {
                return true;
            };
            *wait -= dt;
            let waiting = *wait > 0.0;
            let standing = template
                .pending_copy
                .filter(|&node| graph.is_valid_handle(node));
            let node = standing.unwrap_or_else(|| template.spawn(graph));
            template.pending_copy = Some(node);
            let Ok(node) = graph.try_get_node_mut(node) else {
                return false;
            };
            // Until the copy has joined and has a template of its own, it too may be removed.
            let is_new = node
                .try_get_script::<Whalium>()
                .is_some_and(|script| script.memory.reborn);
            if is_new && !waiting && !node.is_enabled() {
                node.set_enabled(true);
            }
            is_new
        });
    }
}

/// Ends the wait of every copy that was saved while it waited.
pub fn end_saved_waits(graph: &mut Graph) {
    for node in graph.linear_iter_mut().filter(|node| !node.is_enabled()) {
        if node
            .try_get_scripts::<Whalium>()
            .any(|script| script.memory.reborn)
        {
            node.set_enabled(true);
        }
    }
}

impl Template {
    /// Adds the disabled copy. A prop whose parent has gone went with its level, and gets none.
    fn spawn(&self, graph: &mut Graph) -> Handle<Node> {
        let parent = graph.is_valid_handle(self.parent).then_some(self.parent);
        let Some(parent) = parent.or(self.travels.then(|| graph.get_root())) else {
            return Handle::NONE;
        };
        script::remove_node(graph, self.node);
        let node = copy(&self.store, self.node, graph, false);
        graph.link_nodes(node, parent);
        space::place(graph, node, &self.pose);
        graph[node]
            .try_get_scripts_mut::<Whalium>()
            .for_each(|script| script.memory.reborn = true);
        node
    }
}
