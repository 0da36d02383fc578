//! A blow along the line of sight.

use crate::Button;
use hit_react::{Filter, Found, HitReact, Impulse, Profile};
use knockabout_support::prelude::*;

/// A prop heavier than this, in kilograms, is moved less than a limb would be.
const LIMB_MASS: f32 = 8.0;

/// A shot or a shove at whatever is under the crosshair.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "6c1d8e37-4b92-4f5a-9d60-2e7a3c5b8f21")]
#[visit(optional)]
#[non_exhaustive]
pub struct Attack {
    /// What deals it.
    pub button: Button,
    /// How a character reacts. Unassigned is the shipped `shot` for Shoot, and `shove` for Shove.
    pub profile: Option<Resource<Profile>>,
    /// The push, in metres per second. It moves loose bodies too.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub speed: f32,
    /// How far it reaches, in metres.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 0.5)]
    pub range: f32,
    /// How far it may miss by, in metres: 0 for a bullet.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub radius: f32,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            button: Button::Unbound,
            profile: None,
            speed: 6.0,
            range: 100.0,
            radius: 0.0,
        }
    }
}

impl Attack {
    /// From `eye` along its +Z. `shipped` names the profile that stands in for an unassigned one.
    pub(crate) fn deal(&self, graph: &mut Graph, by: Handle<Node>, eye: &Pose, shipped: &str) {
        let speed = ranges::clamped(self, |s| &s.speed);
        let (range, radius) = (
            ranges::clamped(self, |s| &s.range),
            ranges::clamped(self, |s| &s.radius),
        );
        let (from, way) = (eye.translation.vector, eye * Vec3::z());
        // What a glove holds is in front of the eye.
        let is_free = |node: &Node| !grip::is_gripped(graph, node.handle().to_variant());
        let filter = Filter::default().ignore(by).only(&is_free);
        match hit_react::cast_sphere(graph, from, radius, way, range, filter) {
            Some(Found::Limb(limb)) => {
                let mut hit = limb.hit(shipped, Impulse::Velocity(speed)).by(by);
                if let Some(profile) = &self.profile {
                    hit = hit.with_profile(profile.clone());
                }
                if let Ok(character) = graph.try_get_script_of_mut::<HitReact>(limb.character) {
                    // It logs a mistake, and tells of the rest by an event.
                    drop(character.hit(&hit));
                }
            }
            Some(Found::Cover(cover)) if !shape::is_fixed(graph, &graph[cover.collider]) => {
                let body = graph[cover.collider].parent().to_variant();
                let impulse = way * speed * shape::body_mass(graph, body).min(LIMB_MASS);
                graph[body].apply_impulse_at_point(impulse, cover.point);
                graph[body].wake_up();
            }
            _ => {}
        }
    }
}
