//! Carrying props by their velocity, with no joint, so that they still collide with everything.

use super::{HoldSettings, aim, hand::Hand, spring::Spring};
use crate::props::{Joints, PropId};
use knockabout_support::{
    prelude::*,
    scene::space::{renormalised, rotation_vector},
};
use std::f32::consts::TAU;

/// A part of a clump this far from its place, in metres, breaks off.
const BREAK_OFF: f32 = 0.6;
/// In radians per second.
const FASTEST_SPIN: f32 = 12.0;

/// A prop that is on its way in, or in hand.
pub struct Carried {
    pub id: PropId,
    /// Its body, and those that are jointed to it.
    pub bodies: Vec<PropId>,
    /// Of all those bodies, in kilograms.
    pub mass: f32,
    /// A jointed prop is not turned, nor kept from pressing on things.
    pub jointed: bool,
    pub target: Option<Vec3>,
    /// Seconds out of sight.
    unseen: f32,
}

/// A prop that froze to the held one, and its place there.
pub struct Member {
    pub id: PropId,
    pub slot: Pose,
}

pub struct Hold {
    pub leader: Carried,
    pub members: Vec<Member>,
    distance: f32,
    /// The leader's rotation, relative to the glove's heading.
    rotation: Quat,
}

/// The glove's turn about the vertical alone, so that looking up does not tip what it holds.
fn heading(hand: &Hand) -> Quat {
    let left = hand.pose.rotation * Vec3::x();
    Quat::from_axis_angle(&Vec3::y_axis(), (-left.z).atan2(left.x))
}

/// Whether a held prop of `mass` has to stop at this collider, where it would shove a lighter one.
fn is_obstacle(hand: &Hand, collider: &Collider, mass: f32) -> bool {
    aim::hides(hand, collider)
        && shape::body_of(hand.graph, collider).is_some_and(|(handle, body)| {
            let known = hand.props.get(handle).map(|prop| prop.mass);
            body.body_type() != RigidBodyType::Dynamic
                || known.unwrap_or_else(|| shape::body_mass(hand.graph, handle)) > mass
        })
}

/// Where a prop of `radius` is held: in front, but on this side of any wall.
pub fn hold_point(hand: &Hand, distance: f32, radius: f32) -> Vec3 {
    let reach = hand.pose.rotation
        * (Vec3::z() * distance.max(radius + 0.5 * hand.hold.nearest) + hand.hold.offset);
    let wall = query::sweep_ball(hand.graph, hand.origin(), 0.05, reach, &|c| {
        is_obstacle(hand, c, f32::INFINITY)
    });
    hand.origin() + reach * wall.map_or(1.0, |met| met.touch.time)
}

/// Takes out of a velocity whatever would press a prop into an obstacle. True if any was.
fn slide(hand: &Hand, id: PropId, mass: f32, velocity: &mut Vec3) -> bool {
    let prop = &hand.props[id];
    let first = shape::solids(hand.graph, id).next();
    let own = first.map_or(Default::default(), |(_, c)| c.collision_groups());
    let accept =
        |c: &Collider| shape::groups_meet(own, c.collision_groups()) && is_obstacle(hand, c, mass);
    let mut blocked = false;
    for _ in 0..3 {
        let motion = *velocity * hand.dt;
        let Some(touch) = query::sweep_solid(hand.graph, &prop.solid, &prop.pose, motion, &accept)
        else {
            break;
        };
        let pressing = velocity.dot(&touch.normal).min(0.0);
        // A little more than all of it, or the same surface would hide the next.
        *velocity -= touch.normal * (pressing * (1.0 - 0.98 * touch.time) - 1e-3);
        blocked = true;
    }
    blocked
}

impl Carried {
    pub fn new(hand: &Hand, id: PropId) -> Self {
        let joints = Joints::scan(hand.graph);
        let bodies = joints.group(hand.graph, id, |_| false);
        let masses = bodies.iter().map(|&id| shape::body_mass(hand.graph, id));
        Self {
            id,
            mass: masses.sum(),
            bodies,
            jointed: joints.has(id),
            target: None,
            unseen: 0.0,
        }
    }

    pub fn is_dragged(&self, hand: &Hand) -> bool {
        self.mass > hand.hold.lift_limit
    }

    /// False once it is out of reach, has been hidden too long, or bears its holder.
    pub fn is_in_touch(&mut self, hand: &Hand) -> bool {
        let prop = &hand.props[self.id];
        let closest = prop.closest_point(hand.origin());
        let is_wall = |collider: &Collider| is_obstacle(hand, collider, f32::INFINITY);
        let hidden = |at| query::line(hand.graph, hand.origin(), at, &is_wall).is_some();
        self.unseen += hand.dt;
        if !(hidden(prop.centre()) && hidden(closest)) {
            self.unseen = 0.0;
        }
        self.unseen <= hand.hold.lost_time
            && (closest - hand.origin()).norm() <= hand.range + 1.0
            && !aim::bears_holder(hand, self.id)
    }

    pub fn change_velocity(&self, hand: &mut Hand, change: Vec3) {
        for &body in &self.bodies {
            if let Ok(body) = hand.graph.try_get_mut(body) {
                body.set_lin_vel(body.lin_vel() + change);
            }
        }
    }

    /// The velocity that the spring asks for, as if it weighed `mass`.
    pub fn sprung(&mut self, hand: &Hand, target: Vec3, mass: f32) -> Vec3 {
        let drift = (target - self.target.replace(target).unwrap_or(target)) / hand.dt;
        let spring = Spring {
            frequency: TAU * hand.hold.hertz * hand.agility(mass),
            max_speed: hand.hold.max_speed,
            max_acceleration: hand.hold.strength / mass,
        };
        let velocity = hand.graph[self.id].lin_vel();
        let error = target - hand.props[self.id].centre();
        if self.is_dragged(hand) {
            let level = spring.next_velocity(flat(velocity), flat(error), flat(drift), hand.dt);
            return level + Vec3::y() * velocity.y;
        }
        spring.next_velocity(velocity, error, drift, hand.dt)
    }

    /// Gives it `velocity`, less what would press it into things, and bears its weight.
    pub fn drive(&self, hand: &mut Hand, mut velocity: Vec3, mass: f32) -> bool {
        let blocked =
            !self.jointed && !self.is_dragged(hand) && slide(hand, self.id, mass, &mut velocity);
        self.change_velocity(hand, velocity - hand.graph[self.id].lin_vel());
        let mut borne = self.mass;
        if self.is_dragged(hand) {
            // Enough of its weight is taken to drag it, but never enough to lift it.
            borne = hand.hold.lift_limit.min(0.6 * borne);
        }
        bear(hand, self.id, borne);
        blocked
    }
}

/// As a force, which the engine integrates exactly as it does gravity.
fn bear(hand: &mut Hand, id: PropId, mass: f32) {
    hand.influence(id);
    let weight = *hand.graph.physics.gravity * hand.graph[id].gravity_scale() * mass;
    hand.graph[id].apply_force(-weight);
}

fn spin_towards(from: &Quat, to: &Quat, rate: f32) -> Vec3 {
    (rotation_vector(&(to * from.inverse())) * rate).cap_magnitude(FASTEST_SPIN)
}

impl Hold {
    pub fn new(hand: &Hand, leader: Carried) -> Self {
        let rotation = heading(hand).inverse() * hand.props[leader.id].pose.rotation;
        Self {
            leader,
            members: Vec::new(),
            distance: hand.hold.distance,
            rotation,
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = PropId> + '_ {
        std::iter::once(self.leader.id).chain(self.members.iter().map(|member| member.id))
    }

    pub fn mass(&self, hand: &Hand) -> f32 {
        let members = self.members.iter().map(|member| hand.props[member.id].mass);
        self.leader.mass + members.sum::<f32>()
    }

    pub fn turn(&mut self, turn: Quat) {
        if turn.coords.iter().all(|c| c.is_finite()) {
            self.rotation = renormalised(turn * self.rotation);
        }
    }

    pub fn reach(&mut self, metres: f32, settings: &HoldSettings) {
        if metres.is_finite() {
            self.distance = (self.distance + metres).clamp(settings.nearest, settings.farthest);
        }
    }

    /// Moves everything for one tick. False if the hold has to end.
    pub fn carry(&mut self, hand: &mut Hand) -> bool {
        let bears_holder = |member: &Member| aim::bears_holder(hand, member.id);
        if !self.leader.is_in_touch(hand) || self.members.iter().any(bears_holder) {
            return false;
        }
        let (mass, prop) = (self.mass(hand), &hand.props[self.leader.id]);
        let (pose, centre) = (prop.pose, prop.centre());
        let target = hold_point(hand, self.distance, prop.solid.radius);
        let mut velocity = self.leader.sprung(hand, target, mass);
        let mut blocked = false;
        for member in &self.members {
            blocked |= slide(hand, member.id, mass, &mut velocity);
        }
        blocked |= self.leader.drive(hand, velocity, mass);

        if !self.leader.jointed && !self.leader.is_dragged(hand) {
            let rate = (0.5 * TAU * hand.hold.hertz * hand.agility(mass)).min(0.5 / hand.dt);
            let spin = spin_towards(&pose.rotation, &(heading(hand) * self.rotation), rate);
            // Turning against a wall would lever the prop along it.
            hand.graph[self.leader.id].set_ang_vel(if blocked { Vec3::zeros() } else { spin });
        }
        let leader = &hand.graph[self.leader.id];
        let (velocity, spin) = (leader.lin_vel(), leader.ang_vel());
        self.members.retain(|member| {
            let (prop, place) = (&hand.props[member.id], pose * member.slot);
            let (wanted, weight) = (point(&place, prop.solid.centre), prop.mass);
            let (error, rotation) = (wanted - prop.centre(), prop.pose.rotation);
            if error.norm() > BREAK_OFF {
                hand.drop(member.id);
                return false;
            }
            let arm = wanted - centre;
            let swing = (Quat::from_scaled_axis(spin * hand.dt) * arm - arm) / hand.dt;
            let body = &mut hand.graph[member.id];
            body.set_lin_vel(velocity + swing + (error * (0.5 / hand.dt)).cap_magnitude(3.0));
            body.set_ang_vel(spin + spin_towards(&rotation, &place.rotation, 0.5 / hand.dt));
            bear(hand, member.id, weight);
            true
        });
        true
    }
}
