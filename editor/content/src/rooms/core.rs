//! Room 6. The core goes through a curtain that a frozen crate lowers, past three pistons, at a
//! guard for its key, and up to its socket.

use crate::{
    Result,
    art::{self, Finish, span},
    props::Prop,
    site::{HALF_WIDTH, Load, Site},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use game::{Shuttle, Spare, TokenKind};
use whalium::PearlKind;

/// Where the core turns up in a room if it was lost or left behind.
pub const ARRIVAL: [f32; 3] = [-1.0, 0.0, 7.0];

/// The pistons fire in a wave that travels as fast as the player runs.
fn add_gauntlet(site: &mut Site) {
    site.floor("Causeway", [-1.0, 12.0], [1.0, 24.0], 0.0);
    for (number, (z, side)) in (1..).zip([(14.5, 1.0), (18.0, -1.0), (21.5, 1.0)]) {
        let ram = span([1.6 * side, 0.2, z - 0.7], [7.5 * side, 1.6, z + 0.7]);
        let piston = site.piston(
            &format!("Piston {number}"),
            ram,
            [-2.5 * side, 0.0, 0.0],
            [1.9, 0.35, 0.15, 0.6],
        );
        *site.script::<Shuttle>(piston).delay = 0.78 * (number - 1) as f32;
        site.solid(
            "Housing",
            Finish::Plain(art::INK),
            span(
                [4.5 * side, -0.1, z - 1.0],
                [HALF_WIDTH * side, 1.9, z + 1.0],
            ),
        );
    }
}

pub fn furnish(site: &mut Site, length: f32, checkpoint: Handle<Node>) -> Result<()> {
    let spare = Spare {
        kind: TokenKind::Core.into(),
        prefab: Some(site.art.resources.request(Prop::Core.path())).into(),
    };
    site.scripted("Spare core", [ARRIVAL[0], 0.3, ARRIVAL[2]], spare);
    site.trim(
        "Core pad",
        Finish::Plain(art::TEAL),
        &[(ARRIVAL, [1.0, 0.03, 1.0])],
    );
    site.prop(Prop::FrozenCrate, [5.0, 2.6, 8.5])?;
    let key = site.guard(&[[3.0, 29.0], [3.0, 33.0]])?;
    site.floor_with_gap(length, [12.0, 24.0]);
    add_gauntlet(site);

    site.case(
        "Shaft",
        RigidBodyType::Static,
        ([5.0, 2.0, 8.5], [1.9, 4.0, 1.9]),
        Some(0.15),
    );
    let plate = site.plate("Plate", Load::Heavy, [5.0, 0.0, 8.5], 1.7);
    let bar = span([-HALF_WIDTH, 3.9, 11.1], [HALF_WIDTH, 4.1, 11.4]);
    let pelmet = site.slider(
        "Pelmet",
        Finish::Plain(art::INK),
        bar,
        [0.0, -4.12, 0.0],
        &[plate],
    );
    let curtain = site.curtain(([0.0, -2.0, 0.0], [2.0 * HALF_WIDTH, 3.8, 0.2]));
    site.scene.graph.link_nodes(curtain, pelmet);
    site.wire(plate, &[[5.0, 0.0, 9.5], [5.0, 0.0, 11.1]]);

    let lock = site.lock([-5.0, 29.0]);
    let (high, front) = (5.8, length - 0.9);
    let socket = site.socket("Socket", TokenKind::Core, [0.0, high, front - 0.9], 0.85);
    site.target("Socket target", PearlKind::Pull, [0.0, high, front], 0.0);
    site.trim(
        "Mast",
        Finish::Plain(art::INK),
        &[
            span([-0.2, 4.0, front + 0.5], [0.2, 9.4, length + 0.2]),
            span([-1.5, 4.4, front + 0.46], [1.5, 7.2, length]),
        ],
    );
    // Solid right through, so that nothing comes near the socket from any side.
    let hood = site.case(
        "Hood",
        RigidBodyType::KinematicPositionBased,
        ([0.0, high, front - 0.7], [2.3; 3]),
        Some(2.3),
    );
    site.slide(hood, [0.0, 2.4, 0.0], &[lock]);
    site.wire(
        lock,
        &[
            [-5.0, 0.0, 29.3],
            [-5.0, 0.0, length - 0.1],
            [-5.0, 4.4, length - 0.1],
            [-0.2, 4.4, length - 0.1],
        ],
    );
    site.wire(
        socket,
        &[[0.0, high - 0.4, front + 0.4], [0.0, 3.6, front + 0.4]],
    );
    site.way_out(length, &[socket]);
    site.dead_end(length);
    let across = site.landmark("Across", span([-8.0, -1.0, 24.0], [8.0, 1.0, length]));
    site.hints(checkpoint, &[
        (
            [
                "",
                "The glove cannot reach through glass. What can?",
                "Throw a pearl near the frozen crate. It falls on the plate, and the curtain comes down",
            ],
            pelmet,
        ),
        (
            [
                "",
                "The pistons keep time",
                "Run just behind the first piston's stroke, and do not stop",
            ],
            across,
        ),
        (
            [
                "",
                "Another guard, and only one thing to throw",
                "Throw the core at the guard",
            ],
            key,
        ),
        (
            [
                "",
                "Follow the wire from the glass",
                "Bring the key to the lock, which lifts the glass",
            ],
            lock,
        ),
        (
            [
                "",
                "The socket is out of your reach, but not out of a pearl's",
                "Leave the core under the socket, and throw the pulling pearl up there",
            ],
            socket,
        ),
    ]);
    Ok(())
}
