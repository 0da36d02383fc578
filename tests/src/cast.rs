//! One of each kind of character, for behaviour that must hold on all of them, and their falls.

use crate::{Handle, Node, RigidBody, SceneGraph, Stage, Vec3, project, skeletons::Skeleton, v};
use game::Gait;
use hit_react::{Hit, HitReact, Impulse, Role, rig::Plan};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    /// With a kinematic capsule, a state machine and get-up clips.
    Robot,
    /// Of human proportions, with no capsule and no animation.
    Person,
    /// Running, with a shared ragdoll.
    Extra,
}

pub const BUILDS: [Build; 3] = [Build::Robot, Build::Person, Build::Extra];

/// A blow on the chest from the front, in N·s.
pub fn blow(momentum: f32) -> Hit {
    Hit::new("melee", Role::Chest).linear(Impulse::Momentum(v(0.0, 0.0, -momentum)))
}

/// Rigs someone else's model with the tool, and returns the prefab's path.
pub fn rig(model: &Path) -> String {
    let prefab = format!("data/rigs/{}.rgs", model.file_stem().unwrap().display());
    let mut tool = project::program("knockabout");
    let rigged = tool
        .arg("rig")
        .arg(model)
        .arg("-o")
        .arg(project::enter().join(&prefab))
        .output();
    assert!(rigged.unwrap().status.success());
    prefab
}

/// The prefabs of the humans of ordinary build under `KNOCKABOUT_RIGS`.
pub fn third_party_humans() -> Vec<String> {
    let is_human =
        |folder: &str| ["m2m-unreal", "quaternius-human", "ual-rigify"].contains(&folder);
    let models = project::third_party_rigs().into_iter();
    let humans = models.filter(|model| model.iter().filter_map(|part| part.to_str()).any(is_human));
    let prefabs: Vec<_> = humans.map(|model| rig(&model)).collect();
    assert!(!prefabs.is_empty(), "KNOCKABOUT_RIGS holds no known human");
    prefabs
}

impl Stage {
    /// A skeleton with a ragdoll fitted to it.
    pub fn rigged(&mut self, skeleton: &Skeleton, position: Vec3) -> Handle<Node> {
        let graph = self.graph_mut();
        let (root, _) = skeleton.build(graph, position, |_, name| name.into());
        let script = Plan::new(graph, root).unwrap().build(graph, root);
        graph[root].add_script(script);
        root
    }

    /// A character whose script has not started.
    pub fn add(&mut self, build: Build, position: Vec3) -> Handle<Node> {
        match build {
            Build::Robot => self.robot(position, Gait::Idle),
            Build::Person => self.rigged(&Skeleton::person(), position),
            Build::Extra => self.extra(position),
        }
    }

    /// A character whose script has started.
    pub fn character(&mut self, build: Build, position: Vec3) -> Handle<Node> {
        let character = self.add(build, position);
        self.run(0.2);
        character
    }

    /// An instance of [`rig`]'s prefab that plays no clip, with its script started.
    pub fn stranger(&mut self, prefab: &str, position: Vec3) -> Handle<Node> {
        let character = self.instance(prefab, position);
        // The importer complains of the textures that an FBX file names and does not hold.
        self.take_log();
        knockabout_support::scene::clips::play_only(self.graph_mut(), character, None);
        self.run(0.2);
        character
    }

    pub fn orders(&mut self, character: Handle<Node>) -> &mut HitReact {
        self.script(character)
    }

    /// Knocks it over backwards.
    pub fn fell(&mut self, character: Handle<Node>) {
        self.orders(character).knock_down().unwrap();
        self.hit(character, &blow(120.0)).unwrap();
    }

    /// Kills it, and waits until it sleeps.
    pub fn corpse(&mut self, character: Handle<Node>) {
        self.orders(character).kill(&blow(120.0)).unwrap();
        self.run(0.1);
        self.until(8.0, |stage| stage.sleeps(character));
        self.run(0.5);
    }

    /// The bodies that its limbs have now.
    pub fn bodies(&self, character: Handle<Node>) -> Vec<Handle<RigidBody>> {
        self.reacting(character)
            .limbs()
            .map(|limb| limb.body)
            .collect()
    }

    pub fn sleeps(&self, character: Handle<Node>) -> bool {
        self.bodies(character)
            .into_iter()
            .all(|body| self.graph()[body].is_sleeping())
    }

    /// Where a role's bone is drawn.
    pub fn place_of(&self, character: Handle<Node>, role: Role) -> Vec3 {
        self.drawn(self.bone(character, role)).translation.vector
    }

    /// Where each limb's bone is drawn.
    pub fn places(&self, character: Handle<Node>) -> Vec<Vec3> {
        self.drawn_limbs(character)
            .iter()
            .map(|limb| limb.translation.vector)
            .collect()
    }

    /// How far any limb is drawn from `before`, in metres.
    pub fn moved_from(&self, character: Handle<Node>, before: &[Vec3]) -> f32 {
        let gaps = self
            .places(character)
            .into_iter()
            .zip(before)
            .map(|(now, was)| (now - was).norm());
        gaps.max_by(f32::total_cmp).unwrap()
    }

    /// The velocity of a falling character's centre of mass.
    pub fn fall_velocity(&self, character: Handle<Node>) -> Vec3 {
        let limbs = || {
            self.bodies(character)
                .into_iter()
                .map(|body| &self.graph()[body])
        };
        limbs()
            .map(|limb| limb.lin_vel() * limb.mass())
            .sum::<Vec3>()
            / limbs().map(RigidBody::mass).sum::<f32>()
    }

    /// The speed of its fastest limb's body, in m/s.
    pub fn fastest_limb(&self, character: Handle<Node>) -> f32 {
        let bodies = self
            .bodies(character)
            .into_iter()
            .filter_map(|body| self.graph().try_get(body).ok());
        bodies
            .map(|body| body.lin_vel().norm())
            .max_by(f32::total_cmp)
            .unwrap_or(0.0)
    }
}
