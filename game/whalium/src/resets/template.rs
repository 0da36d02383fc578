//! A copy of a node and all below it, outside any graph. A graph of its own would take 700 KiB.

use fyrox::{
    asset::untyped::UntypedResource,
    core::{pool::PayloadContainer, reflect::GetField},
    graph::NodeHandleMap,
    scene::{
        base::{Base, ScriptRecord},
        mesh::Mesh,
        node::container::NodeContainer,
    },
    script::Script,
};
use knockabout_support::prelude::*;
use std::any::TypeId;

/// One node, whose handles are still those of the scene that it was copied from.
#[derive(Default, Visit)]
#[visit(optional)]
struct Copied {
    node: NodeContainer,
    handle: Handle<Node>,
    parent: Handle<Node>,
}

/// The engine's own ways to change a node's scripts would tell the graph of the original.
fn with_scripts(node: &mut Base, mut change: impl FnMut(&mut Vec<ScriptRecord>)) {
    node.get_field_mut("scripts", &mut |scripts| {
        scripts.into_iter().for_each(&mut change)
    });
}

impl Drop for Copied {
    fn drop(&mut self) {
        if let Some(node) = self.node.as_mut() {
            with_scripts(node, Vec::clear);
        }
    }
}

/// The nodes, each after its parent.
#[derive(Default, Visit)]
#[visit(optional)]
pub struct Template {
    nodes: Vec<Copied>,
    /// False after a load, which leaves out whatever a node inherits from its prefab.
    #[visit(skip)]
    is_whole: bool,
}

impl Template {
    pub fn of(graph: &Graph, root: Handle<Node>) -> Self {
        let mut handles = vec![root];
        let mut nodes = Vec::new();
        while let Some(&handle) = handles.get(nodes.len()) {
            let (original, mut node) = (&graph[handle], graph.copy_single_node(handle));
            handles.extend(original.children());
            if let (Some(copy), Some(mesh)) = (node.cast_mut::<Mesh>(), original.cast::<Mesh>()) {
                // The engine's copy forgets the bones.
                copy.surfaces_mut().clone_from_slice(mesh.surfaces());
            }
            let (node, parent) = (NodeContainer::new(node), original.parent());
            nodes.push(Copied {
                node,
                handle,
                parent,
            });
        }
        Self {
            nodes,
            is_whole: true,
        }
    }

    /// Puts in the script that was running on the first node, and so was not there to be copied.
    pub fn complete(&mut self, index: usize, script: &(impl ScriptTrait + Clone)) {
        if let Some(root) = self.nodes.first_mut().and_then(|root| root.node.as_mut()) {
            with_scripts(root, |scripts| {
                *scripts[index] = Some(Script::new(script.clone()))
            });
        }
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    fn nodes(&self) -> impl Iterator<Item = (&Copied, &Node)> {
        self.nodes
            .iter()
            .filter_map(|copied| Some((copied, copied.node.as_ref()?)))
    }

    /// Whether `node` came from the same part of the same prefab as the first node here did.
    pub fn is_same_part(&self, node: &Node) -> bool {
        self.nodes().next().is_some_and(|(_, own)| {
            !own.is_resource_instance_root()
                && own.resource().is_some()
                && own.resource() == node.resource()
                && own.original_handle_in_resource() == node.original_handle_in_resource()
        })
    }

    /// Adds the nodes under `parent`, at rest, and returns the first.
    pub fn spawn(&self, graph: &mut Graph, parent: Handle<Node>) -> Handle<Node> {
        if !self.is_whole {
            let Some(root) = self.nodes.first().map(|root| root.handle) else {
                return Handle::NONE;
            };
            // A copy reports to the graph of its original until it is added, so that must outlive it.
            let scene = self.with_inheritance(root);
            return Self::of(&scene.graph, root).spawn(graph, parent);
        }
        let (mut map, mut added) = (NodeHandleMap::default(), Vec::new());
        for (copied, node) in self.nodes() {
            let handle = graph.add_node(node.clone());
            graph.link_nodes(handle, *map.inner().get(&copied.parent).unwrap_or(&parent));
            map.insert(copied.handle, handle);
            added.push(handle);
        }
        for &handle in &added {
            map.remap_handles(&mut graph[handle], &[TypeId::of::<UntypedResource>()]);
            graph[handle].cast_mut().into_iter().for_each(shape::halt);
        }
        added.first().copied().unwrap_or_default()
    }

    /// Lets the engine fill in what the nodes inherit, in a scene of their own.
    fn with_inheritance(&self, root: Handle<Node>) -> Scene {
        let (mut scene, mut from_prefab) = (Scene::new(), NodeHandleMap::default());
        for (copied, node) in self.nodes() {
            scene.graph.add_node_at_handle(node.clone(), copied.handle);
            if copied.handle != root {
                scene.graph.link_nodes(copied.handle, copied.parent);
            }
            from_prefab.insert(node.original_handle_in_resource(), copied.handle);
        }
        scene.resolve();
        // The engine remaps inherited handles only below the root of an instance.
        if !scene.graph[root].is_resource_instance_root() {
            for copied in &self.nodes {
                let node = &mut scene.graph[copied.handle];
                if node.resource().is_some() {
                    from_prefab.remap_inheritable_handles(node, &[TypeId::of::<UntypedResource>()]);
                }
            }
        }
        scene
    }
}
