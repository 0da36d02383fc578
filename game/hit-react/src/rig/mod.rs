//! Builds a ragdoll for any character, from its shape and its skin weights or rigid meshes.
//!
//! ```no_run
//! # use fyrox::{core::pool::Handle, scene::{graph::Graph, node::Node}};
//! # fn example(graph: &mut Graph, character: Handle<Node>) -> Result<(), hit_react::rig::RigError> {
//! let plan = hit_react::rig::Plan::new(graph, character)?;
//! let script = plan.build(graph, character);
//! graph[character].add_script(script);
//! # Ok(()) }
//! ```

mod coats;
pub(crate) mod doubts;
mod fit;
mod parts;
mod plan;
mod refit;
mod skin;

#[doc(hidden)]
pub use refit::{Refitted, refit};

use crate::{
    check::Survey,
    role::Role,
    scene::{
        ragdoll::{LimbNodes, LimbTree, ball_joint, rest, tree},
        settings::RoleBone,
    },
    script::HitReact,
    skeleton::anatomy::Anatomy,
};
use fyrox::scene::{
    collider::ColliderBuilder, graph::physics::CoefficientCombineRule, joint::JointBuilder,
    ragdoll::RagdollBuilder, rigidbody::RigidBodyBuilder,
};
use knockabout_support::{prelude::*, scene::space::rotation_vector};
use plan::PlannedLimb;
use skin::Skin;

/// Why a character cannot be rigged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RigError {
    /// No mesh under the node follows any bone.
    #[error(
        "\"{0}\" has no skeleton: no mesh in it follows any bones; export it with its armature, its weights and a material"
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
    /// The roles that it has been told it lacks.
    absent: Vec<Role>,
    size: Vec3,
    /// Its mass was asked for, so the little that the engine adds for each shape is taken off.
    is_weighed: bool,
}

impl Plan {
    /// Studies the meshes under `model`, which must stand with Y up, at its final size.
    pub fn new(graph: &Graph, model: Handle<Node>) -> Result<Self, RigError> {
        Self::with_roles(graph, model, &[])
    }

    /// Like [`Self::new`], with some roles given. A later entry wins, and one with no bone says that
    /// there is no such part.
    pub fn with_roles(
        graph: &Graph,
        model: Handle<Node>,
        given: &[RoleBone],
    ) -> Result<Self, RigError> {
        let bones: Vec<_> = given.iter().map(|entry| entry.bone).collect();
        let skin = Skin::read(graph, model, &bones)?;
        let fixed = given
            .iter()
            .map(|entry| (entry.role, skin.index_of(entry.bone)))
            .collect();
        let anatomy = Anatomy::find(&skin.segments, &fixed);
        let absent = fixed.iter().filter(|(_, bone)| bone.is_none());
        Ok(Self {
            limbs: plan::limbs(&skin, &anatomy),
            roles: anatomy
                .roles()
                .map(|(role, bone)| RoleBone::new(role, skin.nodes[bone]))
                .collect(),
            absent: absent.map(|(&role, _)| role).collect(),
            guesses: anatomy.guesses,
            size: skin.extent(),
            is_weighed: false,
        })
    }

    /// With this total mass in kilograms, shared out as before. One that is not above 0 is ignored.
    #[must_use]
    pub fn with_mass(mut self, mass: f32) -> Self {
        let factor = Some(mass / self.mass()).filter(|factor| factor.is_normal() && *factor > 0.0);
        self.limbs
            .iter_mut()
            .for_each(|limb| limb.mass *= factor.unwrap_or(1.0));
        self.is_weighed |= factor.is_some();
        self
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
        self.size.y
    }

    /// The size of the box about its skin, in world units.
    pub fn size(&self) -> Vector3<f32> {
        self.size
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
        let ragdoll = RagdollBuilder::new(BaseBuilder::new().with_name("Ragdoll"))
            .with_active(false)
            .build(graph);
        // Shapes are in metres, whatever units the model is in.
        let scale = Frame::of(graph, parent).unscaling();
        graph[ragdoll].set_scale(scale);
        graph.link_nodes(ragdoll, parent);

        let limbs = self.limbs.iter().map(|limb| LimbNodes {
            bone: limb.bone,
            parent: limb.parent,
            ..LimbNodes::default()
        });
        let mut tree = LimbTree {
            ragdoll,
            limbs: limbs.collect(),
        };
        let authored =
            |limb: &PlannedLimb| rest::authored(graph, limb.bone, &tree, Vec3::zeros()).pose();
        let bones: Vec<_> = self.limbs.iter().map(authored).collect();
        for (index, limb) in self.limbs.iter().enumerate() {
            let body = add_body(graph, ragdoll, limb, &bones[index]);
            if self.is_weighed {
                let added = shape::body_mass(graph, body) - limb.mass;
                graph[body].set_mass((limb.mass - added).max(0.5 * limb.mass));
            }
            tree.limbs[index].body = body;
        }
        for (index, limb) in self.limbs.iter().enumerate() {
            if let Some(parent) = limb.parent {
                let pair = [parent, index].map(|at| (tree.limbs[at].body, &bones[at]));
                add_joint(graph, ragdoll, limb, pair);
            }
        }
        *graph[ragdoll].root_limb = tree.ragdoll_limb(0);
        let mut script = HitReact::default();
        script.ragdoll.set_value_and_mark_modified(ragdoll);
        script.roles.set_value_and_mark_modified(self.roles.clone());
        // From the limbs alone, the script might find a part that the skin has shown not to be there.
        let found = find_roles(graph, parent, &script).unwrap_or_default();
        let is_absent = |role: &Role| {
            let has = |roles: &[RoleBone]| roles.iter().any(|entry| entry.role == *role);
            !has(&self.roles) && (has(&found) || self.absent.contains(role))
        };
        let absent = Role::all().filter(is_absent);
        script
            .roles
            .extend(absent.map(|role| RoleBone::new(role, Handle::NONE)));
        script
    }
}

fn attach(graph: &mut Graph, node: Handle<Node>, ragdoll: Handle<Ragdoll>, pose: &Pose) {
    graph.link_nodes(node, ragdoll);
    rotation_guard::place(graph, node, pose);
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
    let limits = [0, 1, 2].map(|axis| Some((limb.low[axis], limb.high[axis])));
    let joint = JointBuilder::new(
        BaseBuilder::new().with_name(format!("{} joint", graph[limb.bone].name())),
    )
    .with_params(ball_joint(limits, posed.into()))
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
    let found = tree::find(graph, &HitReact::default().setup(character))?;
    Some(found.handle().to_variant())
}

/// The roles that `script` would find on `character`, or what would stop it from starting.
pub fn find_roles(
    graph: &Graph,
    character: Handle<Node>,
    script: &HitReact,
) -> Result<Vec<RoleBone>, RigError> {
    let survey = Survey::of(graph, character, script);
    let survey = survey.map_err(|error| RigError::BadRagdoll(error.to_string()))?;
    Ok(survey.roles)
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
