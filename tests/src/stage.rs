//! The real engine with one scene, stepped by hand. Any warning or error that it logs fails the test.

use crate::{Handle, Node, Quat, RigidBody, SceneGraph, Vec3, project, v};
use fyrox::{
    asset::io::{FsResourceIo, ResourceIo},
    core::{
        algebra::Matrix4, futures::executor::block_on, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    plugin::error::GameResult,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use hit_react::HitReactEvent;
use knockabout_support::{
    documents::atomic, headless::Headless, scene::space::Frame, workarounds::scripts,
};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use whalium::{GloveEvent, ImpactEvent, PearlEvent, WhaliumEvent};

/// The engine's log belongs to the whole process, so stages take turns.
static TURN: Mutex<()> = Mutex::new(());

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0e6f3b7a-52d1-4c98-a4e0-71b9c3d5f200")]
struct Recorder {
    #[reflect(hidden)]
    #[visit(skip)]
    hits: Vec<HitReactEvent>,
    #[reflect(hidden)]
    #[visit(skip)]
    props: Vec<WhaliumEvent>,
    #[reflect(hidden)]
    #[visit(skip)]
    others: OtherEvents,
}

/// Whalium's events, besides those of props and rooms.
#[derive(Clone, Debug, Default)]
pub struct OtherEvents {
    pub impacts: Vec<ImpactEvent>,
    pub gloves: Vec<GloveEvent>,
    pub pearls: Vec<PearlEvent>,
}

impl ScriptTrait for Recorder {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        scripts::stay_subscribed::<HitReactEvent>(ctx);
        scripts::stay_subscribed::<WhaliumEvent>(ctx);
        scripts::stay_subscribed::<ImpactEvent>(ctx);
        scripts::stay_subscribed::<GloveEvent>(ctx);
        scripts::stay_subscribed::<PearlEvent>(ctx);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.hits
            .extend(message.downcast_ref::<HitReactEvent>().cloned());
        self.props.extend(message.downcast_ref::<WhaliumEvent>());
        self.others
            .impacts
            .extend(message.downcast_ref::<ImpactEvent>());
        self.others
            .gloves
            .extend(message.downcast_ref::<GloveEvent>());
        self.others
            .pearls
            .extend(message.downcast_ref::<PearlEvent>());
        Ok(())
    }
}

pub struct Stage {
    pub headless: Headless,
    pub scene: Handle<Scene>,
    /// The length of a tick, in seconds.
    pub dt: f32,
    recorder: Handle<Node>,
    _turn: MutexGuard<'static, ()>,
}

pub fn at(name: &str, position: Vec3) -> BaseBuilder {
    BaseBuilder::new().with_name(name).with_local_transform(
        TransformBuilder::new()
            .with_local_position(position)
            .build(),
    )
}

/// Adds a box of `size` metres.
pub fn add_box(
    graph: &mut Graph,
    name: &str,
    centre: Vec3,
    size: Vec3,
    kind: RigidBodyType,
) -> Handle<RigidBody> {
    let body = RigidBodyBuilder::new(at(name, centre))
        .with_body_type(kind)
        .build(graph);
    let shape = ColliderShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(shape)
        .with_friction(0.5)
        .build(graph);
    graph.link_nodes(collider, body);
    body
}

impl Stage {
    /// A scene with nothing in it.
    pub fn void() -> Self {
        Self::on(Arc::new(FsResourceIo))
    }

    /// A scene with nothing in it, whose engine reaches the project's files through `io`.
    pub fn on(io: Arc<dyn ResourceIo>) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        project::enter();
        let mut headless = Headless::new(io, game::register).unwrap();
        scripts::register::<Recorder>(&headless.engine.serialization_context, "Recorder");
        let mut scene = Scene::new();
        let recorder = PivotBuilder::new(BaseBuilder::new().with_script(Recorder::default()))
            .build(&mut scene.graph);
        Self {
            scene: headless.add(scene),
            headless,
            dt: 1.0 / 60.0,
            recorder: recorder.to_base(),
            _turn: turn,
        }
    }

    /// A scene with a floor whose top is at height 0.
    pub fn with_floor() -> Self {
        let mut stage = Self::void();
        stage.wall(v(0.0, -1.0, 0.0), v(200.0, 2.0, 200.0));
        stage
    }

    pub fn graph(&self) -> &Graph {
        &self.headless.engine.scenes[self.scene].graph
    }

    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.headless.engine.scenes[self.scene].graph
    }

    pub fn script<T: ScriptTrait>(
        &mut self,
        node: Handle<impl fyrox::core::pool::ObjectOrVariant<Node>>,
    ) -> &mut T {
        self.graph_mut().try_get_script_of_mut(node).unwrap()
    }

    pub fn wall(&mut self, centre: Vec3, size: Vec3) -> Handle<RigidBody> {
        add_box(
            self.graph_mut(),
            "Wall",
            centre,
            size,
            RigidBodyType::Static,
        )
    }

    /// A static square of two triangles, which has no thickness. Unturned, it stands across Z.
    pub fn sheet(&mut self, centre: Vec3, turn: Quat, side: f32) {
        let graph = self.graph_mut();
        let quad = SurfaceData::make_quad(&(turn.to_homogeneous() * Matrix4::new_scaling(side)));
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(quad)).build();
        let mesh = MeshBuilder::new(BaseBuilder::new())
            .with_surfaces(vec![surface])
            .build(graph);
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::trimesh(vec![GeometrySource(mesh.to_base())]))
            .build(graph);
        RigidBodyBuilder::new(at("Mesh", centre).with_child(mesh).with_child(collider))
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        graph.update_hierarchical_data();
    }

    pub fn instance(&mut self, path: &str, position: Vec3) -> Handle<Node> {
        let model = block_on(self.headless.engine.resource_manager.request::<Model>(path)).unwrap();
        let node = model.instantiate(&mut self.headless.engine.scenes[self.scene]);
        self.graph_mut()[node].set_position(position);
        node
    }

    pub fn named(&self, under: Handle<Node>, name: &str) -> Handle<Node> {
        self.graph()
            .find_by_name(under, name)
            .unwrap_or_else(|| panic!("no node is named {name}"))
            .0
    }

    pub fn position<T>(&self, node: Handle<T>) -> Vec3 {
        Frame::of(self.graph(), node.transmute()).position()
    }

    pub fn tick(&mut self) {
        self.headless.tick(self.dt);
    }

    /// Runs for `seconds`, calling `each` after every tick.
    pub fn watch(&mut self, seconds: f32, mut each: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / self.dt).round() as usize {
            self.tick();
            each(self);
        }
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    /// The greatest value of a measurement over `seconds`. NaN counts as greatest.
    pub fn peak(&mut self, seconds: f32, mut measure: impl FnMut(&mut Self) -> f32) -> f32 {
        let mut peak = f32::MIN;
        self.watch(seconds, |stage| {
            peak = Some(measure(stage))
                .filter(|value| value.is_nan() || *value > peak)
                .unwrap_or(peak)
        });
        peak
    }

    /// Runs until `done`, and returns the seconds that it took.
    #[track_caller]
    pub fn until(&mut self, most: f32, mut done: impl FnMut(&mut Self) -> bool) -> f32 {
        for ticks in 1..=(most / self.dt).round() as usize {
            self.tick();
            if done(self) {
                return ticks as f32 * self.dt;
            }
        }
        panic!("it did not happen within {most} s");
    }

    /// Sends a script message to a node.
    pub fn send(&self, node: Handle<Node>, message: impl ScriptMessagePayload) {
        let mut scenes = self.headless.engine.script_processor.scripted_scenes.iter();
        scenes
            .find(|scene| scene.handle == self.scene)
            .unwrap()
            .message_sender
            .send_to_target(node, message);
    }

    /// Saves the scene as text and goes on with what loads from it. Handles stay good.
    pub fn save_and_load(&mut self) {
        let text = atomic::scene_text(&mut self.headless.engine.scenes[self.scene]).unwrap();
        self.load(text.as_bytes());
    }

    /// Goes on with a scene that a stage has saved.
    pub fn load(&mut self, bytes: &[u8]) {
        let loaded = self.headless.load_bytes(bytes).unwrap();
        self.headless.engine.scenes.remove(self.scene);
        self.scene = self.headless.add(loaded);
    }

    /// Makes the ids of the files that another program has written into a folder known to the engine.
    pub fn register(&self, folder: &std::path::Path) {
        let registry = self
            .headless
            .engine
            .resource_manager
            .state()
            .resource_registry
            .clone();
        for file in folder.read_dir().unwrap().flatten() {
            drop(registry.lock().modify().read_metadata(file.path()));
        }
    }

    /// Adds a copy of a node and all below it.
    pub fn copy(&mut self, node: Handle<Node>) -> Handle<Node> {
        let copy = |from: &Graph, node, to: &mut Graph| {
            from.copy_node(
                node,
                to,
                false,
                &mut |_, _| true,
                &mut |_, _| {},
                &mut |_, _, _| {},
            )
            .0
        };
        let mut between = Graph::new();
        let node = copy(self.graph(), node, &mut between);
        copy(&between, node, self.graph_mut())
    }

    /// The events since the last call.
    pub fn hit_events(&mut self) -> Vec<hit_react::EventKind> {
        self.script::<Recorder>(self.recorder)
            .hits
            .drain(..)
            .map(|event| event.kind)
            .collect()
    }

    pub fn all_prop_events(&mut self) -> Vec<WhaliumEvent> {
        std::mem::take(&mut self.script::<Recorder>(self.recorder).props)
    }

    /// Those since the last call.
    pub fn other_events(&mut self) -> OtherEvents {
        std::mem::take(&mut self.script::<Recorder>(self.recorder).others)
    }

    /// One part's events since the last call.
    pub fn prop_events(&mut self, part: Handle<RigidBody>) -> Vec<whalium::EventKind> {
        let events = &mut self.script::<Recorder>(self.recorder).props;
        events
            .extract_if(.., |event| event.part == part)
            .map(|event| event.kind)
            .collect()
    }

    /// The warnings and errors since the last call, which then do not fail the test.
    pub fn take_log(&mut self) -> Vec<String> {
        self.headless
            .take_log()
            .map(|message| message.content)
            .collect()
    }

    /// Asserts that exactly one message was logged, and that it has all these words.
    #[track_caller]
    pub fn expect_log(&mut self, words: &[&str]) {
        let log = self.take_log();
        assert!(
            log.len() == 1 && words.iter().all(|word| log[0].contains(word)),
            "{log:?} is not one message with {words:?}"
        );
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        let log = self.take_log();
        if std::thread::panicking() {
            log.iter()
                .take(5)
                .for_each(|message| eprint!("logged: {message}"));
        } else {
            assert!(
                log.is_empty(),
                "the engine logged {:?}",
                &log[..log.len().min(5)]
            );
        }
    }
}
