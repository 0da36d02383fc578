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
    /// Which skins had frustum culling. Their bounds do not follow a body that is flung away.
    culling: Vec<bool>,
    /// The same from a save of release 0.1.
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

/// Switches each skin's frustum culling in turn, and gives what each had.
fn switch_culling(graph: &mut Graph, body: &Body, to: impl Iterator<Item = bool>) -> Vec<bool> {
    if !graph.is_valid_handle(body.root) {
        return Vec::new();
    }
    let skinned = |mesh: &Mesh| mesh.surfaces().iter().any(|s| !s.bones().is_empty());
    let nodes = graph.traverse_handle_iter(body.root);
    let skins: Vec<_> = nodes
        .filter(|&node| graph[node].cast().is_some_and(skinned))
        .collect();
    let switch = |(skin, on): (Handle<Node>, bool)| {
        let was = graph[skin].frustum_culling();
        if was != on {
            graph[skin].set_frustum_culling(on);
        }
        was
    };
    skins.into_iter().zip(to).map(switch).collect()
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
            culling: switch_culling(graph, body, std::iter::repeat(false)),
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
        switch_culling(graph, body, self.culling.into_iter());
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
