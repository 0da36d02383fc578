//! The ready-made scripts. A key's event cannot be made without a window, so these bind mouse buttons.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    event::{DeviceEvent, DeviceId, ElementState, Event, MouseButton, WindowEvent},
    plugin::error::GameResult,
    scene::{base::BaseBuilder, camera::CameraBuilder, pivot::PivotBuilder},
    script::{ScriptContext, ScriptTrait},
};
use game::Gait;
use hit_react::{EventKind, HitReact, Posture, Profile, Role};
use knockabout_scripts::{Button, FirstPersonPlayer, GloveControls, HitTrigger, TriggerEffect};
use knockabout_support::scene::script::{self, Transient};
use tests::{stage::at, *};
use whalium::{Glove, Mass, Pearl, PearlState};

/// Gives events to the scripts, as the executor does.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0e6f3b7a-52d1-4c98-a4e0-71b9c3d5f216")]
struct Window {
    #[reflect(hidden)]
    #[visit(skip)]
    events: Transient<Vec<Input>>,
}

#[derive(Clone, Copy)]
enum Input {
    Button(MouseButton, ElementState),
    Mouse(f64, f64),
    FocusLost,
}

fn deliver<T: ScriptTrait + Default>(event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
    let graph = &mut ctx.scene.graph;
    ctx.handle = graph.find_first_by_script::<T>(graph.get_root()).unwrap().0;
    let mut own = script::take::<T>(graph, ctx.handle).unwrap();
    own.on_os_event(event, ctx)?;
    script::put_back(&mut ctx.scene.graph, ctx.handle, own);
    Ok(())
}

impl ScriptTrait for Window {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (own, device_id) = (ctx.handle, DeviceId::dummy());
        let of_window = |event| Event::WindowEvent {
            window_id: 0.into(),
            event,
        };
        for input in self.events.drain(..) {
            let event = match input {
                Input::Button(button, state) => of_window(WindowEvent::MouseInput {
                    device_id,
                    state,
                    button,
                }),
                Input::Mouse(x, y) => Event::DeviceEvent {
                    device_id,
                    event: DeviceEvent::MouseMotion { delta: (x, y) },
                },
                Input::FocusLost => of_window(WindowEvent::Focused(false)),
            };
            deliver::<FirstPersonPlayer>(&event, ctx)?;
            deliver::<GloveControls>(&event, ctx)?;
        }
        ctx.handle = own;
        Ok(())
    }
}

struct Game {
    stage: Stage,
    window: Handle<Node>,
    player: Handle<RigidBody>,
    head: Handle<Node>,
}

impl Game {
    fn new() -> Self {
        let mut stage = Stage::with_floor();
        let player = knockabout_scripts::add_player(stage.graph_mut());
        let head = *stage.script::<FirstPersonPlayer>(player).head;
        // It must come back from a file as it was made.
        stage.save_and_load();
        let window = PivotBuilder::new(BaseBuilder::new().with_script(Window::default()));
        let window = window.build(stage.graph_mut()).to_base();
        Self {
            stage,
            window,
            player,
            head,
        }
    }

    fn give(&mut self, input: Input, seconds: f32) {
        self.stage.script::<Window>(self.window).events.push(input);
        self.stage.run(seconds);
    }

    fn hold(&mut self, button: MouseButton, seconds: f32) {
        self.give(Input::Button(button, ElementState::Pressed), seconds);
        self.give(Input::Button(button, ElementState::Released), 0.04);
    }

    /// Takes the cursor, and tilts the view down by an angle in degrees.
    fn tilt(&mut self, degrees: f64) {
        self.hold(MouseButton::Right, 0.0);
        self.give(Input::Mouse(0.0, degrees / 0.14), 0.05);
    }
}

#[test]
fn a_crate_is_pulled_and_thrown_at_a_character_with_the_mouse() {
    let mut game = Game::new();
    let robot = game.stage.robot(v(0.0, 0.0, 6.0), Gait::Idle);
    let prop = game.stage.prop(0.0, 3.0, Mass::Light);
    game.stage.run(0.2);
    game.tilt(24.0);
    game.hold(MouseButton::Right, 1.5);
    assert_eq!(
        game.stage.script::<Glove>(game.head).held().next(),
        Some(prop)
    );
    game.tilt(-24.0);
    game.stage.run(0.5);
    game.hold(MouseButton::Left, 0.5);
    assert_in!(game.stage.speed(prop), 10.0..25.0);
    game.stage
        .until(1.0, |stage| stage.reacting(robot).is_reacting());
}

#[test]
fn the_player_walks_where_it_looks_jumps_and_stops_when_the_window_is_left() {
    let mut game = Game::new();
    let script = game.stage.script::<FirstPersonPlayer>(game.player);
    (*script.forward, *script.jump) = (Button::ForwardMouse, Button::MiddleMouse);
    game.give(Input::Mouse(500.0, 0.0), 0.1);
    game.tilt(30.0);
    game.give(Input::Mouse(90.0 / 0.14, 0.0), 0.1);
    game.give(
        Input::Button(MouseButton::Forward, ElementState::Pressed),
        1.0,
    );
    game.give(Input::FocusLost, 0.5);
    let place = game.stage.position(game.player);
    assert_in!(place.x, -4.7..-4.3, "the right is -X");
    assert_in!(
        place.z,
        -0.02..0.02,
        "the mouse does nothing before a click"
    );
    assert_in!(game.stage.speed(game.player), 0.0..0.01);
    game.hold(MouseButton::Middle, 0.0);
    assert_in!(
        game.stage.peak(1.5, |stage| stage.position(game.player).y),
        0.9..1.1
    );
}

#[test]
fn a_shot_uses_the_chosen_profile_and_a_shove_reaches_only_what_is_near() {
    let mut game = Game::new();
    let robot = game.stage.robot(v(0.0, 0.0, 4.0), Gait::Idle);
    let mut faint = Profile::default();
    (faint.max_blend_weight, faint.bone_blend_rate) = (0.2, 99.0);
    let script = game.stage.script::<FirstPersonPlayer>(game.player);
    (script.shoot.button, script.shove.button) = (Button::MiddleMouse, Button::BackMouse);
    script.shoot.profile = Some(fyrox::asset::Resource::new_embedded(faint));
    game.tilt(6.0);
    game.hold(MouseButton::Back, 0.1);
    assert!(!game.stage.reacting(robot).is_reacting());
    game.hold(MouseButton::Middle, 0.0);
    assert_in!(
        game.stage
            .peak(3.0, |stage| stage.weight(robot, Role::Chest)),
        0.19..0.21
    );
    game.stage.graph_mut()[game.player].set_position(v(0.0, 0.0, 2.0));
    game.tilt(6.0);
    game.hold(MouseButton::Back, 0.0);
    game.stage.run(2.0);
    assert_in!(game.stage.position(robot).z, 4.3..8.0, "it staggers away");
}

#[test]
fn a_shot_moves_a_sleeping_crate_and_a_pearl_lands_under_the_crosshair() {
    let mut game = Game::new();
    let prop = game.stage.prop(0.0, 3.0, Mass::Light);
    game.stage
        .script::<FirstPersonPlayer>(game.player)
        .shoot
        .button = Button::MiddleMouse;
    *game.stage.script::<GloveControls>(game.head).pulling_pearl = Button::BackMouse;
    game.stage.run(3.0);
    game.tilt(25.0);
    game.hold(MouseButton::Middle, 0.0);
    assert_in!(game.stage.speed(prop), 3.0..6.1);
    game.stage.graph_mut().remove_node(prop);
    let pearl = game.stage.named(game.head, "Pulling pearl");
    game.hold(MouseButton::Back, 1.0);
    let aimed = v(0.0, 0.0, 1.6 / 25f32.to_radians().tan());
    assert_in!((game.stage.position(pearl) - aimed).norm(), 0.0..0.15);
    game.hold(MouseButton::Back, 1.0);
    assert_eq!(
        game.stage.script::<Pearl>(pearl).state(),
        PearlState::Stowed
    );
}

#[test]
fn the_players_camera_takes_over_and_a_wrong_set_up_names_its_fix() {
    let mut game = Game::new();
    let other = CameraBuilder::new(BaseBuilder::new()).build(game.stage.graph_mut());
    game.stage.tick();
    let own = game.stage.named(game.head, "Camera");
    assert!(
        !game.stage.graph()[other].is_enabled() && game.stage.graph()[own].as_camera().is_enabled()
    );

    let base = at("Walker", Vec3::zeros()).with_script(FirstPersonPlayer::default());
    PivotBuilder::new(base).build(game.stage.graph_mut());
    game.stage.run(0.1);
    game.stage.expect_log(&["Walker", "dynamic rigid body"]);
    let base = at("Hand", Vec3::zeros()).with_script(GloveControls::default());
    PivotBuilder::new(base).build(game.stage.graph_mut());
    game.stage.run(0.1);
    game.stage.expect_log(&["Hand", "no Glove"]);
}

/// A tripwire 2 cm thick, across Z at the height of a shin.
fn tripwire(stage: &mut Stage, effect: TriggerEffect) {
    let mut trigger = HitTrigger::default();
    (*trigger.size, *trigger.effect) = (v(4.0, 0.02, 0.02), effect);
    PivotBuilder::new(at("Wire", v(0.0, 0.3, 0.0)).with_script(trigger)).build(stage.graph_mut());
}

#[test]
fn a_trigger_hits_once_for_each_time_that_a_character_enters_it() {
    let mut stage = Stage::with_floor();
    let (robot, bystander) = (
        stage.robot(v(0.0, 0.0, -2.0), Gait::Idle),
        stage.robot(v(3.0, 0.0, 0.0), Gait::Idle),
    );
    tripwire(&mut stage, TriggerEffect::Hit);
    for (z, expected) in [(-2.0, 0), (0.0, 1), (2.0, 0), (0.0, 1)] {
        stage.graph_mut()[robot].set_position(v(0.0, 0.0, z));
        stage.watch(2.0, |stage| {
            assert!(!stage.reacting(bystander).is_reacting())
        });
        let events = stage.hit_events();
        let strikes = events.iter().filter(|event| {
            matches!(
                event,
                EventKind::Struck {
                    role: Role::Chest,
                    ..
                }
            )
        });
        assert_eq!(strikes.count(), expected, "at {z}");
    }
}

#[test]
fn a_trigger_fells_or_kills_along_its_push() {
    for effect in [TriggerEffect::KnockDown, TriggerEffect::Kill] {
        let mut stage = Stage::with_floor();
        let robot = stage.robot(Vec3::zeros(), Gait::Idle);
        tripwire(&mut stage, effect);
        stage.run(1.5);
        assert_eq!(stage.posture(robot), Posture::Down);
        assert_in!(
            stage.drawn(stage.bone(robot, Role::Head)).translation.z,
            0.5..4.0
        );
        assert_eq!(
            stage.script::<HitReact>(robot).is_dead(),
            effect == TriggerEffect::Kill
        );
    }
}
