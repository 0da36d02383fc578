//! The bone names that a file uses, and whether a character has them.

use crate::fields;
use fyrox::{
    core::{pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, ragdoll::Ragdoll},
};
use hit_react::{
    HitReact, Role,
    rig::{self, RigError},
};
use knockabout_support::{names, space::lineage};

/// Each field of a profile, bone data, muscles or joint limits that names a bone: its path and name.
pub fn named_in(file: &dyn Reflect) -> Vec<(String, String)> {
    let mut named = Vec::new();
    fields::walk(file, &mut |path, value, _| {
        if matches!(path.rsplit('.').next(), Some("bone" | "from" | "to")) {
            named.extend(
                value
                    .downcast_ref::<String>()
                    .map(|name| (path.to_owned(), name.clone())),
            );
        }
    });
    named
}

/// The ragdoll that `script` uses on `character`: the one assigned, or else the one that it finds.
pub fn ragdoll_of<'a>(
    graph: &'a Graph,
    character: Handle<Node>,
    script: &HitReact,
) -> Option<&'a Ragdoll> {
    let found = || Some(&graph[rig::find_ragdoll(graph, character)?]);
    graph.try_get(*script.ragdoll).ok().or_else(found)
}

/// The names that one character answers to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bones {
    /// The highest bone.
    pub top: Handle<Node>,
    /// The skeleton, parents first, each bone with its depth.
    pub tree: Vec<(String, usize)>,
    /// The roles that it has, each with its bone's name.
    pub roles: Vec<(Role, String)>,
    /// The bones, and whatever hangs from them. The script takes any of them.
    nodes: Vec<String>,
}

impl Bones {
    /// Those of the character whose script is on `character`, or why the script would not start.
    pub fn of(graph: &Graph, character: Handle<Node>, script: &HitReact) -> Result<Self, RigError> {
        let (top, roles) = rig::find_skeleton(graph, character, script)?;
        let name = |node: Handle<Node>| graph[node].name_owned();
        let depth = |bone| {
            lineage(graph, bone)
                .take_while(|&above| above != top)
                .count()
        };
        let skeleton = graph.traverse_iter(top).filter(|(_, node)| !node.is_mesh());
        Ok(Self {
            top,
            tree: skeleton
                .map(|(bone, _)| (name(bone), depth(bone)))
                .collect(),
            roles: roles
                .iter()
                .map(|entry| (entry.role, name(entry.bone)))
                .collect(),
            nodes: graph.traverse_handle_iter(top).map(name).collect(),
        })
    }

    /// Why `name` does not resolve, as a phrase that follows its field. A role that this rig lacks
    /// is no fault, since a list skips it.
    pub fn fault(&self, name: &str) -> Option<String> {
        let name = name.trim();
        let is_node = !name.is_empty()
            && self
                .nodes
                .iter()
                .any(|node| node.eq_ignore_ascii_case(name));
        (!is_node && name.parse::<Role>().is_err()).then(|| {
            let roles = self.roles.iter().map(|entry| -> &str { entry.0.name() });
            let known = roles.chain(self.tree.iter().map(|bone| bone.0.as_str()));
            let nearest = names::quoted(&names::nearest(name, known, 3));
            format!(
                "names \"{name}\", which is neither a role nor a bone; the nearest are {nearest}"
            )
        })
    }
}
