//! Holding a body by one point, so that it swings, slides or hangs as its joints let it.
//!
//! The force is a spring along the point's error, sized for the least mass that the point has in any
//! direction when the body is free. Joints only add to that mass, so the spring is stable whatever
//! they are, and comes to rest at the nearest place that they allow. Where a light link cannot pass
//! on enough force, as a hand to a whole body cannot, the rest is spread over the load.

use super::{
    aim::{self, Aim},
    carried::{spring, spring_change, support},
    hand::Hand,
    load::Load,
    obstacles::{Obstacles, short_of_walls},
    spring::Spring,
};
use crate::event::PullFailure;
use fyrox::core::algebra::Matrix3;
use knockabout_support::prelude::*;
use rapier3d::parry::mass_properties::MassProperties;

/// How fast a pull draws the point of an anchored load in, and that of a Light free one, in m/s.
const ANCHORED_REEL: f32 = 2.0;
const FREE_REEL: f32 = 10.0;
/// An anchored load is drawn no nearer to the glove than this, in metres.
const CLOSEST: f32 = 0.25;
/// Nor farther ahead of where the point has got to than this, in metres.
const LEAD: f32 = 0.3;
/// The same for a free load.
const FREE_LEAD: f32 = 1.0;
/// The greatest speed of a point of a jointed load, in m/s. It also limits the strain on light links.
const JOINTED_SPEED: f32 = 5.0;
/// The spring's greatest frequency, in radians per step. It is stable with half the mass expected.
const STIFFEST: f32 = 1.5;
/// The whole load is moved once the point lags by this many metres, and fully at twice that.
const SLACK: f32 = 0.15;
/// An anchored point is snagged when it lags by more than this many metres, and this share of its distance.
const SNAG: f32 = 1.0;
const SNAG_SHARE: f32 = 0.5;
/// A link of a chain is held up to this many metres inside its surface, where it takes more force.
const FIST: f32 = 0.1;
/// How fast a loose prop stops swinging, per second.
const SWING_DAMPING: f32 = 5.0;
/// The same for the other links of an anchored chain.
const CHAIN_DAMPING: f32 = 1.5;

pub struct Tether {
    body: Handle<RigidBody>,
    /// The point and the centre of mass, in the body's space.
    point: Vec3,
    centre: Vec3,
    /// The body's mass, and the least that the point seems to have, in kilograms.
    mass: f32,
    point_mass: f32,
    /// Where the point is meant to be, in the glove's space.
    reach: Vec3,
    /// The pull lasts, and has not brought the load up against the holder.
    pub is_reeling: bool,
    /// Seconds for which it has been snagged.
    snagged: f32,
}

/// The centre of mass of a solid that weighs `mass`, and the least mass that a point of it seems to have.
fn masses(solid: &Solid, mass: f32, point: Vec3) -> (Vec3, f32) {
    // Parry's own sum goes through eigenvectors, which it gets wrong where two moments are equal.
    let parts = solid.parts.iter().map(|part| {
        part.shape
            .mass_properties(1.0)
            .transform_by(&part.local.into())
    });
    let parts: Vec<_> = parts.collect();
    let volume: f32 = parts.iter().map(MassProperties::mass).sum();
    let centre = parts
        .iter()
        .map(|part| Vec3::from(part.local_com) * part.mass())
        .sum::<Vec3>()
        / volume.max(f32::MIN_POSITIVE);
    let moments = parts.iter().map(|part| {
        let arm = (Vec3::from(part.local_com) - centre).cross_matrix();
        Matrix3::from_column_slice(&part.reconstruct_inertia_matrix().to_cols_array())
            + arm.transpose() * arm * part.mass()
    });
    let inverse = (moments.sum::<Matrix3<f32>>() * (mass / volume)).try_inverse();
    let inverse = inverse
        .filter(|inverse| inverse.sum().is_finite())
        .unwrap_or_default();
    let arm = (point - centre).cross_matrix();
    let turning = arm.transpose() * inverse * arm;
    (
        centre,
        1.0 / (1.0 / mass + turning.symmetric_eigenvalues().max().max(0.0)),
    )
}

impl Tether {
    pub fn new(hand: &Hand, aim: Aim, load: &Load) -> Self {
        let (graph, body) = (&*hand.graph, aim.body);
        let (pose, solid, mass) = (
            pose_of(graph, body),
            Solid::of(graph, body),
            shape::body_mass(graph, body),
        );
        let mut local = point(&pose.inverse(), aim.point);
        if load.bodies.len() > 2 {
            local += (solid.centre - local).cap_magnitude(FIST);
        }
        let (centre, point_mass) = masses(&solid, mass, local);
        Self {
            body,
            point: local,
            centre,
            mass,
            point_mass,
            reach: point(&hand.pose.inv_mul(&pose), local),
            is_reeling: true,
            snagged: 0.0,
        }
    }

    /// Where the point is in the world.
    pub fn position(&self, graph: &Graph) -> Vec3 {
        point(&pose_of(graph, self.body), self.point)
    }

    /// Takes the point as being where it is meant to be, after the load was put somewhere.
    pub fn rest(&mut self, hand: &Hand) {
        self.reach = point(&hand.pose.inverse(), self.position(hand.graph));
    }

    pub fn check(&self, hand: &Hand) -> Result<(), PullFailure> {
        if !hand.graph.is_valid_handle(self.body) {
            Err(PullFailure::Lost)
        } else if self.snagged > hand.hold.lost_time {
            Err(PullFailure::Snagged)
        } else {
            Ok(())
        }
    }

    /// Moves the point of an anchored load this many metres farther.
    pub fn extend(&mut self, hand: &Hand, metres: f32) {
        let (length, present) = (
            self.reach.norm(),
            (self.position(hand.graph) - hand.origin()).norm(),
        );
        // Not far beyond what its joints allow, or the way back would first do nothing.
        let wanted = (length + metres)
            .min(present + 2.0 * LEAD)
            .max(present - 2.0 * LEAD);
        self.reach *= wanted.clamp(CLOSEST, hand.range.max(CLOSEST)) / length.max(1e-6);
    }

    /// Draws the reach in for one step, and returns where the point is meant to be.
    pub fn aim(&mut self, hand: &Hand, load: &Load, distance: f32) -> Vec3 {
        let position = self.position(hand.graph);
        let mut lag = point(&hand.pose, self.reach) - position;
        if !load.is_anchored {
            if load.is_dragged(hand) {
                lag = flat(lag);
            }
            let way = Vec3::z() * distance + hand.hold.offset - self.reach;
            if lag.norm() < FREE_LEAD || way.dot(&(hand.pose.rotation.inverse() * lag)) < 0.0 {
                self.reach += way.cap_magnitude(FREE_REEL * hand.agility(load.mass) * hand.dt);
            }
            return short_of_walls(hand, self.reach);
        }
        let (length, present) = (
            self.reach.norm().max(1e-6),
            (position - hand.origin()).norm(),
        );
        let is_snagged = lag.norm() > SNAG.max(SNAG_SHARE * length);
        self.snagged = if is_snagged {
            self.snagged + hand.dt
        } else {
            0.0
        };
        if self.is_reeling {
            // Pressed against its holder, it would push them along, and so itself.
            self.is_reeling =
                aim::contacts(hand.graph, self.body).all(|(other, _)| Some(other) != hand.holder);
            let drawn = (length - ANCHORED_REEL * hand.dt)
                .max(present - LEAD)
                .max(CLOSEST)
                .min(length);
            self.reach *= if self.is_reeling { drawn } else { present } / length;
        }
        point(&hand.pose, self.reach)
    }

    /// Applies the force that takes the point to a target, which drifts relative to the holder.
    pub fn draw(
        &self,
        hand: &mut Hand,
        load: &Load,
        obstacles: Obstacles,
        (target, drift): (Vec3, Vec3),
    ) {
        let (pose, body) = (pose_of(hand.graph, self.body), &hand.graph[self.body]);
        let (at, is_dragged) = (point(&pose, self.point), load.is_dragged(hand));
        let velocity = body.lin_vel() + body.ang_vel().cross(&(at - point(&pose, self.centre)));
        let (error, own) = (target - at, velocity - hand.velocity);
        let whole = spring(hand, load.mass);
        let spring = Spring {
            frequency: (whole.frequency * (load.mass / self.point_mass).sqrt())
                .min(STIFFEST / hand.dt),
            max_speed: if load.is_jointed() {
                whole.max_speed.min(JOINTED_SPEED)
            } else {
                whole.max_speed
            },
            max_acceleration: hand.hold.strength / self.point_mass,
        };
        let change_of = |part: fn(Vec3) -> Vec3| {
            spring.next_velocity(part(own), part(error), part(drift), hand.dt) - part(own)
        };
        let to_force = self.point_mass / hand.dt;
        let mut force;
        if is_dragged {
            // Apart, or reaching up for the glove would use up the strength that drags it.
            force = (change_of(flat) + change_of(|vector| Vec3::y() * vector.y)) * to_force;
            force.y = force.y.min(support(hand, self.body, load.borne(hand)).y);
        } else {
            let mut next = velocity + change_of(|vector| vector);
            if !load.is_jointed() {
                obstacles.slide(hand, self.body, &mut next);
            }
            force = ((next - velocity) * to_force).cap_magnitude(hand.hold.strength);
            if !load.is_anchored {
                force += support(hand, self.body, self.mass);
            }
        }
        let body = &mut hand.graph[self.body];
        body.wake_up();
        body.apply_force_at_point(force, at);
        if !load.is_jointed() {
            // About the point, whose own velocity stays.
            let change = body.ang_vel() * (-SWING_DAMPING * hand.dt).exp_m1();
            body.set_ang_vel(body.ang_vel() + change);
            body.set_lin_vel(body.lin_vel() - change.cross(&(at - point(&pose, self.centre))));
        } else if load.is_anchored {
            load.calm(hand.graph, self.body, -(-CHAIN_DAMPING * hand.dt).exp_m1());
        } else {
            let lag = if is_dragged { flat(error) } else { error }.norm();
            let change = spring_change(
                hand,
                load.mass,
                is_dragged,
                [load.velocity(hand.graph), error, drift],
            );
            load.change_velocity(hand.graph, change * (lag / SLACK - 1.0).clamp(0.0, 1.0));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};
    use rapier3d::parry::shape::SharedShape;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..Default::default() })]

        #[test]
        fn the_end_of_a_thin_rod_seems_to_have_a_quarter_of_its_mass_and_the_middle_all_of_it(
            length in 0.5_f32..5.0, mass in 0.1_f32..500.0, turn in prop::array::uniform3(-3.0_f32..3.0),
        ) {
            let local = Pose::new(Vec3::new(1.0, 2.0, 3.0), turn.into());
            let shape = SharedShape::cuboid(length / 2.0, length / 50.0, length / 50.0);
            let rod = Solid::new(vec![Part { shape, local }]);
            let share = |along: f32| masses(&rod, mass, point(&local, Vec3::x() * along)).1 / mass;
            prop_assert!((share(length / 2.0) - 0.25).abs() < 0.005 && (share(0.0) - 1.0).abs() < 0.005);
        }
    }
}
