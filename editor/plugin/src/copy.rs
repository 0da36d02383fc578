//! Copies of the edited scene's nodes, for scenes of our own in which scripts run.

use fyrox::{
    core::{pool::Handle, reflect::Reflect},
    engine::Engine,
    graph::{NodeHandleMap, SceneGraph},
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{Scene, base::Base, graph::Graph, node::Node},
    script::ScriptTrait,
};

/// A scene that nobody looks at.
pub fn unseen_scene() -> Scene {
    let mut scene = Scene::new();
    // With no target of its own, it would be drawn over the editor.
    scene.rendering_options.render_target = Some(TextureResource::new_render_target(1, 1));
    scene
}

/// Copies `top` and what `keep` accepts under it, with no script but those of type `T`.
/// `adjust` gets each copy before its handles are remapped.
pub fn with_only<T: ScriptTrait + Clone>(
    from: &Graph,
    top: Handle<Node>,
    to: &mut Graph,
    keep: &dyn Fn(&Node) -> bool,
    adjust: fn(&mut Node),
) -> (Handle<Node>, NodeHandleMap<Node>) {
    let strip = &mut |_, node: &mut Node| {
        let kept: Vec<T> = node.try_get_scripts().cloned().collect();
        pop_all_scripts(node);
        kept.into_iter().for_each(|script| node.add_script(script));
        // A sound would play, and a camera would be drawn.
        if node.is_camera() || node.is_sound() || node.is_listener() {
            node.set_enabled(false);
        }
        adjust(node);
    };
    from.copy_node(
        top,
        to,
        false,
        &mut |_, node| keep(node),
        strip,
        &mut |_, _, _| {},
    )
}

/// Removes a node's last script. `remove_script` leaves that to an engine that runs the scene.
pub fn pop_script(node: &mut Base) {
    node.field_mut("scripts", &mut |scripts| {
        if let Some(scripts) = scripts {
            scripts.as_list_mut(&mut |list| drop(list.and_then(|list| list.reflect_pop())));
        }
    });
}

fn pop_all_scripts(node: &mut Base) {
    (0..node.script_count()).for_each(|_| pop_script(node));
}

/// Drops the scripts of `top` and all under it. Those of a removed node are queued for the engine,
/// for ever in a scene that does not run, and after a hot reload they point into code that is gone.
pub fn drop_scripts(graph: &mut Graph, top: Handle<Node>) {
    for node in graph.traverse_handle_iter(top).collect::<Vec<_>>() {
        pop_all_scripts(&mut graph[node]);
    }
}

/// Removes a scene of our own.
pub fn discard(engine: &mut Engine, scene: Handle<Scene>) {
    let graph = &mut engine.scenes[scene].graph;
    drop_scripts(graph, graph.get_root());
    engine.scenes.remove(scene);
}
