//! Set-up in one step. Each is one undoable command on the selection.

use super::commands::{AttachScript, Reparent};
use crate::edited::Edited;
use fyrox::{
    asset::manager::ResourceManager,
    core::{TypeUuidProvider, math::aabb::AxisAlignedBoundingBox, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        mesh::Mesh,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBodyBuilder,
    },
    script::ScriptTrait,
};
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
use knockabout_support::scene::{
    shape,
    space::{self, Frame, Vec3, lineage},
};
use whalium::{ResetZone, Whalium};

#[derive(Clone, Copy)]
pub enum Step {
    HitReact,
    Prop,
    Zone,
    Player,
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
    pub const ALL: [Self; 4] = [Self::HitReact, Self::Prop, Self::Zone, Self::Player];

    pub fn name(self) -> &'static str {
        match self {
            Self::HitReact => "Set up HitReact",
            Self::Prop => "Make Whalium prop",
            Self::Zone => "Add reset zone",
            Self::Player => "Add test player",
        }
    }

    pub fn tip(self) -> &'static str {
        match self {
            Self::HitReact => {
                "Mends the selected character's model if it needs that, builds a ragdoll if it has none, finds its roles, and adds the script with the shipped profiles."
            }
            Self::Prop => {
                "Gives the selected mesh a body and a fitted collider if it has none, and adds the script."
            }
            Self::Zone => "Adds a zone where the selected node is.",
            Self::Player => {
                "Adds a first-person player with a glove and pearls, facing the selection, and a floor if the scene has none."
            }
        }
    }

    /// Says what was done, or why nothing was.
    pub fn take(self, editor: &mut Editor) -> Result<String, String> {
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

    fn prop(&mut self, node: Handle<Node>) -> Result<String, String> {
        let graph = &mut self.scene.graph;
        let name = graph[node].name_owned();
        let nearest = lineage(graph, node).find(|&above| graph[above].is_rigid_body());
        let mut owners = [node].into_iter().chain(nearest).map(|owner| &graph[owner]);
        if let Some(prop) = owners.find(|owner| owner.has_script::<Whalium>()) {
            return Err(format!("\"{}\" is a prop already.", prop.name()));
        }
        // A body that carries other meshes too, as a level's does, is not this one's.
        let count = |top| meshes(graph, top).count();
        let own = nearest.filter(|&body| match count(node) {
            0 => body == node || body == graph[node].parent(),
            selected => selected == count(body),
        });
        let name = own.map_or(name, |body| graph[body].name_owned());
        let solid =
            own.is_some_and(|body| shape::solids(graph, body.to_variant()).next().is_some());
        if let Some(body) = own.filter(|_| solid) {
            self.attach(body, Whalium::default());
            return Ok(format!("\"{name}\" is a Light prop."));
        }
        let bounds = bounds(graph, own.unwrap_or(node)).filter(|_| node != self.root);
        let bounds = bounds.ok_or(format!(
            "\"{name}\" has no mesh, or is the root; select a mesh or a body."
        ))?;
        let half = bounds.half_extents().map(|side| side.max(0.01));
        let collider = ColliderBuilder::new(BaseBuilder::new().with_name(format!("{name} shape")))
            .with_shape(ColliderShape::cuboid(half.x, half.y, half.z))
            .with_friction(0.6)
            .build(graph);
        graph[collider].set_position(bounds.center());
        let body = own.unwrap_or_else(|| {
            RigidBodyBuilder::new(BaseBuilder::new().with_name(format!("{name} prop")))
                .build(graph)
                .to_base()
        });
        graph.link_nodes(collider, body);
        if own.is_some() {
            self.add(collider.to_base());
        } else {
            self.wrap(node, body);
        }
        self.attach(body, Whalium::default());
        Ok(format!("\"{name}\" is a Light prop, with a fitted box."))
    }

    /// Puts a new body in a node's place, and the node under it.
    fn wrap(&mut self, node: Handle<Node>, body: Handle<Node>) {
        let (parent, pose) = (
            self.scene.graph[node].parent(),
            Frame::of(&self.scene.graph, node).pose(),
        );
        self.scene.graph.link_nodes(body, parent);
        space::place(&mut self.scene.graph, body, &pose);
        let mut local = self.scene.graph[node].local_transform().clone();
        let (position, rotation) = Frame::of(&self.scene.graph, body).localise(&local, &pose);
        local.set_position(position).set_rotation(rotation);
        self.add(body);
        self.commands.push(Command::new(Reparent {
            node,
            parent: body,
            local,
        }));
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

/// The box about the meshes under a node, in metres along the node's own axes.
fn bounds(graph: &Graph, node: Handle<Node>) -> Option<AxisAlignedBoundingBox> {
    let to_local = Frame::of(graph, node).pose().inverse().to_homogeneous();
    let mut bounds = AxisAlignedBoundingBox::default();
    for (handle, _) in meshes(graph, node) {
        let own = graph[handle].local_bounding_box();
        if own.is_valid() {
            bounds.add_box(own.transform(&(to_local * Frame::of(graph, handle).matrix)));
        }
    }
    bounds.is_valid().then_some(bounds)
}
