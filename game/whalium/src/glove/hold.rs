//! What is in hand: one prop, and those that froze to it.

use super::{
    aim,
    carried::{Carried, bear, held_pose, spring},
    hand::Hand,
    obstacles::{hold_point, is_wall},
    turning::Turning,
};
use crate::props::PropId;
use knockabout_support::{prelude::*, scene::space::rotation_vector};

/// A part of a clump this far from its place, in metres, breaks off.
const BREAK_OFF: f32 = 0.6;
/// In radians per second.
const FASTEST_SPIN: f32 = 12.0;

/// A prop that froze to the held one, and its place there.
pub struct Member {
    pub id: PropId,
    pub slot: Pose,
}

pub struct Hold {
    pub leader: Carried,
    pub members: Vec<Member>,
    distance: f32,
    pub turning: Turning,
}

fn spin_towards(from: &Quat, to: &Quat, rate: f32) -> Vec3 {
    (rotation_vector(&(to * from.inverse())) * rate).cap_magnitude(FASTEST_SPIN)
}

impl Hold {
    pub fn new(hand: &Hand, leader: Carried) -> Self {
        let taken = hand.heading().inverse() * hand.props[leader.id].pose.rotation;
        Self {
            turning: Turning::new(taken, held_pose(hand, leader.id), hand.hold.snap_degrees),
            leader,
            members: Vec::new(),
            distance: hand.hold.distance,
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = PropId> + '_ {
        std::iter::once(self.leader.id).chain(self.members.iter().map(|member| member.id))
    }

    pub fn mass(&self, hand: &Hand) -> f32 {
        let members = self.members.iter().map(|member| hand.props[member.id].mass);
        self.leader.load.mass + members.sum::<f32>()
    }

    pub fn reach(&mut self, hand: &Hand, metres: f32) {
        match &mut self.leader.tether {
            _ if !metres.is_finite() => {}
            Some(tether) if self.leader.load.is_anchored => tether.extend(hand, metres),
            _ => {
                self.distance =
                    (self.distance + metres).clamp(hand.hold.nearest, hand.hold.farthest)
            }
        }
    }

    /// Puts everything at the hold point at once.
    pub fn fetch(&mut self, hand: &mut Hand) {
        let prop = &hand.props[self.leader.id];
        let rotation = match self.leader.tether {
            Some(_) => prop.pose.rotation,
            None => hand.heading() * self.turning.rotation,
        };
        let position =
            hold_point(hand, self.distance, prop.solid.radius) - rotation * prop.solid.centre;
        self.teleport(hand, space::pose(position, rotation) * prop.pose.inverse());
    }

    /// Moves everything by `change`, but not through a wall in front of the glove.
    pub fn teleport(&mut self, hand: &mut Hand, mut change: Pose) {
        let prop = &hand.props[self.leader.id];
        let reach = point(&change, prop.centre()) - hand.origin();
        let from = Pose::from(-reach) * change * prop.pose;
        if let Some(wall) =
            query::sweep_solid(hand.graph, &prop.solid, &from, reach, &|c| is_wall(hand, c))
        {
            change = Pose::from(reach * (wall.time - 1.0)) * change;
        }
        let jointed = self.leader.load.bodies.iter().map(|body| body.0);
        for body in jointed.chain(self.ids().skip(1)) {
            let pose = change * pose_of(hand.graph, body);
            hand.props.set_down(hand.graph, body, &pose, hand.velocity);
        }
        self.leader.target = None;
        self.leader
            .tether
            .iter_mut()
            .for_each(|tether| tether.rest(hand));
    }

    /// Moves everything for one tick. False if the hold has to end.
    pub fn carry(&mut self, hand: &mut Hand) -> bool {
        let bears_holder = |member: &Member| aim::bears_holder(hand, member.id);
        if self.leader.check(hand).is_err() || self.members.iter().any(bears_holder) {
            return false;
        }
        if self.leader.draw_by_point(hand, self.distance) {
            self.members
                .drain(..)
                .for_each(|member| hand.drop(member.id));
            return true;
        }
        let (mass, prop) = (self.mass(hand), &hand.props[self.leader.id]);
        let rotation = prop.pose.rotation;
        let target = hold_point(hand, self.distance, prop.solid.radius);
        let mut velocity = self.leader.sprung(hand, target, mass);
        if hand.dt == 0.0 {
            self.ids().for_each(|id| hand.influence(id));
            return true;
        }
        let mut blocked = false;
        for member in &self.members {
            blocked |= self
                .leader
                .obstacles(mass)
                .slide(hand, member.id, &mut velocity);
        }
        blocked |= self.leader.drive(hand, velocity, mass);
        if !self.leader.load.is_dragged(hand) {
            let rate = (0.5 * spring(hand, mass).frequency).min(0.5 / hand.dt);
            let spin = spin_towards(&rotation, &(hand.heading() * self.turning.rotation), rate);
            // Turning against a wall would lever the prop along it.
            hand.graph[self.leader.id].set_ang_vel(if blocked { Vec3::zeros() } else { spin });
        }
        self.carry_members(hand);
        true
    }

    fn carry_members(&mut self, hand: &mut Hand) {
        let (prop, leader) = (&hand.props[self.leader.id], &hand.graph[self.leader.id]);
        let (pose, centre) = (prop.pose, prop.centre());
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
    }
}
