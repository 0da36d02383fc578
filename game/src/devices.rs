//! A plate, the door that it opens, and the way out.

use crate::Player;
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
    script::{ScriptContext, ScriptTrait},
};
use knockabout_support::{
    query, shape,
    space::{Frame, Vec3, flat},
};

/// Weighs what rests on its top. Put it on the plate's rigid body.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c02")]
#[visit(optional)]
pub struct PressurePlate {
    /// The least load that presses it, in kilograms.
    #[reflect(min_value = 0.0, step = 1.0)]
    pub needs: InheritableVariable<f32>,
    /// Shown only while it is pressed: its lamp and its wire.
    pub lights: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    pressed: bool,
    #[reflect(hidden)]
    #[visit(skip)]
    stack: Vec<Handle<RigidBody>>,
}

impl Default for PressurePlate {
    fn default() -> Self {
        Self {
            needs: 20.0.into(),
            lights: Default::default(),
            pressed: false,
            stack: Vec::new(),
        }
    }
}

impl PressurePlate {
    /// Whether enough weight is on it.
    pub fn is_pressed(&self) -> bool {
        self.pressed
    }

    /// The mass of the loose bodies that touch its top, and of those stacked on them.
    fn load(&mut self, graph: &Graph, plate: Handle<RigidBody>) -> f32 {
        self.stack.clear();
        self.stack.push(plate);
        let mut next = 0;
        while let Some(&below) = self.stack.get(next) {
            next += 1;
            for (handle, collider) in shape::solids(graph, below) {
                for pair in collider.contacts(&graph.physics) {
                    let up = if pair.collider1 == handle { 1.0 } else { -1.0 };
                    let rests = pair.manifolds.iter().any(|m| {
                        m.normal.y * up > 0.7 && m.points.iter().any(|point| point.dist < 0.02)
                    });
                    let above = graph
                        .try_get(pair.other(handle))
                        .ok()
                        .and_then(|other| shape::body_of(graph, other));
                    let above = above.filter(|(other, body)| {
                        rests
                            && body.body_type() == RigidBodyType::Dynamic
                            && !self.stack.contains(other)
                    });
                    self.stack.extend(above.map(|(other, _)| other));
                }
            }
        }
        self.stack[1..]
            .iter()
            .map(|&body| shape::body_mass(graph, body))
            .sum()
    }
}

impl ScriptTrait for PressurePlate {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        self.pressed = self.load(graph, ctx.handle.to_variant()) >= *self.needs;
        if let Some(lights) = graph
            .try_get_node_mut(*self.lights)
            .ok()
            .filter(|lights| lights.visibility() != self.pressed)
        {
            lights.set_visibility(self.pressed);
        }
        Ok(())
    }
}

/// Slides open while all its plates are pressed. Put it on a kinematic rigid body.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c03")]
#[visit(optional)]
pub struct Door {
    /// The nodes with the PressurePlate script.
    pub plates: InheritableVariable<Vec<Handle<Node>>>,
    /// From shut to open, in metres in the world.
    pub travel: InheritableVariable<Vector3<f32>>,
    /// How long that takes, in seconds.
    #[reflect(min_value = 0.05, max_value = 60.0, step = 0.1)]
    pub time: InheritableVariable<f32>,
    #[reflect(hidden)]
    shut_at: Vec3,
    #[reflect(hidden)]
    openness: f32,
}

impl Default for Door {
    fn default() -> Self {
        Self {
            plates: Default::default(),
            travel: Vec3::new(0.0, -2.9, 0.0).into(),
            time: 0.6.into(),
            shut_at: Vec3::zeros(),
            openness: 0.0,
        }
    }
}

impl Door {
    /// From 0, shut, to 1, open.
    pub fn openness(&self) -> f32 {
        self.openness
    }
}

impl ScriptTrait for Door {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.shut_at = Frame::of(&ctx.scene.graph, ctx.handle).position();
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let pressed = |&plate: &Handle<Node>| {
            graph
                .try_get_script_of::<PressurePlate>(plate)
                .is_ok_and(PressurePlate::is_pressed)
        };
        let opens = !self.plates.is_empty() && self.plates.iter().all(pressed);
        let step = ctx.dt / self.time.max(0.05);
        self.openness = (self.openness + if opens { step } else { -step }).clamp(0.0, 1.0);
        let eased = self.openness * self.openness * (3.0 - 2.0 * self.openness);
        graph
            .try_get_mut_of_type::<RigidBody>(ctx.handle)?
            .set_next_kinematic_translation(self.shut_at + *self.travel * eased);
        Ok(())
    }
}

/// The place that the player has to reach.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c04")]
#[visit(optional)]
pub struct Exit {
    /// How near is near enough, in metres.
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.1)]
    pub radius: InheritableVariable<f32>,
    #[reflect(hidden)]
    reached: bool,
}

impl Default for Exit {
    fn default() -> Self {
        Self {
            radius: 1.0.into(),
            reached: false,
        }
    }
}

impl Exit {
    /// Whether the player has been there.
    pub fn is_reached(&self) -> bool {
        self.reached
    }
}

impl ScriptTrait for Exit {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &ctx.scene.graph;
        let here = graph[ctx.handle].global_position();
        query::nearby(graph, here, Vec3::repeat(*self.radius), |collider| {
            let body = &graph[collider.parent()];
            self.reached |= body.has_script::<Player>()
                && flat(body.global_position() - here).norm() < *self.radius;
        });
        Ok(())
    }
}
