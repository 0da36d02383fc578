//! The bone names that a file uses, and whether a character has them.

use fyrox::{
    core::{pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, ragdoll::Ragdoll},
};
use hit_react::{HitReact, Role, check::Survey, rig};
use knockabout_support::{documents::ranges, scene::space::lineage};

/// Each field of a profile, bone data, muscles or joint limits that names a bone: its path and name.
pub fn named_in(file: &dyn Reflect) -> Vec<(String, String)> {
    let mut named = Vec::new();
    ranges::walk(file, &mut |path, value, _| {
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
#[derive(Clone, Debug)]
pub struct Bones {
    /// What its script would read.
    pub survey: Survey,
    /// The skeleton, parents first, each bone with its depth.
    pub tree: Vec<(String, usize)>,
    /// The roles that it has, each with its bone's name.
    pub roles: Vec<(Role, String)>,
}

impl PartialEq for Bones {
    fn eq(&self, other: &Self) -> bool {
        (self.survey.top, &self.tree, &self.roles) == (other.survey.top, &other.tree, &other.roles)
    }
}

impl Bones {
    /// Those of the character whose script is on `character`, or why the script would not start.
    pub fn of(graph: &Graph, character: Handle<Node>, script: &HitReact) -> Result<Self, String> {
        let survey = Survey::of(graph, character, script).map_err(|error| error.to_string())?;
        let (top, roles) = (survey.top, &survey.roles);
        let name = |node: Handle<Node>| graph[node].name_owned();
        let depth = |bone| {
            lineage(graph, bone)
                .take_while(|&above| above != top)
                .count()
        };
        let skeleton = graph.traverse_iter(top).filter(|(_, node)| !node.is_mesh());
        Ok(Self {
            tree: skeleton
                .map(|(bone, _)| (name(bone), depth(bone)))
                .collect(),
            roles: roles
                .iter()
                .map(|entry| (entry.role, name(entry.bone)))
                .collect(),
            survey,
        })
    }

    /// Why `name` does not resolve, as a phrase that follows its field. A role that this rig lacks
    /// is no fault, since a list skips it.
    pub fn fault(&self, name: &str) -> Option<String> {
        let mistake = self.survey.name_mistake(name, "")?;
        Some(mistake.to_string().trim_start().to_owned())
    }
}
