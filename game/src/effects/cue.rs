//! The game's sounds.

use crate::prelude::*;
use fyrox::{
    asset::manager::ResourceManager,
    scene::{
        base::BaseBuilder,
        sound::{SoundBuffer, SoundBufferResource, SoundBuilder, Status},
    },
};
use strum::IntoEnumIterator;
use strum_macros::EnumIter;

/// No sound is longer, in seconds. With no sound device none ever ends, so each is removed then.
const LONGEST: f32 = 2.0;

/// One of the game's sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "each is named for when it plays")]
pub enum Cue {
    Grab,
    Throw,
    LightImpact,
    MediumImpact,
    HeavyImpact,
    PearlThrown,
    PearlStuck,
    PearlRecalled,
    SwitchOn,
    SwitchOff,
    Door,
    Reset,
    Clank,
    Jump,
    Land,
    Solved,
}

impl Cue {
    /// Its file, from the project's root.
    pub fn path(self) -> String {
        format!("data/sounds/{}.wav", self.as_ref())
    }
}

#[derive(Default)]
pub struct Sounds {
    buffers: Vec<SoundBufferResource>,
    played: u32,
}

impl Sounds {
    pub fn load(resources: &ResourceManager) -> Self {
        Self {
            buffers: Cue::iter()
                .map(|cue| resources.request::<SoundBuffer>(cue.path()))
                .collect(),
            played: 0,
        }
    }

    /// `gain` is from 0 to 1.
    pub fn play(&mut self, graph: &mut Graph, cue: Cue, at: Vec3, gain: f32) {
        let Some(buffer) = self
            .buffers
            .get(cue as usize)
            .filter(|buffer| buffer.is_ok())
        else {
            return;
        };
        // A little higher or lower each time, so that repeats do not drone.
        self.played += 1;
        let pitch = 0.96 + 0.02 * f64::from(self.played * 3 % 5);
        let base = BaseBuilder::new().with_name("Sound").with_lifetime(LONGEST);
        let sound = SoundBuilder::new(base)
            .with_buffer(Some(buffer.clone()))
            .with_gain(gain)
            .with_pitch(pitch)
            .with_radius(7.0)
            .with_status(Status::Playing)
            .build(graph);
        graph[sound].set_position(at);
    }
}
