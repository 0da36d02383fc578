//! Frames between ticks, by the executor's own loop.

use fyrox::{
    engine::ApplicationLoopController,
    plugin::PluginContext,
    scene::{camera::CameraBuilder, pivot::PivotBuilder},
};
use game::Gait;
use hit_react::{HitReact, Interpolation, Posture, Role};
use std::cell::Cell;
use tests::{actors::*, stage::at, *};
use whalium::{GloveIntent, Mass};

/// A display that draws a stage.
struct Display {
    interpolation: Interpolation,
    hertz: f32,
    /// The scene runs one tick in this many.
    slowness: u32,
    ticks: u32,
    lag: f32,
}

impl Display {
    fn at(hertz: f32) -> Self {
        Self {
            interpolation: Interpolation::default(),
            hertz,
            slowness: 1,
            ticks: 0,
            lag: 0.0,
        }
    }

    fn call(
        &mut self,
        stage: &mut Stage,
        step: impl FnOnce(&mut Interpolation, &mut PluginContext),
    ) {
        let engine = &mut stage.headless.engine;
        let mut context = PluginContext {
            scenes: &mut engine.scenes,
            resource_manager: &engine.resource_manager,
            user_interfaces: &mut engine.user_interfaces,
            graphics_context: &mut engine.graphics_context,
            dt: stage.dt,
            lag: &mut self.lag,
            serialization_context: &engine.serialization_context,
            widget_constructors: &engine.widget_constructors,
            dyn_type_constructors: &engine.dyn_type_constructors,
            performance_statistics: &Default::default(),
            elapsed_time: 0.0,
            script_processor: &engine.script_processor,
            loop_controller: ApplicationLoopController::Headless {
                running: &Cell::new(true),
            },
            task_pool: &mut engine.task_pool,
            input_state: &Default::default(),
        };
        step(&mut self.interpolation, &mut context);
    }

    /// `each_tick` is the game's own update.
    fn frame_with(&mut self, stage: &mut Stage, mut each_tick: impl FnMut(&mut Stage, u32)) {
        self.lag += 1.0 / self.hertz;
        while self.lag >= stage.dt {
            *stage.headless.engine.scenes[stage.scene].enabled =
                self.ticks.is_multiple_of(self.slowness);
            self.call(stage, Interpolation::before_tick);
            each_tick(stage, self.ticks);
            stage.tick();
            (self.lag, self.ticks) = (self.lag - stage.dt, self.ticks + 1);
        }
        self.call(stage, Interpolation::before_frame);
    }

    fn film<T>(&mut self, stage: &mut Stage, seconds: f32, look: impl Fn(&Stage) -> T) -> Vec<T> {
        let frames = (0..(seconds * self.hertz) as usize).map(|_| {
            self.frame_with(stage, |_, _| {});
            look(stage)
        });
        frames.collect()
    }
}

fn steps(places: &[Vec3]) -> impl Iterator<Item = f32> {
    places.windows(2).map(|pair| (pair[1] - pair[0]).norm())
}

fn add_child(stage: &mut Stage, parent: Handle<RigidBody>, place: Vec3) -> Handle<Node> {
    let child = PivotBuilder::new(at("Mesh", place)).build(stage.graph_mut());
    stage.graph_mut().link_nodes(child, parent);
    child.to_base()
}

fn drifting(stage: &mut Stage, velocity: Vec3) -> Handle<RigidBody> {
    let prop = stage.prop_with(v(0.0, 5.0, 0.0), |_| {});
    stage.graph_mut()[prop].set_gravity_scale(0.0);
    stage.launch(prop, velocity);
    prop
}

#[test]
fn steady_motion_moves_the_same_distance_in_each_frame_at_any_rate_and_in_slow_motion() {
    for (hertz, slowness, speed) in [
        (144.0, 1, 3.0),
        (75.0, 1, 3.0),
        (50.0, 1, 3.0),
        (144.0, 4, 3.0),
        (144.0, 1, 80.0),
    ] {
        let (mut stage, mut display) = (
            Stage::void(),
            Display {
                slowness,
                ..Display::at(hertz)
            },
        );
        let prop = drifting(&mut stage, v(speed, 0.0, 0.0));
        let mesh = add_child(&mut stage, prop, Vec3::zeros());
        let camera = CameraBuilder::new(at("Camera", v(0.0, 1.0, -3.0))).build(stage.graph_mut());
        stage.graph_mut().link_nodes(camera, prop);
        display.film(&mut stage, 0.5, |_| ());
        let frames = display.film(&mut stage, 1.0, |stage| {
            let view = stage.graph()[camera].view_matrix().try_inverse().unwrap();
            (stage.drawn(mesh).translation.vector, view.column(3).xyz())
        });
        let (meshes, eyes): (Vec<_>, Vec<_>) = frames.into_iter().unzip();
        for step in steps(&meshes).chain(steps(&eyes)) {
            assert_in!(
                step * hertz * slowness as f32 / speed,
                0.99..1.01,
                "{hertz} Hz, 1 in {slowness}"
            );
        }
    }
}

#[test]
fn a_point_on_a_spinning_body_keeps_its_radius_and_its_speed() {
    let (mut stage, mut display) = (Stage::void(), Display::at(144.0));
    let prop = drifting(&mut stage, Vec3::zeros());
    stage.graph_mut()[prop].set_ang_vel(v(0.0, 0.0, 12.0));
    let rim = add_child(&mut stage, prop, Vec3::x());
    display.film(&mut stage, 0.1, |_| ());
    let places = display.film(&mut stage, 0.12, |stage| {
        stage.drawn(rim).translation.vector
    });
    for (place, step) in places.iter().zip(steps(&places)) {
        assert_in!((place - v(0.0, 5.0, 0.0)).norm(), 0.9999..1.0001);
        assert_in!(step * 144.0 / 12.0, 0.99..1.01);
    }
}

#[test]
fn a_held_prop_is_drawn_steadily_as_its_wearer_walks() {
    let (mut stage, mut display) = (Stage::with_floor(), Display::at(144.0));
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Light),
    );
    let mesh = add_child(&mut stage, prop, Vec3::zeros());
    stage.grab(wearer, prop);
    stage.launch(wearer.body, v(3.0, 0.0, 0.0));
    display.film(&mut stage, 2.0, |_| ());
    let places = display.film(&mut stage, 1.0, |stage| {
        stage.drawn(mesh).translation.vector
    });
    steps(&places).for_each(|step| assert_in!(step * 144.0 / 3.0, 0.99..1.01));
}

#[test]
fn a_teleport_or_a_cut_is_never_drawn_half_way() {
    for (distance, is_cut) in [(5.0, false), (0.3, true)] {
        let (mut stage, mut display) = (Stage::void(), Display::at(144.0));
        let prop = drifting(&mut stage, Vec3::zeros());
        let mesh = add_child(&mut stage, prop, Vec3::zeros());
        display.film(&mut stage, 0.2, |_| ());
        stage.graph_mut()[prop].set_position(v(distance, 5.0, 0.0));
        if is_cut {
            display.interpolation.cut(stage.scene, prop.to_base());
        }
        let places = display.film(&mut stage, 0.2, |stage| stage.drawn(mesh).translation.x);
        assert!(
            places.iter().all(|&x| x == 0.0 || x == distance),
            "{places:?}"
        );
        assert_eq!(places.last(), Some(&distance));
    }
}

#[test]
fn through_a_fall_and_a_get_up_bones_keep_their_length_and_no_frame_jumps() {
    let (mut stage, mut display) = (Stage::with_floor(), Display::at(144.0));
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    display.film(&mut stage, 0.3, |_| ());
    stage.script::<HitReact>(robot).knock_down().unwrap();
    stage.hit(robot, &punch("melee", "chest", 6.0)).unwrap();
    let bones = [Role::LowerarmL, Role::HandL, Role::Head].map(|role| stage.bone(robot, role));
    let frames = display.film(&mut stage, 8.0, |stage| {
        bones.map(|bone| stage.drawn(bone).translation.vector)
    });
    assert_eq!(stage.posture(robot), Posture::Standing);
    let length = |[elbow, hand, _]: &[Vec3; 3]| (hand - elbow).norm();
    for frame in &frames {
        assert_in!(length(frame) - length(&frames[0]), -0.001..0.001);
    }
    // The head's speed changes by less than it would if it stood still for one frame of its fall.
    let speeds: Vec<_> = steps(&frames.iter().map(|frame| frame[2]).collect::<Vec<_>>())
        .map(|step| step * 144.0)
        .collect();
    let fastest = speeds.iter().copied().fold(0.0, f32::max);
    assert_in!(fastest, 2.0..9.0);
    for pair in speeds.windows(2).skip(10) {
        assert_in!(pair[1] - pair[0], -fastest..1.0);
    }
}

#[test]
fn the_simulation_is_the_same_bit_for_bit() {
    let play = |mut display: Option<Display>| {
        let mut stage = Stage::with_floor();
        let robot = stage.robot(v(0.0, 0.0, 3.5), Gait::Run);
        let (wearer, prop) = (
            stage.wearer(Vec3::zeros()),
            stage.prop(2.0, 1.0, Mass::Medium),
        );
        stage.script::<HitReact>(robot).knock_down.strength = Some(60.0);
        stage.grab(wearer, prop);
        let (mut states, mut fell) = (Vec::new(), false);
        let mut each_tick = |stage: &mut Stage, tick| {
            if tick == 20 {
                stage.tell(wearer, GloveIntent::Throw);
            }
            fell |= stage.posture(robot) == Posture::Down;
            let nodes = stage.graph().linear_iter();
            states.push(
                nodes
                    .map(|node| node.global_transform().map(f32::to_bits))
                    .collect::<Vec<_>>(),
            );
        };
        match &mut display {
            Some(display) => (0..1000).for_each(|_| display.frame_with(&mut stage, &mut each_tick)),
            None => (0..400).for_each(|tick| {
                each_tick(&mut stage, tick);
                stage.tick();
            }),
        }
        assert!(fell);
        states.truncate(400);
        states
    };
    assert!(play(None) == play(Some(Display::at(144.0))));
}
