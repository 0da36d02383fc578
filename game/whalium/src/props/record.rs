//! The one record of each prop, and the rules of what can be one.

use crate::prop::{Due, Home, Settings, Whalium};
use fyrox::scene::ragdoll::Limb;
use knockabout_support::{
    prelude::*, scene::script::name_of, workarounds::rotation_guard::RotationGuard,
};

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
    pub(super) motion: Motion,
    /// A holder that it passes through, until they are apart.
    pub(super) ghost_to: Option<Handle<RigidBody>>,
    pub(super) stand_in: Handle<RigidBody>,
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
        let no_body =
            "Whalium's `body` is no rigid body; put the script on a RigidBody node, or assign one";
        let body = script.governed_body(graph, node).ok_or(no_body)?;
        let (name, solid) = (graph[body].name(), Solid::of(graph, body));
        let kind = if is_limb(graph, node, body) {
            Kind::Limb
        } else {
            Kind::Plain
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
            motion: Motion::Free,
            ghost_to: None,
            stand_in: Handle::NONE,
            guard: RotationGuard::default(),
            seen: (Place::default(), graph[body].children().len()),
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
            Kind::Limb => self.node,
            Kind::Plain => self.body.to_base(),
        }
    }
}

fn is_limb(graph: &Graph, node: Handle<Node>, body: PropId) -> bool {
    fn holds(limb: &Limb, body: PropId) -> bool {
        limb.physical_bone == body || limb.children.iter().any(|child| holds(child, body))
    }
    // A falling character's limbs are beside its Ragdoll node, not under it.
    let grandparent = lineage(graph, body.to_base()).nth(2);
    let beside = grandparent
        .iter()
        .flat_map(|&above| graph[above].children());
    let mut ragdolls = beside.filter_map(|&node| graph[node].cast::<Ragdoll>());
    node != body && ragdolls.any(|ragdoll| holds(&ragdoll.root_limb, body))
}
