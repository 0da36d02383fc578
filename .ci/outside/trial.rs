//! The game code of `outside-project`: it punches one of two characters and throws a crate.

use fyrox::{
    core::{
        algebra::Vector3, futures::executor::block_on, pool::Handle, reflect::prelude::*,
        visitor::prelude::*,
    },
    plugin::{PluginContext, error::GameResult},
    resource::model::{Model, ModelResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        node::Node,
        pivot::{Pivot, PivotBuilder},
        rigidbody::{RigidBody, RigidBodyBuilder},
    },
};
use hit_react::{HitReact, Role};
use whalium::{Glove, GloveIntent, Mass, Whalium};

#[derive(Clone, Debug, Default, Visit, Reflect)]
pub struct Trial {
    ticks: u32,
    /// They stand in one place, and only the first is hit.
    twins: [Handle<Node>; 2],
    glove: Handle<Pivot>,
    prop: Handle<RigidBody>,
    /// How far apart their heads were before the punch and after it, in metres.
    apart: [f32; 2],
    /// In m/s, away from the glove.
    thrown_at: f32,
}

impl Trial {
    fn add_prop_and_glove(&mut self, scene: &mut Scene) {
        let graph = &mut scene.graph;
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::cuboid(0.25, 0.25, 0.25))
            .build(graph);
        let base = BaseBuilder::new().with_child(collider);
        self.prop = RigidBodyBuilder::new(base.with_script(Whalium::with_mass(Mass::Light)))
            .with_gravity_scale(0.0)
            .build(graph);
        self.glove =
            PivotBuilder::new(BaseBuilder::new().with_script(Glove::default())).build(graph);
        graph[self.prop].set_position(Vector3::new(10.0, 2.0, 5.0));
        graph[self.glove].set_position(Vector3::new(10.0, 2.0, 0.0));
    }

    pub fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let Some(scene) = context.scenes.iter_mut().next() else {
            return Ok(());
        };
        if self.glove.is_none() {
            let hero = block_on(context.resource_manager.request::<Model>("data/hero.rgs"));
            let hero = hero.expect("the prefab loads");
            self.twins = [(); 2].map(|()| hero.instantiate(scene));
            self.add_prop_and_glove(scene);
        }
        let graph = &mut scene.graph;
        let head = |twin| {
            graph
                .try_get_script_of::<HitReact>(twin)
                .ok()?
                .bone_of(Role::Head)
        };
        let [Some(hit), Some(unhit)] = self.twins.map(head) else {
            return Ok(());
        };
        self.ticks += 1;
        let apart = &mut self.apart[usize::from(self.ticks > 30)];
        *apart = apart.max((graph[hit].global_position() - graph[unhit].global_position()).norm());
        self.thrown_at = self.thrown_at.max(graph[self.prop].lin_vel().z);

        let glove = graph.try_get_script_of_mut::<Glove>(self.glove)?;
        match self.ticks {
            10 => glove.send(GloveIntent::StartPull),
            30 => crate::manual::punch(graph, self.twins[0]),
            120 => glove.send(GloveIntent::Throw),
            150 => {
                let ([before, after], speed) = (self.apart, self.thrown_at);
                println!(
                    "trial: the head moved {after:.2} m, and the crate flew at {speed:.1} m/s"
                );
                let passed = before < 1e-3 && after > 0.03 && speed > 8.0;
                println!("trial: {}", if passed { "passed" } else { "failed" });
                context.loop_controller.exit();
            }
            _ => {}
        }
        Ok(())
    }
}
