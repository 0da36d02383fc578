//! Switches, and the things that they move.

use super::Site;
use crate::{
    Result,
    art::{self, Block, Finish},
    kit::{self, Part},
    paint::Paint,
};
use fyrox::{
    core::pool::Handle,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use game::{Door, Shuttle, Socket};
use knockabout_support::scene::space::{Quat, Vec3};
use std::{f32::consts::FRAC_PI_2, ops::Range};
use whalium::{Mass, Whalium};

impl Site<'_> {
    pub fn plate(
        &mut self,
        part: Part,
        name: &str,
        centre: [f32; 3],
        side: f32,
    ) -> Result<Handle<Node>> {
        self.part(part, name, (centre, [side, 1.0, side]))
    }

    /// A lock or a socket on a post, at this X and Z.
    pub fn on_post(&mut self, part: Part, [x, z]: [f32; 2]) -> Result<Handle<Node>> {
        self.solid("Post", Paint::Dark, ([x, 0.4, z], [0.6, 0.8, 0.6]))?;
        self.art
            .instance(&mut self.scene, &part.path(), None, [x, 1.2, z])
    }

    /// Has a socket give the core back, to be carried on.
    pub fn lend(&mut self, socket: Handle<Node>) {
        *self.script::<Socket>(socket).gives_back_after = Some(1.5);
    }

    /// Has a kinematic body slide by `travel` once its switches are on, and stay there.
    pub fn slide(&mut self, body: Handle<Node>, travel: [f32; 3], switches: &[Handle<Node>]) {
        let mut script = Door::default();
        (*script.plates, *script.travel) = (switches.to_vec(), travel.into());
        (*script.stays_open, *script.time) = (true, 1.4);
        self.scene.graph[body].add_script(script);
    }

    /// The same for a block of the kit.
    pub fn slider(
        &mut self,
        name: &str,
        paint: Paint,
        block: Block,
        travel: [f32; 3],
        switches: &[Handle<Node>],
    ) -> Result<Handle<Node>> {
        let body = self.part(Part::Bridge, name, block)?;
        self.repaint(body, paint);
        let script = self.script::<Door>(body);
        (*script.plates, *script.travel) = (switches.to_vec(), travel.into());
        Ok(body)
    }

    /// `times` are those of resting, going out, waiting there and coming back.
    pub fn shuttle(
        &mut self,
        part: Part,
        name: &str,
        block: Block,
        travel: [f32; 3],
        times: [f32; 4],
    ) -> Result<Handle<Node>> {
        let body = self.part(part, name, block)?;
        let script = self.script::<Shuttle>(body);
        *script.travel = travel.into();
        [
            *script.rest_time,
            *script.out_time,
            *script.far_time,
            *script.back_time,
        ] = times;
        Ok(body)
    }

    /// A cube for a pearl to stick to, on a post `post` metres high.
    pub fn target(
        &mut self,
        name: &str,
        paint: Paint,
        centre: [f32; 3],
        post: f32,
    ) -> Handle<Node> {
        let leg = ([0.0, -0.45 - post / 2.0, 0.0], [0.3, post.max(0.01), 0.3]);
        self.body(
            name,
            RigidBodyType::Static,
            centre,
            &[(paint, ([0.0; 3], [0.9; 3])), (Paint::Dark, leg)],
        )
    }

    /// A leaf that reaches along +X from an upright hinge at `foot`, with a handle near its end. It is
    /// between two heights, and swings within limits in radians, of which those above 0 are towards -Z.
    pub fn swinging(
        &mut self,
        name: &str,
        paint: Paint,
        [x, z]: [f32; 2],
        (width, [low, high]): (f32, [f32; 2]),
        limits: Range<f32>,
    ) -> Handle<Node> {
        let top = high.max(1.0);
        let post = self.body(
            "Hinge post",
            RigidBodyType::Static,
            [x - 0.15, top / 2.0, z],
            &[(Paint::Dark, ([0.0; 3], [0.26, top, 0.26]))],
        );
        let middle = (low + high) / 2.0;
        let leaf = self.body(
            name,
            RigidBodyType::Dynamic,
            [x + width / 2.0, middle, z],
            &[(paint, ([0.0; 3], [width, high - low, 0.1]))],
        );
        let graph = &mut self.scene.graph;
        let grip = [([0.0; 3], [0.14, 0.45, 0.36])];
        let handle = self.art.mesh(
            graph,
            leaf,
            &format!("{name} handle"),
            Finish::Glowing(art::BRICK),
            0.05,
            &grip,
        );
        graph[handle].set_position(Vec3::x() * (width / 2.0 - 0.25));
        let hinge = kit::hinge(graph, [x, middle, z], [post, leaf], limits);
        graph[hinge].set_rotation(Quat::new(Vec3::z() * FRAC_PI_2));
        graph[leaf].as_rigid_body_mut().set_ang_damping(2.0);
        graph[leaf].add_script(Whalium::with_mass(Mass::Medium));
        leaf
    }
}
