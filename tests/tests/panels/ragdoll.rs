//! The ragdoll editor, judged by what the script reads and does.

use crate::{preview::actors, scene::with_wizards_ragdoll, workbench::*};
use fyrox::{core::algebra::Vector2, gui::message::ButtonState};
use hit_react::{
    Hit, HitReact, Impulse, Posture, Role,
    check::{Survey, SurveyedLimb},
};
use knockabout_support::scene::space::{Pose, angle_between, point, pose_of};
use tests::*;

/// An instance of the game's prefab, in which each edit must be saved as an override.
fn with_instance(name: &str) -> (Workbench, Widget) {
    let bench = Workbench::new(name, |stage| {
        stage.wall(v(0.0, -1.0, 0.0), v(50.0, 2.0, 50.0));
        stage.robot(Vec3::zeros(), game::Gait::Idle);
    });
    let page = bench.open(CHARACTER);
    (bench, page)
}

fn with_own(name: &str) -> (Workbench, Widget) {
    let bench = Workbench::new(name, |stage| {
        stage.wall(v(0.0, -1.0, 0.0), v(50.0, 2.0, 50.0));
        add_character(stage, "Robot", Vec3::zeros());
    });
    let page = bench.open(CHARACTER);
    (bench, page)
}

/// The limbs as the script would read them, each with its bone's name and pose.
fn limbs(bench: &Workbench) -> Vec<(SurveyedLimb, String, Pose)> {
    bench.with(|editor| {
        let graph = graph(editor);
        let (node, _) = graph
            .find_first_by_script::<HitReact>(graph.get_root())
            .unwrap();
        let survey = Survey::of(graph, node, graph.try_get_script_of(node).unwrap()).unwrap();
        let described = |limb: SurveyedLimb| {
            let (name, pose) = (graph[limb.bone].name_owned(), pose_of(graph, limb.bone));
            (limb, name, pose)
        };
        survey.limbs().into_iter().map(described).collect()
    })
}

#[track_caller]
fn limb(bench: &Workbench, role: Role) -> (SurveyedLimb, Pose) {
    let found = limbs(bench)
        .into_iter()
        .find(|limb| limb.0.role == Some(role));
    found.map(|(limb, _, pose)| (limb, pose)).unwrap()
}

/// All that the script reads of each limb, rounded, as text to compare.
fn state(bench: &Workbench) -> Vec<String> {
    let describe = |(limb, name, _): (SurveyedLimb, String, Pose)| {
        let (solid, [low, high]) = (&limb.solid, limb.limits);
        let figures = [
            solid.centre,
            solid.parts[0].shape.compute_local_aabb().extents().into(),
            v(solid.radius, limb.mass, 0.0),
            low,
            high,
            limb.frame * Vec3::x(),
        ];
        format!(
            "{name} {:?}",
            figures.map(|figure| figure.map(|x| (x * 1e3).round() + 0.0))
        )
    };
    let mut state: Vec<_> = limbs(bench).into_iter().map(describe).collect();
    state.sort();
    state
}

/// Asserts that an edit is one step, which undo takes back and redo makes again.
#[track_caller]
fn in_one_step(bench: &Workbench, edit: impl FnOnce()) {
    let (steps, before) = (bench.steps(), state(bench));
    edit();
    let after = state(bench);
    assert_eq!(bench.steps(), steps + 1);
    assert_ne!(after, before);
    bench.undo();
    assert_eq!(state(bench), before);
    bench.redo();
    assert_eq!(state(bench), after);
}

fn character(stage: &Stage) -> Handle<Node> {
    stage
        .graph()
        .find_first_by_script::<HitReact>(stage.graph().get_root())
        .unwrap()
        .0
}

/// How far hard blows from all sides turn an elbow of the running character, in degrees.
fn widest_elbow(stage: &mut Stage, [upper, lower]: [Role; 2]) -> f32 {
    let robot = character(stage);
    let bones = [upper, lower].map(|role| stage.bone(robot, role));
    let joint = |stage: &Stage| {
        stage
            .drawn(bones[0])
            .inv_mul(&stage.drawn(bones[1]))
            .rotation
    };
    let (rest, slack) = (joint(stage), "slack.hitreact");
    std::fs::write(slack, format!("({})", tests::actors::SHARP)).unwrap();
    let turns = [Vec3::z(), -Vec3::z(), Vec3::y()].map(|way| {
        stage
            .hit(
                robot,
                &Hit::new(slack, lower).linear(Impulse::Velocity(way * 12.0)),
            )
            .unwrap();
        stage.peak(2.5, |stage| {
            angle_between(&rest, &joint(stage)).to_degrees()
        })
    });
    turns.into_iter().fold(0.0, f32::max)
}

/// The width of a limb of the running character, as rays from the front and the back find it.
fn width(stage: &Stage, role: Role, local: Vec3) -> f32 {
    let robot = character(stage);
    let middle = point(&stage.drawn(stage.bone(robot, role)), local);
    let met = |way: Vec3| {
        stage
            .reacting(robot)
            .cast_ray(stage.graph(), middle - way, way, 1.0)
            .unwrap()
    };
    (met(Vec3::z()).point - met(-Vec3::z()).point).norm()
}

#[test]
fn a_widened_limb_and_a_tightened_elbow_are_mirrored_saved_and_shown_by_the_running_script() {
    let wizards = || {
        let bench = with_wizards_ragdoll("shape-wizard");
        let page = bench.open(CHARACTER);
        bench.select("Character");
        bench.press(page, "Set up HitReact");
        (bench, page)
    };
    let benches: [&dyn Fn() -> (Workbench, Widget); 3] = [
        &|| with_own("shape-own"),
        &|| with_instance("shape-instance"),
        &wizards,
    ];
    for (index, bench) in benches.into_iter().enumerate() {
        let (mut bench, page) = bench();
        bench.edit(|graph| {
            let animators = graph
                .linear_iter_mut()
                .filter(|node| node.is_animation_player() || node.is_absm());
            animators.for_each(|node| {
                node.set_enabled(false);
            });
        });
        let arms = [
            [Role::UpperarmL, Role::LowerarmL],
            [Role::UpperarmR, Role::LowerarmR],
        ];
        assert_in!(widest_elbow(bench.play(), arms[1]), 40.0..180.0, "{index}");
        let mass = limb(&bench, Role::LowerarmL).0.mass;
        bench.press(page, "lowerarm_l: ");
        in_one_step(&bench, || bench.enter_beside(page, "Size", 0, "0.22"));
        for name in ["Bend", "Lean", "Twist"] {
            bench.enter_beside(page, name, 0, "-4");
            in_one_step(&bench, || bench.enter_beside(page, name, 1, "6"));
        }
        in_one_step(&bench, || bench.press(page, "Mirror"));
        let edited = state(&bench);
        bench.reopen();
        assert_eq!(state(&bench), edited, "{index}");
        bench.press(page, "lowerarm_r: ");
        assert_eq!(bench.numbers_beside(page, "Size")[0], 0.22);
        let [(left, left_pose), (right, right_pose)] = arms.map(|arm| limb(&bench, arm[1]));
        assert_in!(left.mass / mass, 0.999..1.001, "{index}");
        let image = point(&left_pose, left.solid.centre).component_mul(&v(-1.0, 1.0, 1.0));
        assert_in!(
            (point(&right_pose, right.solid.centre) - image).norm(),
            0.0..0.002,
            "{index}"
        );

        let stage = bench.play();
        for (arm, limb) in arms.into_iter().zip([left, right]) {
            assert_in!(
                width(stage, arm[1], limb.solid.centre),
                0.215..0.225,
                "{index}"
            );
            assert_in!(widest_elbow(stage, arm), 2.0..20.0, "{index}");
        }
    }
}

#[test]
fn a_mirrored_limit_lets_the_other_limb_go_to_the_mirrored_places() {
    let (bench, page) = with_own("mirror");
    bench.press(page, "upperarm_l: ");
    for (name, ends) in [
        ("Bend", ["-10", "70"]),
        ("Lean", ["-50", "5"]),
        ("Twist", ["-3", "40"]),
    ] {
        (0..2).for_each(|end| bench.enter_beside(page, name, end, ends[end]));
    }
    bench.press(page, "Mirror");
    let ends = |role| {
        let ((own, pose), mut places) = (limb(&bench, role), Vec::new());
        let (joint, beside) = (pose * own.frame, pose * own.axis * 0.3 + Vec3::z() * 0.1);
        for angle in own
            .limits
            .iter()
            .flat_map(|end| (0..3).map(|axis| Vec3::ith(axis, end[axis])))
        {
            places.push(joint.translation.vector + Quat::new(joint * angle) * beside);
        }
        places
    };
    let right = ends(Role::UpperarmR);
    for left in ends(Role::UpperarmL) {
        let gaps = right
            .iter()
            .map(|right| (right - v(-left.x, left.y, left.z)).norm());
        assert_in!(gaps.fold(f32::MAX, f32::min), 0.0..0.002);
    }
}

#[test]
fn a_limb_is_clicked_and_its_handles_follow_the_pointer() {
    let (bench, page) = with_own("handles");
    let (thigh, pose) = limb(&bench, Role::ThighL);
    let middle = point(&pose, thigh.solid.centre);
    let steps = bench.steps();
    bench.drag(bench.on_screen(middle), bench.on_screen(middle));
    assert_eq!(bench.steps(), steps, "a click is no edit");
    assert_in!(
        bench.numbers_beside(page, "Mass")[0] - thigh.mass,
        -0.001..0.001
    );

    let moved = middle + v(0.0, 0.06, 0.0);
    in_one_step(&bench, || {
        bench.drag(bench.on_screen(middle), bench.on_screen(moved))
    });
    let (thigh, _) = limb(&bench, Role::ThighL);
    assert_in!(
        (bench.on_screen(point(&pose, thigh.solid.centre)) - bench.on_screen(moved)).norm(),
        0.0..1.0
    );

    let (shape, size) = (
        pose * thigh.solid.parts[0].local,
        bench.numbers_beside(page, "Size"),
    );
    let side = |reach: f32| bench.on_screen(point(&shape, Vec3::x() * reach));
    in_one_step(&bench, || bench.drag(side(size[0] / 2.0), side(0.14)));
    assert_in!(bench.numbers_beside(page, "Size")[0], 0.275..0.285);

    bench.choose(bench.row(page, "Handles"), "Open and turn");
    let all = limbs(&bench);
    let centre = |(limb, _, pose): &(SurveyedLimb, String, Pose)| point(pose, limb.solid.centre);
    let reach = all
        .iter()
        .map(|limb| (centre(limb) - centre(&all[0])).norm() + limb.0.solid.radius)
        .fold(0.0, f32::max);
    let radius = (2.2 * limb(&bench, Role::ThighL).0.solid.radius).clamp(0.25 * reach, 0.4 * reach);
    // The hip's lean swings it across the picture.
    let bend = (thigh.limits[0].x + thigh.limits[1].x) / 2.0;
    let rim = |lean: f32| {
        let sines = v(bend, 0.0, lean).map(|angle| (angle / 2.0).sin());
        let turn = Quat::new_normalize(fyrox::core::algebra::Quaternion::from_parts(
            (1.0 - sines.norm_squared()).sqrt(),
            sines,
        ));
        bench.on_screen(point(&pose, thigh.frame * turn * Vec3::y() * radius))
    };
    in_one_step(&bench, || {
        bench.drag(rim(thigh.limits[1].z), rim(60f32.to_radians()))
    });
    assert_in!(bench.numbers_beside(page, "Lean")[1], 59.0..=61.0);
}

#[test]
fn a_dragged_limb_stops_at_its_limit_and_changes_nothing() {
    let (bench, page) = with_own("feel");
    let ((thigh, pose), before) = (limb(&bench, Role::ThighL), state(&bench));
    let held = point(&pose, thigh.solid.centre) - Vec3::y() * 0.1;
    bench.mouse(bench.on_screen(held), Some(ButtonState::Pressed));
    bench.mouse(bench.on_screen(held + v(0.4, 0.3, 0.0)), None);
    bench.settle();
    bench.assert_shows(page, "35° (its limit)");
    bench.mouse(Vector2::zeros(), Some(ButtonState::Released));
    bench.settle();
    assert_eq!(state(&bench), before);
}

#[test]
fn masses_are_set_and_a_refit_brings_the_fitted_limb_back() {
    let (bench, page) = with_own("masses");
    let (fitted, share) = (state(&bench), |bench: &Workbench| {
        limb(bench, Role::Head).0.mass / limb(bench, Role::Chest).0.mass
    });
    bench.press(page, "calf_l: ");
    in_one_step(&bench, || bench.choose(bench.row(page, "Shape"), "Box"));
    bench.enter_beside(page, "Bend", 1, "20");
    in_one_step(&bench, || bench.press(page, "Refit"));
    assert_eq!(state(&bench), fitted);
    bench.enter_beside(page, "Size", 0, "0.3");
    in_one_step(&bench, || bench.press(page, "Refit all"));
    assert_eq!(state(&bench), fitted);

    let before = share(&bench);
    in_one_step(&bench, || bench.enter_beside(page, "Total", 0, "140"));
    assert_in!(
        limbs(&bench).iter().map(|limb| limb.0.mass).sum::<f32>(),
        139.99..140.01
    );
    assert_in!(share(&bench) / before, 0.999..1.001);
    in_one_step(&bench, || bench.enter_beside(page, "Mass", 0, "0.002"));
    assert_in!(limb(&bench, Role::CalfL).0.mass, 0.00199..0.00201);
    for (name, nasty) in ["Size", "Bend", "Mass", "Total"]
        .into_iter()
        .flat_map(|name| ["0", "-1", "1e30", "NaN"].map(|nasty| (name, nasty)))
    {
        bench.enter_beside(page, name, 0, nasty);
        assert!(
            limbs(&bench).iter().all(|(limb, ..)| limb.mass > 0.0
                && limb.mass.is_finite()
                && limb.solid.radius.is_normal()),
            "{name} {nasty}"
        );
    }
}

#[test]
fn a_limb_is_removed_and_added_again_and_the_character_still_falls_and_rises() {
    for start in [with_own, with_instance] {
        let (mut bench, page) = start("limbs");
        let (count, (forearm, pose)) = (limbs(&bench).len(), limb(&bench, Role::LowerarmL));
        let above_hand = |bench: &Workbench| {
            limbs(bench)[limb(bench, Role::HandL).0.parent.unwrap()]
                .1
                .clone()
        };
        bench.press(page, "pelvis: ");
        bench.press(page, "Remove");
        bench.assert_shows(page, "so it stays");
        bench.press(page, "lowerarm_l: ");
        in_one_step(&bench, || bench.press(page, "Remove"));
        bench.reopen();
        assert_eq!(
            (limbs(&bench).len(), &*above_hand(&bench)),
            (count - 1, "upperarm_l")
        );
        let stage = bench.play();
        stage.assert_falls_and_rises(character(stage), 1.0, "with no forearm");

        bench.press(page, "Add limb");
        let bone = bench.on_screen(pose.translation.vector);
        in_one_step(&bench, || bench.drag(bone, bone));
        bench.reopen();
        assert_eq!(
            (limbs(&bench).len(), &*above_hand(&bench)),
            (count, "lowerarm_l")
        );
        let (added, _) = limb(&bench, Role::LowerarmL);
        assert_in!(
            (added.solid.centre - forearm.solid.centre).norm()
                + (added.limits[1] - forearm.limits[1]).norm(),
            0.0..0.002
        );
        let stage = bench.play();
        stage.assert_falls_and_rises(character(stage), 1.0, "with a new forearm");
    }
}

#[test]
#[ignore = "needs KNOCKABOUT_RIGS"]
fn each_job_can_be_done_on_the_mannequin_and_the_knight() {
    for name in ["human-addon-animations.glb", "Knight.glb"] {
        let mut models = project::third_party_rigs().into_iter();
        let model = models.find(|model| model.ends_with(name)).expect(name);
        let (mut bench, page) =
            crate::models::set_up(name, &std::fs::read(model).unwrap(), |_, _| {});
        let (forearm, pose) = limb(&bench, Role::LowerarmR);
        let middle = bench.on_screen(point(&pose, forearm.solid.centre));
        bench.drag(middle, middle);
        in_one_step(&bench, || bench.drag(middle, middle + Vector2::y() * 3.0));
        in_one_step(&bench, || bench.enter_beside(page, "Size", 0, "0.2"));
        in_one_step(&bench, || bench.enter_beside(page, "Bend", 1, "60"));
        in_one_step(&bench, || bench.press(page, "Mirror"));
        in_one_step(&bench, || bench.press(page, "Refit"));
        in_one_step(&bench, || bench.enter_beside(page, "Total", 0, "70"));
        in_one_step(&bench, || bench.press(page, "Remove"));
        let bone = bench.on_screen(pose.translation.vector);
        bench.press(page, "Add limb");
        in_one_step(&bench, || bench.drag(bone, bone));
        bench.choose(bench.list(page, "Choose a role"), "lowerarm_r");
        bench.drag(bone, bone);
        bench.assert_shows(page, "is the lowerarm_r");
        let edited = state(&bench);
        bench.reopen();
        assert_eq!(state(&bench), edited, "{name}");
        bench.press(page, "Drop");
        bench.until("the fall", |bench| {
            actors(bench)
                .first()
                .is_some_and(|actor| actor.posture == Posture::Down)
        });
        bench.until("the get-up", |bench| actors(bench).is_empty());

        let stage = bench.play();
        stage.wall(v(0.0, -1.0, 0.0), v(50.0, 2.0, 50.0));
        stage.assert_falls_and_rises(character(stage), 1.0, name);
    }
}

#[test]
fn a_role_is_given_to_the_bone_that_is_clicked() {
    let (mut bench, page) = with_instance("role");
    let bone = bench.on_screen(limb(&bench, Role::Spine).1.translation.vector);
    bench.choose(bench.list(page, "Choose a role"), "chest");
    bench.drag(bone, bone);
    bench.assert_shows(page, "chest: spine_01");
    let stage = bench.play();
    assert_eq!(
        stage.graph()[stage.bone(character(stage), Role::Chest)].name(),
        "spine_01"
    );
}

#[test]
fn the_body_is_dropped_dragged_and_shoved_and_then_stands_still_again() {
    let (bench, page) = with_own("trials");
    bench.press(page, "Drop");
    bench.until("the drop", |bench| {
        actors(bench)
            .first()
            .is_some_and(|actor| actor.head.y > 1.8)
    });
    bench.until("the landing", |bench| actors(bench)[0].head.y < 0.4);
    bench.tick(40);
    let head = actors(&bench)[0].head;
    bench.mouse(bench.on_screen(head), Some(ButtonState::Pressed));
    bench.mouse(bench.on_screen(head + Vec3::y()), None);
    bench.tick(200);
    assert_eq!(actors(&bench)[0].posture, Posture::Down);
    assert_in!((actors(&bench)[0].head - head - Vec3::y()).norm(), 0.0..0.4);
    bench.mouse(Vector2::zeros(), Some(ButtonState::Released));
    bench.until("the get-up", |bench| actors(bench).is_empty());

    bench.press(page, "Shove");
    bench.until("the stagger", |bench| {
        actors(bench)
            .first()
            .is_some_and(|actor| actor.head.z < -0.5)
    });
    bench.until("its end", |bench| actors(bench).is_empty());
    assert_eq!(bench.steps(), 0);
}
