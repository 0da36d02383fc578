//! A hit with its names resolved, and how its impulses reach the limbs.

use crate::{
    BoneData, Constraints, Hit, Impulse, Limit, Muscle, Muscles, Profile, Radial, Refusal,
    body::{Body, LimbSet},
    library::{Library, Loaded},
    reaction::Mask,
    sim::Simulation,
};
use knockabout_support::space::{self, Pose, Vec3};

/// Beyond this a push changes nothing, since speeds are capped, and could overflow.
const HUGE: f32 = 1e6;

/// The pushes of one hit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blow {
    pub limb: usize,
    pub linear: Option<Impulse<Vec3>>,
    pub angular: Option<Impulse<Vec3>>,
    pub radial: Option<Radial>,
    pub point: Option<Vec3>,
}

fn scaled(impulse: Impulse<Vec3>, by: f32) -> Impulse<Vec3> {
    impulse.map(|amount| amount / (amount.amax() / HUGE).max(1.0) * by)
}

/// In N·s. A velocity change moves `mass`, and grows with the character so that it turns it alike.
fn momentum(impulse: Impulse<Vec3>, mass: f32, body: &Body) -> Vec3 {
    match impulse {
        Impulse::Velocity(change) => change * (mass * body.size),
        Impulse::Momentum(momentum) => momentum,
    }
}

impl Blow {
    pub fn scaled(mut self, by: f32) -> Self {
        self.linear = self.linear.map(|impulse| scaled(impulse, by));
        self.angular = self.angular.map(|impulse| scaled(impulse, by));
        if let Some(radial) = &mut self.radial {
            radial.strength = radial
                .strength
                .map(|strength| strength.clamp(-HUGE, HUGE) * by);
        }
        self
    }

    /// The linear impulse on the struck limb, in N·s.
    pub fn linear_momentum(&self, body: &Body) -> Vec3 {
        let carried = body.limbs[self.limb].carried_mass;
        self.linear
            .map_or_else(Vec3::zeros, |impulse| momentum(impulse, carried, body))
    }

    /// The spin that the angular impulse gives a limb with all that it carries, in rad/s.
    pub fn spin(&self, body: &Body, limb: usize) -> Vec3 {
        match self.angular {
            Some(Impulse::Velocity(spin)) => spin,
            Some(Impulse::Momentum(momentum)) => momentum / body.limbs[limb].load,
            None => Vec3::zeros(),
        }
    }

    /// The velocity change that the radial impulse gives a limb at `centre`, in m/s.
    pub fn radial_velocity(&self, body: &Body, centre: Vec3) -> Vec3 {
        self.radial.map_or_else(Vec3::zeros, |radial| {
            momentum(radial.at(centre), body.total_mass(), body) / body.total_mass()
        })
    }

    /// In N·s, for a character whose pelvis is at `pelvis`.
    pub fn strength(&self, body: &Body, pelvis: Vec3) -> f32 {
        (self.linear_momentum(body) + self.radial_velocity(body, pelvis) * body.total_mass()).norm()
    }

    /// Pushes the simulated limbs.
    pub fn land(&self, body: &Body, sim: &mut Simulation) {
        for index in sim.moving() {
            let limb = &body.limbs[index];
            let centre = limb.centre(sim.pose(index));
            sim.push(
                body,
                index,
                self.radial_velocity(body, centre) * limb.mass,
                centre,
                Vec3::zeros(),
            );
        }
        // A blow on a limb that stays put, such as the pelvis, goes to the heaviest one below it.
        let below = body.limbs[self.limb].subtree & sim.moving();
        let heaviest = below.iter().max_by(|&a, &b| {
            body.limbs[a]
                .carried_mass
                .total_cmp(&body.limbs[b].carried_mass)
        });
        let Some(index) = heaviest else {
            return;
        };
        let limb = &body.limbs[index];
        sim.push(
            body,
            index,
            Vec3::zeros(),
            Vec3::zeros(),
            self.spin(body, index) * limb.load,
        );
        let point = self.point.filter(|_| index == self.limb);
        match (self.linear, point) {
            (None, _) => {}
            (Some(Impulse::Velocity(change)), None) => push_through(body, sim, index, change),
            (Some(impulse), _) => {
                let centre = limb.centre(sim.pose(index));
                // A point far from the limb would be a lever of any length.
                let at = centre
                    + (point.unwrap_or(centre) - centre).cap_magnitude(limb.solid.radius * 1.5);
                sim.push(
                    body,
                    index,
                    momentum(impulse, moved_mass(body, sim, index, at), body),
                    at,
                    Vec3::zeros(),
                );
            }
        }
    }
}

/// The mass that a velocity change at `at` has to move: the limb with all that it carries, or
/// what the whole simulated chain weighs there, as when a hand swings its arm.
fn moved_mass(body: &Body, sim: &Simulation, index: usize, at: Vec3) -> f32 {
    let above = |&limb: &usize| {
        body.limbs[limb]
            .nodes
            .parent
            .filter(|&p| sim.moving().contains(p))
    };
    let top = std::iter::successors(Some(index), above)
        .last()
        .unwrap_or(index);
    let lever = (at - sim.pose(top).translation.vector)
        .norm_squared()
        .max(1e-8);
    let own = body.limbs[index].carried_mass;
    // Capped, or a push beside a joint, or on a hand while the trunk simulates, would be huge.
    (body.limbs[top].load / lever).clamp(own, 2.2 * own)
}

/// A push along a limb cannot turn it, so that part of it goes on to the limbs below. That is how
/// a blow on an animal's chest from the front reaches its head and legs.
fn push_through(body: &Body, sim: &mut Simulation, index: usize, change: Vec3) {
    let (limb, pose): (_, Pose) = (&body.limbs[index], *sim.pose(index));
    let target = space::point(&pose, limb.target);
    let impulse = momentum(
        Impulse::Velocity(change),
        moved_mass(body, sim, index, target),
        body,
    );
    sim.push(body, index, impulse, target, Vec3::zeros());
    let along = change
        .try_normalize(1e-9)
        .map_or(0.0, |way| way.dot(&(pose.rotation * limb.axis)).powi(2));
    for child in body.children(index).filter(|_| along > 0.05) {
        push_through(body, sim, child, change * along);
    }
}

/// The muscles and limits of a profile, limb by limb.
pub struct Joints(pub Vec<(Muscle, Option<Limit>)>);

/// Everything that a hit needs, checked against one character.
pub struct Strike {
    pub profile: Loaded<Profile>,
    /// The limbs that it would simulate, before overrides.
    pub limbs: LimbSet,
    pub mask: Mask,
    pub joints: Joints,
    pub blow: Blow,
}

impl Strike {
    /// `limb` is the limb that the hit's bone falls on.
    pub fn resolve(
        body: &Body,
        library: &mut Library,
        profile: Loaded<Profile>,
        hit: &Hit,
        limb: usize,
    ) -> Result<Self, Refusal> {
        let names = &body.names;
        let mut simulated = limb;
        for remap in &profile.data.remap_simulated_bones {
            let find = |name| names.find_listed(name, &profile.name, "remap_simulated_bones");
            if let (Some(from), Some(to)) = (find(&remap.from)?, find(&remap.to)?)
                && from.limb == limb
                && simulated == limb
            {
                simulated = to.limb;
            }
        }
        let left_out = if hit.include_self {
            LimbSet::EMPTY
        } else {
            LimbSet::one(simulated)
        };

        let mut mask = Mask::default();
        names.apply(&profile.data.bone_overrides, &profile.name, &mut mask)?;
        if let Some(name) = &hit.bone_data {
            let file = library.named::<BoneData>(name)?;
            names.apply(&file.data.bone_overrides, &file.name, &mut mask)?;
        }
        let struck = match &hit.impulse_bone {
            Some(name) => names.find(name, || "the hit's `impulse_bone`".into())?.limb,
            None => limb,
        };
        Ok(Self {
            limbs: body.limbs[simulated].subtree.without(left_out),
            mask,
            joints: Joints::resolve(body, library, &profile.data)?,
            blow: Blow {
                limb: struck,
                linear: hit.linear,
                angular: hit.angular,
                radial: hit.radial,
                point: hit.point,
            },
            profile,
        })
    }
}

impl Joints {
    fn resolve(body: &Body, library: &mut Library, profile: &Profile) -> Result<Self, Refusal> {
        let mut joints = vec![(Muscle::default(), None); body.limbs.len()];
        let covered = |bone: &str, file: &str| {
            let bone = body.names.find_listed(bone, file, "bones")?;
            Ok::<_, Refusal>(bone.map_or(LimbSet::EMPTY, |bone| bone.covers(true)))
        };
        // The Inspector gives an empty path until one is typed.
        let path = |path: &Option<String>| path.clone().filter(|path| !path.trim().is_empty());
        if let Some(path) = path(&profile.physical_anim_profile) {
            let file = library.named::<Muscles>(&path)?;
            joints
                .iter_mut()
                .for_each(|joint| joint.0 = file.data.default);
            for entry in &file.data.bones {
                covered(&entry.bone, &file.name)?
                    .iter()
                    .for_each(|limb| joints[limb].0 = entry.muscle);
            }
        }
        if let Some(path) = path(&profile.constraint_profile) {
            let file = library.named::<Constraints>(&path)?;
            joints
                .iter_mut()
                .for_each(|joint| joint.1 = Some(file.data.default));
            for entry in &file.data.bones {
                covered(&entry.bone, &file.name)?
                    .iter()
                    .for_each(|limb| joints[limb].1 = Some(entry.limit));
            }
        }
        Ok(Self(joints))
    }
}
