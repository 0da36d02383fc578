//! The game code of `hot-reload`: it keeps the hero falling, and says what each version of it finds.

use fyrox::{
    core::{algebra::Vector3, reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, PluginContext},
};
use hit_react::{Hit, HitReact, Impulse, Posture, Role};
use whalium::Glove;

const VERSION: u32 = 0;

#[derive(Clone, Debug, Default, Visit, Reflect)]
pub struct Falls {
    /// Since this version was loaded.
    #[visit(skip)]
    ticks: u32,
    #[visit(skip)]
    first_height: f32,
}

impl Falls {
    pub fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let Some(graph) = context.scenes.iter_mut().next().map(|scene| &mut scene.graph) else {
            return Ok(());
        };
        let (hero, _) = graph.find_first_by_script::<HitReact>(graph.get_root()).unwrap();
        let (glove, _) = graph.find_first_by_script::<Glove>(graph.get_root()).unwrap();
        let held = graph.try_get_script_of::<Glove>(glove)?.held().count();
        let script = graph.try_get_script_of_mut::<HitReact>(hero)?;
        let Some(pelvis) = script.bone_of(Role::Pelvis) else {
            return Ok(());
        };
        let posture = script.posture();
        // Beside the floor, so that the fall never ends.
        if graph[hero].global_position().x < 50.0 && posture == Posture::Standing {
            graph[hero].set_position(Vector3::new(100.0, 0.0, 0.0));
            return Ok(());
        }
        let height = graph[pelvis].global_position().y;
        let script = graph.try_get_script_of_mut::<HitReact>(hero)?;
        self.ticks += 1;
        if VERSION == 0 && posture == Posture::Standing {
            script.knock_down().unwrap();
        }
        if self.ticks == 5 {
            self.first_height = height;
        } else if self.ticks == 30 {
            let hit = Hit::new("shot", "chest").linear(Impulse::Velocity(Vector3::x()));
            let (outcome, falls) = (script.hit(&hit), height < self.first_height - 0.3);
            println!("game: version {VERSION}, {posture:?}, falls: {falls}, hit: {outcome:?}, held: {held}");
        }
        Ok(())
    }
}
