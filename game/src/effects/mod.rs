//! Sounds, sparks, faces and shadows. Nothing here changes how the game plays.

mod cue;
mod dots;
mod faces;
mod fade;
mod fields;
mod glove;
mod music;
mod shadows;

pub use cue::Cue;
pub use faces::Face;
pub use fields::colour_of;

use crate::{
    EventKind, Player, palette,
    prelude::*,
    store::{Quality, Settings},
};
use fyrox::scene::{
    base::BaseBuilder,
    particle_system::ParticleSystem,
    sound::listener::{Listener, ListenerBuilder},
};
use hit_react::{HitReact, HitReactEvent, Outcome};
use whalium::{
    ImpactEvent, PearlEvent, PearlEventKind, PearlKind, PropEventKind, Whalium, WhaliumEvent,
};

/// The scene is searched for robots and props once in this many seconds.
const ROLL_CALL: f32 = 0.25;

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c0e")]
#[visit(optional)]
pub struct Effects {
    #[reflect(hidden)]
    particles: Handle<ParticleSystem>,
    #[reflect(hidden)]
    #[visit(skip)]
    live: script::Transient<Live>,
}

#[derive(Default)]
struct Live {
    sounds: cue::Sounds,
    dots: dots::Dots,
    player: Handle<Node>,
    last_hit: (u32, Vec3),
    faces: faces::Faces,
    fade: fade::Fade,
    music: music::Music,
    shadows: shadows::Shadows,
    settings: Settings,
    /// The robots and the props, and how many seconds ago they were listed.
    actors: (Vec<Handle<Node>>, f32),
    fireworks: usize,
}

impl Effects {
    pub fn follow(&mut self, settings: &Settings) {
        self.live.settings = settings.clone();
    }

    /// How many hits have landed on characters, and where the last did.
    pub fn last_hit(&self) -> (u32, Vec3) {
        self.live.last_hit
    }
}

impl Live {
    fn hear_impact(&mut self, graph: &mut Graph, impact: &ImpactEvent) {
        let (cue, sparks) = match impact.impulse.norm() / impact.speed {
            ..15.0 => (Cue::LightImpact, 8),
            ..50.0 => (Cue::MediumImpact, 14),
            _ => (Cue::HeavyImpact, 24),
        };
        self.sounds
            .play(graph, cue, impact.point, (impact.speed / 7.0).min(1.0));
        self.dots.burst(
            impact.point,
            sparks,
            2.0 + 0.25 * impact.speed,
            palette::CREAM,
        );
    }

    fn show_hit(&mut self, at: Vec3) {
        self.dots.burst(at, 14, 3.5, palette::GOLD);
        self.dots.flash(at);
        self.last_hit = (self.last_hit.0.wrapping_add(1), at);
    }

    fn draw_tools(&mut self, graph: &Graph, time: f32) {
        if let Ok(player) = graph.try_get_script_of::<Player>(self.player) {
            glove::draw(&mut self.dots, graph, self.player, player, time);
            for kind in [PearlKind::Pull, PearlKind::Push] {
                fields::draw(&mut self.dots, graph, self.player, player, kind, time);
            }
        }
    }

    fn dress_actors(&mut self, scene: &mut Scene, dt: f32) {
        let (actors, age) = &mut self.actors;
        *age += dt;
        if *age > ROLL_CALL {
            let all = scene
                .graph
                .pair_iter()
                .filter(|(_, node)| node.has_script::<HitReact>() || node.has_script::<Whalium>());
            (*actors, *age) = (all.map(|(node, _)| node).collect(), 0.0);
        }
        for &actor in actors.iter() {
            self.faces.show(scene, actor);
        }
        let casters = if self.settings.quality == Quality::Low {
            &actors[..]
        } else {
            &[]
        };
        self.shadows.draw(&mut scene.graph, casters);
    }

    /// Each is in another place about `centre`, and of another colour.
    fn firework(&mut self, centre: Vec3) {
        self.fireworks += 1;
        let colour = [
            palette::GOLD,
            palette::TEAL,
            palette::ORANGE,
            palette::CREAM,
        ][self.fireworks % 4];
        let place =
            dots::spread(self.fireworks * 7 % 19, 19).component_mul(&Vec3::new(13.0, 3.0, 3.0));
        self.dots.firework(centre + place, colour);
    }

    fn of_prop(&mut self, graph: &Graph, event: &WhaliumEvent) -> Option<Cue> {
        match event.kind {
            PropEventKind::PickedUp { .. } => Some(Cue::Grab),
            PropEventKind::Thrown { .. } => Some(Cue::Throw),
            PropEventKind::Reset(_) | PropEventKind::Travelled => {
                // Until the tick ends, the engine has it where it was last drawn.
                let was = graph.try_get(event.part).ok()?.global_position();
                for at in [was, position_of(graph, event.part.to_base())] {
                    self.dots.burst(at, 40, 4.0, palette::ROSE);
                }
                Some(Cue::Reset)
            }
            _ => None,
        }
    }

    fn of_game(&mut self, graph: &Graph, event: &GameEvent) -> Option<Cue> {
        let (cue, sparks) = match event.kind {
            EventKind::SwitchedOn => (Cue::SwitchOn, Some(palette::ORANGE)),
            EventKind::SwitchedOff => (Cue::SwitchOff, None),
            EventKind::DoorMoved => (Cue::Door, None),
            EventKind::ExitReached => (Cue::Solved, Some(palette::TEAL)),
            EventKind::Jumped => (Cue::Jump, None),
            EventKind::Landed => (Cue::Land, None),
            EventKind::Returned => (Cue::Reset, Some(palette::ROSE)),
            EventKind::Cheered => {
                self.firework(position_of(graph, event.node));
                (Cue::MediumImpact, None)
            }
            EventKind::Finished => (Cue::Solved, None),
            _ => return None,
        };
        if let Some(colour) = sparks {
            self.dots.burst(
                position_of(graph, event.node) + Vec3::y() * 0.3,
                36,
                4.5,
                colour,
            );
        }
        Some(cue)
    }
}

fn of_pearl(event: &PearlEvent) -> Option<Cue> {
    match event.kind {
        PearlEventKind::Thrown { .. } => Some(Cue::PearlThrown),
        PearlEventKind::Stuck { .. } => Some(Cue::PearlStuck),
        PearlEventKind::Recalled => Some(Cue::PearlRecalled),
        _ => None,
    }
}

impl ScriptTrait for Effects {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        scripts::stay_subscribed::<GameEvent>(ctx);
        scripts::stay_subscribed::<WhaliumEvent>(ctx);
        scripts::stay_subscribed::<ImpactEvent>(ctx);
        scripts::stay_subscribed::<PearlEvent>(ctx);
        scripts::stay_subscribed::<HitReactEvent>(ctx);
        let graph = &mut ctx.scene.graph;
        self.live.sounds = cue::Sounds::load(ctx.resource_manager);
        self.live.faces = faces::Faces::load(ctx.resource_manager);
        self.live.music = music::Music::load(graph, ctx.resource_manager);
        self.live.player = node_with::<Player>(graph);
        if !graph.is_valid_handle(self.particles) {
            self.particles = dots::Dots::add_node(graph, ctx.resource_manager);
        }
        if let Ok(player) = graph.try_get_script_of::<Player>(self.live.player)
            && let camera = *player.camera
            && graph.is_valid_handle(camera)
            && graph.find_component::<Listener>(graph.get_root()).is_none()
        {
            let listener = ListenerBuilder::new(BaseBuilder::new()).build(graph);
            graph.link_nodes(listener, camera);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let live = &mut *self.live;
        live.dress_actors(ctx.scene, ctx.dt);
        let graph = &mut ctx.scene.graph;
        live.fade.update(graph, live.player, ctx.dt);
        live.music.play(graph, live.settings.music);
        live.draw_tools(graph, ctx.elapsed_time);
        live.dots.finish(graph, self.particles, ctx.dt);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let (graph, live) = (&mut ctx.scene.graph, &mut *self.live);
        let (cue, node) = if let Some(event) = message.downcast_ref::<WhaliumEvent>() {
            (live.of_prop(graph, event), event.part.to_base())
        } else if let Some(event) = message.downcast_ref::<PearlEvent>() {
            (of_pearl(event), event.pearl)
        } else if let Some(event) = message.downcast_ref::<GameEvent>() {
            (live.of_game(graph, event), event.node)
        } else if let Some(event) = message.downcast_ref::<HitReactEvent>() {
            match event.kind {
                hit_react::EventKind::Struck {
                    point,
                    outcome: Ok(Outcome::Started { .. } | Outcome::KnockedDown | Outcome::Killed),
                    ..
                } => {
                    live.show_hit(point);
                    return Ok(());
                }
                hit_react::EventKind::Started { bone, .. } => (Some(Cue::Clank), bone),
                hit_react::EventKind::KnockedDown => (Some(Cue::Clank), event.character),
                _ => return Ok(()),
            }
        } else {
            if let Some(impact) = message.downcast_ref() {
                live.hear_impact(graph, impact);
            }
            return Ok(());
        };
        if let Some(cue) = cue {
            live.sounds.play(graph, cue, position_of(graph, node), 0.8);
        }
        Ok(())
    }
}
