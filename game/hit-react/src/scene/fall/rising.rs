//! Plays a rise with no clip on a character's bones.

use super::FallContext;
use crate::{
    motion::{
        get_up::{Progress, RisingBone},
        posing::{Posing, ease},
        rise::{Plan, Rise, Terrain},
    },
    scene::{floor, ragdoll::Body},
};
use knockabout_support::{prelude::*, scene::space::pose};

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Rising {
    rise: Rise,
    /// The rise's frame, in the root's.
    stand: Place,
    /// How far it had come when it was loaded, from 0 to 1.
    #[visit(skip)]
    resumed_at: f32,
    /// Whether it only rolls over, for a clip that follows.
    pub is_roll: bool,
}

/// The frame on the floor under the root, facing as the hips do.
pub fn stand(graph: &Graph, body: &Body) -> Pose {
    let heading = Posing::new(&body.skeleton, &mut body.poses(graph)).heading();
    let root = Frame::of(graph, body.root).position();
    pose(root - Vec3::y() * body.skeleton.root_height, heading)
}

/// Where each limb's bone is now, in a frame.
pub fn poses_in(graph: &Graph, body: &Body, frame: &Pose) -> Vec<Pose> {
    let limbs = body.tree.limbs.iter();
    limbs
        .map(|limb| frame.inv_mul(&pose_of(graph, limb.bone)))
        .collect()
}

impl Rising {
    /// Call with the root in place, and the bones as they lie. Queries see the floor `unseen` metres too low.
    pub fn begin(ctx: &FallContext, plan: Plan, stand: &Pose, unseen: f32, is_roll: bool) -> Self {
        let (graph, body, size) = (&*ctx.graph, ctx.body, ctx.body.skeleton.size);
        let mut lying = poses_in(graph, body, stand);
        let pelvis = lying[0].translation.vector;
        let bears = |collider: &Collider| floor::bears(graph, ctx.cache, body, collider);
        let terrain = Terrain::survey(pelvis, size, |spot| {
            // From higher up the farther away, so as to be over a slope and yet under a shelf.
            let height = pelvis.y + 0.15 * size + 0.7 * flat(spot - pelvis).norm();
            let above = point(stand, spot + Vec3::y() * height) - Vec3::y() * unseen;
            let met = query::line(graph, above, above - Vec3::y() * (2.5 * size), &bears)?.touch;
            let is_ground = met.time > 0.0 && met.normal.y > 0.5;
            is_ground.then_some(met.point.y + unseen - stand.translation.y)
        });
        Self {
            rise: Rise::new(plan, &Posing::new(&body.skeleton, &mut lying), terrain),
            stand: pose_of(graph, body.root).inv_mul(stand).into(),
            resumed_at: 0.0,
            is_roll,
        }
    }

    /// Goes on after a load. False if it cannot with this body.
    pub fn resume(&mut self, body: &Body) -> bool {
        self.resumed_at = self.rise.progress();
        !self.is_roll && self.rise.fits(&body.skeleton)
    }

    /// Poses the next tick over the pose that it is to end in. False once it has got there. Of the
    /// `bones`, those that are no limbs, such as fingers, only blend.
    pub fn advance(&mut self, ctx: &mut FallContext, bones: &mut [RisingBone]) -> bool {
        self.rise.advance(ctx.step.own);
        if self.rise.progress() >= 1.0 {
            return false;
        }
        let (graph, body, skeleton) = (&mut *ctx.graph, ctx.body, &*ctx.body.skeleton);
        let stand = pose_of(graph, body.root) * self.stand.pose();
        (self.rise).follow(&Posing::new(skeleton, &mut poses_in(graph, body, &stand)));
        let progress = Progress {
            off_floor: ease(self.resumed_at.max(0.4), 1.0, self.rise.progress()),
            into_running: 1.0,
        };
        for ((&bone, running), rising) in body.bones.iter().zip(body.local_places(graph)).zip(bones)
        {
            ctx.writer
                .write(graph, bone, rising.place(running, running, progress));
        }
        let mut poses = poses_in(graph, body, &stand);
        self.rise.pose(&mut Posing::new(skeleton, &mut poses));
        poses.iter_mut().for_each(|pose| *pose = stand * *pose);
        ctx.writer.write_limbs(graph, body, &poses);
        true
    }
}
