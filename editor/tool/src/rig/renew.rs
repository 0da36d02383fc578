//! Puts a new export of the model into an earlier prefab.

use super::{
    earlier::{Prefab, cannot_keep},
    marks::{self, Aspect},
    record::Record,
    refit,
};
use crate::{
    Failure,
    character::{self, Character},
    open,
};
use fyrox::{
    resource::model::ModelResource,
    scene::animation::{Animation, AnimationPlayer, absm::AnimationBlendingStateMachine},
};
use hit_react::{HitReact, Role, RoleBone, rig};
use knockabout_import::{
    Source, clips,
    fit::{self, Choices, Placing},
    graft::{self, Graft},
};
use knockabout_support::{FileError, prelude::*};
use std::path::Path;

/// `choices` comes with this run's flags, and leaves with the earlier runs' too.
pub fn renew(
    prefab: Prefab,
    output: &Path,
    (source, resource): (&Source, &ModelResource),
    choices: &mut Choices,
) -> Result<Character, Failure> {
    let Prefab {
        mut scene,
        model,
        record,
    } = prefab;
    let new = open::instantiate(&source.path, resource, &mut scene);
    let graph = &mut scene.graph;
    let holder = graph.find_first_by_script::<HitReact>(graph.get_root());
    let (node, script) = holder.ok_or_else(|| cannot_keep(output, "it has no HitReact script"))?;
    let script = script
        .try_get_script::<HitReact>()
        .cloned()
        .unwrap_or_default();
    let ragdoll = Some(*script.ragdoll)
        .filter(|&own| graph.is_valid_handle(own))
        .or_else(|| rig::find_ragdoll(graph, node));
    let own_roles = edited_roles(graph, &script, record.as_ref(), choices);

    let is_as_fitted = Aspect::Stance.is_fitted(&graph[model], None);
    let placing = match is_as_fitted || choices.height.is_some() || choices.up.is_some() {
        true => Placing::Automatic,
        false => Placing::AsItIs,
    };
    if let Some(record) = &record {
        add_earlier(choices, &record.choices);
    }
    graph.link_nodes(new, graph[model].parent());
    let graft = Graft::new(graph, model, new);
    if let Some(name) = graft.lost.first() {
        let why =
            format!("the model no longer has \"{name}\", which has a script or a node of yours");
        return Err(cannot_keep(output, why).into());
    }
    if placing == Placing::Automatic {
        graph[new].set_rotation(Quat::identity());
        graph[new].set_scale(Vec3::repeat(1.0));
    }
    let names: Vec<_> = graph
        .traverse_iter(model)
        .map(|(node, own)| (node, own.name_owned()))
        .collect();
    let gone = |node: Handle<Node>| {
        names
            .iter()
            .find(|entry| entry.0 == node)
            .map_or("a bone".into(), |entry| format!("\"{}\"", entry.1))
    };
    take_over_handles(graph, &graft, model);
    // What the user has hung on the bones is no part of the body.
    let fit = fit::fit(graph, model, Some(source), choices, placing)
        .map_err(|fault| FileError::new(&source.path, fault))?;
    for &[added, parent] in &graft.added {
        let parent = graft
            .pairs
            .iter()
            .find(|pair| pair[1] == parent)
            .map_or(model, |pair| pair[0]);
        graph.link_nodes(added, parent);
    }
    if placing == Placing::Automatic {
        Aspect::Stance.mark(&mut graph[model]);
    }

    let mut notes = character::notes_of(fit.changes);
    let fresh = fit.plan.build(graph, node);
    marks::mark_ragdoll(graph, *fresh.ragdoll);
    match ragdoll {
        Some(ragdoll) => {
            let kept = refit::refit(graph, ragdoll, *fresh.ragdoll, gone)
                .map_err(|why| cannot_keep(output, why))?;
            notes.extend((kept > 0).then(|| format!("shapes, masses, places and limits that differ from the last fit are kept ({kept}); --force fits all anew")));
        }
        None => graph.remove_node(*fresh.ragdoll),
    }
    if let Some(entry) = own_roles
        .iter()
        .find(|entry| entry.bone.is_some() && !graph.is_valid_handle(entry.bone))
    {
        let why = format!(
            "the model no longer has {}, which has the role {}",
            gone(entry.bone),
            entry.role
        );
        return Err(cannot_keep(output, why).into());
    }
    if let Ok(script) = graph.try_get_script_of_mut::<HitReact>(node) {
        let fitted = fresh
            .roles
            .iter()
            .filter(|entry| own_roles.iter().all(|own| own.role != entry.role));
        *script.roles = fitted.chain(&own_roles).copied().collect();
    }
    if let Some(record) = &record {
        notes.extend(follow_clips(graph, model, &record.clips));
    }
    Ok(Character {
        scene,
        node,
        model,
        plan: Some(fit.plan),
        notes,
    })
}

fn add_earlier(choices: &mut Choices, earlier: &Choices) {
    choices.height = choices.height.or(earlier.height);
    choices.mass = choices.mass.or(earlier.mass);
    choices.up = choices.up.or(earlier.up);
    let is_open = |role: &String| choices.roles.iter().all(|own| own.0 != *role);
    let roles: Vec<_> = earlier
        .roles
        .iter()
        .filter(|entry| is_open(&entry.0))
        .cloned()
        .collect();
    choices.roles.extend(roles);
}

/// The roles that are not as they were fitted, but for those that this run's flags name.
fn edited_roles(
    graph: &Graph,
    script: &HitReact,
    record: Option<&Record>,
    flags: &Choices,
) -> Vec<RoleBone> {
    let entries =
        Role::all().filter_map(|role| script.roles.iter().rfind(|entry| entry.role == role));
    let is_edited = |entry: &&RoleBone| {
        let fitted = record.and_then(|record| record.roles.get(entry.role.name()));
        graph.try_get_node(entry.bone).ok().map(|bone| bone.name()) != fitted.map(String::as_str)
            && flags.roles.iter().all(|flag| flag.0 != entry.role.name())
    };
    entries.filter(is_edited).copied().collect()
}

/// Gives the new instance's nodes the old one's handles, by which scenes know a prefab's nodes. The nodes
/// that the user had added are left under the root.
fn take_over_handles(graph: &mut Graph, graft: &Graft, old: Handle<Node>) {
    for &[added, _] in &graft.added {
        graph.link_nodes(added, graph.get_root());
    }
    graph.remove_node(old);
    for &[old, new] in &graft.pairs {
        // The copy takes the children with it.
        graph.add_node_at_handle(graph[new].clone_box(), old);
        graph.link_nodes(old, graph[new].parent());
        graph.remove_node(new);
    }
    graft::redirect(graph, graft.pairs.iter().map(|&[old, new]| [new, old]));
}

/// A state machine knows a clip by its place in the list, which was `earlier`. Returns notes.
fn follow_clips(graph: &mut Graph, model: Handle<Node>, earlier: &[String]) -> Vec<String> {
    let Some((player, own)) = graph.find_component::<AnimationPlayer>(model) else {
        return Vec::new();
    };
    if earlier.is_empty() {
        let idle = clips::play_idle(graph, model);
        return idle
            .map(|(_, clip)| format!("it now has clips, and starts by playing \"{clip}\""))
            .into_iter()
            .collect();
    }
    // An edited list is the prefab's own, and has kept its order.
    let earlier = earlier.iter().filter(|_| !own.animations().is_modified());
    let now: Vec<_> = earlier
        .map(|name| {
            (
                name,
                own.animations().find_by_name_ref(name).map(|found| found.0),
            )
        })
        .collect();
    let mut notes = Vec::new();
    let machines = graph
        .linear_iter_mut()
        .filter_map(|node| node.cast_mut::<AnimationBlendingStateMachine>());
    for machine in machines
        .filter(|machine| machine.animation_player() == player.to_variant::<AnimationPlayer>())
    {
        let mut follow = |clip: Option<&mut Handle<Animation>>| {
            let Some(clip) = clip.filter(|clip| clip.is_some()) else {
                return;
            };
            if let Some(&(name, found)) = now.get(clip.index() as usize) {
                notes.extend(found.is_none().then(|| format!("the model no longer has the clip \"{name}\"; give its state machine another")));
                *clip = found.unwrap_or_default();
            }
        };
        let mut visit = |part: &mut dyn Reflect| {
            part.apply_recursively_mut(&mut |value| value.downcast_mut(&mut follow), &[])
        };
        // The engine hides a layer's lists from reflection.
        for layer in machine.machine_mut().get_value_mut_silent().layers_mut() {
            layer.nodes_mut().iter_mut().for_each(|node| visit(node));
            layer.states_mut().iter_mut().for_each(|state| visit(state));
            layer
                .transitions_mut()
                .iter_mut()
                .for_each(|transition| visit(transition));
        }
    }
    notes
}
