//! The hierarchy: its limits, its names, and which part of it is the model.

use super::{
    clips,
    package::{Package, index, items, items_mut, remove},
};
use crate::{Unreadable, limits};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn indices(list: &Value) -> impl Iterator<Item = usize> {
    items(list).iter().filter_map(index)
}

fn parents(package: &Package) -> Vec<Option<usize>> {
    let mut parents = vec![None; package.list("nodes").len()];
    for (parent, node) in package.list("nodes").iter().enumerate() {
        indices(&node["children"]).for_each(|child| parents[child] = Some(parent));
    }
    parents
}

/// `node`, then its parent, and so on up.
fn lineage(parents: &[Option<usize>], node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |&node| parents[node])
}

pub fn check_limits(package: &Package) -> Result<(), Unreadable> {
    let (nodes, parents) = (package.list("nodes"), parents(package));
    limits::nodes(nodes.len())?;
    let links: usize = nodes
        .iter()
        .map(|node| items(&node["children"]).len())
        .sum();
    if links != parents.iter().flatten().count() {
        let cause = "a node has two parents, as in a loop, and the limit is one";
        return Err(Unreadable::damaged(cause));
    }
    if (0..nodes.len()).any(|node| lineage(&parents, node).nth(limits::DEPTH).is_some()) {
        return Err(limits::too_deep());
    }
    for skin in package.list("skins") {
        let bones = items(&skin["joints"]).len();
        limits::bones(bones)?;
        let binds = index(&skin["inverseBindMatrices"]).map(|at| &package.root["accessors"][at]);
        if binds
            .is_some_and(|binds| binds["type"] != "MAT4" || index(&binds["count"]) < Some(bones))
        {
            return Err(Unreadable::damaged(
                "a skin lacks the bind pose of some bones",
            ));
        }
    }
    Ok(())
}

/// Whether each node is in the default scene, or in a skeleton that the default scene uses.
pub fn shown(package: &Package) -> Vec<bool> {
    let (nodes, parents) = (package.list("nodes"), parents(package));
    let top = |node| lineage(&parents, node).last().unwrap_or(node);
    let scene = &package.root["scenes"][index(&package.root["scene"]).unwrap_or(0)];
    let mut tops: BTreeSet<_> = indices(&scene["nodes"]).map(top).collect();
    let skins = (0..nodes.len()).filter(|&node| tops.contains(&top(node)));
    let skins: Vec<_> = skins
        .filter_map(|node| index(&nodes[node]["skin"]))
        .collect();
    tops.extend(
        skins
            .into_iter()
            .flat_map(|skin| indices(&package.root["skins"][skin]["joints"]))
            .map(top),
    );
    (0..nodes.len())
        .map(|node| tops.is_empty() || tops.contains(&top(node)))
        .collect()
}

/// An instance finds its nodes by name, so each needs one of its own that a scene file can hold.
/// `known` has names for some that lack one.
pub fn name(package: &mut Package, known: &[(String, usize)], shown: &[bool]) {
    let joints: BTreeSet<_> = package
        .list("skins")
        .iter()
        .flat_map(|skin| indices(&skin["joints"]))
        .collect();
    let mut order: Vec<_> = (0..shown.len()).filter(|&node| shown[node]).collect();
    // A bone keeps a name that it shares with a mesh.
    order.sort_by_key(|node| !joints.contains(node));
    let own = |node: usize| {
        package.root["nodes"][node]["name"]
            .as_str()
            .unwrap_or_default()
            .to_owned()
    };
    let old: Vec<_> = order.iter().map(|&node| own(node)).collect();
    let mut taken = BTreeSet::from([String::from("AnimationPlayer")]);
    let is_fit = |name: &str| !name.is_empty() && !name.contains('\\');
    let unfit = order
        .iter()
        .zip(&old)
        .filter(|(_, name)| !(is_fit(name) && taken.insert((*name).clone())));
    let unfit: Vec<_> = unfit.collect();
    for &(&node, old) in &unfit {
        let stem = match known.iter().find(|entry| entry.1 == node) {
            _ if !old.is_empty() => old.clone(),
            Some((name, _)) => name.clone(),
            None => format!("node {node}"),
        };
        let mut name = stem.replace('\\', "/");
        while !taken.insert(name.clone()) {
            name = format!("{name} {node}");
        }
        package.root["nodes"][node]["name"] = json!(name);
    }
    package.note(
        unfit.len(),
        "nodes with no name, a shared one or a backslash, which a prefab would mix up",
    );
}

/// The importer lays all of a file's scenes over each other.
pub fn keep_only(package: &mut Package, shown: &[bool]) {
    let dropped = shown.iter().filter(|&&is_shown| !is_shown).count();
    if dropped == 0 {
        return;
    }
    let is_whole = |skin: &Value| indices(&skin["joints"]).all(|joint| shown[joint]);
    let whole: Vec<_> = package.list("skins").iter().map(is_whole).collect();
    let (node_places, skin_places) = (
        retain(package, "nodes", shown),
        retain(package, "skins", &whole),
    );
    let renumber = |value: &mut Value, places: &[Option<usize>]| {
        *value = json!(index(value).and_then(|old| *places.get(old)?));
        !value.is_null()
    };
    clips::retain_channels(package, |channel| {
        renumber(&mut channel["target"]["node"], &node_places)
    });
    for node in items_mut(&mut package.root, "nodes") {
        items_mut(node, "children").for_each(|child| _ = renumber(child, &node_places));
        node.get_mut("skin")
            .map(|skin| renumber(skin, &skin_places));
    }
    for skin in items_mut(&mut package.root, "skins") {
        items_mut(skin, "joints").for_each(|joint| _ = renumber(joint, &node_places));
        remove(skin, "skeleton");
    }
    let parents = parents(package);
    let tops: Vec<_> = (0..parents.len())
        .filter(|&node| parents[node].is_none())
        .collect();
    (package.root["scenes"], package.root["scene"]) = (json!([{ "nodes": tops }]), json!(0));
    // They count nodes the old way.
    remove(&mut package.root, "extensions");
    package.note(
        dropped,
        "nodes outside the default scene, which would be shown too",
    );
}

/// Keeps some entries of a list, and returns the new place of each old one.
fn retain(package: &mut Package, list: &str, keep: &[bool]) -> Vec<Option<usize>> {
    let old = remove(&mut package.root, list).unwrap_or_default();
    let entries = items(&old).iter().zip(keep);
    entries
        .map(|(item, &keep)| keep.then(|| package.push(list, item.clone())))
        .collect()
}
