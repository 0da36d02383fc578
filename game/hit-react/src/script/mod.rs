//! The script: its settings, and its place in the engine's tick.

mod blast;
mod calls;
mod cast;
mod keeper;
mod pin;
mod query;

pub use blast::{blast, blast_with_cover};
pub use cast::{CoverHit, Filter, Found, LimbHit, cast_ray, cast_sphere, characters_in_box};
pub use keeper::CacheScript;
pub use pin::Pin;
pub use query::{LimbState, RayHit};

use crate::{
    event::HitReactEvent,
    hit::{Hit, Refusal},
    profile::BoneData,
    scene::{
        character::{Character, Memory},
        impacts::Impacts,
        ragdoll::SetupError,
        settings::{KnockDown, RoleBone, RootMotion, Settings, Setup},
    },
};
use fyrox::{
    resource::model::ModelResource,
    script::{ScriptDeinitContext, ScriptMessageSender},
};
use knockabout_support::{prelude::*, workarounds::scripts};

/// Makes a ragdolled character flinch, stagger, fall and get up. Put it on the character's root.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c00")]
#[visit(optional)]
pub struct HitReact {
    /// The limbs, their shapes, masses and joints. Unassigned finds the character's Ragdoll node.
    pub ragdoll: InheritableVariable<Handle<Ragdoll>>,
    /// For crowds: a prefab of the same skeleton, whose ragdoll is used if this character has none.
    pub ragdoll_prefab: InheritableVariable<Option<ModelResource>>,
    /// The character's own capsule, which its limbs ignore. Unassigned is the rigid body that the
    /// script is on or under, if there is one.
    pub body: InheritableVariable<Handle<RigidBody>>,
    /// The toggle. Off fades reactions out and refuses hits.
    pub enabled: InheritableVariable<bool>,
    /// How long the toggle takes to fade off or on, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub toggle_fade_time: InheritableVariable<f32>,
    /// After any hit, all others are refused for this many seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05)]
    pub cooldown: InheritableVariable<f32>,
    /// Overrides for every reaction, say while it holds a weapon. It may change at any moment.
    pub bone_data: InheritableVariable<Option<Resource<BoneData>>>,
    /// Roles or bones that a flinch never simulates. Those below them still are.
    pub blacklist: InheritableVariable<Vec<String>>,
    /// Which bone plays which role. Roles that are not listed are found from the ragdoll's shape.
    pub roles: InheritableVariable<Vec<RoleBone>>,
    /// Reactions to bodies that fly into the character.
    pub impacts: InheritableVariable<Impacts>,
    /// Falling and getting up.
    pub knock_down: InheritableVariable<KnockDown>,
    /// What moves the root in a stagger: this script, or your controller.
    pub root_motion: InheritableVariable<RootMotion>,
    /// Simulation steps per second, whatever the game's tick rate. Lower is cheaper and softer.
    #[reflect(min_value = 10.0, max_value = 240.0, step = 5.0)]
    pub simulation_rate: InheritableVariable<f32>,
    /// Where each level of detail ends, in metres from the observer. A LOD group overrules them.
    #[reflect(min_value = 0.0, step = 1.0)]
    pub lod_distances: InheritableVariable<Vec<f32>>,
    /// What the level of detail is measured from. Unassigned is the first enabled camera.
    pub lod_observer: InheritableVariable<Handle<Node>>,
    /// Draws the limbs, coloured by weight, and the impulses.
    pub debug_draw: InheritableVariable<bool>,
    /// How fast its flinches, staggers, get-ups and cooldowns run, for hit-stop. At 0 they wait. It slows
    /// neither its clips nor a fall.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub time_scale: InheritableVariable<f32>,
    /// A pelvis below this height in the world, in metres, sends the FellOutOfWorld event.
    #[reflect(min_value = -1000000000.0, max_value = 1000000000.0, step = 1.0)]
    pub out_of_world_height: InheritableVariable<f32>,
    #[reflect(hidden)]
    holds: Vec<String>,
    #[reflect(hidden)]
    pub(crate) memory: Memory,
    #[reflect(hidden)]
    #[visit(skip)]
    character: Transient<Option<Box<Character>>>,
    #[reflect(hidden)]
    #[visit(skip)]
    start: Transient<Start>,
}

/// How far the script has got with its character.
#[derive(Default)]
enum Start {
    /// It has not had a tick, or its `ragdoll_prefab` is loading.
    #[default]
    Waiting,
    /// It has no size yet, and tries again in each tick.
    NoSize,
    /// It runs, with the cache on this node.
    Done(Handle<Node>),
    Failed(SetupError),
}

impl Default for HitReact {
    fn default() -> Self {
        Self {
            ragdoll: Default::default(),
            ragdoll_prefab: Default::default(),
            body: Default::default(),
            enabled: true.into(),
            toggle_fade_time: 0.25.into(),
            cooldown: 0.0.into(),
            bone_data: Default::default(),
            blacklist: vec!["root".to_owned(), "pelvis".to_owned()].into(),
            roles: Default::default(),
            impacts: Default::default(),
            knock_down: Default::default(),
            root_motion: Default::default(),
            simulation_rate: 60.0.into(),
            lod_distances: vec![15.0, 30.0, 60.0].into(),
            lod_observer: Default::default(),
            debug_draw: false.into(),
            time_scale: 1.0.into(),
            out_of_world_height: (-100.0).into(),
            holds: Vec::new(),
            memory: Memory::default(),
            character: Transient::default(),
            start: Transient::default(),
        }
    }
}

impl HitReact {
    fn switched_off(&self) -> Option<Refusal> {
        let held = self
            .holds
            .first()
            .cloned()
            .map(|reason| Refusal::HeldOff { reason });
        (!*self.enabled).then_some(Refusal::ToggledOff).or(held)
    }

    pub(crate) fn setup(&self, node: Handle<Node>) -> Setup<'_> {
        Setup {
            node,
            ragdoll: *self.ragdoll,
            ragdoll_prefab: self.ragdoll_prefab.as_ref(),
            body: *self.body,
            roles: &self.roles,
            of_node: |node| Some(node.try_get_script::<Self>()?.setup(node.handle())),
        }
    }

    pub(crate) fn settings(&self, node: Handle<Node>) -> Settings<'_> {
        Settings {
            setup: self.setup(node),
            switched_off: self.switched_off(),
            toggle_fade_time: ranges::clamped(self, |s| &s.toggle_fade_time),
            cooldown: ranges::clamped(self, |s| &s.cooldown),
            bone_data: self.bone_data.as_ref().filter(|data| !data.is_loading()),
            blacklist: &self.blacklist,
            impacts: &self.impacts,
            knock_down: &self.knock_down,
            root_motion: *self.root_motion,
            simulation_rate: ranges::clamped(self, |s| &s.simulation_rate),
            time_scale: ranges::clamped(self, |s| &s.time_scale),
            out_of_world_height: ranges::clamped(self, |s| &s.out_of_world_height),
            lod_distances: &self.lod_distances,
            lod_observer: *self.lod_observer,
            debug_draw: *self.debug_draw,
        }
    }

    /// Starts the character if it can, and finds it a new cache if the game has removed the scene's.
    fn start(&mut self, ctx: &mut ScriptContext) {
        let graph = &mut ctx.scene.graph;
        let is_due = match *self.start {
            Start::Waiting | Start::NoSize => !self.ragdoll_prefab.iter().any(Resource::is_loading),
            Start::Done(keeper) => !graph.is_valid_handle(keeper),
            Start::Failed(_) => false,
        };
        if !is_due {
            return;
        }
        let (keeper, cache) = keeper::find_or_add(graph);
        *self.start = Start::Done(keeper);
        if let Some(character) = &mut *self.character {
            return character.join(cache, &self.memory);
        }
        let mut memory = std::mem::take(&mut self.memory);
        let started = Character::start(ctx, cache, &self.settings(ctx.handle), &mut memory);
        self.memory = memory;
        match started {
            Ok(character) => *self.character = Some(Box::new(character)),
            Err(SetupError::NoSize) => *self.start = Start::NoSize,
            Err(error) => self.fail(ctx, error),
        }
    }

    fn fail(&mut self, ctx: &mut ScriptContext, error: SetupError) {
        script::report("HitReact", &ctx.scene.graph, ctx.handle, &error);
        self.stop(&mut ctx.scene.graph);
        *self.start = Start::Failed(error);
    }

    fn with_character<R>(
        &mut self,
        work: impl FnOnce(&mut Character, &Settings, &mut Memory) -> R,
    ) -> Option<R> {
        let (mut character, mut memory) =
            (self.character.take()?, std::mem::take(&mut self.memory));
        let node = character.node;
        let result = work(&mut character, &self.settings(node), &mut memory);
        memory.fall.orders = character.fall.orders;
        memory.keep(&character.stance);
        (*self.character, self.memory) = (Some(character), memory);
        Some(result)
    }

    fn stop(&mut self, graph: &mut Graph) {
        if let Some(mut character) = self.character.take() {
            character.stop(graph, &mut self.memory);
        }
    }

    fn send_events(&mut self, graph: &Graph, sender: &ScriptMessageSender) {
        if let Some(own) = &mut *self.character {
            let character = own.node;
            for kind in own.take_events(graph) {
                sender.send_global(HitReactEvent { character, kind });
            }
        }
    }
}

impl ScriptTrait for HitReact {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        scripts::allow_unheard::<HitReactEvent>(ctx);
        self.start(ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        scripts::stay_subscribed::<Hit>(ctx);
        self.start(ctx);
        let ticked = self
            .with_character(|character, settings, memory| character.tick(ctx, settings, memory));
        if let Some(Err(error)) = ticked {
            self.fail(ctx, error);
        }
        self.send_events(&ctx.scene.graph, ctx.message_sender);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(hit) = message.downcast_ref::<Hit>() {
            // The sender hears the result as an event.
            drop(self.hit(hit));
            self.send_events(&ctx.scene.graph, ctx.message_sender);
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        self.stop(&mut ctx.scene.graph);
        Ok(())
    }
}
