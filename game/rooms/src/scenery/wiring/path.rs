//! The way that a wire takes: square to the walls, over steps, and round pits.

use crate::prelude::*;
use fyrox::core::math::aabb::AxisAlignedBoundingBox as Bounds;

/// The floor is looked at in steps of this many metres.
const STEP: f32 = 0.05;
/// A metre over a pit, with no wall to run along, is as bad as this many on the floor.
const GAP_COST: f32 = 30.0;
/// From a side wall to a wire that runs along it, in metres.
const SKIRTING: f32 = 0.06;

/// The slabs of a room's floor.
pub struct Floors(pub Vec<Bounds>);

pub fn nearest_in(bounds: &Bounds, point: Vec3) -> Vec3 {
    point.sup(&bounds.min).inf(&bounds.max)
}

/// Points a step apart, from the first corner to the last.
fn along(corners: &[Vec3]) -> impl Iterator<Item = Vec3> + '_ {
    corners.windows(2).flat_map(|pair| {
        let steps = (flat(pair[1] - pair[0]).norm() / STEP)
            .ceil()
            .clamp(1.0, 4000.0) as u16;
        (0..=steps).map(move |step| pair[0].lerp(&pair[1], f32::from(step) / f32::from(steps)))
    })
}

impl Floors {
    fn height(&self, at: Vec3) -> Option<f32> {
        let under = self
            .0
            .iter()
            .filter(|floor| flat(nearest_in(floor, at) - at).norm() < 1e-3);
        under.map(|floor| floor.max.y).reduce(f32::max)
    }

    /// The place on a floor that is nearest, seen from above.
    pub fn nearest(&self, to: Vec3) -> Vec3 {
        let places = self.0.iter().map(|floor| nearest_in(floor, to));
        let distance = |place: &Vec3| flat(place - to).norm();
        places
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(to)
    }

    fn walls(&self) -> [f32; 2] {
        let least = self
            .0
            .iter()
            .map(|floor| floor.min.x)
            .fold(f32::MAX, f32::min);
        let most = self
            .0
            .iter()
            .map(|floor| floor.max.x)
            .fold(f32::MIN, f32::max);
        [least + SKIRTING, most - SKIRTING]
    }

    /// The corners of a wire. Its last bend is `lane` metres short of its end, so that wires keep apart.
    pub fn path(&self, from: Vec3, to: Vec3, lane: f32) -> Vec<Vec3> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let (walls, bend) = (self.walls(), to.z - lane.copysign(to.z - from.z));
        let by = |x: f32| {
            [
                (from.x, from.z),
                (x, from.z),
                (x, bend),
                (to.x, bend),
                (to.x, to.z),
            ]
            .map(|(x, z)| Vec3::new(x, 0.0, z))
        };
        let cost = |corners: &[Vec3; 5]| -> f32 {
            let is_borne = |at: Vec3| {
                self.height(at).is_some() || walls.iter().any(|x| (x - at.x).abs() < 1e-3)
            };
            along(corners)
                .map(|at| if is_borne(at) { 1.0 } else { GAP_COST })
                .sum()
        };
        let ways = [from.x, to.x, walls[0], walls[1]]
            .map(by)
            .map(|way| (cost(&way), way));
        let best = ways
            .into_iter()
            .reduce(|best, way| if way.0 < 0.98 * best.0 { way } else { best });
        best.map_or(Vec::new(), |(_, corners)| self.drape(&corners))
    }

    /// Lays corners on the floor, with two more at each step. Over a pit the wire keeps its height.
    fn drape(&self, corners: &[Vec3]) -> Vec<Vec3> {
        let mut height = along(corners).find_map(|at| self.height(at)).unwrap_or(0.0);
        let mut points = vec![flat(corners[0]) + Vec3::y() * height];
        for leg in corners.windows(2) {
            let mut last = leg[0];
            for at in along(leg) {
                let next = self.height(at).unwrap_or(height);
                if next != height {
                    // On the low side of the step, where it can be seen.
                    let foot = if next > height { last } else { at };
                    points.extend([height, next].map(|y| foot + Vec3::y() * y));
                }
                (last, height) = (at, next);
            }
            points.push(leg[1] + Vec3::y() * height);
        }
        points.dedup();
        points
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(18), cases: 64, ..Default::default() })]

        #[test]
        fn a_wire_is_square_joins_its_ends_and_crosses_a_pit_only_along_a_wall(
            from in (-7.0_f32..7.0, 1.0_f32..9.0), to in (-7.0_f32..7.0, 18.0_f32..29.0), rise in 0.0_f32..2.0,
        ) {
            let slab = |near, far, top| Bounds::from_min_max(Vec3::new(-8.0, -4.0, near), Vec3::new(8.0, top, far));
            let floors = Floors(vec![slab(0.0, 10.0, 0.0), slab(16.0, 30.0, rise)]);
            let (from, to) = (Vec3::new(from.0, 0.0, from.1), Vec3::new(to.0, rise, to.1));
            let path = floors.path(from, to, 0.6);
            prop_assert_eq!((path[0], path[path.len() - 1]), (from, to));
            for pair in path.windows(2) {
                let way = (pair[1] - pair[0]).abs();
                prop_assert!(way.sum() - way.max() < 1e-4);
            }
            prop_assert!(along(&path).all(|at| !(10.1..15.9).contains(&at.z) || at.x.abs() > 7.9));
        }
    }
}
