//! Finds what gave a prop a jolt. Only then are its contacts read.

use super::{Prop, PropId, Props};
use crate::event::ImpactEvent;
use fyrox::scene::graph::physics::ContactPair;
use knockabout_support::prelude::*;

/// A prop before the step in which it was jolted.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    pub pose: Pose,
    /// In m/s.
    pub velocity: Vec3,
}

/// The contacts with one other body, summed.
struct Blow {
    struck: Handle<RigidBody>,
    /// In newton-seconds.
    impulse: Vec3,
    /// The sum of the impulses' sizes, and of their points weighted by those.
    size: f32,
    moment: Vec3,
}

fn gather(graph: &Graph, own: Handle<Collider>, pair: &ContactPair, blows: &mut Vec<Blow>) {
    let Ok(other) = graph.try_get(pair.other(own)) else {
        return;
    };
    // The two overlap as they meet. The level's surface is where the blow is seen.
    let surface = if shape::is_fixed(graph, other) {
        pair.other(own)
    } else {
        own
    };
    let (struck, pose) = (other.parent().to_variant(), pose_of(graph, surface));
    let known = blows.iter().position(|blow| blow.struck == struck);
    let index = known.unwrap_or_else(|| {
        let (impulse, size, moment) = Default::default();
        blows.push(Blow {
            struck,
            impulse,
            size,
            moment,
        });
        blows.len() - 1
    });
    let blow = &mut blows[index];
    for manifold in &pair.manifolds {
        for contact in &manifold.points {
            let local = if pair.collider1 == surface {
                contact.local_p1
            } else {
                contact.local_p2
            };
            let outward = if pair.collider1 == own {
                manifold.normal
            } else {
                -manifold.normal
            };
            blow.impulse += outward * contact.impulse;
            blow.size += contact.impulse;
            blow.moment += point(&pose, local) * contact.impulse;
        }
    }
}

impl Props {
    /// What a prop flew into. Continuous collision detection splits a step, and the contacts keep
    /// only the impulses of its last part.
    fn swept_blow(&self, graph: &Graph, prop: &Prop, from: Approach, dt: f32) -> Option<Blow> {
        let accept = |other: &Collider| {
            other.parent() != prop.body.to_base::<Node>()
                && self.is_real(graph, other)
                && prop.meets(graph, other)
        };
        let met = query::sweep(
            graph,
            &prop.solid,
            &from.pose,
            from.velocity * (2.0 * dt),
            &accept,
        )?;
        let size = prop.mass * (prop.velocity - from.velocity).dot(&met.touch.normal);
        (size > 0.0).then(|| Blow {
            struck: met.body.to_variant(),
            impulse: met.touch.normal * -size,
            size,
            moment: met.touch.point * size,
        })
    }

    /// Sends an event for each body that struck the prop hard enough in the last step.
    pub fn report_impacts(&mut self, graph: &Graph, id: PropId, from: Approach, dt: f32) {
        let mut blows = Vec::new();
        for (own, collider) in shape::solids(graph, id) {
            for pair in collider.active_contacts(&graph.physics) {
                gather(graph, own, &pair, &mut blows);
            }
        }
        let prop = &self[id];
        let explained: f32 = blows.iter().map(|blow| blow.size).sum();
        if prop.throw.is_some()
            && explained < 0.5 * prop.mass * (prop.velocity - from.velocity).norm()
            && let Some(swept) = self.swept_blow(graph, prop, from, dt)
        {
            blows.retain(|blow| blow.struck != swept.struck);
            blows.push(swept);
        }
        for blow in blows {
            let speed = blow.impulse.norm() / prop.mass;
            if speed >= prop.settings.impact_threshold {
                self.send(ImpactEvent {
                    node: prop.node,
                    part: id,
                    struck: blow.struck,
                    point: blow.moment / blow.size,
                    impulse: blow.impulse,
                    speed,
                    thrown_by: prop.throw.and_then(|throw| throw.by),
                });
            }
        }
    }
}
