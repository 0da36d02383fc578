//! A standing character's latest hits. They add up to fell it, and a fall carries them.

use super::impulses::Impulses;
use knockabout_support::scene::space::Vec3;

/// A fall takes the pushes of this many seconds before it, or of the sum time if that is longer.
const CARRIED: f32 = 0.05;
/// While time stands still none grows old, so the oldest give way.
const MOST: usize = 256;

#[derive(Debug)]
struct Blow {
    age: f32,
    /// In N·s.
    momentum: Vec3,
    impulses: Impulses,
}

#[derive(Debug, Default)]
pub struct Blows(Vec<Blow>);

impl Blows {
    /// Returns the momentum of this blow and those of the last `sum_time` seconds, in N·s.
    pub fn add(&mut self, impulses: Impulses, momentum: Vec3, sum_time: f32) -> Vec3 {
        let earlier = self.0.iter().filter(|blow| blow.age < sum_time);
        let sum = momentum + earlier.map(|blow| blow.momentum).sum::<Vec3>();
        if self.0.len() == MOST {
            self.0.remove(0);
        }
        self.0.push(Blow {
            age: 0.0,
            momentum,
            impulses,
        });
        sum
    }

    pub fn advance(&mut self, dt: f32, sum_time: f32) {
        self.0.retain_mut(|blow| {
            // A blow of the last tick is kept, however long that was.
            let is_new = blow.age == 0.0;
            blow.age += dt;
            is_new || blow.age < sum_time.max(CARRIED)
        });
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Impulses> + '_ {
        self.0.drain(..).map(|blow| blow.impulses)
    }
}
