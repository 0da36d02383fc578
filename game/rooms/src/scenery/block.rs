//! A part whose size is its scale. The engine does not scale shapes.

use crate::prelude::*;
use fyrox::scene::collider::ColliderShape;

/// Makes each box collider under this body as large as its scale, in metres, so that a part is resized
/// by scaling it. Put it on a rigid body.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c13")]
#[visit(optional)]
pub struct Block {}

#[doc(hidden)]
impl Block {
    /// Sizes the colliders of the block on `node`.
    pub fn fit(graph: &mut Graph, node: Handle<Node>) {
        for child in graph[node].children().to_vec() {
            let half = Frame::of(graph, child).scales().abs() / 2.0;
            if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(child)
                && let ColliderShape::Cuboid(cuboid) = collider.shape()
                && (cuboid.half_extents - half).amax() > 1e-4
            {
                collider.set_shape(ColliderShape::cuboid(half.x, half.y, half.z));
            }
        }
    }

    /// Also hands its scale down to its children, since the physics misreads the turn of a scaled body.
    pub fn settle(graph: &mut Graph, node: Handle<Node>) {
        Self::fit(graph, node);
        let scale = **graph[node].local_transform().scale();
        graph[node].set_scale(Vec3::repeat(1.0));
        for child in graph[node].children().to_vec() {
            let place = graph[child].local_transform_mut();
            place.set_position(place.position().component_mul(&scale));
            place.set_scale(place.scale().component_mul(&scale));
        }
    }
}

impl ScriptTrait for Block {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        Self::settle(&mut ctx.scene.graph, ctx.handle);
        Ok(())
    }
}
