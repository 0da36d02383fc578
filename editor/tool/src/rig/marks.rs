//! Tells the user's edits from what was fitted: each node keeps its fitted figures as properties.

use crate::character::Character;
use fyrox::scene::{
    base::{Property, PropertyValue},
    collider::ColliderShape,
    joint::{Joint, JointParams},
    ragdoll::Limb,
};
use knockabout_support::prelude::*;

/// Figures that differ by less than this, or by this share, differ only by rounding.
const ROUNDING: f32 = 2e-4;

/// A part of a node that is fitted, and is kept or fitted again as a whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    /// The model's rotation and scale.
    Stance,
    /// Which limbs a ragdoll has.
    Limbs,
    Place,
    Mass,
    Shape,
    Limits,
}

pub fn text<'a>(node: &'a Node, name: &str) -> Option<&'a str> {
    match &node.find_first_property_ref(name)?.value {
        PropertyValue::String(text) => Some(text),
        _ => None,
    }
}

pub fn set_text(node: &mut Node, name: &str, text: String) {
    node.properties.retain(|property| property.name != name);
    node.properties.push(Property {
        name: name.into(),
        value: PropertyValue::String(text),
    });
}

/// How many limbs hang from each, parents first.
fn branching(limb: &Limb) -> Vec<f32> {
    let below = limb.children.iter().flat_map(branching);
    std::iter::once(limb.children.len() as f32)
        .chain(below)
        .collect()
}

impl Aspect {
    /// Those of a node under a ragdoll.
    pub fn of(node: &Node) -> &'static [Self] {
        match () {
            _ if node.is_rigid_body() => &[Self::Place, Self::Mass],
            _ if node.is_collider() => &[Self::Shape],
            _ if node.is_joint() => &[Self::Place, Self::Limits],
            _ if node.cast::<Ragdoll>().is_some() => &[Self::Limbs],
            _ => &[],
        }
    }

    fn property(self) -> &'static str {
        match self {
            Self::Stance => "fitted stance",
            Self::Limbs => "fitted limbs",
            Self::Place => "fitted place",
            Self::Mass => "fitted mass",
            Self::Shape => "fitted shape",
            Self::Limits => "fitted limits",
        }
    }

    fn figures(self, node: &Node) -> Option<Vec<f32>> {
        let local = node.local_transform();
        // Two axes, since a quaternion has two spellings.
        let axes = [Vec3::x(), Vec3::y()].map(|axis| **local.rotation() * axis);
        let stance = [
            axes[0].as_slice(),
            axes[1].as_slice(),
            local.scale().as_slice(),
        ]
        .concat();
        let place = [local.position().as_slice(), &stance].concat();
        Some(match self {
            Self::Stance => stance,
            Self::Limbs => branching(&node.cast::<Ragdoll>()?.root_limb),
            Self::Place => place,
            Self::Mass => vec![node.cast::<RigidBody>()?.mass()],
            Self::Shape => match node.cast::<Collider>()?.shape() {
                ColliderShape::Ball(ball) => [&place[..], &[ball.radius]].concat(),
                ColliderShape::Cuboid(cuboid) => [&place, cuboid.half_extents.as_slice()].concat(),
                ColliderShape::Capsule(capsule) => [
                    &place,
                    capsule.begin.as_slice(),
                    capsule.end.as_slice(),
                    &[capsule.radius],
                ]
                .concat(),
                _ => return None,
            },
            Self::Limits => {
                let JointParams::BallJoint(ball) = node.cast::<Joint>()?.params() else {
                    return None;
                };
                let axes = [
                    (ball.x_limits_enabled, &ball.x_limits_angles),
                    (ball.y_limits_enabled, &ball.y_limits_angles),
                    (ball.z_limits_enabled, &ball.z_limits_angles),
                ];
                axes.map(|(is_on, angles)| [is_on.into(), angles.start, angles.end])
                    .concat()
            }
        })
    }

    /// Takes its present figures as the fitted ones.
    pub fn mark(self, node: &mut Node) {
        set_text(
            node,
            self.property(),
            serde_json::json!(self.figures(node)).to_string(),
        );
    }

    /// Whether it is as it was fitted. With no mark, as in release 0.1, it must be as in a `fresh` fit.
    pub fn is_fitted(self, node: &Node, fresh: Option<&Node>) -> bool {
        let fitted = match text(node, self.property()) {
            Some(text) => serde_json::from_str(text).ok(),
            None => fresh.and_then(|fresh| self.figures(fresh)),
        };
        let is_near = |(a, b): (&f32, &f32)| (a - b).abs() <= ROUNDING * a.abs().max(1.0);
        let both = self.figures(node).zip(fitted);
        both.is_some_and(|(now, fitted)| {
            now.len() == fitted.len() && now.iter().zip(&fitted).all(is_near)
        })
    }

    pub fn is_marked(self, node: &Node) -> bool {
        text(node, self.property()).is_some()
    }
}

pub fn mark_ragdoll(graph: &mut Graph, ragdoll: Handle<Ragdoll>) {
    for node in graph.traverse_handle_iter(ragdoll).collect::<Vec<_>>() {
        Aspect::of(&graph[node])
            .iter()
            .for_each(|aspect| aspect.mark(&mut graph[node]));
    }
}

/// Marks all of a character that has just been rigged.
pub fn mark_new(character: &mut Character) {
    let graph = &mut character.scene.graph;
    Aspect::Stance.mark(&mut graph[character.model]);
    if let Some(ragdoll) = hit_react::rig::find_ragdoll(graph, character.node) {
        mark_ragdoll(graph, ragdoll);
    }
}
