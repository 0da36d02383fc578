//! Props, gloves, pearls and zones on a stage.

use crate::{
    Handle, Node, Quat, RigidBody, SceneGraph, Stage, Vec3,
    stage::{add_box, at},
    v,
};
use fyrox::scene::{
    base::BaseBuilder,
    collider::{ColliderBuilder, ColliderShape},
    graph::{Graph, physics::CoefficientCombineRule},
    joint::{JointBuilder, JointParams},
    pivot::PivotBuilder,
    rigidbody::{RigidBodyBuilder, RigidBodyType},
};
use knockabout_support::scene::shape;
use whalium::{
    Glove, GloveIntent, Mass, Pearl, PearlIntent, PearlKind, PearlState, ResetZone, Whalium,
    ZoneShape,
};

pub type Prop = Handle<RigidBody>;

/// A capsule that wears a glove 1.4 m above its feet.
#[derive(Clone, Copy)]
pub struct Wearer {
    pub body: Handle<RigidBody>,
    pub glove: Handle<Node>,
}

/// Adds a half-metre crate.
pub fn add_prop(graph: &mut Graph, centre: Vec3, set_up: impl FnOnce(&mut Whalium)) -> Prop {
    let body = add_box(
        graph,
        "Crate",
        centre,
        Vec3::repeat(0.5),
        RigidBodyType::Dynamic,
    );
    let mut script = Whalium::default();
    set_up(&mut script);
    graph[body].add_script(script);
    body
}

/// Adds a bar 2 m long along +Z, on a hinge about X at `pivot`. Returns the bar.
pub fn add_hinged(graph: &mut Graph, pivot: Vec3, set_up: impl FnOnce(&mut Whalium)) -> Prop {
    let post = add_box(
        graph,
        "Post",
        pivot,
        Vec3::repeat(0.1),
        RigidBodyType::Static,
    );
    let bar = add_box(
        graph,
        "Bridge",
        pivot + Vec3::z(),
        v(0.6, 0.1, 2.0),
        RigidBodyType::Dynamic,
    );
    let mut script = Whalium::default();
    set_up(&mut script);
    graph[bar].add_script(script);
    add_joint(
        graph,
        pivot,
        [post, bar],
        JointParams::RevoluteJoint(Default::default()),
    );
    bar
}

pub fn add_joint(graph: &mut Graph, pivot: Vec3, [a, b]: [Prop; 2], params: JointParams) {
    let joint = JointBuilder::new(at("Joint", pivot))
        .with_params(params)
        .with_body1(a)
        .with_body2(b);
    joint
        .with_contacts_enabled(false)
        .with_auto_rebinding_enabled(false)
        .build(graph);
}

impl Stage {
    pub fn prop_with(&mut self, centre: Vec3, set_up: impl FnOnce(&mut Whalium)) -> Prop {
        add_prop(self.graph_mut(), centre, set_up)
    }

    /// A crate on the floor.
    pub fn prop(&mut self, x: f32, z: f32, mass: Mass) -> Prop {
        self.prop_with(v(x, 0.25, z), |script| *script.mass = mass)
    }

    /// An upright capsule with its feet at `feet`.
    pub fn capsule(&mut self, feet: Vec3) -> Handle<RigidBody> {
        let graph = self.graph_mut();
        let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(ColliderShape::capsule(
            v(0.0, 0.3, 0.0),
            v(0.0, 1.5, 0.0),
            0.3,
        ));
        let collider = collider
            .with_friction(0.0)
            .with_friction_combine_rule(CoefficientCombineRule::Min)
            .build(graph);
        RigidBodyBuilder::new(at("Wearer", feet).with_child(collider))
            .with_mass(70.0)
            .with_locked_rotations(true)
            .with_can_sleep(false)
            .build(graph)
    }

    pub fn wearer(&mut self, feet: Vec3) -> Wearer {
        let body = self.capsule(feet);
        let glove = PivotBuilder::new(at("Glove", v(0.0, 1.4, 0.0)).with_script(Glove::default()))
            .build(self.graph_mut());
        self.graph_mut().link_nodes(glove, body);
        Wearer {
            body,
            glove: glove.to_base(),
        }
    }

    pub fn zone(&mut self, centre: Vec3, shape: ZoneShape, size: Vec3) -> Handle<Node> {
        PivotBuilder::new(at("Zone", centre).with_script(ResetZone::new(shape, size)))
            .build(self.graph_mut())
            .to_base()
    }

    /// A pearl that is stuck at `point`, under a small block of its own, and switched off.
    pub fn pearl(&mut self, kind: PearlKind, point: Vec3) -> Handle<Node> {
        self.wall(point + Vec3::y() * 0.13, Vec3::repeat(0.1));
        let pearl =
            PivotBuilder::new(at("Pearl", point - Vec3::y() * 0.05).with_script(Pearl::new(kind)))
                .build(self.graph_mut())
                .to_base();
        self.tick();
        self.script::<Pearl>(pearl)
            .send(PearlIntent::Throw(Vec3::y()));
        self.until(0.2, |stage| {
            stage.script::<Pearl>(pearl).state() == PearlState::Stuck
        });
        pearl
    }

    pub fn activate(&mut self, pearl: Handle<Node>) {
        self.script::<Pearl>(pearl).send(PearlIntent::Activate);
    }

    pub fn glove(&mut self, wearer: Wearer) -> &mut Glove {
        self.script(wearer.glove)
    }

    pub fn tell(&mut self, wearer: Wearer, intent: GloveIntent) {
        self.glove(wearer).send(intent);
    }

    pub fn point(&mut self, wearer: Wearer, direction: Vec3) {
        let up = if direction.xz().norm() < 1e-3 {
            Vec3::z()
        } else {
            Vec3::y()
        };
        self.graph_mut()[wearer.glove].set_rotation(Quat::face_towards(&direction, &up));
    }

    /// Points the glove at a place in the world.
    pub fn look_at(&mut self, wearer: Wearer, place: Vec3) {
        self.point(wearer, place - self.position(wearer.glove));
    }

    pub fn aim_at(&mut self, wearer: Wearer, prop: Prop) {
        self.look_at(wearer, self.position(prop));
    }

    pub fn holds(&mut self, wearer: Wearer, prop: Prop) -> bool {
        self.glove(wearer).held().any(|held| held == prop)
    }

    /// Pulls a prop in, and holds it level along +Z.
    #[track_caller]
    pub fn grab(&mut self, wearer: Wearer, prop: Prop) {
        self.run(0.1);
        self.aim_at(wearer, prop);
        self.tell(wearer, GloveIntent::StartPull);
        self.tick();
        self.point(wearer, Vec3::z());
        self.until(4.0, |stage| stage.holds(wearer, prop));
        self.tell(wearer, GloveIntent::StopPull);
        self.run(0.6);
    }

    pub fn speed(&self, body: Handle<RigidBody>) -> f32 {
        self.graph()[body].lin_vel().norm()
    }

    pub fn launch(&mut self, body: Handle<RigidBody>, velocity: Vec3) {
        self.graph_mut()[body].set_lin_vel(velocity);
    }

    /// Walks a capsule at a velocity, as a controller does.
    pub fn walk(&mut self, body: Handle<RigidBody>, velocity: Vec3, seconds: f32) {
        self.watch(seconds, |stage| {
            stage.launch(body, velocity + Vec3::y() * stage.graph()[body].lin_vel().y)
        });
        self.launch(body, Vec3::zeros());
    }

    /// Every physics setting of a body and its colliders, as text to compare.
    pub fn settings_of(&self, prop: Prop) -> String {
        let body = &self.graph()[prop];
        let colliders = shape::colliders(self.graph(), prop).map(|(_, c)| {
            (
                c.collision_groups(),
                c.solver_groups(),
                c.is_sensor(),
                c.friction(),
            )
        });
        let motion = (
            body.gravity_scale(),
            body.lin_damping(),
            body.ang_damping(),
            body.dominance(),
        );
        format!(
            "{:?}",
            (
                body.mass(),
                body.is_ccd_enabled(),
                body.is_can_sleep(),
                motion,
                colliders.collect::<Vec<_>>()
            )
        )
    }
}
