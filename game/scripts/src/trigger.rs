//! A box that hits the characters that enter it.

use hit_react::{Hit, HitReact, Impulse, Profile, Role};
use knockabout_support::prelude::*;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// A character has left once it has been outside for this many seconds. Its flinch alone takes limbs
/// out and in again.
const LEAVING: f32 = 0.5;

/// What a trigger does to a character.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "6c1d8e37-4b92-4f5a-9d60-2e7a3c5b8f31")]
#[visit(optional)]
#[non_exhaustive]
pub enum TriggerEffect {
    /// It reacts by the profile.
    #[default]
    Hit,
    /// It falls, and gets up again.
    KnockDown,
    /// It falls, and stays down.
    Kill,
}

/// Hits each HitReact character, once, as a limb of it enters a box about this node.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6c1d8e37-4b92-4f5a-9d60-2e7a3c5b8f30")]
#[visit(optional)]
pub struct HitTrigger {
    /// The box's full width, height and depth, in metres. The node's scale multiplies it.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
    pub size: InheritableVariable<Vec3>,
    /// What happens to the character.
    pub effect: InheritableVariable<TriggerEffect>,
    /// How it reacts. Unassigned is the shipped `melee`.
    pub profile: InheritableVariable<Option<Resource<Profile>>>,
    /// Where it is hit.
    pub role: InheritableVariable<Role>,
    /// The push, in metres per second along this node's axes.
    #[reflect(min_value = -100.0, max_value = 100.0, step = 0.5)]
    pub push: InheritableVariable<Vec3>,
    #[reflect(hidden)]
    guests: Vec<Guest>,
}

/// A character that has been hit, and has not left.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct Guest {
    character: Handle<Node>,
    /// In seconds.
    outside_for: f32,
}

impl Default for HitTrigger {
    fn default() -> Self {
        Self {
            size: Vec3::new(1.0, 2.0, 1.0).into(),
            effect: Default::default(),
            profile: Default::default(),
            role: Role::Chest.into(),
            push: Vec3::new(0.0, 0.0, 5.0).into(),
            guests: Vec::new(),
        }
    }
}

impl HitTrigger {
    /// The middle of its box in the world, and the box's size in metres, with this script on `node`.
    pub fn volume(&self, graph: &Graph, node: Handle<Node>) -> (Pose, Vec3) {
        let frame = Frame::of(graph, node);
        (frame.pose(), self.size.component_mul(&frame.scales()).abs())
    }

    fn strike(&self, character: &mut HitReact, by: Handle<Node>, pose: &Pose) {
        let push = Impulse::Velocity(pose * *self.push);
        let mut hit = Hit::new("melee", *self.role).linear(push).by(by);
        if let Some(profile) = &*self.profile {
            hit = hit.with_profile(profile.clone());
        }
        // The character logs a mistake, and tells of the rest by an event.
        drop(match *self.effect {
            TriggerEffect::Hit => character.hit(&hit),
            TriggerEffect::KnockDown => character.knock_down().and_then(|()| character.hit(&hit)),
            TriggerEffect::Kill => character.kill(&hit),
        });
    }
}

impl ScriptTrait for HitTrigger {
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.guests.clear();
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let (pose, size) = self.volume(graph, ctx.handle);
        self.guests
            .iter_mut()
            .for_each(|guest| guest.outside_for += ctx.dt);
        for character in hit_react::characters_in_box(graph, &pose, size) {
            if let Some(guest) = self
                .guests
                .iter_mut()
                .find(|guest| guest.character == character)
            {
                guest.outside_for = 0.0;
            } else if let Ok(script) = graph.try_get_script_of_mut(character) {
                self.strike(script, ctx.handle, &pose);
                self.guests.push(Guest {
                    character,
                    outside_for: 0.0,
                });
            }
        }
        self.guests.retain(|guest| guest.outside_for < LEAVING);
        Ok(())
    }
}
