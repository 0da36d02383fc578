//! A real glove or pearl in a frozen copy of the scene, to see what it lights.

use crate::{copy, edited::Edited};
use fyrox::{
    core::{color::Color, pool::Handle},
    engine::Engine,
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        debug::{Line, SceneDrawingContext},
        node::Node,
        pivot::PivotBuilder,
        ragdoll::Ragdoll,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
    script::ScriptTrait,
};
use knockabout_support::scene::{
    clips,
    space::{self, Frame, Pose, Vec3},
};
use whalium::{Glove, Highlight, Pearl, PearlIntent, PearlState, Whalium};

/// Where the pearl waits, out of everything's reach.
const AWAY: Vec3 = Vec3::new(0.0, 5000.0, 0.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Glove,
    Pearl,
}

/// A pearl works only once it is stuck. So it is thrown at a perch once, and the perch is moved.
struct Perched {
    pearl: Handle<Node>,
    perch: Handle<Node>,
    /// The perch's collider, which goes when the pearl has stuck to it.
    target: Handle<Node>,
    /// The scene's own settings, for the throw that is shown.
    thrown: Pearl,
}

pub struct Probe {
    pub tool: Tool,
    scene: Handle<Scene>,
    hand: Handle<Node>,
    perched: Option<Perched>,
    /// Each node with Whalium scripts in the edited scene, and its copy.
    props: Vec<(Handle<Node>, Handle<Node>)>,
}

/// The scene's first such script, or else the defaults.
fn settings<T: ScriptTrait + Clone + Default>(edited: &Edited) -> T {
    let first = edited
        .graph
        .linear_iter()
        .find_map(|node| node.try_get_script::<T>());
    first.cloned().unwrap_or_default()
}

impl Probe {
    /// The probe, and the scene to give to [`Self::start`].
    pub fn copy(edited: &Edited, tool: Tool) -> (Self, Scene) {
        let (mut scene, root) = (copy::unseen_scene(), edited.tab.scene_content_root);
        let graph = &mut scene.graph;
        // A standing character's limbs are not in the physics.
        let stand = |node: &mut Node| {
            if node.cast::<Ragdoll>().is_some() {
                node.set_enabled(false);
            }
        };
        let (top, copies) = copy::with_only::<Whalium>(edited.graph, root, graph, &|_| true, stand);
        graph.update_hierarchical_data();
        let mut props: Vec<_> = copies
            .inner()
            .iter()
            .map(|(&own, &copy)| (own, copy))
            .collect();
        props.retain(|&(_, copy)| graph[copy].has_script::<Whalium>());
        props.sort_by_key(|prop| prop.0.index());
        clips::play_only(graph, top, None);
        graph.physics.gravity = edited.graph.physics.gravity.clone();
        // Nothing moves in so short a step. The engine takes 0 to mean its usual one.
        graph.physics.integration_parameters.dt = Some(1e-7);
        let hand: Handle<Node> = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
        let perched = (tool == Tool::Pearl).then(|| {
            let target = ColliderBuilder::new(BaseBuilder::new())
                .with_shape(ColliderShape::ball(0.1))
                .build(graph);
            let perch = RigidBodyBuilder::new(BaseBuilder::new().with_child(target))
                .with_body_type(RigidBodyType::Static)
                .build(graph);
            let (thrown, mut script) = (settings::<Pearl>(edited), Pearl::default());
            (*script.radius, *script.throw_speed) = (*thrown.radius, 200.0);
            let pearl = PivotBuilder::new(BaseBuilder::new().with_script(script)).build(graph);
            graph[perch].set_position(AWAY);
            // It flies by the physics' step too, so it starts in touch.
            graph[pearl].set_position(AWAY + Vec3::y() * 0.15);
            Perched {
                pearl: pearl.to_base(),
                perch: perch.to_base(),
                target: target.to_base(),
                thrown,
            }
        });
        if tool == Tool::Glove {
            let mut glove = settings::<Glove>(edited);
            *glove.holder = Handle::NONE;
            graph[hand].add_script(glove);
        }
        (
            Self {
                tool,
                scene: Handle::NONE,
                hand,
                perched,
                props,
            },
            scene,
        )
    }

    pub fn start(mut self, scene: Scene, engine: &mut Engine) -> Self {
        self.scene = engine.scenes.add(scene);
        engine.register_scripted_scene(self.scene);
        self
    }

    pub fn remove(self, engine: &mut Engine) {
        copy::discard(engine, self.scene);
    }

    /// Aims it along the +Z of `pose`, and draws its reach. False if a pearl would hit nothing.
    pub fn aim(&self, engine: &mut Engine, pose: &Pose, lines: &mut SceneDrawingContext) -> bool {
        let graph = &mut engine.scenes[self.scene].graph;
        space::place(graph, self.hand, pose);
        let Some(perched) = &self.perched else {
            if let Ok(glove) = graph.try_get_script_of::<Glove>(self.hand) {
                super::gizmos::glove(lines, pose, glove);
            }
            return true;
        };
        let Ok(pearl) = graph.try_get_script_of_mut::<Pearl>(perched.pearl) else {
            return false;
        };
        if pearl.state() != PearlState::Stuck {
            pearl.send(PearlIntent::Throw(-Vec3::y()));
            return true;
        }
        if graph.is_valid_handle(perched.target) {
            graph.remove_node(perched.target);
        }
        let mut arc = Vec::new();
        let landing =
            perched
                .thrown
                .trace_arc(graph, self.hand, pose.rotation * Vec3::z(), |point| {
                    arc.push(point)
                });
        arc.extend(landing);
        for step in arc.windows(2) {
            lines.add_line(Line {
                begin: step[0],
                end: step[1],
                color: Color::WHITE,
            });
        }
        let [pearl, perch] =
            [perched.pearl, perched.perch].map(|node| Frame::of(graph, node).position());
        graph[perched.perch].set_position(landing.unwrap_or(AWAY) + perch - pearl);
        landing
            .inspect(|&at| super::gizmos::pearl(lines, at, &perched.thrown))
            .is_some()
    }

    /// Each lit script: its node in the edited scene, its place among that node's, and its state.
    pub fn lit(&self, engine: &Engine) -> Vec<(Handle<Node>, usize, Highlight)> {
        let graph = &engine.scenes[self.scene].graph;
        let props = self.props.iter().flat_map(|&(own, copy)| {
            let scripts = graph
                .try_get_node(copy)
                .into_iter()
                .flat_map(|node| node.try_get_scripts::<Whalium>());
            scripts
                .enumerate()
                .filter_map(move |(index, script)| Some((own, index, script.highlight()?)))
        });
        props.collect()
    }
}
