//! Runs the game in a browser. `page/main.js` calls it.
#![cfg(target_arch = "wasm32")]

use fyrox::{
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    window::WindowAttributes,
};
use game::{Driver, Ending, Game, Launch};
use wasm_bindgen::prelude::*;

/// A game that has been started.
#[wasm_bindgen]
pub struct Running(Launch);

#[wasm_bindgen]
impl Running {
    /// Adds a canvas to the page, and plays on it. The arguments are the desktop's flags.
    #[wasm_bindgen(constructor)]
    pub fn new(
        autoplay: bool,
        room: Option<u32>,
        ticks_per_frame: Option<u32>,
    ) -> Result<Running, JsError> {
        let mut launch = Launch::default();
        (launch.room, launch.ticks_per_frame) = (room, ticks_per_frame);
        if autoplay {
            launch.driver = Driver::Pilot;
        }
        let graphics = GraphicsContextParams {
            window_attributes: WindowAttributes::default().with_title("Knockabout"),
            ..Default::default()
        };
        let mut executor = Executor::from_params(Some(EventLoop::new()?), graphics);
        // Or a hitch would reach the physics as one long step.
        executor.set_throttle_threshold(f32::MAX);
        executor.add_plugin(Game::new(launch.clone()));
        executor.run();
        Ok(Self(launch))
    }

    /// Why the game has ended, or what the pilot did, a line for each thing. Nothing while it runs.
    pub fn ending(&self) -> Option<String> {
        Some(match self.0.ending()? {
            Ending::Failed(fault) => fault,
            Ending::Piloted(report) => {
                let entries = report.entries.iter().map(ToString::to_string);
                let last = report.stuck_at.clone().unwrap_or("finished".into());
                entries.chain([last]).collect::<Vec<_>>().join("\n")
            }
            _ => "The game has ended.".into(),
        })
    }
}
