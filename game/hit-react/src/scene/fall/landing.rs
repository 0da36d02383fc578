//! Notices a falling trunk being stopped.

/// A slower descent, in m/s on a person, is no landing.
const GENTLEST_FIRST: f32 = 0.5;
/// The same once it has landed, so that bounces and slumps are not counted.
const GENTLEST_LATER: f32 = 2.0;

#[derive(Default)]
pub struct Landing {
    /// The greatest speed of this descent, in m/s.
    peak: f32,
    /// The greatest since it was last braked.
    unbraked: f32,
    has_landed: bool,
}

impl Landing {
    /// Takes the trunk's speed down towards the floor. Returns the peak, once half of that is lost.
    pub fn observe(&mut self, descent: f32, size: f32) -> Option<f32> {
        self.peak = self.peak.max(descent);
        self.unbraked = self.unbraked.max(descent);
        let peak = (descent < 0.5 * self.unbraked).then_some(self.peak)?;
        self.interrupt();
        let gentlest = if self.has_landed {
            GENTLEST_LATER
        } else {
            GENTLEST_FIRST
        };
        let counts = peak >= gentlest * size.sqrt();
        self.has_landed |= counts;
        counts.then_some(peak)
    }

    /// Call when a hit or a grip, and not the floor, changes its speed.
    pub fn interrupt(&mut self) {
        (self.peak, self.unbraked) = (0.0, 0.0);
    }

    /// Call when it is slowed just before it arrives. It lands at the speed that it had.
    pub fn brake(&mut self) {
        self.unbraked = 0.0;
    }
}
