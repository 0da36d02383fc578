//! A prop that is on its way in, or in hand. It is carried by its velocity, with no joint, so that it
//! still collides with everything.

use super::{
    GrabAt,
    aim::{self, Aim},
    hand::Hand,
    load::Load,
    obstacles::{self, Obstacles},
    spring::Spring,
    tether::Tether,
};
use crate::{event::PullFailure, prop::HeldPose, props::PropId};
use knockabout_support::prelude::*;
use std::f32::consts::TAU;

/// What a prop rested on is in its way until it is this much clear of it, in metres.
const CLEAR: f32 = 0.3;

pub struct Carried {
    pub id: PropId,
    pub load: Load,
    /// Set if it is held by a point, and not steadily by its centre.
    pub tether: Option<Tether>,
    /// Where that point or its centre is meant to be.
    pub target: Option<Vec3>,
    /// The loose bodies that it was taken off, which it must not drag along.
    supports: Vec<Handle<RigidBody>>,
    /// Seconds out of sight.
    unseen: f32,
}

impl Carried {
    /// `grab_at` decides for a loose prop.
    pub fn new(hand: &Hand, aim: Aim, grab_at: GrabAt) -> Self {
        let (id, graph) = (aim.id, &*hand.graph);
        let load = Load::of(hand, id);
        let hangs = grab_at == GrabAt::AimedPoint && held_pose(hand, id) == HeldPose::AsTaken;
        let is_loose = |&body: &PropId| {
            graph.try_get(body).map(RigidBody::body_type) == Ok(RigidBodyType::Dynamic)
        };
        Self {
            id,
            tether: (hangs || load.is_jointed()).then(|| Tether::new(hand, aim, &load)),
            load,
            target: None,
            supports: aim::supports(graph, id).filter(is_loose).collect(),
            unseen: 0.0,
        }
    }

    /// Brings it up to date. Fails once it is out of reach, has been hidden or snagged too long, or
    /// bears its holder.
    pub fn check(&mut self, hand: &Hand) -> Result<(), PullFailure> {
        let prop = &hand.props[self.id];
        if self.load.is_stale(hand) {
            self.load = Load::of(hand, self.id);
            if self.load.is_jointed() && self.tether.is_none() {
                let aim = Aim {
                    id: self.id,
                    body: self.id,
                    point: prop.centre(),
                };
                self.tether = Some(Tether::new(hand, aim, &self.load));
            }
        }
        self.supports.retain(|&support| {
            let mut is_near = false;
            query::nearby(
                hand.graph,
                prop.centre(),
                Vec3::repeat(prop.solid.radius + CLEAR),
                |c| is_near |= c.parent() == support.to_base::<Node>(),
            );
            is_near
        });
        self.unseen = if self.is_hidden(hand) {
            self.unseen + hand.dt
        } else {
            0.0
        };
        if self.unseen > hand.hold.lost_time {
            Err(PullFailure::Hidden)
        } else if !self.is_in_range(hand) {
            Err(PullFailure::OutOfRange)
        } else if aim::bears_holder(hand, self.id) {
            Err(PullFailure::BearsWearer)
        } else {
            self.tether
                .as_ref()
                .map_or(Ok(()), |tether| tether.check(hand))
        }
    }

    pub fn is_in_range(&self, hand: &Hand) -> bool {
        let closest = hand.props[self.id].closest_point(hand.origin());
        (closest - hand.origin()).norm() <= hand.range + 1.0
    }

    pub fn is_hidden(&self, hand: &Hand) -> bool {
        let (prop, is_wall) = (&hand.props[self.id], |c: &Collider| {
            obstacles::is_wall(hand, c)
        });
        let hidden = |at| query::line(hand.graph, hand.origin(), at, &is_wall).is_some();
        let held = self
            .tether
            .as_ref()
            .map(|tether| tether.position(hand.graph));
        let points = [prop.centre(), prop.closest_point(hand.origin())];
        points.into_iter().chain(held).all(hidden)
    }

    pub fn obstacles(&self, mass: f32) -> Obstacles<'_> {
        Obstacles {
            mass,
            supports: &self.supports,
        }
    }

    /// If it is held by a point, draws that towards `distance` metres in front, and returns true.
    pub fn draw_by_point(&mut self, hand: &mut Hand, distance: f32) -> bool {
        let Some(tether) = &mut self.tether else {
            return false;
        };
        hand.influence(self.id);
        let target = tether.aim(hand, &self.load, distance);
        let drift = hand.drift(target, self.target.replace(target));
        if hand.dt > 0.0 {
            let obstacles = Obstacles {
                mass: self.load.mass,
                supports: &self.supports,
            };
            tether.draw(hand, &self.load, obstacles, (target, drift));
        }
        true
    }

    /// The velocity that the spring asks for, as if it weighed `mass`.
    pub fn sprung(&mut self, hand: &Hand, target: Vec3, mass: f32) -> Vec3 {
        let drift = hand.drift(target, self.target.replace(target));
        let velocity = hand.graph[self.id].lin_vel();
        let error = target - hand.props[self.id].centre();
        velocity
            + spring_change(
                hand,
                mass,
                self.load.is_dragged(hand),
                [velocity, error, drift],
            )
    }

    /// Gives it `velocity`, less what would press it into things, and bears its weight.
    pub fn drive(&self, hand: &mut Hand, mut velocity: Vec3, mass: f32) -> bool {
        let blocked =
            !self.load.is_dragged(hand) && self.obstacles(mass).slide(hand, self.id, &mut velocity);
        let change = velocity - hand.graph[self.id].lin_vel();
        self.load.change_velocity(hand.graph, change);
        bear(hand, self.id, self.load.borne(hand));
        blocked
    }
}

pub fn held_pose(hand: &Hand, id: PropId) -> HeldPose {
    let script = hand.props[id].script(hand.graph);
    script.map_or_else(HeldPose::default, |script| *script.held_pose)
}

/// The glove's spring on something of `mass`.
pub fn spring(hand: &Hand, mass: f32) -> Spring {
    Spring {
        frequency: TAU * hand.hold.hertz * hand.agility(mass),
        max_speed: hand.hold.max_speed,
        max_acceleration: hand.hold.strength / mass,
    }
}

/// What that spring adds to a velocity in the coming step. It only moves what `is_dragged` on the level.
pub fn spring_change(
    hand: &Hand,
    mass: f32,
    is_dragged: bool,
    [velocity, error, drift]: [Vec3; 3],
) -> Vec3 {
    if hand.dt == 0.0 {
        return Vec3::zeros();
    }
    let vectors = [velocity - hand.velocity, error, drift];
    let [velocity, error, drift] =
        vectors.map(|vector| if is_dragged { flat(vector) } else { vector });
    spring(hand, mass).next_velocity(velocity, error, drift, hand.dt) - velocity
}

/// The force that makes up for the weight of `mass` on a body, and for its damping at the holder's speed.
pub fn support(hand: &Hand, body: Handle<RigidBody>, mass: f32) -> Vec3 {
    let body = &hand.graph[body];
    (hand.velocity * body.lin_damping() - *hand.graph.physics.gravity * body.gravity_scale()) * mass
}

/// As a force, which the engine integrates exactly as it does gravity.
pub fn bear(hand: &mut Hand, id: PropId, mass: f32) {
    hand.influence(id);
    let force = support(hand, id, mass);
    hand.graph[id].apply_force(force);
}
