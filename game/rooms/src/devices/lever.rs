//! A switch on a hinge.

use crate::prelude::*;

/// The spring eases off within this many radians of its rest.
const EASE: f32 = 0.15;

/// Is on while its arm is turned far enough from where it began. The arm is a hinged prop.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c10")]
#[visit(optional)]
pub struct Lever {
    /// The rigid body that turns.
    pub arm: InheritableVariable<Handle<Node>>,
    /// How far is far enough, in degrees.
    #[reflect(min_value = 1.0, max_value = 180.0, step = 1.0)]
    pub throw: InheritableVariable<f32>,
    /// What turns the arm back, in N·m. With 0 it stays where it is left.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 5.0)]
    pub spring: InheritableVariable<f32>,
    /// Shown only while it is thrown.
    pub lights: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    rest: Quat,
    #[reflect(hidden)]
    thrown: bool,
}

impl Default for Lever {
    fn default() -> Self {
        Self {
            arm: Default::default(),
            throw: 35.0.into(),
            spring: 60.0.into(),
            lights: Default::default(),
            rest: Quat::identity(),
            thrown: false,
        }
    }
}

impl Lever {
    /// Whether it is on.
    pub fn is_thrown(&self) -> bool {
        self.thrown
    }
}

impl ScriptTrait for Lever {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.rest = Frame::of(&ctx.scene.graph, *self.arm).rotation;
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let now = Frame::of(graph, *self.arm).rotation;
        let turn = space::rotation_vector(&(now * self.rest.inverse()));
        let arm = graph.try_get_mut_of_type::<RigidBody>(*self.arm)?;
        if turn.norm() > 0.1 * EASE {
            arm.wake_up();
            arm.apply_torque((-turn / EASE).cap_magnitude(1.0) * *self.spring);
        }
        let is_thrown = turn.norm().to_degrees() > *self.throw;
        super::switch(ctx, &mut self.thrown, is_thrown, *self.lights);
        Ok(())
    }
}
