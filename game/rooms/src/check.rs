//! Mistakes in a room or a level, for `knockabout check`.

use crate::{Block, Checkpoint, Finale, Player, RoomChain, links, prelude::*};
use fyrox::{
    asset::manager::ResourceManager,
    core::futures::executor::block_on,
    resource::model::{Model, ModelResourceExtension},
};
use knockabout_support::{documents::resource, scene::shape::Solid};
use std::path::{Path, PathBuf};
use whalium::StreamedRoom;

/// A way between two rooms is looked at this many metres above the floor.
const WAIST: f32 = 1.0;
/// A room may begin this many metres from where the one before ends.
const LEEWAY: f32 = 1.0;

fn mistake(node: &Node, fault: &str) -> String {
    format!("\"{}\": {fault}", node.name())
}

/// Gives the blocks under `root` the shapes that they have in play.
pub fn settle_blocks(graph: &mut Graph, root: Handle<Node>) {
    for block in nodes_with::<Block>(graph, root) {
        Block::settle(graph, block);
    }
}

/// The links of a scene that lead nowhere. A part by itself is yet to be linked, so only a room has any.
pub fn broken_links(graph: &Graph) -> Vec<String> {
    if node_with::<Checkpoint>(graph).is_none() {
        return Vec::new();
    }
    let faults = graph.linear_iter().flat_map(|node| {
        links::of(node)
            .into_iter()
            .filter_map(move |link| Some(mistake(node, &link.fault(graph)?)))
    });
    faults.collect()
}

/// What matters of a room to those before and after it.
struct Ends {
    has_checkpoint: bool,
    has_finale: bool,
    /// From its origin to that of the next.
    onward: Option<Vec3>,
    /// The name of a fixed body that stands behind its exit.
    blocked_by: Option<String>,
}

impl Ends {
    /// `None` if it does not load, which the libraries' check tells of.
    fn of(room: &Node, resources: &ResourceManager) -> Option<Self> {
        let path = resource::project_path(&room.try_get_script::<StreamedRoom>()?.prefab).ok()?;
        resource::can_load::<Model>(resources, &path).then_some(())?;
        resources.resource_io().exists_sync(&path).then_some(())?;
        let mut scene = Scene::new();
        let root = block_on(resources.request::<Model>(path))
            .ok()?
            .instantiate(&mut scene);
        settle_blocks(&mut scene.graph, root);
        let graph = &scene.graph;
        let onward = RoomChain::next_origin(graph, root);
        let blocks = |body: &&Node| {
            let solid = Solid::of(graph, body.handle().to_variant());
            let pose = space::pose_of(graph, body.handle());
            let from = onward.map(|end| end + Vec3::new(0.0, WAIST, -2.0));
            from.is_some_and(|from| solid.ray(&pose, from, Vec3::z(), 2.0).is_some())
        };
        Some(Self {
            has_checkpoint: !nodes_with::<Checkpoint>(graph, root).is_empty(),
            has_finale: !nodes_with::<Finale>(graph, root).is_empty(),
            onward,
            blocked_by: graph
                .linear_iter()
                .filter(|node| is_static(node))
                .find(blocks)
                .map(|body| body.name_owned()),
        })
    }

    /// Why the next room cannot be reached. `gap` is from this room's origin to that one's, if it is typed.
    fn fault(&self, name: &str, gap: Option<Vec3>) -> Option<String> {
        Some(match (self.onward, &self.blocked_by) {
            _ if self.has_finale => format!("the game ends in \"{name}\"; move it before that"),
            (None, _) => format!("\"{name}\" has no Exit; add one"),
            (_, Some(body)) => {
                format!("\"{body}\" stands behind the exit of \"{name}\"; delete it")
            }
            (Some(onward), None) => {
                let off = gap
                    .map(|gap| (gap - onward).norm())
                    .filter(|&off| off > LEEWAY)?;
                format!(
                    "it begins {off:.1} m from the end of \"{name}\"; put the rooms under a RoomChain"
                )
            }
        })
    }
}

/// The rooms under `root` that the player cannot get to. A scene whose rooms have no checkpoints is some other game's.
pub fn unreachable_rooms(
    graph: &Graph,
    root: Handle<Node>,
    resources: &ResourceManager,
) -> Vec<String> {
    let (all, chain) = (
        nodes_with::<StreamedRoom>(graph, root),
        RoomChain::find(graph),
    );
    let played = RoomChain::in_order(graph);
    let rooms: Vec<_> = played
        .iter()
        .map(|&room| (room, Ends::of(&graph[room], resources)))
        .collect();
    let has_checkpoint =
        |ends: &Option<Ends>| ends.as_ref().is_some_and(|ends| ends.has_checkpoint);
    if chain.is_none() && !rooms.iter().any(|(_, ends)| has_checkpoint(ends)) {
        return Vec::new();
    }
    let mut mistakes = Vec::new();
    let mut cut_off = |room: Handle<Node>, why: &str| {
        mistakes.push(mistake(
            &graph[room],
            &format!("this room cannot be reached, since {why}"),
        ))
    };
    for &room in all
        .iter()
        .filter(|&&room| !played.contains(&room) && graph[room].is_enabled())
    {
        let chain = script::name_of(graph, chain.unwrap_or_default());
        cut_off(
            room,
            &format!("it is no child of \"{chain}\"; drag it on to that node"),
        );
    }
    for ((before, ends), &room) in rooms.iter().zip(played.iter().skip(1)) {
        let gap = chain
            .is_none()
            .then(|| position_of(graph, room) - position_of(graph, *before));
        if let Some(why) = ends
            .as_ref()
            .and_then(|ends| ends.fault(graph[*before].name(), gap))
        {
            cut_off(room, &why);
        }
    }
    for (room, _) in rooms
        .iter()
        .filter(|(_, ends)| ends.is_some() && !has_checkpoint(ends))
    {
        mistakes.push(mistake(
            &graph[*room],
            "its `prefab` has no Checkpoint, so the room never begins; add one",
        ));
    }
    mistakes
}

/// The rooms that have been checked, and those that the levels have, by their files from the project's root.
#[derive(Default)]
pub struct Census {
    rooms: Vec<(PathBuf, PathBuf)>,
    played: Vec<PathBuf>,
}

impl Census {
    /// `file` is the scene as the user gave it, and `name` its path in its project.
    pub fn add(&mut self, graph: &Graph, file: &Path, name: PathBuf) {
        let streamed = graph
            .linear_iter()
            .filter_map(|node| node.try_get_script::<StreamedRoom>());
        self.played
            .extend(streamed.flat_map(|room| resource::project_path(&room.prefab)));
        // One with a player of its own is played by itself, and the blank one is there to be copied.
        if node_with::<Checkpoint>(graph).is_some()
            && node_with::<Player>(graph).is_none()
            && !name.ends_with("blank.rgs")
        {
            self.rooms.push((file.into(), name));
        }
    }

    /// The rooms that are in none of the levels, if any level was checked.
    pub fn left_out(&self) -> impl Iterator<Item = &Path> {
        let rooms = self
            .rooms
            .iter()
            .filter(|(_, name)| !self.played.is_empty() && !self.played.contains(name));
        rooms.map(|(file, _)| file.as_path())
    }
}
