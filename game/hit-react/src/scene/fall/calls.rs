//! What a game's calls do to a fall, before the scene is touched.

use super::{Course, Fall, Floor, Orders, Phase, Posture, Recovery, Swing};
use crate::motion::impulses::Impulses;
use knockabout_support::scene::space::Vec3;

impl Fall {
    pub fn posture(&self) -> Posture {
        match self.phase {
            _ if self.orders.course != Course::Unchanged => Posture::Down,
            _ if self.orders.reset => Posture::Standing,
            Phase::Standing => Posture::Standing,
            Phase::Down(_) | Phase::Frozen { .. } => Posture::Down,
            Phase::GettingUp(_) => Posture::GettingUp,
        }
    }

    /// Whether it still stands, though it may have been told to fall.
    pub fn is_on_its_feet(&self) -> bool {
        matches!(self.phase, Phase::Standing)
    }

    /// Whether it is getting up with no clip, and so can be felled by less.
    pub fn is_rising(&self) -> bool {
        matches!(&self.phase, Phase::GettingUp(get_up) if get_up.is_natural)
    }

    /// Fells a character whose root has this velocity. One that is down rests anew.
    pub fn request_fall(&mut self, velocity: Vec3) {
        if self.posture() != Posture::Down {
            (self.orders.course, self.orders.velocity) = (Course::Fall, velocity);
            self.swing = Swing::Whole;
        } else if let Phase::Down(down) = &mut self.phase {
            down.stir();
        }
        if self.orders.recovery == Recovery::Requested {
            self.orders.recovery = Recovery::AsSet;
        }
    }

    /// Queues a hit, of this momentum in N·s, for the bodies.
    pub fn push(&mut self, hit: Impulses, momentum: Vec3) {
        self.orders.push += momentum;
        self.orders.pushed_limb = hit.limb as u32;
        self.hits.push(hit);
    }

    /// Whether the last hit that waits for the bodies is this one.
    pub fn is_about_to_take(&self, hit: &Impulses) -> bool {
        self.hits.last().is_some_and(|last| {
            Impulses {
                trunk_share: hit.trunk_share,
                ..*last
            } == *hit
        })
    }

    /// Says that the waiting hits have already set a flinch going, which must not count them twice.
    pub fn discount_flinch(&mut self) {
        self.swing = Swing::AboutCentre;
    }

    pub fn request_rise(&mut self) {
        if self.posture() == Posture::Down && self.orders.recovery != Recovery::Never {
            self.orders.recovery = Recovery::Requested;
            self.request_thaw();
        }
    }

    pub fn request_freeze(&mut self) {
        (self.orders.course, self.orders.push) = (Course::Freeze, Vec3::zeros());
        self.hits.clear();
    }

    pub fn request_thaw(&mut self) {
        if self.orders.course == Course::Freeze {
            let has_bodies = matches!(self.phase, Phase::Down(_)) && !self.orders.reset;
            self.orders.course = if has_bodies {
                Course::Unchanged
            } else {
                Course::Fall
            };
        }
    }

    pub fn request_reset(&mut self) {
        self.orders = Orders {
            reset: true,
            ..Orders::default()
        };
        self.floor = Floor::default();
        self.hits.clear();
    }
}
