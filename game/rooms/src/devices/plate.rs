//! A plate that weighs what is on it.

use crate::{Player, prelude::*};
use fyrox::scene::rigidbody::RigidBodyType;
use hit_react::HitReact;

/// It stays pressed for this many seconds after the load has gone, so that a bounce is no flicker.
const LINGER: f32 = 0.15;

/// Weighs what rests on its top. Put it on the plate's rigid body.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c02")]
#[visit(optional)]
pub struct PressurePlate {
    /// The least load that presses it, in kilograms.
    #[reflect(min_value = 0.0, step = 1.0)]
    pub needs: InheritableVariable<f32>,
    /// Whether the player's own weight counts for nothing.
    pub ignores_player: InheritableVariable<bool>,
    /// Shown only while it is pressed.
    pub lights: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    pressed: bool,
    #[reflect(hidden)]
    #[visit(skip)]
    unloaded_for: f32,
    #[reflect(hidden)]
    #[visit(skip)]
    stack: Vec<Handle<RigidBody>>,
}

impl Default for PressurePlate {
    fn default() -> Self {
        Self {
            needs: 20.0.into(),
            ignores_player: Default::default(),
            lights: Default::default(),
            pressed: false,
            unloaded_for: 0.0,
            stack: Vec::new(),
        }
    }
}

impl PressurePlate {
    /// Whether enough weight is on it.
    pub fn is_pressed(&self) -> bool {
        self.pressed
    }

    /// One limb of a fallen character brings all the others, though they lie off the plate.
    fn add(&mut self, graph: &Graph, body: Handle<RigidBody>) {
        let character = space::lineage(graph, body.to_base())
            .find_map(|node| graph[node].try_get_script::<HitReact>())
            .filter(|script| script.limbs().any(|limb| limb.body == body));
        match character {
            Some(script) => self.stack.extend(script.limbs().map(|limb| limb.body)),
            None => self.stack.push(body),
        }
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
                    if let Ok(other) = graph.try_get(pair.other(handle))
                        && let Some((above, body)) = shape::body_of(graph, other)
                        && rests
                        && body.body_type() == RigidBodyType::Dynamic
                        && !(*self.ignores_player && body.has_script::<Player>())
                        && !self.stack.contains(&above)
                    {
                        self.add(graph, above);
                    }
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
        let loaded = self.load(&ctx.scene.graph, ctx.handle.to_variant()) >= *self.needs;
        self.unloaded_for = if loaded {
            0.0
        } else {
            self.unloaded_for + ctx.dt
        };
        let pressed = loaded || (self.pressed && self.unloaded_for < LINGER);
        super::switch(ctx, &mut self.pressed, pressed, *self.lights);
        Ok(())
    }
}
