//! Takes the capsule and root motion out of play while a character is off its feet.

use crate::scene::ragdoll::Body;
use fyrox::scene::{
    animation::{Animation, AnimationPlayer},
    mesh::Mesh,
};
use knockabout_support::prelude::*;

/// The settings from before the fall.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Suspension {
    body_type: RigidBodyType,
    /// Which of the capsule's colliders were enabled.
    colliders: Vec<bool>,
    /// The speed of each clip that has root motion.
    speeds: Vec<f32>,
    /// The skins that had frustum culling. Their bounds do not follow a body that is flung away.
    culled: Vec<Handle<Node>>,
}

fn each_root_motion(graph: &mut Graph, body: &Body, mut visit: impl FnMut(&mut Animation)) {
    if !graph.is_valid_handle(body.root) {
        return;
    }
    for node in graph.traverse_handle_iter(body.root).collect::<Vec<_>>() {
        if let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(node) {
            // Silently, or every clip would be copied into each saved game.
            let clips = player.animations_mut().get_value_mut_silent().iter_mut();
            clips
                .filter(|clip| clip.root_motion_settings_ref().is_some())
                .for_each(&mut visit);
        }
    }
}

fn culled_skins(graph: &Graph, body: &Body) -> Vec<Handle<Node>> {
    let skinned = |mesh: &Mesh| mesh.surfaces().iter().any(|s| !s.bones().is_empty());
    graph
        .traverse_iter(body.root)
        .filter(|(_, node)| node.frustum_culling() && node.cast().is_some_and(skinned))
        .map(|(handle, _)| handle)
        .collect()
}

impl Suspension {
    /// A fall during a get-up keeps the settings from before the first one.
    pub fn ensure(graph: &mut Graph, body: &Body, saved: &mut Option<Self>) {
        let now = Self::begin(graph, body);
        saved.get_or_insert(now);
    }

    fn begin(graph: &mut Graph, body: &Body) -> Self {
        let mut before = Self {
            colliders: Self::disable_colliders(graph, body),
            culled: culled_skins(graph, body),
            ..Self::default()
        };
        if let Ok(capsule) = graph.try_get_mut(body.capsule) {
            shape::halt(capsule);
            before.body_type = capsule.set_body_type(RigidBodyType::KinematicPositionBased);
        }
        each_root_motion(graph, body, |clip| {
            before.speeds.push(clip.speed());
            clip.set_speed(0.0);
        });
        for &skin in &before.culled {
            graph[skin].set_frustum_culling(false);
        }
        before
    }

    /// A character that is getting up is solid again, though it cannot walk yet.
    pub fn restore_colliders(&self, graph: &mut Graph, body: &Body) {
        shape::switch_colliders(graph, body.capsule, self.colliders.iter().copied());
    }

    pub fn disable_colliders(graph: &mut Graph, body: &Body) -> Vec<bool> {
        shape::switch_colliders(graph, body.capsule, std::iter::repeat(false))
    }

    pub fn restore(self, graph: &mut Graph, body: &Body) {
        self.restore_colliders(graph, body);
        if let Ok(capsule) = graph.try_get_mut(body.capsule) {
            capsule.set_body_type(self.body_type);
            capsule.set_lin_vel(Vec3::zeros());
            capsule.wake_up();
        }
        for skin in self.culled {
            if let Ok(skin) = graph.try_get_node_mut(skin) {
                skin.set_frustum_culling(true);
            }
        }
        let mut speeds = self.speeds.into_iter();
        each_root_motion(graph, body, |clip| {
            clip.set_speed(speeds.next().unwrap_or(1.0));
        });
    }
}
