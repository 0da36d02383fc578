//! Scripts of which a scene has one, on a node that the first user adds.

use fyrox::{
    core::{TypeUuidProvider, pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    scene::{
        base::{Base, BaseBuilder, SceneNodeId},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
    },
    script::ScriptTrait,
};

/// The node of the scene's `T`, if it has one. Its instance id is the script's type id, so there is
/// no search.
pub fn find<T: TypeUuidProvider>(graph: &Graph) -> Handle<Node> {
    let found = graph.id_to_node_handle(SceneNodeId(T::type_uuid()));
    found.copied().unwrap_or_default()
}

/// The node of the scene's `T`, which is added if need be.
pub fn find_or_add<T: ScriptTrait + TypeUuidProvider + Default>(
    graph: &mut Graph,
    name: &str,
) -> Handle<Node> {
    let found = Some(find::<T>(graph)).filter(|&node| graph.try_get_script_of::<T>(node).is_ok());
    found.unwrap_or_else(|| replace::<T>(graph, name))
}

/// Adds a new `T`, in place of any that was loaded, whose state is lost and whose id is not indexed.
pub fn replace<T: ScriptTrait + TypeUuidProvider + Default>(
    graph: &mut Graph,
    name: &str,
) -> Handle<Node> {
    while let Some((stale, _)) = graph.find_first_by_script::<T>(graph.get_root()) {
        graph.remove_node(stale);
    }
    let base = BaseBuilder::new().with_name(name).with_script(T::default());
    let mut node = PivotBuilder::new(base).build_node();
    // The builder's own `with_instance_id` is ignored.
    let base: &mut Base = &mut node;
    base.set_field(
        "instance_id",
        Box::new(SceneNodeId(T::type_uuid())),
        &mut |_| {},
    );
    graph.add_node(node)
}
