//! A character as a target for what flies about the scene.

use super::{Character, Tick};
use crate::scene::impacts::Target;

impl Character {
    pub(super) fn sense_impacts(&mut self, tick: &mut Tick) {
        let settings = tick.settings.impacts;
        if settings.enabled && !self.is_down() {
            let target = Target {
                body: &self.body,
                pelvis: self.pelvis,
                velocity: self.velocity,
                settings,
            };
            self.impacts.sense(tick.graph, &target, tick.dt);
        }
    }
}
