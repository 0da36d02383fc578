//! The script: its settings, and the calls that a game makes.

mod query;

pub use query::{LimbState, RayHit, blast};

use crate::{
    event::HitReactEvent,
    hit::{Hit, Outcome, Refusal},
    profile::BoneData,
    scene::{
        character::{Character, Memory},
        fall::Posture,
        impacts::Impacts,
        settings::{KnockDown, RoleBone, Settings, Setup},
    },
};
use fyrox::{
    resource::model::ModelResource,
    script::{ScriptDeinitContext, ScriptMessageSender},
};
use knockabout_support::{prelude::*, workarounds::scripts};

/// Makes a ragdolled character flinch, flop, fall and get up. Put it on the character's root.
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
    #[reflect(hidden)]
    holds: Vec<String>,
    #[reflect(hidden)]
    pub(crate) memory: Memory,
    #[reflect(hidden)]
    #[visit(skip)]
    character: Transient<Option<Box<Character>>>,
    /// Its `ragdoll_prefab` was still loading when the script started.
    #[reflect(hidden)]
    #[visit(skip)]
    waits: Transient<bool>,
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
            simulation_rate: 60.0.into(),
            lod_distances: vec![15.0, 30.0, 60.0].into(),
            lod_observer: Default::default(),
            debug_draw: false.into(),
            holds: Vec::new(),
            memory: Memory::default(),
            character: Transient::default(),
            waits: Transient::default(),
        }
    }
}

impl HitReact {
    /// Hits the character. The limbs move from the script's next update.
    ///
    /// A refusal other than [`Refusal::NotReady`] is also sent as an event, and
    /// logged once if it is a mistake.
    pub fn hit(&mut self, hit: &Hit) -> Result<Outcome, Refusal> {
        self.with_character(|character, settings, _| character.hit(settings, hit, None))
            .unwrap_or(Err(Refusal::NotReady))
    }

    /// Makes the whole body fall, keeping its momentum. A hit in the same tick pushes it as it goes.
    pub fn knock_down(&mut self) -> Result<(), Refusal> {
        self.switched_off().map_or(Ok(()), Err)?;
        let character = self.character.as_mut().ok_or(Refusal::NotReady)?;
        character.fall.request_fall();
        Ok(())
    }

    /// Has a character that stays down get up, as soon as it lies still.
    pub fn get_up(&mut self) {
        if let Some(character) = &mut *self.character {
            character.fall.request_rise();
        }
    }

    /// Whether it stands. A controller should leave the character alone while it does not.
    pub fn posture(&self) -> Posture {
        self.character
            .as_ref()
            .map_or(Posture::Standing, |character| character.fall.posture())
    }

    /// Fades reactions off or on.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.enabled.set_value_and_mark_modified(enabled);
    }

    /// Holds reactions off until [`Self::release`] is called with the same reason.
    pub fn hold_off(&mut self, reason: &str) {
        if !self.holds.iter().any(|held| held == reason) {
            self.holds.push(reason.to_owned());
        }
    }

    /// Drops one reason to hold reactions off.
    pub fn release(&mut self, reason: &str) {
        self.holds.retain(|held| held != reason);
    }

    /// Whether the toggle is on and nothing holds reactions off.
    pub fn is_switched_on(&self) -> bool {
        *self.enabled && self.holds.is_empty()
    }

    /// Sets the bone data that applies to every reaction, running ones included.
    pub fn set_bone_data(&mut self, bone_data: Option<Resource<BoneData>>) {
        self.bone_data.set_value_and_mark_modified(bone_data);
    }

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
            simulation_rate: ranges::clamped(self, |s| &s.simulation_rate),
            lod_distances: &self.lod_distances,
            lod_observer: *self.lod_observer,
            debug_draw: *self.debug_draw,
        }
    }

    fn start(&mut self, ctx: &mut ScriptContext) {
        *self.waits = self.ragdoll_prefab.iter().any(Resource::is_loading);
        if *self.waits {
            return;
        }
        let mut memory = std::mem::take(&mut self.memory);
        match Character::start(ctx, &self.settings(ctx.handle), &mut memory) {
            Ok(character) => *self.character = Some(Box::new(character)),
            Err(error) => script::report("HitReact", &ctx.scene.graph, ctx.handle, error),
        }
        self.memory = memory;
    }

    fn with_character<R>(
        &mut self,
        work: impl FnOnce(&mut Character, &Settings, &mut Memory) -> R,
    ) -> Option<R> {
        let (mut character, mut memory) =
            (self.character.take()?, std::mem::take(&mut self.memory));
        let node = character.node;
        let result = work(&mut character, &self.settings(node), &mut memory);
        (*self.character, self.memory) = (Some(character), memory);
        Some(result)
    }

    fn stop(&mut self, graph: &mut Graph) {
        if let Some(mut character) = self.character.take() {
            character.stop(graph, &mut self.memory);
        }
    }

    fn send_events(&mut self, character: Handle<Node>, sender: &ScriptMessageSender) {
        for kind in self
            .character
            .iter_mut()
            .flat_map(|own| own.events.drain(..))
        {
            sender.send_global(HitReactEvent { character, kind });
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
        if *self.waits {
            self.start(ctx);
        }
        let ticked = self
            .with_character(|character, settings, memory| character.tick(ctx, settings, memory));
        if let Some(Err(error)) = ticked {
            script::report("HitReact", &ctx.scene.graph, ctx.handle, error);
            self.stop(&mut ctx.scene.graph);
        }
        self.send_events(ctx.handle, ctx.message_sender);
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
            self.send_events(ctx.handle, ctx.message_sender);
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        self.stop(&mut ctx.scene.graph);
        Ok(())
    }
}
