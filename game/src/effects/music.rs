//! The loop that plays all through the game.

use crate::{prelude::*, project};
use fyrox::{
    asset::manager::ResourceManager,
    scene::{
        base::BaseBuilder,
        sound::{Sound, SoundBufferResource, SoundBuilder, Status},
    },
};

const NAME: &str = "Music";
const GAIN: f32 = 0.35;

#[derive(Default)]
pub struct Music {
    buffer: Option<SoundBufferResource>,
    node: Handle<Sound>,
}

impl Music {
    pub fn load(graph: &Graph, resources: &ResourceManager) -> Self {
        let saved = graph
            .pair_iter()
            .find(|(_, node)| node.is_sound() && node.name() == NAME);
        Self {
            buffer: Some(resources.request(project::MUSIC)),
            node: saved.map_or(Handle::NONE, |(node, _)| node.to_variant()),
        }
    }

    pub fn play(&mut self, graph: &mut Graph, is_on: bool) {
        let gain = if is_on { GAIN } else { 0.0 };
        match graph.try_get_mut(self.node) {
            Ok(sound) if sound.gain() != gain => drop(sound.set_gain(gain)),
            Err(_) if self.buffer.as_ref().is_some_and(|buffer| buffer.is_ok()) => {
                self.node = SoundBuilder::new(BaseBuilder::new().with_name(NAME))
                    .with_buffer(self.buffer.clone())
                    .with_spatial_blend_factor(0.0)
                    .with_gain(gain)
                    .with_looping(true)
                    .with_status(Status::Playing)
                    .build(graph);
            }
            _ => {}
        }
    }
}
