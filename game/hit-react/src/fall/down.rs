//! A character on the floor: its bones follow its bodies until they come to rest.

use super::{Ground, hitch::Pause};
use crate::{
    body::{Body, Place},
    strike::Blow,
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use knockabout_support::{
    query,
    rotation_guard::RotationGuard,
    script::sane,
    shape,
    space::{Frame, Vec3},
};

/// Limbs slower than this on average are at rest, in m/s on a person.
const STILL: f32 = 0.12;
/// The most that one blow changes the struck limb's speed, and the whole body's, in m/s.
const FASTEST: (f32, f32) = (5.0, 15.0);
/// The share of a blow that goes to the struck limb alone.
const LEAD: f32 = 0.2;
/// In radians per second.
const FASTEST_TOPPLE: f32 = 4.0;
/// Above this speed, in m/s on a person, a limb could pass through a floor between two ticks.
const TUNNELS: f32 = 7.0;
/// That speed is for ticks up to this long, in seconds.
const USUAL_TICK: f32 = 1.0 / 30.0;
/// A body that has kept within its own reach of one spot for this many seconds, and is still not at
/// rest, is caught in the level and would thrash for ever.
const WEDGED: f32 = 8.0;

pub struct Down {
    pub may_rise: bool,
    pub pause: Pause,
    still_for: f32,
    /// How long its pelvis has kept near `spot`, in seconds.
    pub wedged_for: f32,
    spot: Vec3,
    guards: Vec<RotationGuard>,
    /// The bones as the fall began. Fingers and toes must not go on with the animation.
    frozen: Vec<Place>,
}

impl Down {
    pub fn new(graph: &Graph, body: &Body) -> Self {
        Self {
            may_rise: false,
            pause: Pause::default(),
            still_for: 0.0,
            wedged_for: 0.0,
            spot: Vec3::zeros(),
            guards: vec![RotationGuard::jointed(); body.limbs.len()],
            frozen: super::rise::local_places(graph, body),
        }
    }

    pub fn stir(&mut self) {
        (self.still_for, self.wedged_for) = (0.0, 0.0);
    }

    pub fn follow_bodies(&mut self, ground: &mut Ground) {
        if self.pause.end(ground) {
            self.guards.iter_mut().for_each(RotationGuard::forget);
        }
        let tunnels = TUNNELS * ground.body.size / (ground.dt / USUAL_TICK).max(1.0);
        let Ground {
            graph,
            body,
            writer,
            ..
        } = ground;
        for (&bone, &place) in body.bones.iter().zip(&self.frozen) {
            writer.write(graph, bone, place);
        }
        for (limb, guard) in body.limbs.iter().zip(&mut self.guards) {
            guard.mend(graph, limb.nodes.body, ground.dt);
            let node = &mut graph[limb.nodes.body];
            let fast = node.lin_vel().norm() > tunnels;
            if fast != node.is_ccd_enabled() {
                node.enable_ccd(fast);
            }
            let mut pose =
                Frame::of(graph, limb.nodes.body.to_base()).pose() * limb.body_offset.inverse();
            if limb.attached && limb.nodes.parent.is_some() {
                // Joints give a little; bones must not.
                pose.translation.vector = Frame::of(graph, limb.nodes.bone).position();
            }
            writer.place(graph, limb.nodes.bone, &pose);
        }
    }

    pub fn is_ready_to_rise(&mut self, ground: &Ground) -> bool {
        let Ground {
            graph,
            body,
            settings,
            ..
        } = ground;
        let pelvis = ground.here.pelvis;
        let below = query::line(graph, pelvis, pelvis - Vec3::y() * body.reach, &|c| {
            !body.has_body(c.parent())
        });
        let floor = below.and_then(|met| shape::body_of(graph, graph.try_get(met.collider).ok()?));
        let carried = floor.map_or_else(Vec3::zeros, |(_, floor)| floor.lin_vel());
        let bodies = || {
            body.limbs
                .iter()
                .map(|limb| (limb.mass, &graph[limb.nodes.body]))
        };
        let speed = bodies()
            .map(|(mass, node)| mass * (node.lin_vel() - carried).norm())
            .sum::<f32>()
            / body.total_mass();
        // Whatever holds a body keeps it awake, and a character does not get up out of a grip.
        let held = bodies().any(|(_, node)| !node.is_can_sleep());
        self.wedged_for += ground.dt;
        if held || (pelvis - self.spot).norm() > body.reach {
            (self.spot, self.wedged_for) = (pelvis, 0.0);
        }
        let rests = speed < STILL * body.size.sqrt() || self.wedged_for > WEDGED;
        self.still_for = if rests && !held {
            self.still_for + ground.dt
        } else {
            0.0
        };
        // Even with no rest time, the top of a bounce must not pass for rest.
        self.still_for >= sane(settings.rest_time, 0.2, 3600.0, 0.5)
            && (self.may_rise || !settings.stay_down)
    }
}

/// The whole body takes most of a blow as one piece, so that it topples and does not fold, and the
/// struck limb leads with the rest. Velocities are set directly, since the engine loses an impulse
/// in the tick when a body turns dynamic.
pub fn push(ground: &mut Ground, blow: &Blow) {
    let Ground { graph, body, .. } = ground;
    let (struck, mass) = (&body.limbs[blow.limb], body.total_mass());
    let centres: Vec<_> = body
        .limbs
        .iter()
        .map(|limb| limb.centre(&Frame::of(graph, limb.nodes.bone).pose()))
        .collect();
    let weighed = || body.limbs.iter().zip(&centres);
    let middle = weighed()
        .map(|(limb, centre)| centre * limb.mass)
        .sum::<Vec3>()
        / mass;
    let inertia: f32 = weighed()
        .map(|(limb, centre)| limb.inertia + limb.mass * (centre - middle).norm_squared())
        .sum();

    let momentum = blow.linear_momentum(body).cap_magnitude(FASTEST.1 * mass);
    let lead = (momentum * LEAD / struck.carried_mass).cap_magnitude(FASTEST.0 * body.size);
    let shared = momentum - lead * struck.carried_mass;
    let lever = (blow.point.unwrap_or(centres[blow.limb]) - middle).cap_magnitude(body.reach);
    let topple = (lever.cross(&shared) / inertia).cap_magnitude(FASTEST_TOPPLE);
    for (index, (limb, &centre)) in weighed().enumerate() {
        let mut change = shared / mass
            + topple.cross(&(centre - middle))
            + blow.radial_velocity(body, centre).cap_magnitude(FASTEST.1);
        let mut spin = topple;
        if struck.subtree.contains(index) {
            change += lead;
            spin += blow.spin(body, blow.limb).cap_magnitude(30.0);
        }
        let node = &mut graph[limb.nodes.body];
        let (velocity, spin) = (node.lin_vel() + change, node.ang_vel() + spin);
        node.set_lin_vel(velocity);
        node.set_ang_vel(spin);
        node.wake_up();
    }
}
