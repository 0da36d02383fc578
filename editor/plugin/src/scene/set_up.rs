//! Set-up in one step. Each is one undoable command on the selection.

use super::{commands::AttachScript, mechanism::Kind, shapes::Shape};
use crate::{edited::Edited, widgets};
use fyrox::scene::{mesh::Mesh, pivot::PivotBuilder};
use fyrox_ui::{BuildContext, button::Button};
use fyroxed_base::{
    Editor,
    command::{Command, CommandGroup},
    scene::{
        Selection,
        commands::{ChangeSelectionCommand, graph::AddModelCommand},
    },
    world::selection::GraphSelection,
};
use knockabout_scripts::FirstPersonPlayer;
use knockabout_support::prelude::*;
use whalium::ResetZone;

#[derive(Clone, Copy)]
pub enum Step {
    HitReact,
    Prop,
    Zone,
    Player,
    Mechanism(Kind),
    Rest,
    Reshape(Shape),
}

/// The commands of a step. Nodes are built in the scene and taken out again for their command.
pub struct Work<'a> {
    pub scene: &'a mut Scene,
    pub resources: ResourceManager,
    pub root: Handle<Node>,
    pub commands: Vec<Command>,
    /// What to select afterwards.
    pub results: Vec<Handle<Node>>,
}

impl Step {
    pub fn button(self, ctx: &mut BuildContext) -> (Handle<Button>, Self) {
        (widgets::button(ctx, self.name(), self.tip()), self)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::HitReact => "Set up HitReact",
            Self::Prop => "Make Whalium prop",
            Self::Zone => "Add reset zone",
            Self::Player => "Add test player",
            Self::Mechanism(Kind::Hinge) => "Make hinge",
            Self::Mechanism(Kind::Slider) => "Make slider",
            Self::Rest => "Rest on floor",
            Self::Reshape(_) => "Change a prop's shape",
        }
    }

    pub fn tip(self) -> &'static str {
        match self {
            Self::HitReact => {
                "Mends the selected character's model if it needs that, builds a ragdoll if it has none, finds its roles, and adds the script with the shipped profiles."
            }
            Self::Prop => {
                "Gives the selected mesh a body and the shape that fits it, if it has none, rests it on the floor, and adds the script."
            }
            Self::Mechanism(Kind::Hinge) => {
                "Turns the selected mesh into a door or a hatch that a glove can swing."
            }
            Self::Mechanism(Kind::Slider) => {
                "Turns the selected mesh into a drawer or a sliding door."
            }
            Self::Rest => "Moves the selected prop up or down on to what is under it.",
            Self::Reshape(_) => "Fits another kind of collider to the prop's meshes.",
            Self::Zone => "Adds a zone where the selected node is.",
            Self::Player => {
                "Adds a first-person player with a glove and pearls, facing the selection, and a floor if the scene has none."
            }
        }
    }

    /// Says what was done, or why nothing was, and logs that.
    pub fn take(self, editor: &mut Editor) -> String {
        let said = self.try_to_take(editor).unwrap_or_else(|fault| fault);
        fyrox::core::log::Log::info(format!("{}: {said}", self.name()));
        said
    }

    fn try_to_take(self, editor: &mut Editor) -> Result<String, String> {
        let edited = Edited::of(editor)
            .filter(|_| editor.mode.is_edit())
            .ok_or("Open a scene, and stop the game, first.")?;
        let (scene, root) = (edited.tab.scene, edited.tab.scene_content_root);
        let valid = |node: &Handle<Node>| edited.graph.is_valid_handle(*node);
        let selected: Vec<_> = edited.selected.iter().copied().filter(valid).collect();
        // A node under another that is selected is a part of it.
        let is_top = |node: &Handle<Node>| {
            !lineage(edited.graph, *node)
                .skip(1)
                .any(|above| selected.contains(&above))
        };
        let tops: Vec<_> = selected.iter().copied().filter(is_top).collect();
        let known = &editor.engine.serialization_context.script_constructors;
        if matches!(self, Self::Player)
            && !known.map().contains_key(&FirstPersonPlayer::type_uuid())
        {
            return Err("The game does not have these scripts. Add the knockabout-scripts crate to it, and call knockabout_scripts::register in its plugin.".into());
        }
        let mut work = Work {
            scene: &mut editor.engine.scenes[scene],
            resources: editor.engine.resource_manager.clone(),
            root,
            commands: Vec::new(),
            results: Vec::new(),
        };
        let said: Vec<_> = match self {
            Self::Zone => vec![Ok(work.zone(tops.first().copied()))],
            Self::Player => vec![Ok(work.player(tops.first().copied()))],
            _ if tops.is_empty() => return Err("Select a node first.".into()),
            Self::HitReact => tops.iter().map(|&node| work.character(node)).collect(),
            Self::Prop => tops.iter().map(|&node| work.prop(node)).collect(),
            Self::Mechanism(kind) => tops
                .iter()
                .map(|&node| work.mechanism(node, kind))
                .collect(),
            Self::Rest => tops.iter().map(|&node| work.rest(node)).collect(),
            Self::Reshape(shape) => tops.iter().map(|&node| work.reshape(node, shape)).collect(),
        };
        if !work.commands.is_empty() {
            let selection = Selection::new(GraphSelection::from_list(work.results));
            work.commands
                .push(Command::new(ChangeSelectionCommand::new(selection)));
            editor
                .message_sender
                .do_command(CommandGroup::from(work.commands).with_custom_name(self.name()));
        }
        Ok(said
            .into_iter()
            .map(|said| said.unwrap_or_else(|fault| fault))
            .collect::<Vec<_>>()
            .join("\n"))
    }
}

impl Work<'_> {
    pub fn add(&mut self, built: Handle<Node>) {
        self.commands.push(Command::new(AddModelCommand::new(
            self.scene.graph.take_reserve_sub_graph(built),
        )));
    }

    /// Adds a node under the scene's root, at a pose in the world.
    pub fn add_at(&mut self, built: Handle<Node>, pose: &space::Pose) {
        self.scene.graph.link_nodes(built, self.root);
        space::place(&mut self.scene.graph, built, pose);
        self.add(built);
    }

    pub fn attach<T: ScriptTrait + Clone>(&mut self, node: Handle<Node>, script: T) {
        self.commands
            .push(Command::new(AttachScript { node, script }));
        self.results.push(node);
    }

    fn zone(&mut self, beside: Option<Handle<Node>>) -> String {
        let at = beside.map_or_else(Vec3::zeros, |node| {
            Frame::of(&self.scene.graph, node).position()
        });
        let base = BaseBuilder::new()
            .with_name("Reset zone")
            .with_script(ResetZone::default());
        let zone = PivotBuilder::new(base)
            .build(&mut self.scene.graph)
            .to_base();
        self.add_at(zone, &at.into());
        self.results.push(zone);
        "Added a reset zone; set its Shape and Size in the Inspector.".into()
    }
}

pub fn meshes(graph: &Graph, top: Handle<Node>) -> impl Iterator<Item = (Handle<Node>, &Mesh)> {
    let nodes = graph.traverse_iter(top);
    nodes.filter_map(|(handle, node)| Some((handle, node.cast()?)))
}
