//! The ground about a character that is getting up: a plane, and the bumps on it.

use crate::{motion::posing::arc, role::Role, skeleton::Limb};
use fyrox::core::visitor::prelude::*;
use knockabout_support::scene::space::{Place, Pose, Quat, Vec3, flat, point, pose};

/// Samples across the way that it faces, and along that.
const COLUMNS: usize = 11;
const ROWS: usize = 17;
/// Between samples, in metres on a person.
const SPACING: f32 = 0.16;
/// Anything farther than this above the plane is a wall, in samples' spacings.
const TALLEST_BUMP: f32 = 1.5;

/// In the frame of the place where it will stand.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Terrain {
    /// Its +Y is the ground's normal.
    plane: Place,
    centre: Vec3,
    spacing: f32,
    /// Above the plane, row by row, in metres. Each is the highest of its neighbours', so that no
    /// stair's edge comes up between two.
    bumps: Vec<f32>,
}

fn cells() -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)))
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

impl Terrain {
    /// Samples the ground about `centre`, for a character of this `size`.
    pub fn survey(centre: Vec3, size: f32, height_at: impl Fn(Vec3) -> Option<f32>) -> Self {
        let (centre, spacing) = (flat(centre), SPACING * size);
        let spot = |(row, column): (usize, usize)| {
            let [x, z] =
                [(column, COLUMNS), (row, ROWS)].map(|(at, of)| at as f32 - (of / 2) as f32);
            centre + Vec3::new(x, 0.0, z) * spacing
        };
        let heights: Vec<_> = cells().map(|cell| height_at(spot(cell))).collect();
        let at = |(row, column): (usize, usize)| {
            *heights
                .get(row * COLUMNS + column)
                .filter(|_| column < COLUMNS)?
        };
        // Medians, so that a crate or a pit beside it does not tilt the floor.
        let slope = |rows: usize, columns: usize| {
            let rises = cells().filter_map(|(row, column)| {
                Some(at((row + rows, column + columns))? - at((row, column))?)
            });
            median(rises) / ((rows + columns) as f32 * spacing)
        };
        let gradient = Vec3::new(slope(0, 5), 0.0, slope(5, 0));
        let levelled = |cell| Some(at(cell)? - gradient.dot(&spot(cell)));
        let base = median(cells().filter_map(levelled));
        let bumps = cells().map(|(row, column)| {
            let near = |at: usize| at.saturating_sub(1)..=at + 1;
            let around = near(row).flat_map(|row| near(column).map(move |column| (row, column)));
            let bumps = around.filter_map(levelled).map(|height| height - base);
            let low = bumps.filter(|bump| bump.abs() < TALLEST_BUMP * spacing);
            low.reduce(f32::max).unwrap_or(0.0)
        });
        Self {
            plane: pose(Vec3::y() * base, arc(Vec3::y(), Vec3::y() - gradient)).into(),
            bumps: bumps.collect(),
            centre,
            spacing,
        }
    }

    /// The turn from level ground to this.
    pub fn tilt(&self) -> Quat {
        self.plane.rotation
    }

    /// The plane's height at a place.
    pub fn height(&self, at: Vec3) -> f32 {
        let normal = self.tilt() * Vec3::y();
        self.plane.position.y - flat(at).dot(&normal) / normal.y
    }

    fn bump(&self, at: Vec3) -> f32 {
        let at = (at - self.centre) / self.spacing;
        let [(column, across), (row, along)] = [(at.x, COLUMNS), (at.z, ROWS)].map(|(at, of)| {
            let at = (at + (of / 2) as f32).clamp(0.0, of as f32 - 1.001);
            (at as usize, at.fract())
        });
        let sample = |index: usize| self.bumps.get(index).copied().unwrap_or(0.0);
        let [near, far] = [row, row + 1].map(|row| {
            let first = row * COLUMNS + column;
            sample(first) * (1.0 - across) + sample(first + 1) * across
        });
        near * (1.0 - along) + far * along
    }

    /// How far a ball must rise to be clear of the ground, in metres.
    pub fn ball_depth(&self, centre: Vec3, radius: f32) -> f32 {
        self.height(centre) + self.bump(centre) + radius / (self.tilt() * Vec3::y()).y - centre.y
    }

    /// How far a limb must rise to be clear of the ground, in metres. Negative if it is clear.
    pub fn depth(&self, limb: &Limb, pose: &Pose) -> f32 {
        let level = self.plane.pose().inv_mul(pose);
        let bumps = limb
            .probes
            .iter()
            .map(|probe| self.bump(point(pose, probe.centre)));
        let normal = self.tilt() * Vec3::y();
        // Fingers often reach beyond a hand's shape.
        let is_hand = matches!(limb.role, Role::HandL | Role::HandR);
        let tip = point(&level, limb.solid.centre * if is_hand { 2.4 } else { 1.0 });
        bumps.reduce(f32::max).unwrap_or(0.0) - limb.solid.bottom(&level).min(tip.y) / normal.y
    }
}
