//! Shows streamed rooms in place. They hang under the editor's own root, which is never saved.

use crate::edited::Edited;
use fyrox::resource::model::{Model, ModelResource, ModelResourceExtension};
use fyroxed_base::Editor;
use knockabout_support::{documents::resource, prelude::*};
use whalium::StreamedRoom;

struct Shown {
    scene: Handle<Scene>,
    room: Handle<Node>,
    model: ModelResource,
    /// Unassigned until the model has loaded.
    instance: Handle<Node>,
}

#[derive(Default)]
pub struct Rooms(Vec<Shown>);

/// Each room of the edited scene whose file exists.
fn wanted(editor: &Editor) -> Vec<Shown> {
    let (Some(edited), resources) = (Edited::of(editor), &editor.engine.resource_manager) else {
        return Vec::new();
    };
    let rooms = edited
        .graph
        .traverse_iter(edited.tab.scene_content_root)
        .filter_map(|(room, node)| {
            let path =
                resource::project_path(&node.try_get_script::<StreamedRoom>()?.prefab).ok()?;
            (path.is_file() && resource::can_load::<Model>(resources, &path)).then(|| Shown {
                scene: edited.tab.scene,
                room,
                model: resources.request(path),
                instance: Handle::NONE,
            })
        });
    rooms.collect()
}

impl Rooms {
    pub fn is_loading(&self) -> bool {
        self.0.iter().any(|shown| shown.model.is_loading())
    }

    /// Looks again at which rooms there are.
    pub fn refresh(&mut self, editor: &mut Editor, are_shown: bool) {
        let mut new = if are_shown {
            wanted(editor)
        } else {
            Vec::new()
        };
        for old in self.0.drain(..) {
            let is_same = |shown: &&mut Shown| {
                (shown.scene, shown.room, &shown.model) == (old.scene, old.room, &old.model)
            };
            if let Some(kept) = new.iter_mut().find(is_same) {
                kept.instance = old.instance;
            } else if let Ok(scene) = editor.engine.scenes.try_get_mut(old.scene) {
                script::remove_node(&mut scene.graph, old.instance);
            }
        }
        self.0 = new;
    }

    /// Adds those that have loaded, and keeps each on its node.
    pub fn follow(&mut self, editor: &mut Editor) {
        let Some((scene, root)) =
            Edited::of(editor).map(|edited| (edited.tab.scene, edited.tab.editor_objects_root))
        else {
            return;
        };
        let scene = &mut editor.engine.scenes[scene];
        for shown in self.0.iter_mut().filter(|shown| shown.model.is_ok()) {
            if shown.instance.is_none() {
                let instance = shown.model.instantiate(scene);
                let graph = &mut scene.graph;
                crate::copy::drop_scripts(graph, instance);
                for node in graph.traverse_handle_iter(instance).collect::<Vec<_>>() {
                    if graph[node].is_camera() || graph[node].is_sound() {
                        graph[node].set_enabled(false);
                    }
                }
                let base = BaseBuilder::new()
                    .with_name("Streamed room")
                    .with_child(instance);
                shown.instance = fyrox::scene::pivot::PivotBuilder::new(base)
                    .build(graph)
                    .to_base();
                graph.link_nodes(shown.instance, root);
            }
            let (graph, frame) = (&mut scene.graph, |graph: &Graph, node| {
                Frame::of(graph, node)
            });
            let room = frame(graph, shown.room);
            if (frame(graph, shown.instance).matrix - room.matrix).amax() > 1e-4 {
                graph[shown.instance].set_scale(room.scales());
                space::place(graph, shown.instance, &room.pose());
            }
        }
    }
}
