//! A character's ragdoll as plain figures, which an edit changes before any node does.

use super::form::Form;
use hit_react::{
    HitReact, Role,
    check::{Survey, SurveyedLimb},
    rig::Refitted,
};
use knockabout_support::prelude::*;
use std::f32::consts::PI;

/// How a joint turns, as a designer names it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Bend,
    Lean,
    Twist,
}

/// All that can be edited of a limb, in its bone's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values {
    pub form: Form,
    /// Its joint's frame.
    pub frame: Quat,
    /// The least and the greatest turn about each axis of that frame, in radians.
    pub limits: [Vec3; 2],
    /// In kilograms.
    pub mass: f32,
}

impl Values {
    pub fn refitted(fitted: &Refitted, mass: f32) -> Self {
        let form = Form::of(&fitted.shape, fitted.pose, Vec3::zeros());
        Self {
            form,
            frame: fitted.frame,
            limits: fitted.limits,
            mass,
        }
    }

    /// Sets the least (0) or the greatest (1) turn about an axis. The other gives way to it.
    pub fn limit(&mut self, axis: usize, end: usize, angle: f32) {
        let angle = angle.clamp(-PI, PI);
        self.limits[end][axis] = angle;
        self.limits[0][axis] = self.limits[0][axis].min(angle);
        self.limits[1][axis] = self.limits[1][axis].max(angle);
    }
}

#[derive(Clone, Debug)]
pub struct Limb {
    /// As the script reads it now.
    pub read: SurveyedLimb,
    /// The first of its solid colliders, which is the one that is edited.
    pub collider: Handle<Collider>,
    /// Its bone's name, and that bone in the world.
    pub name: String,
    pub pose: Pose,
    pub values: Values,
}

impl Limb {
    /// The axis of its joint's frame that a turn is about. It twists about the one nearest to its length.
    pub fn axis(&self, turn: Turn) -> usize {
        let twist = (self.values.frame.inverse() * self.read.axis).iamax();
        let bend = if twist == 0 { 2 } else { 0 };
        [bend, 3 - bend - twist, twist][turn as usize]
    }

    /// Its length's direction, on an axis of its joint's frame.
    pub fn along(&self) -> Vec3 {
        let twist = self.axis(Turn::Twist);
        Vec3::ith(
            twist,
            (self.values.frame.inverse() * self.read.axis)[twist].signum(),
        )
    }

    /// Its role, or else its bone's name: what a file should call it.
    pub fn short_name(&self) -> &str {
        self.read.role.map_or(&self.name, |role| role.name())
    }

    /// The middle of its shape, in the world.
    pub fn centre(&self) -> Vec3 {
        point(&self.pose, self.values.form.pose.translation.vector)
    }
}

#[derive(Clone, Debug)]
pub struct Figure {
    /// The node with the script.
    pub character: Handle<Node>,
    pub survey: Survey,
    pub limbs: Vec<Limb>,
}

impl Figure {
    pub fn read(graph: &Graph, character: Handle<Node>) -> Option<Self> {
        let survey = Survey::of(
            graph,
            character,
            graph.try_get_script_of::<HitReact>(character).ok()?,
        )
        .ok()?;
        let limb = |read: SurveyedLimb| {
            let first = shape::solids(graph, read.body).next();
            let part = &read.solid.parts[0];
            let bounds = part.shape.compute_local_aabb();
            let form = match first.filter(|(_, own)| shape::mesh_sources(own.shape()).is_empty()) {
                Some((_, own)) => Form::of(
                    &shape::scaled(own.shape(), survey.scale),
                    part.local,
                    bounds.extents().into(),
                ),
                None => {
                    let half = bounds.half_extents();
                    let cuboid =
                        fyrox::scene::collider::ColliderShape::cuboid(half.x, half.y, half.z);
                    Form::of(
                        &cuboid,
                        part.local * Pose::from(Vec3::from(bounds.center())),
                        Vec3::zeros(),
                    )
                }
            };
            Limb {
                collider: first.map_or(Handle::NONE, |(handle, _)| handle),
                name: graph[read.bone].name_owned(),
                pose: pose_of(graph, read.bone),
                values: Values {
                    form,
                    frame: read.frame,
                    limits: read.limits,
                    mass: read.mass,
                },
                read,
            }
        };
        Some(Self {
            character,
            limbs: survey.limbs().into_iter().map(limb).collect(),
            survey,
        })
    }

    /// Why it cannot be edited here, with what to do.
    pub fn lock(&self, graph: &Graph) -> Option<&'static str> {
        let mirrored = |node| Frame::of(graph, node).mirrored;
        if self.survey.ragdoll().is_none() {
            Some("It shares the ragdoll of its Ragdoll Prefab. Open that file to shape it.")
        } else if self
            .limbs
            .iter()
            .any(|limb| mirrored(limb.read.bone) || mirrored(limb.read.body.to_base()))
        {
            Some(
                "A negative scale mirrors it. Shape its ragdoll with the scale positive, or in its prefab.",
            )
        } else {
            None
        }
    }

    pub fn index_of(&self, bone: Handle<Node>) -> Option<usize> {
        self.limbs.iter().position(|limb| limb.read.bone == bone)
    }

    pub fn with_role(&self, role: Role) -> Option<usize> {
        self.limbs
            .iter()
            .position(|limb| limb.read.role == Some(role))
    }

    /// Whether a limb is `above`, or hangs from it.
    pub fn hangs_from(&self, limb: usize, above: usize) -> bool {
        std::iter::successors(Some(limb), |&limb| self.limbs[limb].read.parent)
            .any(|limb| limb == above)
    }

    /// The first limb along a ray, and the point on it.
    pub fn pick(&self, (origin, direction): (Vec3, Vec3)) -> Option<(usize, Vec3)> {
        let met = self.limbs.iter().enumerate().filter_map(|(index, limb)| {
            Some((
                index,
                limb.read.solid.ray(&limb.pose, origin, direction, 1e4)?,
            ))
        });
        let (index, touch) = met.min_by(|a, b| a.1.time.total_cmp(&b.1.time))?;
        Some((index, touch.point))
    }

    /// How far its limbs reach from the pelvis, in metres.
    pub fn reach(&self) -> f32 {
        let reach =
            |limb: &Limb| (limb.centre() - self.limbs[0].centre()).norm() + limb.read.solid.radius;
        self.limbs.iter().map(reach).fold(0.0, f32::max)
    }
}
