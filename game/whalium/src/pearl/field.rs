//! The force of a pearl that has landed.

use super::{Falloff, Pearl, PearlKind};
use crate::{Highlight, world::World};
use fyrox::scene::{graph::Graph, node::Node};
use knockabout_support::{script::sane, space::Vec3};

/// Drag across the pull, per second, all through the field. Without it props miss, and orbit.
const ORBIT_DRAG: f32 = 4.0;
/// The least drag inside the cutoff radius, per second.
const LEAST_DRAG: f32 = 4.0;

impl Falloff {
    /// The share of the force at `depth`, from 0 at the pearl to 1 at the radius.
    fn at(self, depth: f32) -> f32 {
        let left = (1.0 - depth).max(0.0);
        match self {
            Self::Constant => 1.0,
            Self::Linear => left,
            Self::Quadratic => left * left,
        }
    }
}

/// The share of a velocity that a drag removes in one tick, per second. It never reverses it.
fn damping(drag: f32, dt: f32) -> f32 {
    (1.0 - (-drag * dt).exp()) / dt
}

/// `carried` is the velocity of the pearl itself, which props settle to.
pub fn act(pearl: &mut Pearl, world: &mut World, graph: &mut Graph, carried: Vec3, dt: f32) {
    let (centre, radius) = (pearl.flight.position, sane(*pearl.radius, 0.1, 1000.0, 6.0));
    let (force, most) = (
        sane(*pearl.force, 0.0, 1e7, 0.0),
        sane(*pearl.max_acceleration, 0.0, 1000.0, 30.0),
    );
    let cutoff = sane(*pearl.cutoff_radius, 0.0, 1000.0, 0.0);
    world.props_near(graph, centre, radius, &mut pearl.live.near);
    for &(id, closest) in &pearl.live.near {
        world.light(id, Highlight::InRange);
        // A pearl cannot move what it is stuck to, any more than a boat's own fan can.
        if !pearl.switched_on || id.to_base::<Node>() == pearl.flight.anchor {
            continue;
        }
        world.influence(graph, id, |influence| match *pearl.kind {
            PearlKind::Pull => influence.pulling_pearl = true,
            PearlKind::Push => influence.pushing_pearl = true,
        });
        let Some(prop) = world.next_prop(id) else {
            continue;
        };
        let flags = prop.config.flags;
        let at = if flags.add_force_at_location {
            closest
        } else {
            prop.centre()
        };
        let offset = at - centre;
        let outward = offset.try_normalize(1e-4).unwrap_or(pearl.flight.normal);
        let acceleration =
            (force * pearl.falloff.at((closest - centre).norm() / radius) / prop.mass).min(most);
        let body = &mut graph[id];
        let (velocity, mut drag) = (body.lin_vel() - carried, Vec3::zeros());
        let push = match *pearl.kind {
            PearlKind::Push => acceleration,
            PearlKind::Pull if flags.ignore_force_cutoff || cutoff == 0.0 => -acceleration,
            PearlKind::Pull if (closest - centre).norm() < cutoff => {
                // Here the pull is a spring, and this damps it just past critically.
                let settle = damping((2.3 * (acceleration / cutoff).sqrt()).max(LEAST_DRAG), dt);
                drag = -velocity * settle;
                body.set_ang_vel(body.ang_vel() * (1.0 - settle * dt));
                -acceleration * ((closest - centre).norm() / cutoff)
            }
            PearlKind::Pull => {
                let across = velocity - outward * velocity.dot(&outward);
                // In step with the pull, so that the rim of the field is no wall of treacle.
                drag = -across * damping(ORBIT_DRAG * acceleration / most.max(1e-6), dt);
                -acceleration
            }
        };
        if flags.add_force_at_location {
            body.apply_force_at_point(outward * (push * prop.mass), at);
            body.apply_force(drag * prop.mass);
        } else {
            body.apply_force((outward * push + drag) * prop.mass);
        }
    }
}
