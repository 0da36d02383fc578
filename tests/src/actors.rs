//! Characters on a stage, and measurements of them as they are drawn.

use crate::{Handle, Node, SceneGraph, Stage, Vec3, project, stage::at, v};
use fyrox::{
    core::futures::executor::block_on,
    generic_animation::machine::Parameter,
    scene::{
        animation::absm::AnimationBlendingStateMachine, pivot::PivotBuilder,
        rigidbody::RigidBodyType,
    },
};
use game::{Gait, Patrol};
use hit_react::{Hit, HitReact, Impulse, Outcome, Posture, Refusal, Role};
use knockabout_support::scene::{
    clips,
    space::{Pose, angle_between, pose_of_matrix},
};

/// Full weight at once, for a second, with the built-in muscles.
pub const SHARP: &str = "blend_in: (time: 0), blend_hold_time: 1, max_blend_weight: 1, bone_blend_rate: 1000, cooldown: 0";

/// Writes a profile with these fields, and returns its path.
pub fn profile(name: &str, fields: &str) -> String {
    project::scratch_file(&format!("{name}.hitreact"), &format!("({fields})"))
}

/// A velocity change from the front.
pub fn punch(profile: &str, bone: &str, speed: f32) -> Hit {
    Hit::new(profile, bone).linear(Impulse::Velocity(v(0.0, 0.0, -speed)))
}

/// A character, and a twin that is never hit.
#[derive(Clone, Copy)]
pub struct Pair {
    pub hit: Handle<Node>,
    pub twin: Handle<Node>,
}

impl Stage {
    /// An instance of the robot that stands where it is put, falls only on request, and gets up by its clips.
    pub fn robot(&mut self, position: Vec3, gait: Gait) -> Handle<Node> {
        let robot = self.instance("data/prefabs/robot.rgs", position);
        assert!(
            self.graph()[robot]
                .script(0)
                .is_some_and(|script| script.cast::<Patrol>().is_some())
        );
        self.graph_mut()[robot].remove_script(0);
        // With fewer scripts than its prefab, an instance inherits none of their settings on load.
        for script in self.graph_mut()[robot].scripts_mut() {
            fyrox::core::variable::mark_inheritable_properties_modified(
                script,
                &[std::any::TypeId::of::<fyrox::asset::untyped::UntypedResource>()],
            );
        }
        self.graph_mut()[robot]
            .as_rigid_body_mut()
            .set_body_type(RigidBodyType::KinematicPositionBased);
        let knock_down = &mut self.script::<HitReact>(robot).knock_down;
        knock_down.strength = None;
        knock_down.face_up_clip = "get_up_from_back".into();
        knock_down.face_down_clip = "get_up_from_front".into();
        let machine = self.named(robot, "Gaits");
        let machine = self
            .graph_mut()
            .try_get_mut_of_type::<AnimationBlendingStateMachine>(machine)
            .unwrap();
        machine
            .machine_mut()
            .set_parameter(Gait::PARAMETER, Parameter::Index(gait as u32));
        robot
    }

    /// The robot's bare model, running on the spot, with the ragdoll of the robot's prefab.
    pub fn extra(&mut self, position: Vec3) -> Handle<Node> {
        let resources = &self.headless.engine.resource_manager;
        let prefab = block_on(resources.request("data/prefabs/robot.rgs")).unwrap();
        let mut script = HitReact::default();
        script
            .ragdoll_prefab
            .set_value_and_mark_modified(Some(prefab));
        let model = self.instance("data/models/robot.glb", Vec3::zeros());
        clips::play_only(self.graph_mut(), model, Some("run"));
        let base = at("Extra", position).with_child(model).with_script(script);
        PivotBuilder::new(base).build(self.graph_mut()).to_base()
    }

    /// Two robots in step, the first at the origin, with their scripts started.
    pub fn robots(&mut self, gait: Gait) -> Pair {
        let pair = Pair {
            hit: self.robot(Vec3::zeros(), gait),
            twin: self.robot(v(-8.0, 0.0, 0.0), gait),
        };
        self.run(0.3);
        pair
    }

    pub fn hit(&mut self, character: Handle<Node>, hit: &Hit) -> Result<Outcome, Refusal> {
        self.script::<HitReact>(character).hit(hit)
    }

    pub fn reacting(&self, character: Handle<Node>) -> &HitReact {
        self.graph().try_get_script_of(character).unwrap()
    }

    pub fn posture(&self, character: Handle<Node>) -> Posture {
        self.reacting(character).posture()
    }

    pub fn bone(&self, character: Handle<Node>, role: Role) -> Handle<Node> {
        self.reacting(character)
            .bone_of(role)
            .unwrap_or_else(|| panic!("it has no {role}"))
    }

    pub fn weight(&self, character: Handle<Node>, role: Role) -> f32 {
        let bone = self.bone(character, role);
        self.reacting(character)
            .limbs()
            .find(|limb| limb.bone == bone)
            .unwrap()
            .weight
    }

    /// A node as it is drawn, in the world.
    pub fn drawn(&self, node: Handle<Node>) -> Pose {
        pose_of_matrix(&self.graph()[node].global_transform())
    }

    /// Every limb's bone as it is drawn, in the world.
    pub fn drawn_limbs(&self, character: Handle<Node>) -> Vec<Pose> {
        self.reacting(character)
            .limbs()
            .map(|limb| self.drawn(limb.bone))
            .collect()
    }

    fn in_model(&self, character: Handle<Node>, bone: Handle<Node>) -> Pose {
        self.drawn(character).inv_mul(&self.drawn(bone))
    }

    /// The angle between a bone and the twin's, in degrees.
    pub fn deflection(&self, pair: Pair, role: Role) -> f32 {
        let [hit, twin] =
            [pair.hit, pair.twin].map(|node| self.in_model(node, self.bone(node, role)).rotation);
        angle_between(&hit, &twin).to_degrees()
    }

    /// The angle between a bone's own joint and the twin's, in degrees.
    pub fn bend(&self, pair: Pair, role: Role) -> f32 {
        let local = |bone: Handle<Node>| {
            self.drawn(self.graph()[bone].parent())
                .inv_mul(&self.drawn(bone))
                .rotation
        };
        angle_between(
            &local(self.bone(pair.hit, role)),
            &local(self.bone(pair.twin, role)),
        )
        .to_degrees()
    }

    /// From the twin's bone to the character's, in metres.
    pub fn offset(&self, pair: Pair, role: Role) -> Vec3 {
        let [hit, twin] = [pair.hit, pair.twin].map(|node| {
            self.in_model(node, self.bone(node, role))
                .translation
                .vector
        });
        hit - twin
    }

    /// The greatest deflection of any limb, in degrees.
    pub fn worst(&self, pair: Pair) -> f32 {
        let limbs = self
            .reacting(pair.hit)
            .limbs()
            .zip(self.reacting(pair.twin).limbs());
        let angles = limbs.map(|(a, b)| {
            angle_between(
                &self.in_model(pair.hit, a.bone).rotation,
                &self.in_model(pair.twin, b.bone).rotation,
            )
        });
        angles.max_by(f32::total_cmp).unwrap().to_degrees()
    }

    /// The greatest difference from the twin in the distance between a bone and its parent, in metres.
    pub fn stretch(&self, pair: Pair) -> f32 {
        let length = |bone: Handle<Node>| {
            (self.drawn(bone).translation.vector
                - self.drawn(self.graph()[bone].parent()).translation.vector)
                .norm()
        };
        let limbs = self
            .reacting(pair.hit)
            .limbs()
            .zip(self.reacting(pair.twin).limbs())
            .skip(1);
        limbs
            .map(|(a, b)| (length(a.bone) - length(b.bone)).abs())
            .max_by(f32::total_cmp)
            .unwrap()
    }

    /// Knocks a character down, and asserts that it comes to rest within 5 s, above the floor and
    /// in one piece, and then gets up. `size` is 1 for a person.
    #[track_caller]
    pub fn assert_falls_and_rises(&mut self, character: Handle<Node>, size: f32, name: &str) {
        let span = |stage: &Self| {
            let limbs = stage.drawn_limbs(character);
            limbs
                .iter()
                .map(|limb| (limb.translation.vector - limbs[0].translation.vector).norm())
                .fold(0.0, f32::max)
        };
        let (standing, height) = (span(self), self.drawn_limbs(character)[0].translation.y);
        self.script::<HitReact>(character).knock_down.stay_down = true;
        self.script::<HitReact>(character).knock_down().unwrap();
        self.hit(
            character,
            &Hit::new("melee", "chest").linear(Impulse::Velocity(v(2.0, 0.0, -3.0))),
        )
        .unwrap();
        let widest = self.peak(4.8, |stage| span(stage));
        crate::assert_in!(widest / standing, 0.5..1.9, "{name}");
        let before = self.drawn_limbs(character);
        self.run(0.2);
        for (limb, (now, before)) in self
            .reacting(character)
            .limbs()
            .zip(self.drawn_limbs(character).iter().zip(before))
        {
            let bone = self.graph()[limb.bone].name();
            crate::assert_in!(
                (now.translation.vector - before.translation.vector).norm() / 0.2,
                0.0..0.1 * size,
                "{name} {bone}"
            );
            // A body that lies on its side has one wing on top of it.
            let layers = if bone.to_lowercase().contains("wing") {
                2.0
            } else {
                1.0
            };
            crate::assert_in!(
                now.translation.y,
                -0.03 * size..layers * height.max(0.6 * size),
                "{name} {bone}"
            );
        }
        self.script::<HitReact>(character).get_up();
        self.until(4.5 * size.sqrt().max(1.0), |stage| {
            crate::assert_in!(span(stage) / standing, 0.1..1.9, "{name} as it gets up");
            stage.posture(character) == Posture::Standing
        });
        crate::assert_in!(
            self.drawn(character).translation.y,
            -0.1 * size..0.1 * size,
            "{name}"
        );
    }
}
