//! One-sided constraints on a tree's velocities: joint limits and contacts.

use super::tree::{Motion, Tree};
use knockabout_support::scene::space::Vec3;

const MAX_ROWS: usize = 48;
const ITERATIONS: usize = 12;
/// The share of an overlap that is undone in one step (Baumgarte's factor). All of it would overshoot.
const RECOVERY_SHARE: f32 = 0.3;

/// Which velocity a row measures.
#[derive(Clone, Copy, Debug)]
pub enum Jacobian {
    /// The rate of the limb's joint.
    Joint,
    /// The velocity of a point of the limb, less that of another limb there.
    Point { at: Vec3, against: Option<usize> },
}

/// Demands that a velocity along `direction` is at least `least`.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub limb: usize,
    pub jacobian: Jacobian,
    pub direction: Vec3,
    pub least: f32,
}

impl Row {
    fn rate(&self, tree: &Tree, motions: &[Motion]) -> f32 {
        let velocity = match self.jacobian {
            Jacobian::Joint => motions[self.limb].joint,
            Jacobian::Point { at, against } => {
                let of = |limb: usize| motions[limb].at(at - tree.links[limb].origin);
                of(self.limb) - against.map_or_else(Vec3::zeros, of)
            }
        };
        velocity.dot(&self.direction)
    }

    /// How far short of its demand the motion falls.
    pub fn shortfall(&self, tree: &Tree, motions: &[Motion]) -> f32 {
        self.least - self.rate(tree, motions)
    }

    fn push(&self, tree: &mut Tree) {
        match self.jacobian {
            Jacobian::Joint => tree.pushes[self.limb].joint += self.direction,
            Jacobian::Point { at, against } => {
                let sides = [Some((self.limb, 1.0)), against.map(|limb| (limb, -1.0))];
                for (limb, sign) in sides.into_iter().flatten() {
                    let impulse = self.direction * sign;
                    tree.pushes[limb].linear += impulse;
                    tree.pushes[limb].angular += (at - tree.links[limb].origin).cross(&impulse);
                }
            }
        }
    }
}

#[derive(Debug)]
struct Active {
    row: Row,
    effective_mass: f32,
    impulse: f32,
}

/// The rows of one step. Only those that are broken are added, since each costs a solve.
#[derive(Debug, Default)]
pub struct Rows {
    active: Vec<Active>,
    /// For each row, the motion of every limb under a unit impulse.
    responses: Vec<Motion>,
}

impl Rows {
    pub fn clear(&mut self) {
        self.active.clear();
        self.responses.clear();
    }

    pub fn len(&self) -> usize {
        self.active.len()
    }

    /// Adds `row` if the motion breaks it, and it is not there yet.
    pub fn require(&mut self, row: Row, tree: &mut Tree, motions: &[Motion]) {
        let same = |other: &Active| {
            let same_jacobian = match (other.row.jacobian, row.jacobian) {
                (Jacobian::Joint, Jacobian::Joint) => true,
                (Jacobian::Point { at: a, .. }, Jacobian::Point { at: b, .. }) => a == b,
                _ => false,
            };
            other.row.limb == row.limb
                && same_jacobian
                && other.row.direction.angle(&row.direction) < 0.1
        };
        if row.shortfall(tree, motions) <= 1e-3
            || self.len() == MAX_ROWS
            || self.active.iter().any(same)
        {
            return;
        }
        let start = self.responses.len();
        self.responses
            .resize(start + motions.len(), Motion::default());
        row.push(tree);
        tree.solve(&mut self.responses[start..]);
        let inverse_effective_mass = row.rate(tree, &self.responses[start..]);
        // A point that can hardly move that way would take a huge impulse, and fling the rest.
        let least = match row.jacobian {
            Jacobian::Joint => 0.0,
            Jacobian::Point { .. } => 1e-4 / tree.links[row.limb].mass,
        };
        if inverse_effective_mass > least {
            self.active.push(Active {
                row,
                effective_mass: 1.0 / inverse_effective_mass,
                impulse: 0.0,
            });
        } else {
            self.responses.truncate(start);
        }
    }

    /// Projected Gauss-Seidel over the rows.
    pub fn solve(&mut self, tree: &Tree, motions: &mut [Motion]) {
        for _ in 0..ITERATIONS {
            let mut worst = 0.0_f32;
            for (active, response) in self
                .active
                .iter_mut()
                .zip(self.responses.chunks(motions.len()))
            {
                let wanted =
                    active.impulse + active.row.shortfall(tree, motions) * active.effective_mass;
                let change = wanted.max(0.0) - active.impulse;
                active.impulse += change;
                worst = worst.max((change / active.effective_mass).abs());
                for limb in tree.moving {
                    motions[limb].add(&response[limb], change);
                }
            }
            if worst < 1e-3 {
                break;
            }
        }
    }
}

/// The least rate that leaves `gap` open after `dt`, or gently reopens a closed one.
pub fn least_rate(gap: f32, dt: f32, fastest_recovery: f32) -> f32 {
    if gap >= 0.0 {
        -gap / dt
    } else {
        (-RECOVERY_SHARE * gap / dt).min(fastest_recovery)
    }
}
