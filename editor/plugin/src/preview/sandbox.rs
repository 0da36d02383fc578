//! Copies of a character that run the real script, out of sight, and the puppets that show them.
//!
//! A scene that is paused is not drawn either, so one scene simulates and another is looked at.

use super::{
    cast::Cast,
    tint::Tint,
    view::{FIRST_YAW, View},
};
use crate::copy;
use fyrox::{
    core::pool::Handle,
    engine::Engine,
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use hit_react::{Hit, HitReact, Impulse, Posture, RayHit, Refusal, Role};
use knockabout_support::scene::{
    clips, grip,
    space::{self, Frame, Place, Quat, Vec3, pose_of_matrix},
};

struct Actor {
    script: Handle<Node>,
    /// Each simulated node with its puppet's, the top first.
    strings: Vec<(Handle<Node>, Handle<Node>)>,
    tint: Tint,
    /// Where it stands.
    place: Vec3,
    /// Its script's node and those above it, as they began. One of them is its root.
    home: Vec<(Handle<Node>, Place)>,
}

impl Actor {
    fn is_idle(&self, graph: &Graph) -> bool {
        let script = graph.try_get_script_of::<HitReact>(self.script);
        script.is_ok_and(|script| script.posture() == Posture::Standing && !script.is_reacting())
    }

    /// One stagger or fall after another would take it out of the picture.
    fn return_if_idle(&self, graph: &mut Graph) {
        if self.is_idle(graph) {
            self.home
                .iter()
                .for_each(|(node, place)| place.apply(&mut graph[*node]));
        }
    }
}

/// By the time that we look, the animation has written over the bone's own transform.
fn drawn(graph: &Graph, bone: Handle<Node>) -> space::Pose {
    pose_of_matrix(&graph[bone].global_transform())
}

/// Where a blow lands: a bone, and a point that moves with it.
#[derive(Clone, Copy)]
pub struct Aim {
    /// The bone's place in [`Actor::strings`].
    node: usize,
    local: Vec3,
}

pub struct Sandbox {
    scene: Handle<Scene>,
    display: Handle<Scene>,
    actors: Vec<Actor>,
    /// The nodes of a copy that is never hit, and so shows what the animation alone does.
    twin: Vec<Handle<Node>>,
}

impl Sandbox {
    /// Stands `count` copies side by side, playing `clip`.
    pub fn new(
        engine: &mut Engine,
        view: &View,
        cast: &Cast,
        count: usize,
        clip: Option<&str>,
    ) -> Self {
        let (mut scene, display) = (copy::unseen_scene(), view.scene);
        let (graph, shown) = (&mut scene.graph, &mut engine.scenes[display].graph);
        let slab = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::cuboid(200.0, 1.0, 200.0))
            .build(graph);
        let floor = RigidBodyBuilder::new(BaseBuilder::new().with_child(slab))
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        graph[floor].set_position(-Vec3::y());
        let actors = (0..count).map(|index| {
            let (top, puppets) = (cast.enter(graph), cast.enter_as_puppet(shown));
            let puppet = puppets[0];
            let right = Quat::from_scaled_axis(Vec3::y() * FIRST_YAW) * -Vec3::x();
            let place = right * (index as f32 - (count - 1) as f32 / 2.0) * cast.height * 0.7;
            graph[top].local_transform_mut().offset(place);
            let strings: Vec<_> = graph.traverse_handle_iter(top).zip(puppets).collect();
            clips::play_only(graph, top, clip);
            let script = graph
                .find_first_by_script::<HitReact>(top)
                .map_or(top, |found| found.0);
            let tint = view
                .tint
                .as_ref()
                .map(|shader| Tint::new(shown, puppet, shader));
            let above = space::lineage(graph, script).take_while(|&node| node != graph.get_root());
            let home = above.map(|node| (node, Place::of(graph[node].local_transform())));
            Actor {
                home: home.collect(),
                script,
                strings,
                tint: tint.unwrap_or_default(),
                place,
            }
        });
        let actors = actors.collect();
        let twin = cast.enter(graph);
        clips::play_only(graph, twin, clip);
        graph[twin].local_transform_mut().offset(Vec3::z() * 100.0);
        copy::drop_scripts(graph, twin);
        let twin: Vec<_> = graph.traverse_handle_iter(twin).collect();
        for &node in &twin {
            if graph[node]
                .cast::<fyrox::scene::ragdoll::Ragdoll>()
                .is_some()
            {
                graph[node].set_enabled(false);
            }
        }
        shown.update_hierarchical_data();
        let scene = engine.scenes.add(scene);
        engine.register_scripted_scene(scene);
        Self {
            scene,
            display,
            actors,
            twin,
        }
    }

    pub fn remove(self, engine: &mut Engine) {
        for actor in self.actors {
            engine.scenes[self.display]
                .graph
                .remove_node(actor.strings[0].1);
        }
        copy::discard(engine, self.scene);
    }

    /// Whether its scripts have yet to start.
    pub fn is_starting(&self, engine: &Engine) -> bool {
        let graph = &engine.scenes[self.scene].graph;
        let script = |actor: &Actor| graph.try_get_script_of::<HitReact>(actor.script).ok();
        self.actors
            .iter()
            .filter_map(script)
            .any(|script| !script.is_ready())
    }

    /// Whether the first copy stands, and does not react.
    pub fn is_idle(&self, engine: &Engine) -> bool {
        self.actors[0].is_idle(&engine.scenes[self.scene].graph)
    }

    /// How far the first copy's limb is turned from its animation, in degrees.
    pub fn turn(&self, engine: &Engine, aim: Aim) -> Option<f32> {
        let graph = &engine.scenes[self.scene].graph;
        let turn = |node| {
            Some(pose_of_matrix(&graph.try_get_node(node).ok()?.global_transform()).rotation)
        };
        let (own, twin) = (
            self.actors[0].strings.get(aim.node)?.0,
            *self.twin.get(aim.node)?,
        );
        Some(space::angle_between(&turn(own)?, &turn(twin)?).to_degrees())
    }

    /// Puts those that are idle back in their places.
    pub fn return_home(&self, engine: &mut Engine) {
        let graph = &mut engine.scenes[self.scene].graph;
        self.actors
            .iter()
            .for_each(|actor| actor.return_if_idle(graph));
    }

    /// Puts the first copy `height` metres above its place.
    pub fn lift(&self, engine: &mut Engine, height: f32) {
        if let Some((top, place)) = self.actors[0].home.last() {
            engine.scenes[self.scene].graph[*top].set_position(place.position + Vec3::y() * height);
        }
    }

    /// Draws a fallen limb of the first copy towards a point, or with none lets go of it.
    pub fn pull(&self, engine: &mut Engine, aim: Aim, to: Option<Vec3>) -> Option<()> {
        let (graph, actor) = (&mut engine.scenes[self.scene].graph, &self.actors[0]);
        let script = graph.try_get_script_of::<HitReact>(actor.script).ok()?;
        let bone = actor.strings.get(aim.node)?.0;
        let body = script
            .limbs()
            .find(|limb| limb.bone == bone && script.posture() == Posture::Down)?
            .body;
        let all: Vec<_> = script.limbs().map(|limb| limb.body).collect();
        let Some(to) = to else {
            grip::release(graph, body, actor.script);
            return Some(());
        };
        grip::take(graph, body, actor.script);
        // As in water, or the rest of it would swing about for long.
        for limb in all {
            let limb = graph.try_get_mut(limb).ok()?;
            let (linear, angular) = (limb.lin_vel(), limb.ang_vel());
            limb.set_lin_vel(linear * 0.9);
            limb.set_ang_vel(angular * 0.8);
        }
        let from = space::point(&drawn(graph, bone), aim.local);
        let body = graph.try_get_mut(body).ok()?;
        body.set_lin_vel(((to - from) * 20.0).cap_magnitude(15.0));
        body.wake_up();
        Some(())
    }

    /// Where each copy stands.
    pub fn places(&self) -> impl Iterator<Item = Vec3> {
        self.actors.iter().map(|actor| actor.place)
    }

    /// Poses and tints the puppets, and says whether the engine's next tick simulates.
    pub fn follow(&self, engine: &mut Engine, advance: bool, is_tinted: bool) {
        engine.scenes[self.scene].enabled.set_value_silent(advance);
        for actor in &self.actors {
            let graph = &engine.scenes[self.scene].graph;
            let strings = actor
                .strings
                .iter()
                .filter(|string| graph.is_valid_handle(string.0));
            let poses: Vec<_> = strings
                .map(|&(node, puppet)| (puppet, drawn(graph, node)))
                .collect();
            let script = graph.try_get_script_of::<HitReact>(actor.script);
            let weights = script
                .into_iter()
                .flat_map(HitReact::limbs)
                .filter_map(|limb| {
                    let string = actor.strings.iter().find(|string| string.0 == limb.bone)?;
                    Some((string.1, limb.weight))
                });
            let weights: Vec<_> = weights.filter(|_| is_tinted).collect();
            let shown = &mut engine.scenes[self.display].graph;
            poses
                .iter()
                .for_each(|(puppet, pose)| space::place(shown, *puppet, pose));
            actor.tint.show(shown, &weights);
        }
    }

    /// Where a blow lands on each copy, as it is drawn.
    pub fn points(&self, engine: &Engine, aim: Aim) -> impl Iterator<Item = Vec3> {
        let shown = &engine.scenes[self.display].graph;
        let bones = self
            .actors
            .iter()
            .filter_map(move |actor| actor.strings.get(aim.node));
        bones.map(move |bone| space::point(&Frame::of(shown, bone.1).pose(), aim.local))
    }

    fn aim(&self, graph: &Graph, actor: &Actor, bone: Handle<Node>, point: Vec3) -> Option<Aim> {
        let node = actor.strings.iter().position(|string| string.0 == bone)?;
        Some(Aim {
            node,
            local: drawn(graph, bone)
                .inverse_transform_point(&point.into())
                .coords,
        })
    }

    /// The nearest limb along a ray.
    pub fn pick(&self, engine: &Engine, origin: Vec3, direction: Vec3) -> Option<Aim> {
        let graph = &engine.scenes[self.scene].graph;
        let cast = |actor: &Actor| -> Option<RayHit> {
            graph
                .try_get_script_of::<HitReact>(actor.script)
                .ok()?
                .cast_ray(graph, origin, direction, 1e4)
        };
        let met = self
            .actors
            .iter()
            .filter_map(|actor| Some((actor, cast(actor)?)));
        let (actor, met) = met.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
        self.aim(graph, actor, met.bone, met.point)
    }

    pub fn chest(&self, engine: &Engine) -> Option<Aim> {
        let (graph, actor) = (&engine.scenes[self.scene].graph, self.actors.first()?);
        let script = graph.try_get_script_of::<HitReact>(actor.script).ok()?;
        let bone = [Role::Chest, Role::Spine, Role::Head]
            .into_iter()
            .find_map(|role| script.bone_of(role))?;
        self.aim(graph, actor, bone, graph[bone].global_position())
    }

    /// Gives each copy the same blow, in m/s, as its own hit of `hits`. Returns the bone's name.
    pub fn hit(
        &self,
        engine: &mut Engine,
        aim: Aim,
        velocity: Vec3,
        hits: &[Hit],
        fells: bool,
    ) -> Result<String, Refusal> {
        let graph = &mut engine.scenes[self.scene].graph;
        let strike = |(actor, hit): (&Actor, &Hit)| {
            let bone = actor.strings.get(aim.node).ok_or(Refusal::NotReady)?.0;
            let name = graph[bone].name_owned();
            let mut hit = hit.clone().linear(Impulse::Velocity(velocity));
            hit.bone.clone_from(&name);
            if aim.local.norm() > 1e-4 {
                hit = hit.at(space::point(&drawn(graph, bone), aim.local));
            }
            let script = graph
                .try_get_script_of_mut::<HitReact>(actor.script)
                .map_err(|_| Refusal::NotReady)?;
            if fells {
                script.knock_down()?;
            }
            script.hit(&hit).map(|_| name)
        };
        // One copy's refusal does not spare the other.
        let results = self.actors.iter().zip(hits).map(strike);
        results.fold(Ok(String::new()), Result::and)
    }
}
