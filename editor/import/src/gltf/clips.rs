//! Animations.

use super::{
    accessors,
    package::{Package, index, items, items_mut},
};
use crate::Unreadable;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Keeps the channels that `keep` accepts, and the clips that then have any. Returns how many went.
pub fn retain_channels(package: &mut Package, mut keep: impl FnMut(&mut Value) -> bool) -> usize {
    let mut dropped = 0;
    if let Some(clips) = package
        .root
        .get_mut("animations")
        .and_then(Value::as_array_mut)
    {
        clips.retain_mut(|clip| {
            let Some(channels) = clip.get_mut("channels").and_then(Value::as_array_mut) else {
                return true;
            };
            let before = channels.len();
            channels.retain_mut(&mut keep);
            dropped += before - channels.len();
            before == 0 || !channels.is_empty()
        });
    }
    dropped
}

/// A channel may animate a material or a light in place of a node.
pub fn drop_pointers(package: &mut Package) {
    let dropped = retain_channels(package, |channel| channel["target"].get("node").is_some());
    package.note(
        dropped,
        "channels that move no node, which the engine would refuse",
    );
}

pub fn mend(package: &mut Package) -> Result<(), Unreadable> {
    let mut flipped = 0;
    for clip in 0..package.list("animations").len() {
        let channels = items(&package.root["animations"][clip]["channels"]).iter();
        let turns = channels.filter(|channel| channel["target"]["path"] == "rotation");
        for sampler in turns
            .filter_map(|channel| index(&channel["sampler"]))
            .collect::<BTreeSet<_>>()
        {
            let entry = &package.root["animations"][clip]["samplers"][sampler];
            let output = index(&entry["output"])
                .ok_or_else(|| Unreadable::damaged("a clip lacks its keys"))?;
            let mut keys = accessors::read(package, output)?;
            let count = align(&mut keys, entry["interpolation"] == "CUBICSPLINE");
            if count > 0 {
                let aligned = accessors::add(package, output, &keys);
                package.root["animations"][clip]["samplers"][sampler]["output"] = json!(aligned);
            }
            flipped += count;
        }
    }
    package.note(flipped, "rotation keys whose sign flips, which would pop");

    let mut renamed = 0;
    for name in items_mut(&mut package.root, "animations").filter_map(|clip| clip.get_mut("name")) {
        if let Some(text) = name.as_str().filter(|text| text.contains('\\')) {
            *name = json!(text.replace('\\', "/"));
            renamed += 1;
        }
    }
    package.note(
        renamed,
        "clip names with a backslash, which a scene file cannot hold",
    );
    Ok(())
}

/// The importer blends quaternions component by component, so neighbours must agree in sign.
fn align(keys: &mut [f32], is_spline: bool) -> usize {
    // A spline's key is its in-tangent, its value and its out-tangent.
    let (size, value) = if is_spline { (12, 4..8) } else { (4, 0..4) };
    let (mut previous, mut flipped) = ([0.0; 4], 0);
    for key in keys.chunks_exact_mut(size) {
        if key[value.clone()]
            .iter()
            .zip(previous)
            .map(|(a, b)| a * b)
            .sum::<f32>()
            < 0.0
        {
            key.iter_mut().for_each(|number| *number = -*number);
            flipped += 1;
        }
        previous.copy_from_slice(&key[value.clone()]);
    }
    flipped
}
