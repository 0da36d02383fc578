//! Stands for a designer in the outside project's editor, and presses buttons by their texts.
//!
//! With `DESIGNER=set-up` it follows docs/no-code.md. With `DESIGNER=preview` it keeps a character
//! falling in the preview, and saves once the file `done` exists.

use fyroxed_base::{
    fyrox::{
        core::{algebra::Vector3, futures::executor::block_on},
        engine::ApplicationLoopController,
        graph::SceneGraph,
        gui::{
            button::{Button, ButtonMessage},
            menu::{MenuItem, MenuItemMessage},
            text::{Text, TextMessage},
        },
        resource::model::{Model, ModelResourceExtension},
    },
    message::Message,
    plugin::EditorPlugin,
    scene::GameScene,
    Editor,
};
use std::{env, fs, path::Path};

#[derive(Default)]
pub struct Designer {
    ticks: u32,
    is_saved: bool,
}

fn press(editor: &Editor, words: &str) {
    let ui = editor.engine.user_interfaces.first();
    for (text, node) in ui.nodes().pair_iter() {
        if node.cast::<Text>().is_some_and(|text| text.text() == words) {
            if let Some((button, _)) = ui.find_component_up::<Button>(text) {
                ui.post(button, ButtonMessage::Click);
            } else if let Some((item, _)) = ui.find_component_up::<MenuItem>(text) {
                ui.post(item, MenuItemMessage::Click);
            }
        }
    }
}

/// Prints and wipes a text that starts so.
fn read_out(editor: &Editor, start: &str) {
    let ui = editor.engine.user_interfaces.first();
    for (handle, node) in ui.nodes().pair_iter() {
        if node.cast::<Text>().is_some_and(|text| text.text().starts_with(start)) {
            println!("designer: {start}");
            ui.send(handle, TextMessage::Text(String::new()));
        }
    }
}

fn tab(editor: &Editor) -> &GameScene {
    editor.scenes.current_scene_controller_ref().downcast_ref().unwrap()
}

fn select(editor: &Editor, name: &str) {
    let graph = &editor.engine.scenes[tab(editor).scene].graph;
    let (node, _) = graph.find_by_name(tab(editor).scene_content_root, name).expect(name);
    editor.message_sender.send(Message::SelectObject { handle: node.into() });
}

fn save(editor: &Editor) {
    let (id, path) = (editor.scenes.current_scene_entry_ref().id, "data/scene.rgs".into());
    editor.message_sender.send(Message::SaveScene { id, path });
}

fn drag_in_hero_and_move_cube(editor: &mut Editor) {
    let mut files = fs::read_dir("data").unwrap().map(|file| file.unwrap().path());
    let path = files.find(|path| path.file_stem().unwrap() == "hero").unwrap();
    let model = block_on(editor.engine.resource_manager.request::<Model>(path)).unwrap();
    let (scene, root) = (tab(editor).scene, tab(editor).scene_content_root);
    let scene = &mut editor.engine.scenes[scene];
    let hero = model.instantiate(scene);
    let graph = &mut scene.graph;
    let (cube, _) = graph.find_by_name(root, "Cube").expect("the template has a cube");
    graph[cube].set_position(Vector3::new(0.0, 0.25, 2.0));
    graph[cube].set_uniform_scale(0.5);
    graph[hero].set_name("Hero");
    graph.link_nodes(hero, root);
    editor.message_sender.send(Message::ForceSync);
}

impl EditorPlugin for Designer {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        if editor.scenes.current_scene_entry_ref().path.is_none() {
            return;
        }
        self.ticks += 1;
        if self.ticks % 10 != 0 {
            return;
        }
        match (env::var("DESIGNER").unwrap().as_str(), self.ticks / 10) {
            _ if self.is_saved => controller.exit(),
            ("set-up", 1) => drag_in_hero_and_move_cube(editor),
            ("set-up", 2) => select(editor, "Hero"),
            ("set-up", 3) => press(editor, "Set up HitReact"),
            ("set-up", 4) => press(editor, "Add test player"),
            ("set-up", 5) => select(editor, "Cube"),
            ("set-up", 6) => press(editor, "Make Whalium prop"),
            ("preview", 1) => press(editor, "Knockabout"),
            ("preview", 2) => press(editor, "Profiles"),
            ("preview", step) if !Path::new("done").exists() => {
                read_out(editor, "Knocked down");
                read_out(editor, "Property Editor Is Missing");
                match step % 4 {
                    0 => select(editor, "Hero"),
                    1 => press(editor, "Restart"),
                    2 => press(editor, "Knock down"),
                    _ => {}
                }
            }
            _ => {
                save(editor);
                self.is_saved = true;
            }
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        true
    }
}
