//! What a limb is made of, as the nodes of a ragdoll say.

use super::{Outline, range::Side};
use fyrox::{
    graph::SceneGraph,
    scene::{collider::InteractionGroups, graph::Graph, joint::JointParams},
};
use knockabout_support::{
    script::name_of,
    shape::{self, Part},
};

pub struct Make {
    /// Its body's name, for messages.
    pub name: String,
    /// In its body's frame, in metres.
    pub parts: Vec<Part>,
    /// Those of its first collider.
    pub groups: InteractionGroups,
    pub joint: Option<(JointParams, Side)>,
}

/// Each limb's, at `scale` times the size that it was made in.
pub fn read(graph: &Graph, outline: &Outline, scale: f32) -> Vec<Make> {
    let makes = outline.limbs.iter().map(|limb| {
        // A copy or a save made during a fall has its colliders disabled, and stand-ins added.
        let authored = shape::colliders(graph, limb.body)
            .filter(|(_, c)| c.name() != crate::fall::TEMPORARY && !c.is_sensor());
        let joint = graph.try_get(limb.joint).ok().map(|joint| {
            let side = if joint.body1() == limb.body {
                Side::First
            } else {
                Side::Second
            };
            (joint.params().clone(), side)
        });
        let first = shape::colliders(graph, limb.body).next();
        Make {
            name: name_of(graph, limb.body.to_base()).to_owned(),
            parts: authored
                .filter_map(|(_, collider)| Part::of(graph, collider, scale))
                .collect(),
            groups: first.map(|(_, c)| c.collision_groups()).unwrap_or_default(),
            joint,
        }
    });
    makes.collect()
}
