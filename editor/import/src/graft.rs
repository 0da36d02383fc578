//! Carries what a user has changed in one instance of a model over to an instance of another.

use fyrox::{
    asset::untyped::UntypedResource,
    graph::NodeHandleMap,
    scene::{
        animation::{AnimationContainer, AnimationPlayer},
        mesh::{Mesh, surface::Surface},
    },
};
use hit_react::HitReact;
use knockabout_support::prelude::*;
use std::any::TypeId;

/// What is left to do once the changes have been copied.
#[derive(Debug, Default)]
pub struct Graft {
    /// Each old node with its new one.
    pub pairs: Vec<[Handle<Node>; 2]>,
    /// Each node that the user has added, with the new node to put it under.
    pub added: Vec<[Handle<Node>; 2]>,
    /// The names of old nodes that have no new one, and have scripts or added nodes.
    pub lost: Vec<String>,
}

impl Graft {
    /// Changes only the new instance.
    pub fn new(graph: &mut Graph, old: Handle<Node>, new: Handle<Node>) -> Self {
        let mut graft = Self::default();
        graft.pair(graph, old, Some(new), [old, new]);
        for &[old, new] in &graft.pairs {
            let from = graph[old].clone_box();
            copy_changes(&from, &mut graph[new]);
        }
        graft
    }

    fn pair(
        &mut self,
        graph: &Graph,
        old: Handle<Node>,
        new: Option<Handle<Node>>,
        roots: [Handle<Node>; 2],
    ) {
        let is_own = |&child: &Handle<Node>| {
            graph[child].resource() == graph[roots[0]].resource()
                && !graph[child].is_resource_instance_root()
        };
        let (own, added): (Vec<_>, Vec<_>) =
            graph[old].children().iter().copied().partition(is_own);
        match new {
            Some(new) => {
                self.pairs.push([old, new]);
                self.added.extend(added.into_iter().map(|node| [node, new]));
            }
            None if added.len() + graph[old].script_count() > 0 => {
                self.lost.push(graph[old].name_owned())
            }
            None => {}
        }
        let named = |node: Handle<Node>, among: Handle<Node>| {
            graph
                .find_by_name(among, graph[node].name())
                .map(|found| found.0)
        };
        let theirs = new.map_or(&[][..], |new| graph[new].children());
        for (at, &child) in own.iter().enumerate() {
            // One that has only been renamed is in the same place, and its new name is new.
            let renamed = || {
                Some(*theirs.get(at).filter(|_| theirs.len() == own.len())?)
                    .filter(|&other| named(other, roots[0]).is_none())
            };
            self.pair(graph, child, named(child, roots[1]).or_else(renamed), roots);
        }
    }
}

/// Makes every reference to the first node of a pair one to the second.
pub fn redirect(graph: &mut Graph, pairs: impl IntoIterator<Item = [Handle<Node>; 2]>) {
    let mut map = NodeHandleMap::default();
    // The engine warns of each handle that the map lacks.
    for (node, _) in graph.pair_iter() {
        map.insert(node, node);
    }
    for [from, to] in pairs {
        map.insert(from, to);
    }
    for node in graph.linear_iter_mut() {
        map.remap_handles(node, &[TypeId::of::<UntypedResource>()]);
    }
}

fn copy_changes(from: &Node, to: &mut Node) {
    // Through the setters, which tell the transform that it has changed.
    let old = from.local_transform();
    if old.position().is_modified() {
        to.set_position(**old.position());
    }
    if old.rotation().is_modified() {
        to.set_rotation(**old.rotation());
    }
    if old.scale().is_modified() {
        to.set_scale(**old.scale());
    }
    from.as_reflect(&mut |from| to.as_reflect_mut(&mut |to| copy_modified(from, to)));
    for script in from.scripts() {
        // A node takes only a script whose type is known, which can then be overwritten.
        to.add_script(HitReact::default());
        to.scripts_mut()
            .last()
            .into_iter()
            .for_each(|last| *last = script.clone());
    }
    if let Some((from, to)) = from.cast::<Mesh>().zip(to.cast_mut::<Mesh>()) {
        let changed = from
            .surfaces()
            .iter()
            .enumerate()
            .filter(|(_, surface)| has_own_material(surface));
        for (at, surface) in changed {
            if let Some(ours) = to.surfaces_mut().get_mut(at) {
                ours.set_material(surface.material().clone());
            }
        }
    }
    if let Some((from, to)) = from
        .cast::<AnimationPlayer>()
        .zip(to.cast_mut::<AnimationPlayer>())
        && from.animations().is_modified()
    {
        let merged = with_new_tracks(from.animations(), to.animations());
        to.set_animations(merged);
    }
}

/// The user's clips and their settings, with the keys of the new model's, and those that are new.
fn with_new_tracks(own: &AnimationContainer, new: &AnimationContainer) -> AnimationContainer {
    let mut merged = own.clone();
    for clip in new.iter() {
        match merged.find_by_name_mut(clip.name()) {
            Some((_, ours)) => {
                ours.set_tracks_data(clip.tracks_data().clone());
                *ours.track_bindings_mut() = clip.track_bindings().clone();
            }
            None => _ = merged.add(clip.clone()),
        }
    }
    merged
}

fn has_own_material(surface: &Surface) -> bool {
    let mut is_own = false;
    surface.field("material", &mut |field| {
        if let Some(field) = field {
            field.as_inheritable_variable(&mut |variable| {
                is_own = variable.is_some_and(|v| v.is_modified())
            });
        }
    });
    is_own
}

/// Copies each property that differs from its model's, but for those that hold the model's own data.
fn copy_modified(from: &dyn Reflect, to: &mut dyn Reflect) {
    let mut is_variable = false;
    from.as_inheritable_variable(&mut |from| {
        is_variable = from.is_some();
        to.as_inheritable_variable_mut(&mut |to| {
            if let Some((from, to)) = from.filter(|from| from.is_modified()).zip(to)
                && to
                    .try_inherit(from, &[TypeId::of::<UntypedResource>()])
                    .is_ok()
            {
                to.mark_modified();
            }
        });
    });
    if is_variable {
        return;
    }
    from.fields_ref(&mut |fields| {
        let names = ["surfaces", "animations", "resource", "scripts"];
        for field in fields.iter().filter(|field| !names.contains(&field.name)) {
            to.field_mut(field.name, &mut |to| {
                if let Some(to) = to {
                    copy_modified(field.value.field_value_as_reflect(), to);
                }
            });
        }
    });
}
