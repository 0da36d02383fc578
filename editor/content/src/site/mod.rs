//! A scene under construction, from the parts of the kit. Forwards is +Z, so +X is to the player's left.

mod actors;
mod devices;
mod dressing;
mod hall;
mod passages;

pub use actors::{ARRIVAL, JOLT};
pub use dressing::{Emblem, Outlook};
pub use hall::{Hall, Light, Roof};
pub use passages::{End, PORCH};

use crate::{
    Result,
    art::{Art, Block, span},
    kit::{self, Part},
    paint::Paint,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, node::Node, rigidbody::RigidBodyType},
    script::ScriptTrait,
};
use knockabout_support::scene::space::{Quat, Vec3};

/// How far down floors and walls go, in metres.
pub const FOOTING: f32 = -4.0;

pub struct Site<'a> {
    pub art: &'a Art,
    pub scene: Scene,
    pub hall: &'a Hall,
    /// These hold what only stands there, and what is only looked at, to keep the editor's list short.
    structure: Handle<Node>,
    scenery: Handle<Node>,
}

impl<'a> Site<'a> {
    pub fn new(art: &'a Art, hall: &'a Hall) -> Self {
        let mut scene = Scene::new();
        let [structure, scenery] = ["Structure", "Scenery"]
            .map(|name| kit::pivot(&mut scene.graph, Handle::NONE, name, [0.0; 3]));
        Self {
            art,
            scene,
            hall,
            structure,
            scenery,
        }
    }

    pub fn finish(mut self) -> Result<Scene> {
        self.art
            .instance(&mut self.scene, &Part::Wiring.path(), None, [0.0; 3])?;
        // Last, so that the actors and devices head the editor's list.
        let root = self.scene.graph.get_root();
        for folder in [self.structure, self.scenery] {
            self.scene.graph.link_nodes(folder, root);
        }
        crate::prefabs::set_sky(&mut self.scene);
        Ok(self.scene)
    }

    pub fn pivot(&mut self, name: &str, position: [f32; 3]) -> Handle<Node> {
        kit::pivot(&mut self.scene.graph, Handle::NONE, name, position)
    }

    pub fn scripted(
        &mut self,
        name: &str,
        position: [f32; 3],
        script: impl ScriptTrait,
    ) -> Handle<Node> {
        let node = self.pivot(name, position);
        self.scene.graph[node].add_script(script);
        node
    }

    pub fn script<T: ScriptTrait>(&mut self, node: Handle<Node>) -> &mut T {
        self.scene
            .graph
            .try_get_script_of_mut(node)
            .expect("the room asks only for scripts that it added")
    }

    pub fn named(&self, above: Handle<Node>, name: &str) -> Handle<Node> {
        self.scene
            .graph
            .find_handle(above, &mut |node| node.name() == name)
    }

    pub fn cube(
        &mut self,
        parent: Handle<Node>,
        name: &str,
        paint: Paint,
        block: Block,
    ) -> Handle<Node> {
        self.art
            .cube(&mut self.scene.graph, parent, name, paint, block)
    }

    /// Something to look at, with no collider.
    pub fn trim(&mut self, name: &str, paint: Paint, block: Block) -> Handle<Node> {
        self.cube(self.scenery, name, paint, block)
    }

    /// An instance of a part, with its origin and its size.
    pub fn part(&mut self, part: Part, name: &str, (centre, size): Block) -> Result<Handle<Node>> {
        let node = self
            .art
            .instance(&mut self.scene, &part.path(), Some(name), centre)?;
        let graph = &mut self.scene.graph;
        graph[node].set_scale(Vec3::from(size).component_div(&Vec3::from(part.size())));
        if graph[node].has_script::<game::Block>() {
            game::Block::fit(graph, node);
        }
        Ok(node)
    }

    pub fn repaint(&mut self, part: Handle<Node>, paint: Paint) {
        let mesh = self.named(part, "Mesh");
        let mesh = self.scene.graph[mesh].as_mesh_mut();
        mesh.set_surfaces(self.art.painted(paint));
        mesh.set_cast_shadows(paint.casts_shadows());
    }

    fn fixture(&mut self, part: Part, name: &str, block: Block) -> Result<Handle<Node>> {
        let node = self.part(part, name, block)?;
        self.scene.graph.link_nodes(node, self.structure);
        Ok(node)
    }

    pub fn solid(&mut self, name: &str, paint: Paint, block: Block) -> Result<Handle<Node>> {
        let wall = self.fixture(Part::Wall, name, block)?;
        self.repaint(wall, paint);
        Ok(wall)
    }

    /// Its body is not scaled, so that the editor's check reads its turn as the game does.
    pub fn turned(
        &mut self,
        name: &str,
        paint: Paint,
        (centre, size): Block,
        turn: Quat,
    ) -> Result<Handle<Node>> {
        let body = self.solid(name, paint, (centre, size))?;
        game::Block::settle(&mut self.scene.graph, body);
        self.scene.graph[body].set_rotation(turn);
        Ok(body)
    }

    /// A body of several blocks that is no part of the kit, such as the leaf of a door.
    pub fn body(
        &mut self,
        name: &str,
        kind: RigidBodyType,
        centre: [f32; 3],
        blocks: &[(Paint, Block)],
    ) -> Handle<Node> {
        let shapes: Vec<_> = blocks.iter().map(|part| part.1).collect();
        let body = kit::body(&mut self.scene.graph, name, kind, centre, &shapes);
        for &(paint, block) in blocks {
            self.cube(body, "Mesh", paint, block);
        }
        body
    }

    /// Between two corners given as X and Z, up to the height `top`.
    pub fn floor(
        &mut self,
        name: &str,
        [x, z]: [f32; 2],
        [far_x, far_z]: [f32; 2],
        top: f32,
    ) -> Result<()> {
        let ([x, _, z], size) = span([x, FOOTING, z], [far_x, 0.0, far_z]);
        let floor = self.fixture(Part::Floor, name, ([x, top, z], size))?;
        if top > 0.0 {
            self.repaint(floor, Paint::Terrace);
        }
        Ok(())
    }

    /// A slab whose top runs from the middle of one edge to the middle of the other.
    pub fn slope(
        &mut self,
        name: &str,
        paint: Paint,
        from: [f32; 3],
        to: [f32; 3],
        [width, depth]: [f32; 2],
    ) -> Result<()> {
        let way = Vec3::from(to) - Vec3::from(from);
        // Never facing backwards, which the engine misreads.
        let ahead = if way.z < -0.01 { -way } else { way };
        let turn = Quat::face_towards(&ahead, &Vec3::y());
        let centre = Vec3::from(from) + way / 2.0 - turn * Vec3::y() * depth / 2.0;
        self.turned(
            name,
            paint,
            (centre.into(), [width, depth, way.norm()]),
            turn,
        )
        .map(drop)
    }

    /// A glass case. Each of its panes is an axis, and 1 or -1 for the side.
    pub fn case(
        &mut self,
        name: &str,
        kind: RigidBodyType,
        (centre, size): Block,
        panes: &[(usize, f32)],
    ) -> Handle<Node> {
        const THICKNESS: f32 = 0.15;
        let pane = |&(axis, side): &(usize, f32)| {
            let place = Vec3::ith(axis, side * (size[axis] - THICKNESS) / 2.0);
            (
                place.into(),
                (Vec3::from(size) + Vec3::ith(axis, THICKNESS - size[axis])).into(),
            )
        };
        let panes: Vec<Block> = panes.iter().map(pane).collect();
        let case = kit::body(&mut self.scene.graph, name, kind, centre, &panes);
        for (centre, size) in panes {
            self.cube(
                case,
                "Glass",
                Paint::Glass,
                (centre, size.map(|side| side - 0.1)),
            );
            self.cube(case, "Frame", Paint::CaseFrame, (centre, size));
        }
        case
    }

    /// Fills a gap in the floor, between two corners given as X and Z.
    pub fn pit(&mut self, [x, z]: [f32; 2], [far_x, far_z]: [f32; 2]) -> Result<()> {
        self.part(Part::Pit, "Pit", span([x, -0.5, z], [far_x, 0.5, far_z]))
            .map(drop)
    }

    /// The whole floor from the way in to `length`, with a pit right across it.
    pub fn floor_with_gap(&mut self, length: f32, [near, far]: [f32; 2]) -> Result<()> {
        let side = self.hall.half_width;
        self.floor("Near floor", [-side, 0.0], [side, near], 0.0)?;
        self.floor("Far floor", [-side, far], [side, length], 0.0)?;
        self.pit([-side, near], [side, far])
    }

    /// The whole floor between two values of Z, with a pit between two corners given as X and Z.
    pub fn floor_with_hole(
        &mut self,
        [from, to]: [f32; 2],
        [x, z]: [f32; 2],
        [far_x, far_z]: [f32; 2],
    ) -> Result<()> {
        let side = self.hall.half_width;
        self.floor("Floor", [-side, from], [x, to], 0.0)?;
        self.floor("Floor before the pit", [x, from], [side, z], 0.0)?;
        self.floor("Floor behind the pit", [x, far_z], [side, to], 0.0)?;
        self.floor("Floor beside the pit", [far_x, z], [side, far_z], 0.0)?;
        self.pit([x, z], [far_x, far_z])
    }
}

/// The panes of a case with no lid, and of one with.
pub const OPEN_CASE: &[(usize, f32)] = &[(0, 1.0), (0, -1.0), (2, 1.0), (2, -1.0)];
pub const SHUT_CASE: &[(usize, f32)] = &[(0, 1.0), (0, -1.0), (2, 1.0), (2, -1.0), (1, 1.0)];
