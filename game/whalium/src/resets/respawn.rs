//! Brings back a required prop whose node was removed.

use super::template::Template;
use crate::{prop::Whalium, props::Prop};
use fyrox::fxhash::FxBuildHasher;
use indexmap::IndexMap;
use knockabout_support::prelude::*;

/// What brings one required prop back. It is saved, since the prop may be gone from the same save.
#[derive(Default, Visit)]
#[visit(optional)]
struct Spare {
    node: Handle<Node>,
    template: Template,
    parent: Handle<Node>,
    place: Place,
    travels: bool,
    /// The prop's `reset_delay`, and once it is gone what is left of that, in seconds.
    delay: f32,
    wait: Option<f32>,
    /// The copy that waits, disabled, in the scene.
    pending_copy: Handle<Node>,
}

fn can_return(graph: &Graph, node: Handle<Node>, body: Handle<RigidBody>) -> bool {
    is_under(graph, body.to_base(), node) && node != graph.get_root()
}

/// Why a prop that is `required` would not come back, if it would not.
pub fn check_required(graph: &Graph, prop: &Prop) -> Option<&'static str> {
    let fault = "`required` needs the body to be this node or below it, and not the scene's root; move the script";
    (prop.settings.required && !can_return(graph, prop.node, prop.body)).then_some(fault)
}

#[derive(Default)]
pub struct Respawns(IndexMap<Handle<Node>, Spare, FxBuildHasher>);

impl Visit for Respawns {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut spares: Vec<_> = std::mem::take(&mut self.0).into_values().collect();
        let result = spares.visit(name, visitor);
        self.0
            .extend(spares.into_iter().map(|spare| (spare.node, spare)));
        result
    }
}

impl Respawns {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn has_copy(&self, node: Handle<Node>) -> bool {
        self.0
            .get(&node)
            .is_some_and(|spare| spare.template.is_whole())
    }

    fn copy(&mut self, graph: &Graph, node: Handle<Node>, script: &Whalium) -> &mut Template {
        let spare = Spare {
            node,
            template: Template::of(graph, node),
            parent: graph[node].parent(),
            place: pose_of(graph, node).into(),
            travels: *script.travel_between_streaming_levels,
            delay: script.delay(),
            wait: None,
            pending_copy: Handle::NONE,
        };
        &mut self.0.entry(node).insert_entry(spare).into_mut().template
    }

    /// Copies a prop before it has joined, since it may be removed first. Returns a new copy.
    pub fn copy_early(
        &mut self,
        graph: &Graph,
        node: Handle<Node>,
        script: &Whalium,
    ) -> Option<&mut Template> {
        // One that has just come back is still covered by the copy that it was made from.
        let is_wanted = *script.required && !script.memory.reborn && !self.has_copy(node);
        let body = || {
            script
                .governed_body(graph, node)
                .unwrap_or(node.to_variant())
        };
        (is_wanted && can_return(graph, node, body())).then(|| self.copy(graph, node, script))
    }

    /// Call when a prop joins, and when its settings change.
    pub fn keep_copy(&mut self, graph: &Graph, prop: &Prop) {
        let Some(script) = prop.script(graph).filter(|script| *script.required) else {
            if !graph[prop.node]
                .try_get_scripts::<Whalium>()
                .any(|script| *script.required)
            {
                self.forget(prop.node);
            }
            return;
        };
        if self.has_copy(prop.node) {
            self.0[&prop.node].delay = script.delay();
        } else if let Some(fault) = check_required(graph, prop) {
            script::report("Whalium", graph, prop.node, fault);
        } else {
            self.copy(graph, prop.node, script);
        }
    }

    /// The prop on this node is not to come back, even if its copy has been added already.
    pub fn cancel(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if let Some(spare) = self.0.swap_remove(&node) {
            script::remove_node(graph, spare.pending_copy);
        }
    }

    /// Drops the copy of the prop on this node.
    pub fn forget(&mut self, node: Handle<Node>) {
        self.0.swap_remove(&node);
    }

    /// A prop's node or body has been removed.
    pub fn on_removed(&mut self, removed: &Prop) {
        if let Some(spare) = self
            .0
            .get_mut(&removed.node)
            .filter(|_| removed.settings.required)
        {
            spare.wait.get_or_insert(spare.delay);
        }
    }

    /// Adds the copy of each prop that has gone, and enables it when its time has come.
    pub fn advance(&mut self, graph: &mut Graph, dt: f32) {
        self.0.retain(|_, spare| {
            if spare.wait.is_none() && graph.is_valid_handle(spare.node) {
                return true;
            }
            let wait = spare.wait.unwrap_or(spare.delay) - dt;
            spare.wait = Some(wait);
            if !graph.is_valid_handle(spare.pending_copy) {
                spare.pending_copy = spare.spawn(graph).unwrap_or_default();
            }
            let Ok(node) = graph.try_get_node_mut(spare.pending_copy) else {
                return false;
            };
            // Until the copy has joined and has a template of its own, it too may be removed.
            let is_new = node
                .try_get_scripts::<Whalium>()
                .any(|script| script.memory.reborn);
            if is_new && wait <= 0.0 && !node.is_enabled() {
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

impl Spare {
    /// Adds the disabled copy. A prop whose parent has gone went with its level, and gets none.
    fn spawn(&self, graph: &mut Graph) -> Option<Handle<Node>> {
        let parent = graph.is_valid_handle(self.parent).then_some(self.parent);
        let parent = parent.or(self.travels.then(|| graph.get_root()))?;
        script::remove_node(graph, self.node);
        // A load has put back whatever was missing from a prefab's instance.
        let mut siblings = graph[parent].children().iter();
        if !self.template.is_whole()
            && siblings.any(|&other| self.template.is_same_part(&graph[other]))
        {
            return None;
        }
        let node = self.template.spawn(graph, parent);
        space::place(graph, node, &self.place.pose());
        let copy = graph.try_get_node_mut(node).ok()?;
        copy.set_enabled(false);
        copy.try_get_scripts_mut::<Whalium>()
            .for_each(|script| script.memory.reborn = true);
        Some(node)
    }
}
