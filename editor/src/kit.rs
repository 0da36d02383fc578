//! What the editor does for the game's rooms: it fits blocks, lines rooms up, and draws links.

use crate::gizmos;
use fyrox::{
    asset::manager::ResourceManager, engine::ApplicationLoopController, resource::model::Model,
    scene::debug::Line,
};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};
use game::{Block, RoomChain};
use knockabout_game_rooms::prelude::*;
use knockabout_support::documents::resource;
use whalium::StreamedRoom;

/// None of this is a command. It all follows from what the commands set, so an undo takes it back too.
#[derive(Default)]
pub struct KitPlugin {
    has_changed: bool,
    lines: Vec<Line>,
}

/// Puts each room of a chain where it will be in play. False while one is still loading.
fn line_up(graph: &mut Graph, resources: &ResourceManager) -> bool {
    let rooms = RoomChain::find(graph).map_or(Vec::new(), |chain| RoomChain::rooms(graph, chain));
    for pair in rooms.windows(2) {
        let room = graph.try_get_script_of::<StreamedRoom>(pair[0]).ok();
        let path = room.and_then(|room| resource::project_path(&room.prefab).ok());
        let Some(path) =
            path.filter(|path| path.is_file() && resource::can_load::<Model>(resources, path))
        else {
            continue;
        };
        let model = resources.request::<Model>(path);
        if model.is_loading() {
            return false;
        }
        let length = model.state().data().and_then(|model| {
            let graph = &model.get_scene().graph;
            RoomChain::next_origin(graph, graph.get_root())
        });
        if let Some(length) = length {
            let origin = position_of(graph, pair[0]) + length;
            space::place(graph, pair[1], &origin.into());
        }
    }
    true
}

impl EditorPlugin for KitPlugin {
    fn on_sync_to_model(&mut self, _: &mut Editor) {
        self.has_changed = true;
    }

    fn on_scene_changed(&mut self, _: &mut Editor) {
        self.has_changed = true;
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let entry = editor.scenes.current_scene_entry_ref();
        let Some(tab) = entry.controller.downcast_ref::<GameScene>() else {
            return;
        };
        let (scene, root) = (&mut editor.engine.scenes[tab.scene], tab.scene_content_root);
        let graph = &mut scene.graph;
        if self.has_changed {
            for block in nodes_with::<Block>(graph, root) {
                Block::fit(graph, block);
            }
            self.has_changed = !line_up(graph, &editor.engine.resource_manager);
            self.lines = gizmos::draw(graph, root).lines;
        }
        scene.drawing_context.lines.extend_from_slice(&self.lines);
    }
}
