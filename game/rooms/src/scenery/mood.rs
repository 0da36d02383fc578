//! A room's own light.

use crate::{devices, prelude::*};
use fyrox::scene::light::directional::DirectionalLight;

/// A mood whose switch is on within this many seconds of its start is there at once.
const AT_ONCE: f32 = 0.2;

/// Fades the scene's light and sky to its own colours, once, when a switch comes on. Put it on a pivot.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c15")]
#[visit(optional)]
pub struct Mood {
    /// The switch, which is most often the room's checkpoint.
    pub started_by: InheritableVariable<Handle<Node>>,
    /// The light that is everywhere.
    pub ambient: InheritableVariable<Color>,
    /// The light that casts shadows.
    pub sunlight: InheritableVariable<Color>,
    /// What the windows show.
    pub sky: InheritableVariable<Color>,
    /// How long the fade takes, in seconds.
    #[reflect(min_value = 0.05, max_value = 60.0, step = 0.1)]
    pub time: InheritableVariable<f32>,
    #[reflect(hidden)]
    age: f32,
    /// How much of the fade is done, from 0 to 1.
    #[reflect(hidden)]
    share: f32,
    /// The ambient light, sunlight and sky that it began from.
    #[reflect(hidden)]
    from: [Color; 3],
}

impl Default for Mood {
    fn default() -> Self {
        Self {
            started_by: Default::default(),
            ambient: Color::opaque(170, 180, 205).into(),
            sunlight: Color::opaque(255, 244, 224).into(),
            sky: Color::opaque(130, 185, 240).into(),
            time: 1.5.into(),
            age: 0.0,
            share: 0.0,
            from: Default::default(),
        }
    }
}

impl ScriptTrait for Mood {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.age += ctx.dt;
        let Scene {
            graph,
            rendering_options: options,
            ..
        } = &mut *ctx.scene;
        let is_waiting = self.share == 0.0 && !devices::is_on(graph, *self.started_by);
        if is_waiting || self.share == 1.0 {
            return Ok(());
        }
        let sun = graph
            .linear_iter_mut()
            .find_map(Node::cast_mut::<DirectionalLight>);
        if self.share == 0.0 {
            let sunlight = sun
                .as_ref()
                .map_or(*self.sunlight, |sun| sun.base_light_ref().color());
            self.from = [
                options.ambient_lighting_color,
                sunlight,
                options.clear_color.unwrap_or(*self.sky),
            ];
        }
        let step = if self.age < AT_ONCE {
            1.0
        } else {
            ctx.dt / self.time.max(0.05)
        };
        self.share = (self.share + step).min(1.0);
        let [ambient, sunlight, sky] = self.from;
        options.ambient_lighting_color = ambient.lerp(*self.ambient, self.share);
        options.clear_color = Some(sky.lerp(*self.sky, self.share));
        if let Some(sun) = sun {
            sun.base_light_mut()
                .set_color(sunlight.lerp(*self.sunlight, self.share));
        }
        Ok(())
    }
}
