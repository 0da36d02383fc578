//! What a game tells a character to do.

use super::HitReact;
use crate::{
    hit::{Hit, Outcome, Refusal},
    profile::BoneData,
    scene::{character::Character, fall::Orders},
};
use fyrox::{asset::Resource, core::algebra::Vector3};

impl HitReact {
    pub(super) fn order<R>(
        &mut self,
        work: impl FnOnce(&mut Character) -> Result<R, Refusal>,
    ) -> Result<R, Refusal> {
        self.with_character(|character, _, _| work(character))
            .unwrap_or(Err(Refusal::NotReady))
    }

    /// Hits the character. The limbs move from the script's next update.
    ///
    /// A refusal other than [`Refusal::NotReady`] and [`Refusal::Disabled`] is also sent as an
    /// event, and logged once if it is a mistake.
    pub fn hit(&mut self, hit: &Hit) -> Result<Outcome, Refusal> {
        self.with_character(|character, settings, _| character.hit(settings, hit, None))
            .unwrap_or(Err(Refusal::NotReady))
    }

    /// Makes the whole body fall, keeping its momentum. A hit in the same tick, or just before it,
    /// pushes it as it goes. It cancels an earlier [`Self::get_up`].
    pub fn knock_down(&mut self) -> Result<(), Refusal> {
        self.switched_off().map_or(Ok(()), Err)?;
        self.order(|character| {
            if character.is_disabled() {
                return Err(Refusal::Disabled);
            }
            character.knock_down();
            Ok(())
        })
    }

    /// Has a character that is down get up as soon as it lies still, unless it is dead.
    pub fn get_up(&mut self) {
        self.with_character(|character, _, _| character.fall.request_rise());
    }

    /// Kills the character: it falls with the hit's momentum, and stays down until [`Self::reset`].
    ///
    /// No toggle, hold, cooldown, cap or level of detail refuses it, and the hit's profile is not
    /// used. If the same hit has just been given to [`Self::hit`], it pushes only once.
    pub fn kill(&mut self, hit: &Hit) -> Result<Outcome, Refusal> {
        self.order(|character| character.kill(hit))
    }

    /// Stands the character where its root is, alive and on its animation, from any state. It is drawn
    /// so in this tick, and its node may be disabled. Its settings and holds stay.
    pub fn reset(&mut self) {
        if self
            .with_character(|character, _, _| character.reset())
            .is_none()
        {
            self.memory.fall.orders = Orders {
                reset: true,
                ..Orders::default()
            };
        }
    }

    /// Keeps a character that is down as it lies now, with no bodies and no animation. It stays so if
    /// the script is removed. Rays still find it, and hits are refused.
    pub fn freeze(&mut self) -> Result<(), Refusal> {
        self.order(Character::freeze)
    }

    /// Gives a frozen character its bodies back.
    pub fn thaw(&mut self) {
        self.with_character(|character, _, _| character.fall.request_thaw());
    }

    /// With [`RootMotion::Offered`](crate::RootMotion::Offered), how far a stagger has asked to move
    /// since the last call: level, in metres in world space. The feet follow whatever the root then does.
    pub fn take_root_motion(&mut self) -> Vector3<f32> {
        let character = self.character.as_deref_mut();
        character.map_or_else(Vector3::zeros, |own| std::mem::take(&mut own.track.untaken))
    }

    /// Fades reactions off or on.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.enabled.set_value_and_mark_modified(enabled);
    }

    /// Holds reactions off until [`Self::release`] is called with the same reason.
    pub fn hold_off(&mut self, reason: &str) {
        if !self.holds.iter().any(|held| held == reason) {
            self.holds.push(reason.to_owned());
        }
    }

    /// Drops one reason to hold reactions off.
    pub fn release(&mut self, reason: &str) {
        self.holds.retain(|held| held != reason);
    }

    /// Whether the toggle is on and nothing holds reactions off.
    pub fn is_switched_on(&self) -> bool {
        *self.enabled && self.holds.is_empty()
    }

    /// Sets the bone data that applies to every reaction, running ones included.
    pub fn set_bone_data(&mut self, bone_data: Option<Resource<BoneData>>) {
        self.bone_data.set_value_and_mark_modified(bone_data);
    }
}
