//! Turns events and impacts into sounds and sparks. Nothing here changes how the game plays.

mod cue;
mod dots;
mod fields;

pub use cue::Cue;
pub use fields::colour_of;

use crate::{EventKind, Player, palette, prelude::*};
use fyrox::scene::{
    base::BaseBuilder,
    particle_system::ParticleSystem,
    sound::listener::{Listener, ListenerBuilder},
};
use hit_react::HitReactEvent;
use whalium::{PearlKind, PearlState, RoomEvent, Whalium, WhaliumEvent};

/// A prop that loses this much speed in one tick, in m/s, has struck something.
const JOLT: f32 = 1.5;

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
    pearls: [PearlState; 2],
    props: Vec<Watched>,
}

/// A prop as it was a tick ago.
struct Watched {
    body: Handle<RigidBody>,
    position: Vec3,
    velocity: Vec3,
}

impl Live {
    fn watch(&mut self, graph: &Graph, node: Handle<Node>) {
        let scripts = graph
            .try_get_node(node)
            .into_iter()
            .flat_map(|n| n.try_get_scripts::<Whalium>());
        for body in scripts.filter_map(|script| script.governed_body(graph, node)) {
            if self.props.iter().all(|prop| prop.body != body) {
                let (position, velocity) = (graph[body].global_position(), Vec3::zeros());
                self.props.push(Watched {
                    body,
                    position,
                    velocity,
                });
            }
        }
    }

    fn watch_all(&mut self, graph: &Graph) {
        for (node, _) in graph.pair_iter() {
            self.watch(graph, node);
        }
    }

    fn hear_impacts(&mut self, graph: &mut Graph) {
        self.props.retain_mut(|prop| {
            let Ok(body) = graph.try_get(prop.body) else {
                return false;
            };
            let (before, jump) = (
                prop.velocity,
                (body.global_position() - prop.position).norm(),
            );
            (prop.position, prop.velocity) = (body.global_position(), body.lin_vel());
            let lost = before.norm()
                - prop
                    .velocity
                    .dot(&before.try_normalize(0.01).unwrap_or_default());
            let touches = || {
                shape::solids(graph, prop.body)
                    .any(|(_, c)| c.active_contacts(&graph.physics).next().is_some())
            };
            // A reset stops it too, far from where it was.
            if lost > JOLT && jump < 1.0 && touches() {
                let (cue, sparks) = match shape::body_mass(graph, prop.body) {
                    ..15.0 => (Cue::LightImpact, 8),
                    ..50.0 => (Cue::MediumImpact, 14),
                    _ => (Cue::HeavyImpact, 24),
                };
                self.sounds
                    .play(graph, cue, prop.position, (lost / 7.0).min(1.0));
                let front = prop.position + before.normalize() * 0.25;
                self.dots
                    .burst(front, sparks, 2.0 + 0.25 * lost, palette::CREAM);
            }
            true
        });
    }

    fn follow_pearls(&mut self, graph: &mut Graph, time: f32) {
        for (kind, last) in [PearlKind::Pull, PearlKind::Push]
            .into_iter()
            .zip(&mut self.pearls)
        {
            let Ok(player) = graph.try_get_script_of::<Player>(self.player) else {
                return;
            };
            fields::draw(&mut self.dots, graph, self.player, player, kind, time);
            let now = player
                .pearl(graph, kind)
                .map(|(node, pearl)| (node, pearl.state()));
            if let Some((node, state)) = now.filter(|now| std::mem::replace(last, now.1) != now.1) {
                let cue = match state {
                    PearlState::Flying => Cue::PearlThrown,
                    PearlState::Stuck => Cue::PearlStuck,
                    PearlState::Returning => Cue::PearlRecalled,
                    _ => continue,
                };
                self.sounds.play(graph, cue, position_of(graph, node), 0.8);
            }
        }
    }

    fn of_prop(&mut self, graph: &Graph, event: &WhaliumEvent) -> Option<Cue> {
        self.watch(graph, event.node);
        match event.kind {
            whalium::EventKind::PickedUp { .. } => Some(Cue::Grab),
            whalium::EventKind::Thrown { .. } => Some(Cue::Throw),
            whalium::EventKind::Reset(_) | whalium::EventKind::Travelled => {
                let was = self
                    .props
                    .iter()
                    .find(|prop| prop.body == event.part)?
                    .position;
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
            EventKind::DoorOpened | EventKind::CheckpointReached => return None,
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

impl ScriptTrait for Effects {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        scripts::stay_subscribed::<GameEvent>(ctx);
        scripts::stay_subscribed::<WhaliumEvent>(ctx);
        scripts::stay_subscribed::<RoomEvent>(ctx);
        scripts::stay_subscribed::<HitReactEvent>(ctx);
        let graph = &mut ctx.scene.graph;
        self.live.sounds = cue::Sounds::load(ctx.resource_manager);
        self.live.player = node_with::<Player>(graph);
        self.live.watch_all(graph);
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
        let graph = &mut ctx.scene.graph;
        self.live.hear_impacts(graph);
        self.live.follow_pearls(graph, ctx.elapsed_time);
        self.live.dots.finish(graph, self.particles, ctx.dt);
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
        } else if let Some(event) = message.downcast_ref::<GameEvent>() {
            (live.of_game(graph, event), event.node)
        } else if let Some(event) = message.downcast_ref::<HitReactEvent>() {
            match event.kind {
                hit_react::EventKind::Started { bone, .. } => {
                    live.dots
                        .burst(position_of(graph, bone), 14, 3.5, palette::GOLD);
                    (Some(Cue::Clank), bone)
                }
                hit_react::EventKind::KnockedDown => (Some(Cue::Clank), event.character),
                _ => return Ok(()),
            }
        } else {
            live.watch_all(graph);
            return Ok(());
        };
        if let Some(cue) = cue {
            live.sounds.play(graph, cue, position_of(graph, node), 0.8);
        }
        Ok(())
    }
}
