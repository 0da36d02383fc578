//! Copies of a character that run the real script, out of sight, and the puppets that show them.
//!
//! A scene that is paused is not drawn either, so one scene simulates and another is looked at.

use crate::scene::pop_script;
use fyrox::{
    core::pool::Handle,
    engine::Engine,
    graph::SceneGraph,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        Scene,
        animation::AnimationPlayer,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        ragdoll::Ragdoll,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
    },
};
use hit_react::{Hit, HitReact, Impulse, Outcome, RayHit, Refusal, Role, rig};
use knockabout_check::bones::ragdoll_of;
use knockabout_support::{
    clips,
    space::{self, Frame, Vec3, is_under, lineage, pose_of_matrix},
};

/// One character, on a graph of its own where nothing runs.
pub struct Cast {
    graph: Graph,
    top: Handle<Node>,
    /// In metres.
    pub height: f32,
}

fn copy(
    from: &Graph,
    top: Handle<Node>,
    to: &mut Graph,
    keep: &dyn Fn(&Node) -> bool,
) -> Handle<Node> {
    from.copy_node(
        top,
        to,
        false,
        &mut |_, node| keep(node),
        &mut |_, node| isolate(node),
        &mut |_, _, _| {},
    )
    .0
}

/// Leaves nothing but a clip and our hits to move a node.
fn isolate(node: &mut Node) {
    let script = node.try_get_script::<HitReact>().cloned();
    (0..node.script_count()).for_each(|_| pop_script(node));
    if let Some(mut script) = script {
        (
            *script.debug_draw,
            script.knock_down.strength,
            script.knock_down.stay_down,
        ) = (true, None, false);
        *script.lod_observer = Handle::NONE;
        script.lod_distances.clear();
        node.add_script(script);
    }
    node.set_frustum_culling(false);
}

impl Cast {
    /// Copies the character with its ragdoll, and with no script but HitReact.
    pub fn of(from: &Graph, character: Handle<Node>) -> Option<Self> {
        let script = from.try_get_script_of::<HitReact>(character).ok()?;
        let ragdoll = ragdoll_of(from, character, script)?;
        let parts = [character, ragdoll.handle(), ragdoll.root_limb.bone];
        let original = lineage(from, character)
            .find(|&top| parts.iter().all(|&part| is_under(from, part, top)))?;
        let belongs = |node: &Node| {
            let related = |&part: &Handle<Node>| {
                is_under(from, part, node.handle()) || is_under(from, node.handle(), part)
            };
            !node.is_camera() && parts.iter().any(related)
        };
        let mut graph = Graph::new();
        let top = copy(from, original, &mut graph, &belongs);
        // It stands at the origin, facing its own way, at the size that it has in the scene.
        let stands = Frame::of(from, original)
            .pose()
            .inverse_transform_point(&Frame::of(from, character).position().into());
        graph[top].set_position(-stands.coords);
        graph[top].set_rotation(Default::default());
        graph[top].set_scale(Frame::of(from, original).scales());
        // Or a copy would not know that it is disabled.
        graph.update_hierarchical_data();
        let height = rig::Plan::new(&graph, top).map_or(1.8, |plan| plan.height());
        Some(Self { graph, top, height })
    }

    pub fn clips(&self) -> Vec<String> {
        let names = clips::names(&self.graph, self.top);
        names.into_iter().map(String::from).collect()
    }
}

struct Actor {
    script: Handle<Node>,
    /// Each simulated node with its puppet's, the top first.
    strings: Vec<(Handle<Node>, Handle<Node>)>,
}

/// Where a blow lands: a bone, and a point that moves with it.
#[derive(Clone)]
pub struct Aim {
    /// The bone's place in [`Actor::strings`].
    node: usize,
    local: Vec3,
}

pub struct Sandbox {
    scene: Handle<Scene>,
    display: Handle<Scene>,
    actors: Vec<Actor>,
}

impl Sandbox {
    /// Stands `count` copies side by side, playing `clip`.
    pub fn new(
        engine: &mut Engine,
        display: Handle<Scene>,
        cast: &Cast,
        count: u8,
        clip: Option<&str>,
    ) -> Self {
        let mut scene = Scene::new();
        // With no target of its own, it would be drawn over the editor.
        scene.rendering_options.render_target = Some(TextureResource::new_render_target(1, 1));
        let (graph, shown) = (&mut scene.graph, &mut engine.scenes[display].graph);
        let slab = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::cuboid(200.0, 1.0, 200.0))
            .build(graph);
        let floor = RigidBodyBuilder::new(BaseBuilder::new().with_child(slab))
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        graph[floor].set_position(-Vec3::y());
        let actors = (0..count).map(|index| {
            let (top, puppet) = (
                copy(&cast.graph, cast.top, graph, &|_| true),
                copy(&cast.graph, cast.top, shown, &|_| true),
            );
            let aside = (f32::from(index) - f32::from(count - 1) / 2.0) * cast.height * 0.8;
            graph[top].local_transform_mut().offset(Vec3::x() * aside);
            let strings: Vec<_> = graph
                .traverse_handle_iter(top)
                .zip(shown.traverse_handle_iter(puppet))
                .collect();
            clips::play_only(graph, top, clip);
            clips::play_only(shown, puppet, None);
            for &(_, puppet) in &strings {
                let puppet = &mut shown[puppet];
                if puppet.cast::<AnimationPlayer>().is_some() || puppet.cast::<Ragdoll>().is_some()
                {
                    puppet.set_enabled(false);
                } else if let Some(body) = puppet.cast_mut::<RigidBody>() {
                    body.set_body_type(RigidBodyType::Static);
                }
            }
            let script = graph
                .find_first_by_script::<HitReact>(top)
                .map_or(top, |found| found.0);
            Actor { script, strings }
        });
        let actors = actors.collect();
        shown.update_hierarchical_data();
        let scene = engine.scenes.add(scene);
        engine.register_scripted_scene(scene);
        Self {
            scene,
            display,
            actors,
        }
    }

    pub fn remove(self, engine: &mut Engine) {
        for actor in self.actors {
            engine.scenes[self.display]
                .graph
                .remove_node(actor.strings[0].1);
        }
        engine.scenes.remove(self.scene);
    }

    /// Poses the puppets, and says whether the engine's next tick simulates. Returns the limbs' lines.
    pub fn follow(&self, engine: &mut Engine, advance: bool) -> Vec<fyrox::scene::debug::Line> {
        let simulated = &mut engine.scenes[self.scene];
        simulated.enabled.set_value_and_mark_modified(advance);
        let strings = self.actors.iter().flat_map(|actor| &actor.strings);
        // As drawn: by now the animation may have written over the bones' own transforms.
        let drawn = |node| {
            Some(pose_of_matrix(
                &simulated.graph.try_get_node(node).ok()?.global_transform(),
            ))
        };
        let poses: Vec<_> = strings
            .filter_map(|&(node, puppet)| Some((puppet, drawn(node)?)))
            .collect();
        let lines = simulated.drawing_context.lines.clone();
        for (puppet, pose) in poses {
            space::place(&mut engine.scenes[self.display].graph, puppet, &pose);
        }
        lines
    }

    fn aim(&self, graph: &Graph, actor: &Actor, bone: Handle<Node>, point: Vec3) -> Option<Aim> {
        let node = actor.strings.iter().position(|string| string.0 == bone)?;
        Some(Aim {
            node,
            local: Frame::of(graph, bone)
                .pose()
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
        self.aim(graph, actor, bone, Frame::of(graph, bone).position())
    }

    /// Gives each copy the same blow, in m/s, with its own profile. Returns the bone and the results.
    pub fn hit(
        &self,
        engine: &mut Engine,
        aim: &Aim,
        velocity: Vec3,
        profiles: &[&str],
        fells: bool,
    ) -> Vec<(String, Result<Outcome, Refusal>)> {
        let graph = &mut engine.scenes[self.scene].graph;
        let results = self
            .actors
            .iter()
            .zip(profiles)
            .filter_map(|(actor, &profile)| {
                let bone = actor.strings.get(aim.node)?.0;
                let name = graph[bone].name_owned();
                let mut hit = Hit::new(profile, &name).linear(Impulse::Velocity(velocity));
                if aim.local.norm() > 1e-4 {
                    hit = hit.at(space::point(&Frame::of(graph, bone).pose(), aim.local));
                }
                let script = graph.try_get_script_of_mut::<HitReact>(actor.script).ok()?;
                let fallen = if fells { script.knock_down() } else { Ok(()) };
                Some((name, fallen.and_then(|()| script.hit(&hit))))
            });
        results.collect()
    }
}
