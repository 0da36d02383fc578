//! Questions about characters as they are drawn.

use super::HitReact;
use crate::{
    hit::{Hit, Outcome, Refusal},
    role::Role,
    scene::character::Character,
};
use knockabout_support::prelude::*;

/// One limb of a running character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LimbState {
    /// Its bone.
    pub bone: Handle<Node>,
    /// Its body in the ragdoll, which simulates while the character is down. With a
    /// `ragdoll_prefab` it is unassigned while the character stands, and new in each fall.
    pub body: Handle<RigidBody>,
    /// Physics' share of its pose, from 0 to 1.
    pub weight: f32,
}

/// Where a ray met a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The bone of the limb that it met.
    pub bone: Handle<Node>,
    /// The point, in world space.
    pub point: Vector3<f32>,
    /// The limb's outward normal there.
    pub normal: Vector3<f32>,
    /// From the ray's origin, in metres.
    pub distance: f32,
}

impl HitReact {
    fn running(&self) -> Option<&Character> {
        self.character.as_deref()
    }

    /// Whether the script has started, with a set-up that works.
    pub fn is_ready(&self) -> bool {
        self.running().is_some()
    }

    /// Whether any reaction is running or fading.
    pub fn is_reacting(&self) -> bool {
        self.running().is_some_and(Character::is_reacting)
    }

    /// Its level of detail as of the last tick, 0 being the finest.
    pub fn level_of_detail(&self) -> u32 {
        self.running()
            .map_or(0, |character| character.level_of_detail)
    }

    /// Its limbs, parents first. There are none until the script has started.
    pub fn limbs(&self) -> impl Iterator<Item = LimbState> + '_ {
        self.running().into_iter().flat_map(|character| {
            let down = character.is_down();
            let limbs = character
                .body
                .tree
                .limbs
                .iter()
                .zip(&character.flinch.drives.limbs);
            limbs.map(move |(limb, drive)| LimbState {
                bone: limb.bone,
                body: limb.body,
                weight: if down { 1.0 } else { drive.weight },
            })
        })
    }

    /// The bone that plays a role, if this character has such a part.
    pub fn bone_of(&self, role: Role) -> Option<Handle<Node>> {
        self.running()?.body.bone_of(role)
    }

    /// The way that its pelvis faces as drawn, in world space.
    pub fn facing(&self, graph: &Graph) -> Option<Vector3<f32>> {
        let body = &self.running()?.body;
        Some(body.drawn(graph, 0).rotation * body.skeleton.limbs[0].forward)
    }

    /// The first limb, as drawn, within `max_distance` metres along a ray.
    pub fn cast_ray(
        &self,
        graph: &Graph,
        origin: Vector3<f32>,
        direction: Vector3<f32>,
        max_distance: f32,
    ) -> Option<RayHit> {
        let direction = direction
            .try_normalize(1e-12)
            .filter(|d| is_finite(d) && is_finite(&origin))?;
        let body = &self.running()?.body;
        let hits = body
            .drawn_limbs(graph)
            .enumerate()
            .filter_map(|(index, (limb, pose))| {
                let touch = limb.solid.ray(&pose, origin, direction, max_distance)?;
                Some(RayHit {
                    bone: body.bone(index),
                    point: touch.point,
                    normal: touch.normal,
                    distance: touch.time,
                })
            });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

/// Gives `hit` to every character with a limb within the radius of its [`Radial`](crate::Radial)
/// push, and returns what each did. A hit with no radial push reaches nobody.
pub fn blast(graph: &mut Graph, hit: &Hit) -> Vec<(Handle<Node>, Result<Outcome, Refusal>)> {
    let Some(radial) = hit.radial else {
        return Vec::new();
    };
    let in_range = |node: &&Node| {
        let character = node.try_get_script().and_then(HitReact::running);
        let mut limbs = character
            .iter()
            .flat_map(|character| character.body.drawn_limbs(graph));
        let reached =
            limbs.any(|(limb, pose)| (limb.centre(&pose) - radial.centre).norm() <= radial.radius);
        reached && node.is_globally_enabled()
    };
    let nodes: Vec<_> = graph
        .linear_iter()
        .filter(in_range)
        .map(|node| node.handle())
        .collect();
    let results = nodes
        .into_iter()
        .filter_map(|node| Some((node, graph[node].try_get_script_mut::<HitReact>()?.hit(hit))));
    results.collect()
}
