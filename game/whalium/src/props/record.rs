//! The one record of each prop, and the rules of what can be one.

use crate::prop::{Due, Home, Settings, Whalium, ragdoll};
use knockabout_support::{
    prelude::*, scene::script::name_of, workarounds::rotation_guard::RotationGuard,
};
use rapier3d::parry::shape::SharedShape;

/// The middle and the radius of the ball by which zones notice a character with no limbs, in metres.
const HIPS: (Vec3, f32) = (Vec3::new(0.0, 0.9, 0.0), 0.2);

/// A prop is known by its body.
pub type PropId = Handle<RigidBody>;

/// How a prop moves. It belongs to one glove at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Free,
    Pulled(Handle<Node>),
    Held(Handle<Node>),
    /// It was thrown or pushed, and is still fast.
    Thrown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Plain,
    /// A ragdoll's limb, which stands for the character. Its mass and body type are not ours.
    Limb,
    /// A character whose ragdoll exists only during a fall, while it stands. It is known by its node.
    Bodiless,
}

/// What set a prop flying, until it comes to rest.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub by: Option<Handle<Node>>,
    /// The velocity of the ground that it was thrown from, in m/s.
    pub ground: Vec3,
    /// How long it has been slow, in seconds.
    pub calm: f32,
}

/// What must outlast a save or a copy is in the script's `memory`, and nowhere else.
pub struct Prop {
    pub node: Handle<Node>,
    pub body: PropId,
    pub kind: Kind,
    /// The script's, as they were last put into effect.
    pub settings: Settings,
    pub solid: Solid,
    /// In kilograms.
    pub mass: f32,
    /// The body in the world, as of this tick.
    pub pose: Pose,
    /// Whether it is in the physics world. A standing character's limb is not.
    pub present: bool,
    /// A character's ragdoll, and while it is down each of its limbs.
    pub(super) ragdoll: Option<Handle<Ragdoll>>,
    pub limbs: Vec<(Handle<RigidBody>, Solid)>,
    pub(super) motion: Motion,
    pub(super) throw: Option<Throw>,
    /// When it was last looked at, in m/s.
    pub(super) velocity: Vec3,
    /// A holder that it passes through, until they are apart.
    pub(super) ghost_to: Option<Handle<RigidBody>>,
    pub(super) stand_in: Handle<RigidBody>,
    /// For how many more seconds a character counts as near.
    pub(super) approached: f32,
    pub(super) guard: RotationGuard,
    /// The body's local transform and number of children when it was last looked at.
    pub(super) seen: (Place, usize),
}

impl Prop {
    /// The prop that `script` makes on `node`, or why it makes none. `governor` gives the node of
    /// the script that already has a body.
    pub fn new(
        graph: &Graph,
        node: Handle<Node>,
        script: &Whalium,
        governor: impl FnOnce(PropId) -> Option<Handle<Node>>,
    ) -> Result<Self, String> {
        let no_body = "Whalium's `body` is no rigid body; put the script on a RigidBody node, or assign \
            one, or tick `is_character` on a character";
        let (body, ragdoll, kind) = match script.governed_body(graph, node) {
            Some(body) if script.finds_its_ragdoll() => {
                (body, ragdoll::under(graph, node), Kind::Limb)
            }
            None if script.finds_its_ragdoll() => (
                node.to_variant(),
                ragdoll::under(graph, node),
                Kind::Bodiless,
            ),
            Some(body) => {
                let ragdoll = ragdoll::of_limb(graph, body).filter(|_| node != body);
                (body, ragdoll, ragdoll.map_or(Kind::Plain, |_| Kind::Limb))
            }
            None => return Err(no_body.into()),
        };
        let name = name_of(graph, body.to_base());
        let solid = match kind {
            Kind::Bodiless => Solid::new(vec![Part {
                shape: SharedShape::ball(HIPS.1),
                local: HIPS.0.into(),
            }]),
            Kind::Plain | Kind::Limb => Solid::of(graph, body),
        };
        if kind == Kind::Plain && solid.parts.is_empty() {
            return Err(format!(
                "body \"{name}\" has no solid collider; add a Collider as its direct child"
            ));
        }
        if let Some(other) = governor(body).map(|other| name_of(graph, other)) {
            return Err(format!(
                "body \"{name}\" already has the script on \"{other}\"; remove one, or assign another `body`"
            ));
        }
        Ok(Self {
            node,
            body,
            kind,
            settings: script.settings(),
            solid,
            mass: shape::body_mass(graph, body),
            pose: pose_of(graph, body),
            present: false,
            ragdoll,
            limbs: Vec::new(),
            motion: Motion::Free,
            throw: None,
            velocity: Vec3::zeros(),
            ghost_to: None,
            stand_in: Handle::NONE,
            approached: 0.0,
            guard: RotationGuard::default(),
            seen: (
                Place::default(),
                graph[body.to_base::<Node>()].children().len(),
            ),
        })
    }

    /// The body that its events name.
    pub fn part(&self) -> Handle<RigidBody> {
        match self.kind {
            Kind::Bodiless => Handle::NONE,
            Kind::Plain | Kind::Limb => self.body,
        }
    }

    /// Each body that a glove may take it by, with its shape and its pose.
    pub fn pieces<'a>(
        &'a self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = (Handle<RigidBody>, &'a Solid, Pose)> {
        let others = self
            .limbs
            .iter()
            .filter(|limb| limb.0 != self.body && graph.is_valid_handle(limb.0));
        let others = others.map(|(body, solid)| (*body, solid, pose_of(graph, *body)));
        std::iter::once((self.body, &self.solid, self.pose)).chain(others)
    }

    /// Whether its groups let it bump into a collider.
    pub fn meets(&self, graph: &Graph, other: &Collider) -> bool {
        shape::solids(graph, self.body).any(|(_, own)| {
            shape::groups_meet(own.collision_groups(), other.collision_groups())
                && shape::groups_meet(own.solver_groups(), other.solver_groups())
        })
    }

    pub fn centre(&self) -> Vec3 {
        point(&self.pose, self.solid.centre)
    }

    /// The point of it that is nearest to `to`.
    pub fn closest_point(&self, to: Vec3) -> Vec3 {
        self.solid.closest_point(&self.pose, to)
    }

    pub fn home<'a>(&self, graph: &'a Graph) -> Option<&'a Home> {
        self.script(graph)?.memory.home.as_deref()
    }

    pub fn due<'a>(&self, graph: &'a mut Graph) -> Option<&'a mut Due> {
        self.script_mut(graph)?.memory.due.as_mut()
    }

    /// The glove that pulls or holds it.
    pub fn glove(&self) -> Option<Handle<Node>> {
        match self.motion {
            Motion::Pulled(glove) | Motion::Held(glove) => Some(glove),
            Motion::Free | Motion::Thrown => None,
        }
    }

    fn is_made_by(&self, script: &Whalium) -> bool {
        script.live.is_prop && script.memory.body == self.body
    }

    pub fn script<'a>(&self, graph: &'a Graph) -> Option<&'a Whalium> {
        let mut scripts = graph.try_get_scripts_of(self.node).ok()?;
        scripts.find(|script| self.is_made_by(script))
    }

    pub fn script_mut<'a>(&self, graph: &'a mut Graph) -> Option<&'a mut Whalium> {
        let mut scripts = graph.try_get_scripts_of_mut(self.node).ok()?;
        scripts.find(|script: &&mut Whalium| self.is_made_by(script))
    }

    /// Whether `body` is its own, or the stand-in that characters meet.
    pub fn is_or_stands_in(&self, body: Handle<RigidBody>) -> bool {
        self.body == body || self.stand_in == body
    }

    /// What the outline is drawn about.
    pub fn visual(&self) -> Handle<Node> {
        match self.kind {
            Kind::Limb | Kind::Bodiless => self.node,
            Kind::Plain => self.body.to_base(),
        }
    }
}
