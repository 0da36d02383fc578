//! The bone names that a file uses, and whether a character has them.

use crate::fields;
use fyrox::{
    core::{pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, ragdoll::Ragdoll},
};
use hit_react::{HitReact, Role, rig};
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
pub struct Bones(Vec<String>);

impl Bones {
    /// The skeleton of the ragdoll that moves `character`, parents first. `None` with no ragdoll.
    pub fn of(graph: &Graph, character: Handle<Node>) -> Option<Self> {
        let script = graph.try_get_script_of::<HitReact>(character).ok()?;
        let pelvis = ragdoll_of(graph, character, script)?.root_limb.bone;
        graph.try_get_node(pelvis).ok()?;
        let above = lineage(graph, pelvis)
            .skip(1)
            .take_while(|&node| node != character && node != graph.get_root());
        let mut bones: Vec<_> = above.collect();
        bones.reverse();
        bones.extend(graph.traverse_handle_iter(pelvis));
        Some(Self(
            bones
                .into_iter()
                .map(|bone| graph[bone].name_owned())
                .collect(),
        ))
    }

    /// Every role, and then every bone.
    pub fn choices(&self) -> impl Iterator<Item = &str> {
        Role::all()
            .map(|role| -> &str { role.name() })
            .chain(self.0.iter().map(String::as_str))
    }

    /// Why `name` does not resolve, as a phrase that follows its field.
    pub fn fault(&self, name: &str) -> Option<String> {
        let name = name.trim();
        let known = name.parse::<Role>().is_ok()
            || self.0.iter().any(|bone| bone.eq_ignore_ascii_case(name));
        (!known).then(|| {
            let nearest = names::quoted(&names::nearest(name, self.choices(), 3));
            format!(
                "names \"{name}\", which is neither a role nor a bone; the nearest are {nearest}"
            )
        })
    }
}
