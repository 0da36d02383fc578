//! The script: its settings, and the calls that a game makes.

use crate::{
    BoneData, EventKind, Hit, HitReactEvent, Impacts, KnockDown, Outcome, Posture, Refusal,
    RoleBone, SCRIPT_NAME,
    character::{Character, Memory},
};
use fyrox::{
    asset::Resource,
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    resource::model::ModelResource,
    scene::{node::Node, ragdoll::Ragdoll, rigidbody::RigidBody},
    script::{
        ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait,
    },
};
use knockabout_support::script::{self, Transient};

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
    pub(crate) character: Transient<Option<Box<Character>>>,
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
        self.with_character(|character, script| character.hit(script, hit))
            .unwrap_or(Err(Refusal::NotReady))
    }

    /// Makes the whole body fall, keeping its momentum. A hit in the same tick pushes it as it goes.
    pub fn knock_down(&mut self) -> Result<(), Refusal> {
        self.check_switched_on()?;
        self.character
            .as_mut()
            .ok_or(Refusal::NotReady)?
            .fall
            .request_fall();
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

    pub(crate) fn check_switched_on(&self) -> Result<(), Refusal> {
        match self.holds.first() {
            _ if !*self.enabled => Err(Refusal::ToggledOff),
            Some(reason) => Err(Refusal::HeldOff {
                reason: reason.clone(),
            }),
            None => Ok(()),
        }
    }

    fn start(&mut self, ctx: &mut ScriptContext) {
        *self.waits = self.ragdoll_prefab.iter().any(Resource::is_loading);
        if *self.waits {
            return;
        }
        match Character::start(self, &mut ctx.scene.graph, ctx.handle, ctx.resource_manager) {
            Ok(character) => *self.character = Some(Box::new(character)),
            Err(error) => script::report(SCRIPT_NAME, &ctx.scene.graph, ctx.handle, error),
        }
    }

    fn with_character<R>(
        &mut self,
        work: impl FnOnce(&mut Character, &mut Self) -> R,
    ) -> Option<R> {
        let mut character = self.character.take()?;
        let result = work(&mut character, self);
        *self.character = Some(character);
        Some(result)
    }

    fn send_events(&mut self, node: Handle<Node>, sender: &fyrox::script::ScriptMessageSender) {
        let events = self
            .character
            .iter_mut()
            .flat_map(|character| character.events.drain(..));
        events.for_each(|kind: EventKind| {
            sender.send_global(HitReactEvent {
                character: node,
                kind,
            })
        });
    }
}

impl ScriptTrait for HitReact {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        script::allow_unheard::<HitReactEvent>(ctx);
        self.start(ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        script::stay_subscribed::<Hit>(ctx);
        if *self.waits {
            self.start(ctx);
        }
        if let Some(Err(error)) =
            self.with_character(|character, script| character.update(script, ctx))
        {
            script::report(SCRIPT_NAME, &ctx.scene.graph, ctx.handle, error);
            self.with_character(|character, script| character.stop(script, &mut ctx.scene.graph));
            *self.character = None;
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
        self.with_character(|character, script| character.stop(script, &mut ctx.scene.graph));
        Ok(())
    }
}
