//! The force of a pearl that has landed.

use super::{Pearl, PearlKind};
use crate::{highlights::Highlights, prop::Highlight, props::Props};
use knockabout_support::prelude::*;

/// Drag across the pull, per second, all through the field. Without it props miss, and orbit.
const ORBIT_DRAG: f32 = 4.0;
/// The least drag inside the cutoff radius, per second.
const LEAST_DRAG: f32 = 4.0;

/// The share of a velocity that a drag removes in one tick, per second. It never reverses it.
fn damping(drag: f32, dt: f32) -> f32 {
    -(-drag * dt).exp_m1() / dt
}

pub fn act(
    pearl: &mut Pearl,
    graph: &mut Graph,
    props: &mut Props,
    highlights: &mut Highlights,
    dt: f32,
) {
    // Props settle to the velocity of the pearl itself.
    let carried = shape::velocity_at(graph, pearl.flight.anchor, pearl.flight.position);
    let (centre, radius) = (pearl.flight.position, ranges::clamped(pearl, |s| &s.radius));
    let force = ranges::clamped(pearl, |s| &s.force);
    let most = ranges::clamped(pearl, |s| &s.max_acceleration);
    let cutoff = ranges::clamped(pearl, |s| &s.cutoff_radius);
    props.near(graph, centre, radius, &mut pearl.live.near);
    for &(id, closest) in &pearl.live.near {
        highlights.light(id, Highlight::InRange);
        // A pearl cannot move what it is stuck to, any more than a boat's own fan can.
        if !pearl.switched_on || id.to_base::<Node>() == pearl.flight.anchor {
            continue;
        }
        match *pearl.kind {
            PearlKind::Pull => highlights.influence(id).pulling_pearl = true,
            PearlKind::Push => highlights.influence(id).pushing_pearl = true,
        }
        if dt == 0.0 {
            continue;
        }
        props.disturb(graph, id);
        let prop = &props[id];
        let flags = prop.settings.flags;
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
