//! The scene in the current tab, and how it changes.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{Editor, message::Message, scene::GameScene};
use hit_react::HitReact;
use knockabout_support::scene::space::lineage;

/// What the panels must catch up with. Each includes those before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    #[default]
    None,
    /// The selection, or a file.
    Selection,
    /// The scene's nodes.
    Contents,
    /// Another scene is in the tab, or none.
    Scene,
}

/// Whether a message does, undoes or redoes a command that changes the scene or a resource.
pub fn edits(message: &Message, editor: &Editor) -> bool {
    let stack = &editor.scenes.current_scene_entry_ref().command_stack;
    let command = match message {
        Message::DoCommand(command) => Some(command),
        Message::UndoCurrentSceneCommand => stack.top.and_then(|top| stack.commands.get(top)),
        Message::RedoCurrentSceneCommand => stack.commands.get(stack.top.map_or(0, |top| top + 1)),
        _ => None,
    };
    command.is_some_and(|command| command.is_significant())
}

pub struct Edited<'a> {
    pub tab: &'a GameScene,
    pub graph: &'a Graph,
    pub selected: &'a [Handle<Node>],
}

impl<'a> Edited<'a> {
    pub fn of(editor: &'a Editor) -> Option<Self> {
        let entry = editor.scenes.current_scene_entry_ref();
        let tab = entry.controller.downcast_ref::<GameScene>()?;
        Some(Self {
            tab,
            graph: &editor.engine.scenes[tab.scene].graph,
            selected: entry
                .selection
                .as_graph()
                .map_or(&[], |selection| selection.nodes()),
        })
    }

    /// The first node that is selected.
    pub fn first(&self) -> Option<Handle<Node>> {
        self.selected
            .iter()
            .copied()
            .find(|&node| self.graph.is_valid_handle(node))
    }

    /// The node with the HitReact script that is selected, or is above or else below the
    /// selection. Failing that it is `last`, or else the scene's first.
    pub fn character(&self, last: Handle<Node>) -> Option<(Handle<Node>, &'a HitReact)> {
        let graph = self.graph;
        let selected = self
            .selected
            .iter()
            .filter(|&&node| graph.is_valid_handle(node));
        let near =
            selected.flat_map(|&node| lineage(graph, node).chain(graph.traverse_handle_iter(node)));
        near.chain([last])
            .chain(graph.traverse_handle_iter(self.tab.scene_content_root))
            .find_map(|node| Some((node, graph.try_get_script_of(node).ok()?)))
    }
}
