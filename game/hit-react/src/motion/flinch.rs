//! A standing character's reactions: from a hit that passed the gate to a turn for each limb.

use super::{
    drives::Drives,
    impulses::Impulses,
    resolve::{Mask, ResolvedHit},
    solver::{Simulation, Surroundings, Workspace},
};
use crate::{
    hit::Refusal,
    profile::StillLimbHandling,
    skeleton::{LimbSet, Skeleton},
};
use knockabout_support::scene::space::{Pose, Quat, blend};

#[derive(Debug)]
pub struct Flinch {
    pub drives: Drives,
    /// The character's own overrides, which hold for every reaction.
    pub mask: Mask,
    simulation: Simulation,
}

impl Flinch {
    pub fn new(skeleton: &Skeleton) -> Self {
        Self {
            drives: Drives::new(skeleton.limbs.len()),
            mask: Mask::default(),
            simulation: Simulation::new(skeleton.limbs.len()),
        }
    }

    /// Starts a reaction on the limbs that the overrides and the blacklist leave.
    pub fn start(
        &mut self,
        skeleton: &Skeleton,
        hit: &mut ResolvedHit,
        blacklist: LimbSet,
    ) -> Result<(), Refusal> {
        let (mask, profile) = (&hit.profile.mask, hit.profile.profile());
        let allowed = |limbs: LimbSet| -> LimbSet {
            limbs
                .without(blacklist)
                .iter()
                .filter(|&limb| mask.scalar(limb) > 0.0)
                .collect()
        };
        let can_move = |limbs| {
            !allowed(limbs)
                .without(mask.disabled | self.mask.disabled)
                .is_empty()
        };
        if profile.max_blend_weight == 0.0 {
            return Err(Refusal::NothingToSimulate);
        }
        if !can_move(hit.limbs) {
            let nearest = skeleton
                .chain(hit.impulses.limb)
                .skip(1)
                .find(|&above| can_move(skeleton.limbs[above].subtree))
                .filter(|_| profile.still_limb_handling == StillLimbHandling::Nearest)
                .ok_or(Refusal::NothingToSimulate)?;
            (hit.impulses.limb, hit.limbs) = (nearest, skeleton.limbs[nearest].subtree);
        }
        self.drives
            .start(hit.profile.clone(), allowed(hit.limbs | hit.upper_body));
        Ok(())
    }

    /// Drops every reaction and all motion at once.
    pub fn stop(&mut self) {
        self.drives.reset();
        self.simulation.stop();
    }

    /// Steps the limbs about the `animated` pose of their bones in the world.
    pub fn simulate(
        &mut self,
        skeleton: &Skeleton,
        animated: &[Pose],
        hits: impl IntoIterator<Item = Impulses>,
        surroundings: &Surroundings,
        workspace: &mut Workspace,
    ) {
        self.simulation.follow(skeleton, animated, &self.drives);
        for hit in hits {
            hit.land(skeleton, &mut self.simulation);
        }
        self.simulation.advance(skeleton, surroundings, workspace);
    }

    /// The limbs that simulate, and those that they carry.
    pub fn moving(&self) -> LimbSet {
        self.simulation.moving()
    }

    /// A limb's turn away from the animation, in its bone's frame, as much as its weight lets show.
    pub fn turn(&self, limb: usize) -> Option<Quat> {
        let weight = self.drives.limbs[limb].weight;
        (weight > 0.0).then(|| blend(&Quat::identity(), &self.simulation.deviation(limb), weight))
    }
}
