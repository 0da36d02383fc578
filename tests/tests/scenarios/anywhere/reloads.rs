//! The engine's own hot reload, with code that stays where it is. `.ci/hot-reload` unloads it too.

use fyrox::{
    asset::Resource,
    core::{parking_lot::Mutex, reflect::prelude::*, visitor::prelude::*},
    engine::{ApplicationLoopController, SerializationContext},
    plugin::{DynamicPlugin, Plugin, PluginRegistrationContext, error::GameResult},
};
use game::Gait;
use hit_react::{HitReact, Outcome, Posture, Profile, Role};
use knockabout_support::documents::resource;
use std::{cell::Cell, sync::Arc};
use tests::{actors::*, *};
use whalium::{GloveIntent, Mass};

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
struct Game {}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        hit_react::register(&context);
        hit_react::support_hot_reload(self, &context);
        knockabout_scripts::register(&context);
        Ok(())
    }
}

/// Notes what the engine still has of the libraries at the moment when their code would go.
struct Library {
    game: Game,
    scripts: Arc<SerializationContext>,
    resources: fyrox::asset::manager::ResourceManager,
    left_behind: Arc<Mutex<Vec<String>>>,
}

impl DynamicPlugin for Library {
    fn display_name(&self) -> String {
        "game".into()
    }

    fn is_reload_needed_now(&self) -> bool {
        false
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        &self.game
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        &mut self.game
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn reload(
        &mut self,
        register: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        let (state, mut left) = (self.resources.state(), Vec::new());
        left.extend(
            self.scripts
                .script_constructors
                .map()
                .values()
                .map(|script| script.name.clone()),
        );
        left.extend(
            state
                .iter()
                .filter_map(|resource| resource.data_type_name()),
        );
        left.extend(
            state
                .constructors_container
                .map
                .lock()
                .values()
                .map(|kind| kind.type_name.clone()),
        );
        left.extend(
            state
                .loaders
                .lock()
                .iter()
                .map(|loader| loader.extensions().join(" ")),
        );
        let ours = [
            "hitreact",
            "hit_react",
            "whalium",
            "glove",
            "grips",
            "bonedata",
            "trigger",
        ];
        left.retain(|name| ours.iter().any(|own| name.to_lowercase().contains(own)));
        self.left_behind.lock().extend(left);
        drop(state);
        register(&mut self.game)
    }
}

fn reloadable_stage() -> (Stage, impl Fn(&mut Stage)) {
    let (mut stage, left_behind) = (Stage::with_floor(), Arc::<Mutex<Vec<String>>>::default());
    let engine = &mut stage.headless.engine;
    // The stage's recorder is of this package too, and no part of the game.
    for script in engine
        .serialization_context
        .script_constructors
        .map()
        .values_mut()
    {
        if script.name == "Recorder" {
            script.assembly_name = "stage";
        }
    }
    engine.add_dynamic_plugin_custom(Library {
        game: Game {},
        scripts: engine.serialization_context.clone(),
        resources: engine.resource_manager.clone(),
        left_behind: left_behind.clone(),
    });
    let reload = move |stage: &mut Stage| {
        let controller = ApplicationLoopController::Headless {
            running: &Cell::new(true),
        };
        stage
            .headless
            .engine
            .reload_plugin(0, stage.dt, controller, &mut 0.0)
            .unwrap();
        assert_eq!(*left_behind.lock(), [""; 0]);
    };
    (stage, reload)
}

#[test]
fn a_fall_goes_on_through_reloads_and_the_character_gets_up() {
    let (mut stage, reload) = reloadable_stage();
    let robot = stage.robot(v(0.0, 3.0, 0.0), Gait::Idle);
    stage.run(0.2);
    stage.script::<HitReact>(robot).knock_down().unwrap();
    stage.hit(robot, &punch("melee", "chest", 3.0)).unwrap();
    let head = stage.bone(robot, Role::Head);
    for _ in 0..4 {
        stage.run(0.12);
        let before = stage.drawn(head).translation.vector;
        reload(&mut stage);
        stage.tick();
        assert_eq!(stage.posture(robot), Posture::Down);
        let moved = stage.drawn(head).translation.vector - before;
        assert_in!(moved.y, -0.15..-0.005);
        assert_in!(moved.norm(), 0.0..0.2);
    }
    stage.until(10.0, |stage| stage.posture(robot) == Posture::Standing);
    reload(&mut stage);
    stage.tick();
    let outcome = stage.hit(robot, &punch("shot", "chest", 2.0));
    assert!(
        matches!(outcome, Ok(Outcome::Started { .. })),
        "{outcome:?}"
    );
}

#[test]
fn a_prop_stays_in_hand_through_reloads_and_is_given_back_as_it_was() {
    let (mut stage, reload) = reloadable_stage();
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Light),
    );
    stage.run(0.2);
    let settings = stage.settings_of(prop);
    stage.grab(wearer, prop);
    let (place, nodes) = (stage.position(prop), stage.graph().node_count());
    for _ in 0..3 {
        reload(&mut stage);
        assert_in!(
            stage.peak(0.5, |stage| (stage.position(prop) - place).norm()),
            0.0..0.1
        );
        assert!(stage.holds(wearer, prop));
    }
    assert_eq!(stage.graph().node_count(), nodes);
    stage.tell(wearer, GloveIntent::Throw);
    assert_in!(stage.peak(0.2, |stage| stage.speed(prop)), 8.0..20.0);
    stage.run(6.0);
    assert_eq!(stage.settings_of(prop), settings);
}

#[test]
fn assigned_and_embedded_profiles_keep_their_values() {
    let (mut stage, reload) = reloadable_stage();
    let resources = stage.headless.engine.resource_manager.clone();
    let kept = resource::load_now::<Profile>(&resources, "data/profiles/flop.hitreact").unwrap();
    let (file, mut own) = (kept.data_ref().clone(), Profile::default());
    own.max_blend_weight = 0.37;
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    stage.script::<HitReact>(robot).impacts.profile = Some(Resource::new_embedded(own.clone()));
    for _ in 0..3 {
        stage.run(0.1);
        reload(&mut stage);
        assert_eq!(*kept.data_ref(), file);
        let embedded = stage.script::<HitReact>(robot).impacts.profile.clone();
        assert_eq!(*embedded.unwrap().data_ref(), own);
    }
}
