//! The velocities of a tree of limbs on ball joints, in time linear in their number.
//!
//! Given each limb's momentum, this finds the joint rates `w` that minimise
//!
//! ```text
//! Σ ½ m |v − v̂|² + ½ I |ω − ω̂|²  +  Σ ½ d |w|² − t · w
//! ```
//!
//! The first sum keeps the limbs as near as the joints allow to the velocities (v̂, ω̂) that they
//! had, which conserves momentum through the joints and can only lose energy. The second is an
//! implicit spring, with d = c·dt + k·dt² and t = −k·dt·θ, and so is stable at any stiffness.
//!
//! The method is Featherstone's articulated-body algorithm. A subtree's momentum about its joint
//! is `L = Aω + Bv`, `P = Bᵀω + Mv`. Solving for the joint's rate, with `K = (A + d)⁻¹`, leaves a
//! body of the same form (`A − AKA`, `B − AKB`, `M − BᵀKB`), which is added to the parent.
//! Joints cannot come apart, since only their rates are unknowns.

use crate::skeleton::LimbSet;
use fyrox::core::algebra::Matrix3;
use knockabout_support::scene::space::Vec3;

type Mat3 = Matrix3<f32>;

/// One limb, in world space.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    /// `None` if it hangs from something that does not move.
    pub parent: Option<usize>,
    /// Where its joint is.
    pub origin: Vec3,
    /// From the joint to its centre of mass.
    pub arm: Vec3,
    pub mass: f32,
    pub inertia: f32,
    /// The `d` of its joint, or `None` if the joint is locked.
    pub resistance: Option<f32>,
}

/// The impulses on one limb.
#[derive(Clone, Copy, Debug, Default)]
pub struct Push {
    pub linear: Vec3,
    /// About its joint.
    pub angular: Vec3,
    /// Between it and its parent.
    pub joint: Vec3,
}

/// The velocities of one limb.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    /// Of the point at its joint.
    pub linear: Vec3,
    pub angular: Vec3,
    /// Its spin less its parent's.
    pub joint: Vec3,
}

impl Motion {
    /// The velocity at `offset` from the joint.
    pub fn at(&self, offset: Vec3) -> Vec3 {
        self.linear + self.angular.cross(&offset)
    }

    pub fn add(&mut self, other: &Self, times: f32) {
        self.linear += other.linear * times;
        self.angular += other.angular * times;
        self.joint += other.joint * times;
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Articulated {
    a: Mat3,
    b: Mat3,
    m: Mat3,
    k: Mat3,
}

#[derive(Debug, Default)]
pub struct Tree {
    /// The limbs that take part. A parent's index is below its children's.
    pub moving: LimbSet,
    pub links: Vec<Link>,
    /// Set these, then call [`Self::solve`], which clears them.
    pub pushes: Vec<Push>,
    bodies: Vec<Articulated>,
}

impl Tree {
    /// Makes room for a tree of this many limbs.
    pub fn reset(&mut self, limbs: usize, moving: LimbSet) {
        self.moving = moving;
        self.links.resize(limbs, Link::default());
        self.pushes.resize(limbs, Push::default());
        self.bodies.resize(limbs, Articulated::default());
    }

    /// Prepares for any number of solves with the links as they are.
    pub fn factor(&mut self) {
        for index in self.moving {
            let Link {
                arm, mass, inertia, ..
            } = self.links[index];
            self.bodies[index] = Articulated {
                a: Mat3::from_diagonal_element(inertia + mass * arm.norm_squared())
                    - arm * arm.transpose() * mass,
                b: arm.cross_matrix() * mass,
                m: Mat3::from_diagonal_element(mass),
                k: Mat3::zeros(),
            };
        }
        for index in self.moving.iter().rev() {
            let link = self.links[index];
            let Articulated { a, b, m, .. } = self.bodies[index];
            let k = link
                .resistance
                .map_or_else(Mat3::zeros, |d| invert(a + Mat3::from_diagonal_element(d)));
            self.bodies[index].k = k;
            if let Some(parent) = link.parent {
                let (ak, kb) = (a * k, k * b);
                let (a, b, m) = (a - ak * a, b - ak * b, m - b.tr_mul(&kb));
                let r = (link.origin - self.links[parent].origin).cross_matrix();
                let shifted = b + r * m;
                let sum = &mut self.bodies[parent];
                sum.a += a + r * b.transpose() - shifted * r;
                sum.b += shifted;
                sum.m += m;
            }
        }
    }

    /// The motion that the pushes give to limbs at rest.
    pub fn solve(&mut self, motions: &mut [Motion]) {
        self.gather(motions);
        self.spread(self.moving, motions);
    }

    /// [`Self::solve`] for one tree whose first limb hangs from nothing. Its joint must be locked.
    ///
    /// That limb moves as the whole articulated body does: `ω = (A − BM⁻¹Bᵀ)⁻¹ (L − BM⁻¹P)`.
    pub fn solve_floating(&mut self, motions: &mut [Motion]) {
        let (push, Articulated { a, b, m, .. }) = (self.gather(motions), self.bodies[0]);
        let give = invert(m);
        let angular =
            invert(a - b * give * b.transpose()) * (push.angular - b * give * push.linear);
        motions[0] = Motion {
            linear: give * (push.linear - b.tr_mul(&angular)),
            angular,
            joint: Vec3::zeros(),
        };
        self.spread(self.moving.without(LimbSet::one(0)), motions);
    }

    /// Passes the pushes inwards. Returns what reaches the first limb.
    fn gather(&mut self, motions: &mut [Motion]) -> Push {
        let mut push = Push::default();
        for index in self.moving.iter().rev() {
            let (link, body) = (&self.links[index], &self.bodies[index]);
            push = std::mem::take(&mut self.pushes[index]);
            let free = body.k * (push.angular + push.joint);
            motions[index].joint = free;
            if let Some(parent) = link.parent {
                let linear = push.linear - body.b.tr_mul(&free);
                let lever = link.origin - self.links[parent].origin;
                self.pushes[parent].linear += linear;
                self.pushes[parent].angular += push.angular - body.a * free + lever.cross(&linear);
            }
        }
        push
    }

    /// Passes the motion outwards.
    fn spread(&self, limbs: LimbSet, motions: &mut [Motion]) {
        for index in limbs {
            let (body, carried) = (&self.bodies[index], self.carried(index, motions));
            let joint = motions[index].joint
                - body.k * (body.a * carried.angular + body.b * carried.linear);
            motions[index] = Motion {
                angular: carried.angular + joint,
                joint,
                ..carried
            };
        }
    }

    /// Makes the limbs' velocities agree with their joint rates, after those were changed.
    pub fn follow_joints(&self, motions: &mut [Motion]) {
        for index in self.moving {
            let (carried, joint) = (self.carried(index, motions), motions[index].joint);
            motions[index] = Motion {
                angular: carried.angular + joint,
                joint,
                ..carried
            };
        }
    }

    /// How a limb would move with its joint locked.
    fn carried(&self, index: usize, motions: &[Motion]) -> Motion {
        let link = &self.links[index];
        link.parent.map_or_else(Motion::default, |parent| Motion {
            linear: motions[parent].at(link.origin - self.links[parent].origin),
            angular: motions[parent].angular,
            joint: Vec3::zeros(),
        })
    }
}

/// Scaled first: the determinant of a toy's finger underflows.
fn invert(matrix: Mat3) -> Mat3 {
    let scale = 1.0 / matrix.trace();
    (matrix * scale)
        .try_inverse()
        .map_or_else(Mat3::zeros, |inverse| inverse * scale)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn vector() -> impl Strategy<Value = Vec3> {
        prop::array::uniform3(-0.5_f32..0.5).prop_map(Vec3::from)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..Default::default() })]

        /// Checked by plain sums over each subtree, which share nothing with the solver.
        #[test]
        fn every_joint_balances_the_angular_momentum_of_all_that_it_carries(
            limbs in prop::collection::vec(
                (any::<prop::sample::Index>(), prop::array::uniform5(vector()), 0.3_f32..10.0, 0.0_f32..2.0),
                1..12,
            ),
        ) {
            let mut tree = Tree::default();
            tree.reset(limbs.len(), (0..limbs.len()).collect());
            for (index, (parent, [origin, arm, linear, angular, joint], mass, d)) in limbs.into_iter().enumerate() {
                let parent = (index > 0).then(|| parent.index(index));
                tree.links[index] = Link { parent, origin, arm, mass, inertia: mass * 0.02, resistance: Some(d) };
                tree.pushes[index] = Push { linear, angular, joint };
            }
            let pushes = tree.pushes.clone();
            let mut motions = vec![Motion::default(); pushes.len()];
            tree.factor();
            tree.solve(&mut motions);
            for (joint, pivot) in tree.links.iter().enumerate() {
                let mut balance = pushes[joint].joint - motions[joint].joint * pivot.resistance.unwrap();
                for (index, link) in tree.links.iter().enumerate() {
                    if std::iter::successors(Some(index), |&i| tree.links[i].parent).any(|i| i == joint) {
                        let lever = link.origin - pivot.origin;
                        balance += pushes[index].angular + lever.cross(&pushes[index].linear);
                        balance -= motions[index].angular * link.inertia
                            + (lever + link.arm).cross(&motions[index].at(link.arm)) * link.mass;
                    }
                }
                prop_assert!(balance.norm() < 2e-3, "joint {joint} is off by {balance:?}");
            }
        }
    }
}
