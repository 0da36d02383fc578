//! The game's own joints, any of which may take hold of a fallen limb.

use super::{ragdoll::Body, roster::Roster, shapes::Shapes};
use fyrox::scene::joint::Joint;
use knockabout_support::prelude::*;

/// A loose body with less than this share of a character's mass is carried by it, as a weapon is.
const CARRIED: f32 = 0.5;

type Pair = [Handle<RigidBody>; 2];

/// Each joint, and what it joined when it was last seen.
#[derive(Default)]
pub struct Joints(Vec<(Handle<Joint>, Option<Pair>)>);

fn joined(graph: &Graph, handle: Handle<Joint>) -> Option<Pair> {
    let joint = graph.try_get(handle).ok()?;
    let pair = [joint.body1(), joint.body2()];
    let is_whole = pair.iter().all(|&body| graph.try_get(body).is_ok());
    (is_whole && space::is_enabled(graph, handle.to_base())).then_some(pair)
}

impl Joints {
    pub fn add(&mut self, joint: Handle<Joint>) {
        self.0.push((joint, None));
    }

    pub fn prune(&mut self, graph: &Graph) {
        self.0.retain(|&(joint, _)| graph.is_valid_handle(joint));
    }

    /// Prevents the panic in the physics when a new joint takes a sleeping limb.
    pub fn wake_newly_joined(&mut self, graph: &mut Graph, roster: &Roster) {
        for (joint, known) in &mut self.0 {
            let now = joined(graph, *joint);
            if std::mem::replace(known, now) != now
                && let Some(pair) = now
                && pair
                    .iter()
                    .any(|body| roster.is_fallen(graph, body.to_base()))
            {
                pair.into_iter().for_each(|body| graph[body].wake_up());
            }
        }
    }

    /// Whether a joint ties a limb to something that the character could not take along.
    pub fn hold(&self, graph: &Graph, shapes: &mut Shapes, body: &Body) -> bool {
        let pairs = || self.0.iter().filter_map(|&(joint, _)| joined(graph, joint));
        let is_own = |handle: Handle<RigidBody>| body.tree.has_body(handle.to_base());
        let mut others = pairs().filter_map(|[a, b]| match (is_own(a), is_own(b)) {
            (true, false) => Some(b),
            (false, true) => Some(a),
            _ => None,
        });
        others.any(|other| {
            graph[other].body_type() != RigidBodyType::Dynamic
                || grip::is_gripped(graph, other)
                || shapes.mass(graph, other) >= CARRIED * body.skeleton.total_mass()
                || pairs().any(|pair| pair.contains(&other) && !pair.into_iter().any(is_own))
        })
    }
}
