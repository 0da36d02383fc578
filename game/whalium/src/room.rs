//! A room that is loaded while the player is near.

use crate::{
    RoomEvent,
    world::{Link, World},
};
use fyrox::{
    asset::Resource,
    core::{
        algebra::Vector3, futures::executor::block_on, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use knockabout_support::{
    resource::project_path,
    script::{self, Transient},
    space::{Frame, point},
};

/// Loads a prefab under this node in the background as the player comes near, and unloads it again.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b60")]
#[visit(optional)]
pub struct StreamedRoom {
    /// The room's .rgs file, from the project's root. It is a path so that it loads only when needed.
    pub prefab: InheritableVariable<String>,
    /// Whose position decides. Unassigned is the scene's first glove.
    pub follow: InheritableVariable<Handle<Node>>,
    /// The middle of the room's volume, in metres from this node.
    pub centre: InheritableVariable<Vector3<f32>>,
    /// The volume's full width, height and depth, in metres.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub size: InheritableVariable<Vector3<f32>>,
    /// It starts to load within this many metres of its volume.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub load_distance: InheritableVariable<f32>,
    /// It unloads beyond this many metres. Keep it above Load Distance, so that it does not flicker.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub unload_distance: InheritableVariable<f32>,
    /// A clear spot on the floor, in metres from this node, for props that have nowhere else to go.
    pub arrival: InheritableVariable<Vector3<f32>>,
    /// For tests and replays: it appears exactly this many ticks after it starts to load, waiting
    /// for the disk if it must. None appears when it is ready.
    pub appear_after_ticks: InheritableVariable<Option<u32>>,
    #[reflect(hidden)]
    instance: Handle<Node>,
    /// The nodes of the prefab that have travelled on, and must not appear again.
    #[reflect(hidden)]
    departed: Vec<Handle<Node>>,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Transient<Live>,
}

#[derive(Default)]
struct Live {
    link: Link,
    load: Load,
    wants_restart: bool,
}

#[derive(Default)]
enum Load {
    #[default]
    Idle,
    Running {
        model: Resource<Model>,
        ticks: u32,
    },
    /// Reported once, and tried again only after the player has been away.
    Failed,
}

impl Default for StreamedRoom {
    fn default() -> Self {
        Self {
            prefab: Default::default(),
            follow: Default::default(),
            centre: Vector3::new(0.0, 3.0, 0.0).into(),
            size: Vector3::new(20.0, 10.0, 20.0).into(),
            load_distance: 10.0.into(),
            unload_distance: 15.0.into(),
            arrival: Vector3::zeros().into(),
            appear_after_ticks: None.into(),
            instance: Handle::NONE,
            departed: Vec::new(),
            live: Transient::default(),
        }
    }
}

impl StreamedRoom {
    /// Whether the prefab is in the scene.
    pub fn is_loaded(&self) -> bool {
        self.instance.is_some()
    }

    /// Replaces the room with a fresh one. Its travellers stay as they are.
    pub fn restart(&mut self) {
        self.live.wants_restart = true;
    }

    /// The arrival point in the world, with this script on `node`.
    pub fn arrival_in_world(&self, graph: &Graph, node: Handle<Node>) -> Vector3<f32> {
        point(&Frame::of(graph, node).pose(), *self.arrival)
    }

    /// How far a point in the world is from the room's volume, in metres: 0 inside.
    pub fn distance_to(&self, graph: &Graph, node: Handle<Node>, to: Vector3<f32>) -> f32 {
        let local = point(&Frame::of(graph, node).pose().inverse(), to) - *self.centre;
        (local.abs() - self.size.abs() / 2.0)
            .sup(&Vector3::zeros())
            .norm()
    }

    /// If it unloaded, returns the nodes that travelled on.
    pub(crate) fn tick(
        &mut self,
        world: &mut World,
        scene: &mut Scene,
        node: Handle<Node>,
    ) -> Option<Vec<Handle<Node>>> {
        let graph = &mut scene.graph;
        let followed = [*self.follow]
            .into_iter()
            .chain(world.gloves.iter().copied())
            .find(|&h| graph.is_valid_handle(h))?;
        let distance = self.distance_to(graph, node, Frame::of(graph, followed).position());
        let inside = distance == 0.0;
        // Where volumes overlap, the player stays in the room that they were in.
        let current = graph.try_get_script_of::<Self>(world.current_room).ok();
        let stays = current.is_some_and(|room| {
            room.distance_to(
                graph,
                world.current_room,
                Frame::of(graph, followed).position(),
            ) == 0.0
        });
        if inside && !stays && std::mem::replace(&mut world.current_room, node) != node {
            world.room_events.push(RoomEvent::Entered(node));
        }
        if !graph.is_valid_handle(self.instance) {
            self.instance = Handle::NONE;
        }

        let mut travellers = None;
        let too_far = distance > self.unload_distance.max(*self.load_distance)
            || !graph[node].is_globally_enabled();
        if too_far | std::mem::take(&mut self.live.wants_restart) {
            self.live.load = Load::Idle;
            if self.is_loaded() {
                let left = world.evacuate(graph, node, std::mem::take(&mut self.instance));
                self.departed.extend(
                    left.iter()
                        .map(|&node| graph[node].original_handle_in_resource())
                        .filter(|h| h.is_some()),
                );
                world.room_events.push(RoomEvent::Unloaded(node));
                travellers = Some(left);
            }
        }
        let wanted =
            distance <= *self.load_distance || matches!(self.live.load, Load::Running { .. });
        if wanted
            && !too_far
            && !self.is_loaded()
            && let Err(fault) = self.load(world, scene, node, inside)
        {
            script::report("StreamedRoom", &scene.graph, node, fault);
            self.live.load = Load::Failed;
        }
        travellers
    }

    /// A player who is already inside would fall, so then it waits for the file.
    fn load(
        &mut self,
        world: &mut World,
        scene: &mut Scene,
        node: Handle<Node>,
        inside: bool,
    ) -> Result<(), String> {
        if let Load::Idle = self.live.load {
            let path = project_path(&self.prefab).map_err(|error| format!("`prefab` {error}"))?;
            let exists = world.resources.resource_io().exists_sync(&path);
            let model = exists
                .then(|| world.resources.try_request::<Model>(&path))
                .flatten();
            let missing = || {
                format!(
                    "`prefab` \"{}\" is no scene file; give its path from the project's root",
                    *self.prefab
                )
            };
            self.live.load = Load::Running {
                model: model.ok_or_else(missing)?,
                ticks: 0,
            };
        }
        let Load::Running { model, ticks } = &mut self.live.load else {
            return Ok(());
        };
        *ticks += 1;
        if !inside
            && self
                .appear_after_ticks
                .map_or(model.is_loading(), |wait| *ticks <= wait)
        {
            return Ok(());
        }
        let model = block_on(model.clone()).map_err(|error| {
            format!(
                "`prefab` \"{}\" did not load ({error}); save it again",
                *self.prefab
            )
        })?;
        self.live.load = Load::Idle;
        self.instance = model.instantiate(scene);
        scene.graph.link_nodes(self.instance, node);
        self.remove_departed(&mut scene.graph);
        world.room_events.push(RoomEvent::Loaded(node));
        Ok(())
    }

    fn remove_departed(&self, graph: &mut Graph) {
        for original in self.departed.iter().filter(|_| self.is_loaded()) {
            if let Some((twin, _)) = graph.find(self.instance, &mut |node| {
                node.original_handle_in_resource() == *original
            }) {
                graph.remove_node(twin);
            }
        }
    }
}

impl ScriptTrait for StreamedRoom {
    /// A copy's instance is its own child, if it was copied with one.
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.is_loaded() {
            let graph = &ctx.scene.graph;
            let mut children = graph[ctx.handle].children().iter().rev().copied();
            self.instance = children
                .find(|&child| graph[child].is_resource_instance_root())
                .unwrap_or_default();
        }
        Ok(())
    }

    /// Loading a saved game makes anew every node that has left a prefab's instance.
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.remove_departed(&mut ctx.scene.graph);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = ctx.handle;
        self.live.link.keep(ctx, |world| world.rooms.push(node));
        Ok(())
    }
}
