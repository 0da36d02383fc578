//! Props and robots, as instances of their prefabs.

use super::Site;
use crate::{Result, art::yaw, paint::Paint, prefabs, props::Prop};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use game::{Arms, Cargo, Patrol, Spare, TokenKind};
use hit_react::HitReact;
use knockabout_support::scene::space::{self, Frame, Vec3};

/// The profile of a robot that carries something.
pub const JOLT: &str = "data/profiles/jolt.hitreact";

/// Where the core turns up in a room if it was lost or left behind.
pub const ARRIVAL: [f32; 3] = [-1.0, 0.0, 7.0];

impl Site<'_> {
    /// `foot` is the middle of its underside.
    pub fn named_prop(
        &mut self,
        prop: Prop,
        name: &str,
        [x, y, z]: [f32; 3],
    ) -> Result<Handle<Node>> {
        self.art.instance(
            &mut self.scene,
            &prop.path(),
            Some(name),
            [x, y + prop.size()[1] / 2.0, z],
        )
    }

    pub fn prop(&mut self, prop: Prop, foot: [f32; 3]) -> Result<Handle<Node>> {
        self.named_prop(prop, &prop.name(), foot)
    }

    /// It starts on the last of its waypoints, which are given as X and Z.
    pub fn robot(&mut self, name: &str, waypoints: &[[f32; 2]]) -> Result<Handle<Node>> {
        let [x, z] = *waypoints.last().ok_or("a robot needs a place")?;
        let robot = self
            .art
            .instance(&mut self.scene, prefabs::ROBOT, Some(name), [x, 0.0, z])?;
        let waypoints = waypoints.iter().zip(1..).map(|(&[x, z], number)| {
            self.pivot(&format!("{name}, waypoint {number}"), [x, 0.0, z])
        });
        let waypoints = waypoints.collect();
        *self.script::<Patrol>(robot).waypoints = waypoints;
        Ok(robot)
    }

    /// Gives a robot a prop, at `place` from its feet as it stands with its arms down. Returns the
    /// prop and the pivot that it rides on.
    fn load(
        &mut self,
        robot: Handle<Node>,
        prop: Prop,
        bone: &str,
        place: [f32; 3],
        arms: Arms,
    ) -> Result<[Handle<Node>; 2]> {
        let feet = Frame::of(&self.scene.graph, robot).position();
        let anchor = self.pivot(
            &format!("{} anchor", prop.name()),
            (feet + Vec3::from(place)).into(),
        );
        let (bone, _) = self
            .scene
            .graph
            .find_by_name(robot, bone)
            .ok_or("the robot lacks a bone")?;
        space::reparent(&mut self.scene.graph, anchor, bone);
        let cargo = self.prop(prop, [feet.x + 1.2, 0.0, feet.z])?;
        *self.script::<Cargo>(cargo).anchor = self.scene.graph[anchor].name_owned();
        let patrol = self.script::<Patrol>(robot);
        (*patrol.arms, *patrol.pause) = (arms, 2.5);
        let profile = self.art.resources.request(JOLT);
        let impacts = &mut self.script::<HitReact>(robot).impacts;
        // Faster than the player runs, or running into it would do.
        (impacts.profile, impacts.min_speed) = (Some(profile), 4.7);
        Ok([cargo, anchor])
    }

    /// Returns the key that it holds out.
    pub fn guard(&mut self, waypoints: &[[f32; 2]]) -> Result<Handle<Node>> {
        let guard = self.robot("Guard", waypoints)?;
        Ok(self.load(
            guard,
            Prop::Key,
            "hand_r",
            [-0.31, 0.42, 0.0],
            Arms::RightOut,
        )?[0])
    }

    /// Returns the robot, and the prop that it has on a tray. Its bone data keeps its arms still.
    pub fn waiter(
        &mut self,
        name: &str,
        prop: Prop,
        waypoints: &[[f32; 2]],
    ) -> Result<[Handle<Node>; 2]> {
        let waiter = self.robot(name, waypoints)?;
        let [cargo, anchor] =
            self.load(waiter, prop, "spine_02", [0.0, 1.38, 0.58], Arms::BothOut)?;
        self.cube(
            anchor,
            "Tray",
            Paint::Dark,
            ([0.0, -0.275, -0.03], [0.85, 0.05, 0.6]),
        );
        let bone_data = self.art.resources.request("data/profiles/no_arms.bonedata");
        let script = self.script::<HitReact>(waiter);
        script.set_bone_data(Some(bone_data));
        script.knock_down.rest_time = 7.0;
        Ok([waiter, cargo])
    }

    /// One that stays wherever it is left, and faces the node that it `watches`.
    pub fn bystander(
        &mut self,
        prefab: &str,
        name: &str,
        [x, z]: [f32; 2],
        watches: Handle<Node>,
    ) -> Result<Handle<Node>> {
        let robot = self
            .art
            .instance(&mut self.scene, prefab, Some(name), [x, 0.0, z])?;
        let way = Frame::of(&self.scene.graph, watches).position() - Vec3::new(x, 0.0, z);
        self.scene.graph[robot].set_rotation(yaw(way.x.atan2(way.z).to_degrees()));
        *self.script::<Patrol>(robot).watches = watches;
        Ok(robot)
    }

    /// Makes the core for a player who begins here, on a pad where it also turns up if it is lost.
    pub fn spare_core(&mut self) {
        let spare = Spare {
            kind: TokenKind::Core.into(),
            prefab: Some(self.art.resources.request(Prop::Core.path())).into(),
        };
        self.scripted("Spare core", [ARRIVAL[0], 0.3, ARRIVAL[2]], spare);
        self.trim("Core pad", Paint::Door, (ARRIVAL, [1.0, 0.03, 1.0]));
    }
}
