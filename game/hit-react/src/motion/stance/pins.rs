//! Limbs that are held to a point or to another limb, and the forces that this takes.
//!
//! A pin is a rope with a spring's give. An arm or a leg follows it against its own muscle. What the
//! limb cannot reach stretches the body, which leans after it and is pulled along.

use crate::{
    motion::{
        posing::{Posing, arc},
        spring::Fade,
    },
    skeleton::{Chain, LimbSet, Skeleton},
};
use fyrox::core::visitor::prelude::*;
use knockabout_support::scene::space::{Pose, Quat, Vec3, blend, rotation_vector};

/// For each kilogram of the character, in N/m: a limb's muscles, and then the whole body's.
const LIMB_STIFFNESS: f32 = 2.0;
const BODY_STIFFNESS: f32 = 14.0;
/// The body's damping over its stiffness, in seconds.
const DAMPING_TIME: f32 = 0.4;
/// A point that is farther than this many times the character's size pulls no harder.
const FARTHEST: f32 = 5.0;
/// How long a pin takes to take hold or to let go, in seconds.
const FADE_TIME: f32 = 0.15;
/// The farthest that the back bends after a pin, in radians.
const GREATEST_LEAN: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Visit)]
#[visit(optional)]
pub enum Hold {
    /// In the world.
    Point(Vec3),
    Limb(u32),
}

impl Default for Hold {
    fn default() -> Self {
        Self::Limb(0)
    }
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Pinned {
    pub limb: u32,
    pub hold: Hold,
    /// In newtons.
    pub max_force: f32,
    pub lod_threshold: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct Running {
    pin: Pinned,
    is_released: bool,
    fade: Fade,
    /// On the limb, in newtons.
    force: Vec3,
    /// The part of that which reaches the body.
    pull: Vec3,
    /// How far the body was stretched in the last tick, in metres.
    stretch: f32,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Pins(Vec<Running>);

fn chain_ending_in(skeleton: &Skeleton, limb: usize) -> Option<&Chain> {
    let mut chains = skeleton.figure.chains();
    chains.find(|chain| chain.end == limb && chain.has_end())
}

fn within_range(skeleton: &Skeleton, from: Vec3, goal: Vec3) -> Vec3 {
    let way = goal - from;
    from + way / (way.amax() / (FARTHEST * skeleton.size)).max(1.0)
}

/// Brings a limb's joint towards `goal`, with the joints between it and the trunk.
fn bring(posing: &mut Posing, limb: usize, goal: Vec3) {
    let skeleton = posing.skeleton;
    if let Some(chain) = chain_ending_in(skeleton, limb) {
        return posing.reach(chain, goal);
    }
    let above = skeleton.limbs[limb].parent;
    if let Some(above) = above.filter(|&above| !skeleton.trunk.contains(above)) {
        let pivot = posing.joint(above);
        posing.turn(above, arc(posing.joint(limb) - pivot, goal - pivot));
    }
}

/// The part of the way to `goal` that [`bring`] cannot take a limb.
fn out_of_reach(posing: &Posing, limb: usize, goal: Vec3) -> Vec3 {
    let skeleton = posing.skeleton;
    let above = skeleton.limbs[limb].parent;
    let swings_from = above.filter(|&above| !skeleton.trunk.contains(above));
    let pivot = chain_ending_in(skeleton, limb).map(|chain| chain.upper);
    let pivot = posing.joint(pivot.or(swings_from).unwrap_or(limb));
    let length = chain_ending_in(skeleton, limb).map_or(0.0, |chain| 0.98 * chain.length());
    let length = length.max((posing.joint(limb) - pivot).norm());
    goal - pivot - (goal - pivot).cap_magnitude(length)
}

impl Pins {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a pin, or changes the one that its limb has.
    pub fn set(&mut self, pin: Pinned) {
        match self.0.iter_mut().find(|own| own.pin.limb == pin.limb) {
            Some(own) => (own.pin, own.is_released) = (pin, false),
            None => self.0.push(Running {
                pin,
                ..Running::default()
            }),
        }
    }

    pub fn release(&mut self, limb: usize) {
        for own in &mut self.0 {
            own.is_released |= own.pin.limb as usize == limb;
        }
    }

    /// Lets go of every point. Pins between limbs take hold again once it stands.
    pub fn drop_points(&mut self) {
        (self.0).retain(|own| !own.is_released && matches!(own.pin.hold, Hold::Limb(_)));
        for own in &mut self.0 {
            (own.fade, own.force) = Default::default();
        }
    }

    /// Whether they name no limb beyond this many.
    pub fn fit(&self, limbs: usize) -> bool {
        self.0.iter().all(|Running { pin, .. }| {
            let other = if let Hold::Limb(other) = pin.hold {
                other
            } else {
                0
            };
            (pin.limb.max(other) as usize) < limbs
        })
    }

    pub fn force(&self, limb: usize) -> Option<Vec3> {
        let own = self.0.iter().find(|own| own.pin.limb as usize == limb);
        own.filter(|own| !own.is_released).map(|own| own.force)
    }

    /// What they pull the whole body with, in newtons.
    pub fn pull(&self) -> Vec3 {
        self.0.iter().map(|own| own.pull).sum()
    }

    /// Whether any holds to the world, and so poses a character that nothing has hit.
    pub fn has_points(&self) -> bool {
        self.0
            .iter()
            .any(|own| matches!(own.pin.hold, Hold::Point(_)))
    }

    /// Whether any is taking hold, letting go or pulling.
    pub fn is_busy(&self) -> bool {
        let is_idle = |own: &Running| {
            own.fade == Fade::FULL && !own.is_released && own.force == Vec3::zeros()
        };
        self.has_points() || !self.0.iter().all(is_idle)
    }

    /// The held limbs, and those between them and the trunk.
    pub fn busy(&self, skeleton: &Skeleton) -> LimbSet {
        let held = self.0.iter().flat_map(|own| match own.pin.hold {
            Hold::Limb(other) => [own.pin.limb, other],
            Hold::Point(_) => [own.pin.limb; 2],
        });
        let chains = held.flat_map(|limb| skeleton.chain(limb as usize));
        chains.collect::<LimbSet>().without(skeleton.trunk)
    }

    pub fn advance(&mut self, level_of_detail: u32, dt: f32) {
        self.0.retain_mut(|own| {
            let is_near = own
                .pin
                .lod_threshold
                .is_none_or(|most| level_of_detail <= most);
            let holds = is_near && !own.is_released;
            own.fade.chase(f32::from(holds), FADE_TIME, dt);
            (own.force, own.pull) = Default::default();
            !(own.is_released && own.fade.is_out())
        });
    }

    /// Leans the body after each point that its limb cannot reach. Call before the feet are planted.
    pub fn lean(&mut self, posing: &mut Posing, dt: f32) {
        let skeleton = posing.skeleton;
        let [of_limb, of_body] = [LIMB_STIFFNESS, BODY_STIFFNESS]
            .map(|stiffness| stiffness * skeleton.total_mass() / skeleton.size);
        for own in &mut self.0 {
            let (limb, Hold::Point(goal)) = (own.pin.limb as usize, own.pin.hold) else {
                continue;
            };
            let (share, from) = (own.fade.share(), posing.joint(limb));
            let goal = within_range(skeleton, from, goal);
            let beyond = out_of_reach(posing, limb, goal);
            let force = (goal - from - beyond) * of_limb + beyond * of_body;
            own.force = force.cap_magnitude(own.pin.max_force) * share;
            let slack = (goal - from - beyond).norm() * of_limb;
            let left = (own.pin.max_force - slack).max(0.0);
            let stretch = beyond.cap_magnitude(left / of_body) * share;
            // Looking ahead damps the rope, so that the body does not run past it.
            let growth = stretch.norm() - std::mem::replace(&mut own.stretch, stretch.norm());
            let foreseen = stretch.norm() + growth * DAMPING_TIME / dt.max(1e-3);
            let way = stretch.try_normalize(1e-9).unwrap_or_default();
            own.pull = way
                * (foreseen * of_body)
                    .clamp(0.0, left)
                    .min(2.0 * own.stretch * of_body);
            let stretch = stretch.cap_magnitude(0.5 * skeleton.size);
            let above = skeleton.chain(limb).find(|&at| skeleton.trunk.contains(at));
            let lever = posing.joint(above.unwrap_or(0)) - posing.joint(0);
            let hips = if lever.norm() > 0.15 * skeleton.size {
                0.4
            } else {
                1.0
            };
            posing.shift((stretch - Vec3::y() * stretch.y.max(0.0)) * hips);
            let shoulder = chain_ending_in(skeleton, limb).map_or(limb, |chain| chain.upper);
            for joint in skeleton.back & skeleton.chain(limb).skip(1).collect() {
                let (pivot, end) = (posing.joint(joint), posing.joint(shoulder));
                let rest = out_of_reach(posing, limb, goal).cap_magnitude(stretch.norm());
                let turn = rotation_vector(&arc(end - pivot, end + rest - pivot));
                let most = GREATEST_LEAN / skeleton.back.iter().count() as f32;
                posing.turn(joint, Quat::from_scaled_axis(turn.cap_magnitude(most)));
            }
        }
    }

    /// Takes each limb to its pin. Call last.
    pub fn pose(&mut self, posing: &mut Posing, animated: &[Pose]) {
        let skeleton = posing.skeleton;
        let stiffness = LIMB_STIFFNESS * skeleton.total_mass() / skeleton.size;
        for own in &mut self.0 {
            let (limb, share) = (own.pin.limb as usize, own.fade.share());
            let from = posing.poses[limb];
            let goal = match own.pin.hold {
                Hold::Point(goal) => within_range(skeleton, from.translation.vector, goal).into(),
                Hold::Limb(other) => {
                    let other = other as usize;
                    posing.poses[other] * animated[other].inv_mul(&animated[limb])
                }
            };
            let whole = goal.translation.vector - from.translation.vector;
            let way = whole.cap_magnitude(own.pin.max_force / stiffness) * share;
            let place = from.translation.vector + way;
            bring(posing, limb, place);
            if let Hold::Limb(other) = own.pin.hold {
                let kept = share * (own.pin.max_force / stiffness / whole.norm()).min(1.0);
                posing.orient(limb, blend(&from.rotation, &goal.rotation, kept));
                // What this limb cannot reach, the other one gives.
                let (other, short) = (other as usize, posing.joint(limb) - place);
                let held = posing.poses[other];
                if let Some(chain) = chain_ending_in(skeleton, other) {
                    posing.reach(chain, held.translation.vector + short);
                    posing.orient(other, held.rotation);
                }
                own.force = way * stiffness;
            }
        }
    }
}
