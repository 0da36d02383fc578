//! What a game would make in the editor: a floor, a wall and rigged characters.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        Scene,
        animation::AnimationPlayer,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use hit_react::rig::Plan;

pub fn add_block(graph: &mut Graph, name: &str, centre: Vector3<f32>, half_size: Vector3<f32>) {
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::cuboid(half_size.x, half_size.y, half_size.z))
        .with_friction(0.6)
        .build(graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_name(name).with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    graph[body].set_position(centre);
}

/// A disabled character, for the pool.
pub fn add_enemy(scene: &mut Scene, model: &ModelResource, name: &str) -> Handle<Node> {
    let enemy = model.instantiate(scene);
    let graph = &mut scene.graph;
    for player in graph
        .linear_iter_mut()
        .filter_map(|node| node.cast_mut::<AnimationPlayer>())
    {
        for clip in player.animations_mut().iter_mut() {
            clip.set_enabled(clip.name() == "idle");
        }
    }
    let plan = Plan::new(graph, enemy).expect("the model has a skeleton");
    let mut script = plan.build(graph, enemy);
    script.knock_down.strength = Some(120.0);
    graph[enemy].add_script(script);
    graph[enemy].set_name(name);
    graph[enemy].set_enabled(false);
    enemy
}
