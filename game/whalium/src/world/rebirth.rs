//! Brings back a required prop whose node was removed.

use super::{PropId, World};
use crate::Whalium;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use knockabout_support::{
    script,
    space::{self, Frame, Pose, is_under},
};

/// A copy of a required prop, in a graph of its own where nothing runs.
pub struct Template {
    pub node: Handle<Node>,
    store: Box<Graph>,
    parent: Handle<Node>,
    pose: Pose,
    travels: bool,
    /// Once the prop is gone: the seconds until it comes back.
    pub wait: Option<f32>,
    /// The copy that waits, disabled, in the scene, so that a save has it too.
    understudy: Option<Handle<Node>>,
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

impl World {
    pub(super) fn keep_template(&mut self, graph: &Graph, id: PropId) {
        let prop = &self.props[&id];
        if !prop.config.required
            || self
                .templates
                .iter()
                .any(|template| template.node == prop.node)
        {
            return;
        }
        if !is_under(graph, id.to_base(), prop.node) || prop.node == graph.get_root() {
            let fault = "`required` needs the body to be this node or below it, and not the scene's root; move the script";
            return script::report("Whalium", graph, prop.node, fault);
        }
        let mut store = Box::new(Graph::new());
        // With the same handles, so that those which point outside the prop still do.
        copy(graph, prop.node, &mut store, true);
        store[prop.node].set_enabled(false);
        store.update_hierarchical_data();
        let (parent, pose) = (
            graph[prop.node].parent(),
            Frame::of(graph, prop.node).pose(),
        );
        self.templates.push(Template {
            node: prop.node,
            store,
            parent,
            pose,
            travels: prop.config.flags.travels,
            wait: None,
            understudy: None,
        });
    }

    /// A prop's node or body has been removed.
    pub(super) fn mourn(&mut self, graph: &mut Graph, id: PropId) {
        let (node, config) = (self.props[&id].node, self.props[&id].config);
        self.forget(graph, id);
        if let Some(template) = self
            .templates
            .iter_mut()
            .find(|template| template.node == node && config.required)
        {
            template.wait.get_or_insert(config.reset_delay);
        }
        let in_use = self.props.values().any(|prop| prop.node == node);
        self.templates
            .retain(|template| template.node != node || template.wait.is_some() || in_use);
    }

    pub(super) fn revive(&mut self, graph: &mut Graph, dt: f32) {
        self.templates.retain_mut(|template| {
            let Some(wait) = &mut template.wait else {
                return true;
            };
            *wait -= dt;
            let waiting = *wait > 0.0;
            let standing = template
                .understudy
                .filter(|&node| graph.is_valid_handle(node));
            let node = standing.unwrap_or_else(|| template.spawn(graph));
            template.understudy = Some(node);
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
        if graph.is_valid_handle(self.node) {
            graph.remove_node(self.node);
        }
        let node = copy(&self.store, self.node, graph, false);
        graph.link_nodes(node, parent);
        space::place(graph, node, &self.pose);
        graph[node]
            .try_get_scripts_mut::<Whalium>()
            .for_each(|script| script.memory.reborn = true);
        node
    }
}
