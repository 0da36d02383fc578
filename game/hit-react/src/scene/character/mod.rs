//! A running character, and the stages of its tick.

mod hits;
mod life;
mod memory;
mod pose;
mod resolve;
mod rules;
mod sense;
mod stagger;

pub use memory::Memory;
pub use rules::Rules;

use super::{
    cache::Cache,
    debug::DebugDrawing,
    fall::{self, Course, Fall, FallContext, Posture},
    impacts::ImpactSensor,
    lod,
    pose::PoseReader,
    ragdoll::{Body, SetupError, rest},
    settings::Settings,
    step::Step,
};
use crate::{
    event::EventKind,
    motion::{blows::Blows, flinch::Flinch, gate::Gate, impulses::Impulses, stance::Stance},
    profile::BoneData,
};
use hits::{LateHit, Strike};
use knockabout_support::{documents::fetch::Resources, prelude::*};
use life::Attendance;
use sense::Whereabouts;
use stagger::Track;
use std::sync::Arc;

/// A game that keeps making new mistakes must not fill the log, or memory.
const MOST_MISTAKES: usize = 16;

pub struct Character {
    pub node: Handle<Node>,
    cache: Arc<Cache>,
    resources: Resources,
    pub body: Body,
    pub flinch: Flinch,
    pub stance: Stance,
    pub track: Track,
    /// As last announced.
    was_staggering: bool,
    was_reacting: bool,
    pub fall: Fall,
    events: Vec<EventKind>,
    strikes: Vec<Strike>,
    late: Vec<LateHit>,
    attendance: Attendance,
    pub level_of_detail: u32,
    lod_group: Handle<Node>,
    whereabouts: Whereabouts,
    impacts: ImpactSensor,
    gate: Gate,
    blows: Blows,
    /// The hits that have passed the gate since the last tick.
    pending: Vec<Impulses>,
    /// What the flinch's mask was made from.
    bone_data: Option<Resource<BoneData>>,
    switched_on: bool,
    /// The toggle's fade, from 0 to 1.
    toggle: f32,
    reader: PoseReader,
    debug: DebugDrawing,
    /// Those of this tick, and those that have been logged, which is done once for each.
    mistakes: Vec<String>,
    logged: Vec<String>,
}

/// What every stage of a tick works on.
struct Tick<'a> {
    graph: &'a mut Graph,
    settings: &'a Settings<'a>,
    memory: &'a mut Memory,
    step: Step,
}

impl Character {
    pub fn start(
        ctx: &mut ScriptContext,
        cache: Arc<Cache>,
        settings: &Settings,
        memory: &mut Memory,
    ) -> Result<Self, SetupError> {
        let graph = &mut ctx.scene.graph;
        let (tree, shared) = memory.find_ragdoll(graph, &settings.setup)?;
        if shared.is_none() {
            if *graph[tree.ragdoll].is_active && graph[tree.ragdoll].is_enabled() {
                rest::undo_active_ragdoll(graph, &tree);
            }
            // Inactive, it costs more than a reaction, and its limbs do not follow the animation.
            graph[tree.ragdoll].set_enabled(false);
            ballast::add_if_needed(graph, "HitReact ballast");
        }
        let ragdoll = (tree, shared);
        let mut body =
            memory.read_body(graph, &settings.setup, ragdoll, &mut cache.skeletons.lock())?;
        let places = memory.writer.adopt(graph, &body);
        let switched_on = settings.switched_off.is_none();
        let saved = memory
            .stance
            .take()
            .filter(|stance| stance.fits(&body.skeleton));
        let stance = saved.map_or_else(Stance::default, |stance| *stance);
        let mut character = Self {
            node: ctx.handle,
            cache: cache.clone(),
            resources: ctx.resource_manager.into(),
            flinch: Flinch::new(&body.skeleton),
            was_staggering: stance.stagger.is_some_and(|stagger| stagger.is_stepping()),
            was_reacting: stance.is_reacting(),
            stance,
            track: Track::default(),
            fall: Fall::resume(graph, &mut body, memory.parts(), places),
            events: Vec::new(),
            strikes: Vec::new(),
            late: Vec::new(),
            attendance: Attendance::default(),
            level_of_detail: 0,
            lod_group: lod::find_group(graph, body.root),
            whereabouts: Whereabouts::new(graph, &body),
            impacts: ImpactSensor::default(),
            gate: Gate::default(),
            blows: Blows::default(),
            pending: Vec::new(),
            bone_data: None,
            switched_on,
            toggle: f32::from(switched_on),
            reader: PoseReader::default(),
            debug: DebugDrawing::default(),
            mistakes: Vec::new(),
            logged: Vec::new(),
            body,
        };
        character.join(cache, memory);
        let root = character.body.root;
        character.with_rules(settings, |rules| rules.check(graph, root));
        Ok(character)
    }

    pub fn tick(
        &mut self,
        ctx: &mut ScriptContext,
        settings: &Settings,
        memory: &mut Memory,
    ) -> Result<(), SetupError> {
        let (graph, dt) = (&mut ctx.scene.graph, ctx.dt);
        let step = Step::of(graph, dt, settings.time_scale);
        let tick = &mut Tick {
            graph,
            settings,
            memory,
            step,
        };
        self.attend(tick);
        self.obey(tick.graph, tick.memory);
        self.sense(tick, ctx.elapsed_time)?;
        self.gate(tick);
        if self.is_reacting() || self.stance.is_busy() || self.fall.posture() != Posture::Standing {
            self.prepare(tick)?;
            // A fall is posed first, so that a flinch shows on a character that is getting up, and
            // handed over last, so that it starts from the pose as drawn.
            self.pose_fall(tick);
            self.drive(tick);
            self.balance(tick);
            self.pose_body(tick);
            self.announce();
            self.hand_over(tick)?;
        }
        self.log_mistakes(tick);
        self.draw(ctx.scene, settings, dt);
        Ok(())
    }

    pub fn is_reacting(&self) -> bool {
        self.is_flinching() || self.stance.is_reacting()
    }

    fn is_flinching(&self) -> bool {
        !self.flinch.drives.is_asleep()
    }

    pub fn is_down(&self) -> bool {
        self.fall.posture() == Posture::Down
    }

    /// Follows the toggle, and admits or refuses the impacts.
    fn gate(&mut self, tick: &mut Tick) {
        let on = tick.settings.switched_off.is_none();
        if std::mem::replace(&mut self.switched_on, on) != on {
            self.events.push(EventKind::Toggled { on });
        }
        let step = tick.step.own / tick.settings.toggle_fade_time.max(1e-6);
        self.toggle = (self.toggle + if on { step } else { -step }).clamp(0.0, 1.0);
        if !on && self.toggle == 0.0 {
            self.flinch.drives.cancel();
        }
        self.land_late_hits(tick.settings, tick.step.own);
        self.answer_impacts(tick.settings);
        self.gate.advance(tick.step.own);
        self.blows
            .advance(tick.step.own, tick.settings.knock_down.sum_time);
        if tick.settings.debug_draw {
            self.debug.note(&self.pending, &self.body, tick.graph);
        }
    }

    /// Restores the animated pose. Nodes may have been removed, or the character scaled, while it slept.
    fn prepare(&mut self, tick: &mut Tick) -> Result<(), SetupError> {
        if !self.body.is_whole(tick.graph) {
            return Err(SetupError::Removed);
        }
        self.refit(tick)?;
        if !self.fall.is_dormant() {
            tick.memory.writer.undo(tick.graph);
        }
        self.spawn_for_fall(tick)
    }

    fn spawn_for_fall(&mut self, tick: &mut Tick) -> Result<(), SetupError> {
        if self.fall.orders.course != Course::Fall {
            return Ok(());
        }
        let (setup, memory) = (&tick.settings.setup, &mut tick.memory.fall);
        fall::spawn_bodies(tick.graph, &mut self.body, setup, memory)
    }

    fn pose_fall(&mut self, tick: &mut Tick) {
        if self.with_fall(tick, Fall::pose) {
            self.fall
                .end(tick.graph, &mut self.body, &mut tick.memory.fall);
            self.events.push(EventKind::GotUp);
        }
    }

    /// Runs the reactions' envelopes on, and combines what they ask of each limb.
    fn drive(&mut self, tick: &mut Tick) {
        if !self.is_flinching() {
            return;
        }
        if self.bone_data.as_ref() != tick.settings.bone_data {
            self.refresh_mask(tick.settings);
        }
        let Flinch { drives, mask, .. } = &mut self.flinch;
        drives.advance(tick.step.own, self.level_of_detail);
        drives.combine(mask, self.toggle, tick.step.own);
        if !self.is_flinching() {
            self.stop_flinch();
        }
    }

    fn hand_over(&mut self, tick: &mut Tick) -> Result<(), SetupError> {
        // It may have lost its balance in this very tick.
        self.spawn_for_fall(tick)?;
        let told = self.events.len();
        if self.with_fall(tick, Fall::hand_over) {
            let falling = self.events.split_off(told);
            // Its reactions end before the fall begins.
            self.stop_reacting();
            self.events.extend(falling);
        }
        Ok(())
    }

    fn stop_flinch(&mut self) {
        self.flinch.stop();
        self.pending.clear();
    }

    fn stop_reacting(&mut self) {
        self.stop_flinch();
        self.stance.stop();
        self.track = Track::default();
        self.announce();
    }

    /// Sends the events of a stagger's start and end, and of the last reaction's end.
    fn announce(&mut self) {
        let (staggers, reacts) = (self.is_staggering(), self.is_reacting());
        match (
            std::mem::replace(&mut self.was_staggering, staggers),
            staggers,
        ) {
            (false, true) => self.events.push(EventKind::StaggerStarted),
            (true, false) => self.events.push(EventKind::StaggerEnded),
            _ => {}
        }
        if std::mem::replace(&mut self.was_reacting, reacts) && !reacts {
            self.events.push(EventKind::Ended);
        }
    }

    fn with_fall<R>(&mut self, tick: &mut Tick, step: fn(&mut Fall, &mut FallContext) -> R) -> R {
        let lod_threshold = tick.settings.knock_down.lod_threshold;
        let mut ctx = FallContext {
            graph: tick.graph,
            cache: &self.cache,
            body: &self.body,
            pelvis: self.whereabouts.pelvis,
            settings: tick.settings.knock_down,
            is_far: lod_threshold.is_some_and(|most| self.level_of_detail > most),
            writer: &mut tick.memory.writer,
            memory: &mut tick.memory.fall,
            events: &mut self.events,
            mistakes: &mut self.mistakes,
            step: tick.step,
            longer_tick: self.whereabouts.longer_tick,
        };
        step(&mut self.fall, &mut ctx)
    }

    fn log_mistakes(&mut self, tick: &Tick) {
        for mistake in self.mistakes.drain(..) {
            if self.logged.len() < MOST_MISTAKES && !self.logged.contains(&mistake) {
                script::report("HitReact", tick.graph, self.node, &mistake);
                self.logged.push(mistake);
            }
        }
    }

    fn draw(&mut self, scene: &mut Scene, settings: &Settings, dt: f32) {
        let (debug, shared) = (&mut self.debug, &mut self.cache.debug_lines.lock());
        debug.erase(&mut scene.drawing_context, shared);
        if settings.debug_draw {
            debug.draw(scene, shared, &self.body, &self.flinch.drives, dt);
        }
    }
}
