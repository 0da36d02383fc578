//! Builds a ragdoll for any skinned character, from its shape and skin weights.
//!
//! ```no_run
//! # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
//! # fn example(graph: &mut Graph, character: Handle<Node>) -> Result<(), hit_react::rig::RigError> {
//! let plan = hit_react::rig::Plan::new(graph, character)?;
//! let script = plan.build(graph, character);
//! graph[character].add_script(script);
//! # Ok(()) }
//! ```

pub(crate) mod anatomy;
mod fit;
mod hints;
mod parts;
mod plan;
mod skin;

use crate::{
    HitReact, RoleBone,
    body::{Outline, outline, rest},
    character,
};
use anatomy::Anatomy;
use fyrox::{
    core::{algebra::Similarity3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::ColliderBuilder,
        graph::{Graph, physics::CoefficientCombineRule},
        joint::{BallJoint, JointBuilder, JointParams},
        node::Node,
        ragdoll::{Limb, Ragdoll, RagdollBuilder},
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
    },
};
use knockabout_support::{
    rotation_guard,
    space::{self, Frame, Pose, rotation_vector},
};
use plan::PlannedLimb;
use skin::Skin;

/// Why a character cannot be rigged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RigError {
    /// No mesh under the node follows any bone.
    #[error(
        "\"{0}\" has no skeleton: no mesh in it is skinned to bones; export it with its armature, its weights and a material"
    )]
    NoSkeleton(String),
    /// A bone's transform is not finite.
    #[error("bone \"{0}\" has a position that is not finite; export the model again")]
    BadBone(String),
    /// Its `Ragdoll` node cannot be used; the text says why, and how to mend it.
    #[error("{0}")]
    BadRagdoll(String),
}

/// A ragdoll that has been fitted to a character, but not yet built.
#[derive(Clone, Debug)]
pub struct Plan {
    limbs: Vec<PlannedLimb>,
    roles: Vec<RoleBone>,
    guesses: Vec<String>,
    height: f32,
}

impl Plan {
    /// Studies the skinned meshes under `model`, which must stand with Y up, at its final size.
    pub fn new(graph: &Graph, model: Handle<Node>) -> Result<Self, RigError> {
        let skin = Skin::read(graph, model)?;
        let anatomy = Anatomy::find(&skin.segments);
        Ok(Self {
            limbs: plan::limbs(&skin, &anatomy),
            roles: anatomy
                .roles()
                .map(|(role, bone)| RoleBone::new(role, skin.nodes[bone]))
                .collect(),
            guesses: anatomy.guesses,
            height: skin.extent().y,
        })
    }

    /// The bone of each role that the character has.
    pub fn roles(&self) -> &[RoleBone] {
        &self.roles
    }

    /// What had to be guessed, each as a phrase for the user.
    pub fn guesses(&self) -> &[String] {
        &self.guesses
    }

    /// The height of its skin, in world units.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// How many limbs the ragdoll has.
    pub fn limb_count(&self) -> usize {
        self.limbs.len()
    }

    /// The ragdoll's mass, in kilograms.
    pub fn mass(&self) -> f32 {
        self.limbs.iter().map(|limb| limb.mass).sum()
    }

    /// Adds an inactive `Ragdoll` node under `parent`, and returns a script that is set up for it.
    #[must_use = "add the script to the character"]
    pub fn build(&self, graph: &mut Graph, parent: Handle<Node>) -> HitReact {
        let is_limb = |node| self.limbs.iter().any(|limb| limb.bone == node);
        let bones: Vec<Pose> = self
            .limbs
            .iter()
            .map(|limb| rest::authored(graph, limb.bone, &is_limb).pose())
            .collect();
        let ragdoll = RagdollBuilder::new(BaseBuilder::new().with_name("Ragdoll"))
            .with_active(false)
            .build(graph);
        // Shapes are in metres, whatever units the model is in.
        let scale = Frame::of(graph, parent).scales().map(f32::recip);
        graph[ragdoll].set_scale(scale);
        graph.link_nodes(ragdoll, parent);

        let bodies: Vec<_> = self
            .limbs
            .iter()
            .zip(&bones)
            .map(|(limb, bone)| add_body(graph, ragdoll, limb, bone))
            .collect();
        for (index, limb) in self.limbs.iter().enumerate() {
            if let Some(parent) = limb.parent {
                add_joint(
                    graph,
                    ragdoll,
                    limb,
                    [parent, index].map(|at| (bodies[at], &bones[at])),
                );
            }
        }
        graph[ragdoll]
            .root_limb
            .set_value_and_mark_modified(self.limb_tree(&bodies, 0));
        let mut script = HitReact::default();
        script.ragdoll.set_value_and_mark_modified(ragdoll);
        script.roles.set_value_and_mark_modified(self.roles.clone());
        script
    }

    fn limb_tree(&self, bodies: &[Handle<RigidBody>], index: usize) -> Limb {
        let children = (0..bodies.len()).filter(|&other| self.limbs[other].parent == Some(index));
        Limb {
            bone: self.limbs[index].bone,
            physical_bone: bodies[index],
            children: children
                .map(|child| self.limb_tree(bodies, child))
                .collect(),
        }
    }
}

fn attach(graph: &mut Graph, node: Handle<Node>, ragdoll: Handle<Ragdoll>, pose: &Pose) {
    graph.link_nodes(node, ragdoll);
    space::place(graph, node, pose);
    rotation_guard::nudge(graph, node);
}

fn add_body(
    graph: &mut Graph,
    ragdoll: Handle<Ragdoll>,
    limb: &PlannedLimb,
    bone: &Pose,
) -> Handle<RigidBody> {
    // Instances find their nodes by name, so none may have a bone's.
    let named = |graph: &Graph, kind| {
        BaseBuilder::new().with_name(format!("{} {kind}", graph[limb.bone].name()))
    };
    let body = RigidBodyBuilder::new(named(graph, "limb"))
        .with_body_type(RigidBodyType::KinematicPositionBased)
        .with_mass(limb.mass)
        .build(graph);
    attach(graph, body.to_base(), ragdoll, bone);
    let collider = ColliderBuilder::new(named(graph, "shape"))
        .with_shape(limb.shape.clone())
        .with_friction(0.6)
        // The engine's colliders start with no friction, and a fallen body would slide for ever.
        .with_friction_combine_rule(CoefficientCombineRule::Max)
        .build(graph);
    graph.link_nodes(collider, body);
    graph[collider].set_position(limb.shape_pose.translation.vector);
    graph[collider].set_rotation(limb.shape_pose.rotation);
    body
}

fn add_joint(
    graph: &mut Graph,
    ragdoll: Handle<Ragdoll>,
    limb: &PlannedLimb,
    [parent, own]: [(Handle<RigidBody>, &Pose); 2],
) {
    // The engine counts a joint's limits from the pose that it is built in.
    let posed = limb.bound.inverse() * parent.1.rotation.inverse() * own.1.rotation;
    let posed = limb.joint_frame.inverse() * rotation_vector(&posed);
    let range = |axis: usize| {
        (limb.low[axis] - posed[axis]).clamp(-3.0, 0.0)
            ..(limb.high[axis] - posed[axis]).clamp(0.0, 3.0)
    };
    let ball = BallJoint {
        x_limits_enabled: true,
        x_limits_angles: range(0),
        y_limits_enabled: true,
        y_limits_angles: range(1),
        z_limits_enabled: true,
        z_limits_angles: range(2),
    };
    let joint = JointBuilder::new(
        BaseBuilder::new().with_name(format!("{} joint", graph[limb.bone].name())),
    )
    .with_params(JointParams::BallJoint(ball))
    .with_body1(parent.0)
    .with_body2(own.0)
    .with_contacts_enabled(false)
    .with_auto_rebinding_enabled(false)
    .build(graph);
    attach(graph, joint.to_base(), ragdoll, &(own.1 * limb.joint_frame));
}

/// The `Ragdoll` node that moves the bones under `character`, if there is one.
pub fn find_ragdoll(graph: &Graph, character: Handle<Node>) -> Option<Handle<Ragdoll>> {
    graph.try_get_node(character).ok()?;
    Some(outline::find(graph, character)?.handle().to_variant())
}

/// If `script` would use its `ragdoll_prefab`, calls `work` with the prefab's graph, its ragdoll,
/// and the transform that lays those on `character`. The prefab is locked meanwhile.
#[doc(hidden)]
pub fn with_shared_ragdoll<R>(
    graph: &Graph,
    character: Handle<Node>,
    script: &HitReact,
    work: impl FnOnce(&Graph, &Ragdoll, Similarity3<f32>) -> R,
) -> Option<R> {
    script.ragdoll_prefab.as_ref()?;
    let ours = Outline::of(graph, character, script).ok()?;
    let outline::Origin::Shared(shared) = &ours.origin else {
        return None;
    };
    let pelvis = |graph: &Graph, outline: &Outline| {
        let scale = Some(outline.scale(graph)).filter(|scale| scale.is_normal())?;
        let pose = Frame::of(graph, outline.limbs[0].bone).pose();
        Some(Similarity3::from_isometry(pose, scale))
    };
    let done = shared.with_original(&ours, |source, theirs| {
        let carry = pelvis(graph, &ours)? * pelvis(source, theirs)?.inverse();
        Some(work(source, &source[theirs.ragdoll], carry))
    });
    done.ok()?
}

/// The roles that `script` would find on `character`, or what would stop it from starting.
pub fn find_roles(
    graph: &Graph,
    character: Handle<Node>,
    script: &HitReact,
) -> Result<Vec<RoleBone>, RigError> {
    find_skeleton(graph, character, script).map(|(_, roles)| roles)
}

/// The highest bone that `script` would find on `character`, and the roles.
#[doc(hidden)]
pub fn find_skeleton(
    graph: &Graph,
    character: Handle<Node>,
    script: &HitReact,
) -> Result<(Handle<Node>, Vec<RoleBone>), RigError> {
    let outline = Outline::of(graph, character, script);
    let read = outline
        .and_then(|outline| character::read_body(&mut script.clone(), graph, character, outline));
    let (body, _) = read.map_err(|error| RigError::BadRagdoll(error.to_string()))?;
    let roles = body
        .names
        .roles()
        .map(|(role, bone)| RoleBone::new(role, bone));
    Ok((body.bones[0], roles.collect()))
}

/// The scale that gives a model in other units a believable size, or `None` if it has one.
pub fn believable_scale(height: f32) -> Option<f32> {
    if (0.1..=12.0).contains(&height) || !height.is_normal() {
        return None;
    }
    // Centimetres, millimetres, and a model that was divided by 100 twice.
    let unit = [0.01, 0.001, 100.0]
        .into_iter()
        .find(|unit| (0.6..=2.6).contains(&(height * unit)));
    Some(unit.unwrap_or(1.8 / height))
}
