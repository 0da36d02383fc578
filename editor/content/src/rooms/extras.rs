//! The scenes outside the level: the yard, the range, and a room to start a new one from.

use super::Room;
use crate::{
    Result,
    art::{self, Art, Finish, span},
    prefabs,
    props::Prop,
    site::{End, HALF_WIDTH, Load, Site},
};
use fyrox::{
    core::pool::Handle,
    scene::{Scene, rigidbody::RigidBodyType},
};
use game::{Pearls, project};
use hit_react::HitReact;
use knockabout_support::scene::space::{Quat, Vec3};
use std::f32::consts::FRAC_PI_2;
use strum::IntoEnumIterator;
use whalium::{Mass, Whalium};

pub const BLANK: Room = Room {
    file: "blank",
    title: "A New Room",
    length: 20.0,
    accent: art::BRICK,
    pearls: Pearls::Both,
    furnish: |site, length, checkpoint| {
        site.prop(Prop::MediumCrate, [-3.0, 0.0, 9.0])?;
        site.floor("Floor", [-HALF_WIDTH, 0.0], [HALF_WIDTH, length], 0.0);
        let plate = site.plate("Plate", Load::Medium, [4.0, 0.0, 13.0], 2.0);
        site.wire_to_door(plate, [4.0, 14.1], length);
        let door = site.way_out(length, &[plate]);
        site.hints(
            checkpoint,
            &[(
                [
                    "",
                    "The door is wired to the plate",
                    "Put the crate on the plate",
                ],
                door,
            )],
        );
        Ok(())
    },
};

/// One of everything, with its own player.
pub fn yard(art: &Art) -> Result<Scene> {
    let mut site = Site::new(art);
    art.instance(
        &mut site.scene,
        project::PLAYER,
        Some("Player"),
        [0.0, 0.0, -4.0],
    )?;
    let robot = site.robot("Robot", &[[2.5, 6.0], [-1.5, 6.0]])?;
    let shove = art.resources.request("data/profiles/shove.hitreact");
    site.script::<HitReact>(robot).impacts.profile = Some(shove);
    for (prop, name, [x, z]) in [
        (Prop::LightCrate, "Light crate", [-0.7, 0.3]),
        (Prop::MediumCrate, "Medium crate", [-4.5, 0.5]),
        (Prop::HeavyCrate, "Heavy crate", [-6.5, 3.0]),
        (Prop::LightCrate, "Spare crate", [2.2, -3.2]),
    ] {
        let instance = site.named_prop(prop, name, [x, 0.0, z])?;
        site.scene.graph[instance]
            .set_rotation(Quat::from_scaled_axis(Vec3::y() * (0.4 + x * 0.1)));
    }
    let checkpoint = site.checkpoint("The Yard", -4.0, Pearls::Both, "data/routes/yard.route");
    site.walls([-8.0, 10.0], [End::Wall, End::Doorway], art::BRICK);
    site.floor_with_hole([-8.0, 10.0], [3.0, -2.0], [7.0, 2.0]);
    let plate = site.plate("Plate", Load::Medium, [-4.5, 0.0, 6.0], 1.8);
    site.wire_to_door(plate, [-4.5, 7.0], 10.0);
    let door = site.way_out(10.0, &[plate]);
    site.dead_end(10.0);
    site.hints(
        checkpoint,
        &[(
            [
                "",
                "The door is wired to the plate",
                "Put the crate on the plate",
            ],
            door,
        )],
    );
    prefabs::add_light(&mut site.scene);
    Ok(site.finish())
}

/// In the corner behind the player, with a robot on it, and stairs and a lift up to it.
fn add_ledge(site: &mut Site) -> Result<()> {
    const TOP: f32 = 1.6;
    site.floor("Ledge", [-HALF_WIDTH, -3.0], [-4.0, 0.0], TOP);
    for step in (1..8_u8).map(f32::from) {
        let block = span(
            [-HALF_WIDTH, 0.0, 0.35 * (step - 1.0)],
            [-5.5, TOP - 0.2 * step, 0.35 * step],
        );
        site.solid("Stair", Finish::Plain(art::CREAM), block);
    }
    let deck = span([-3.98, -0.2, -2.98], [-2.0, 0.02, -1.0]);
    site.shuttle(
        "Lift",
        Finish::Tiled(art::GOLD),
        deck,
        [0.0, TOP, 0.0],
        [2.5, 2.0, 2.5, 2.0],
    );
    let robot = site.robot("Robot on the ledge", &[[-5.6, -0.7], [-5.6, 0.0]])?;
    site.script::<game::Patrol>(robot).waypoints.truncate(1);
    site.scene.graph[robot]
        .local_transform_mut()
        .offset(Vec3::y() * TOP);
    Ok(())
}

/// It swings a quarter turn each way, on a post by the wall.
fn add_swing_door(site: &mut Site) {
    let post = span([7.4, 0.0, 4.85], [HALF_WIDTH, 2.5, 5.15]);
    let post = site.block(
        "Door post",
        RigidBodyType::Static,
        Finish::Plain(art::INK),
        post,
    );
    let leaf = span([6.1, 0.05, 4.96], [7.35, 2.3, 5.04]);
    let leaf = site.block(
        "Swing door",
        RigidBodyType::Dynamic,
        Finish::Tiled(art::BRICK),
        leaf,
    );
    let hinge = site.hinge([7.35, 1.2, 5.0], [post, leaf], -FRAC_PI_2..FRAC_PI_2);
    let graph = &mut site.scene.graph;
    graph[hinge].set_rotation(Quat::new(Vec3::z() * FRAC_PI_2));
    graph[leaf].as_rigid_body_mut().set_ang_damping(2.0);
    graph[leaf].add_script(Whalium::with_mass(Mass::Medium));
}

pub fn range(art: &Art) -> Result<Scene> {
    let mut site = Site::new(art);
    art.instance(
        &mut site.scene,
        project::PLAYER,
        Some("Player"),
        [0.0, 0.0, 4.0],
    )?;
    for index in 0..20_u8 {
        let (row, column) = (index / 5, f32::from(index % 5));
        let place = [
            2.8 * (column - 2.0) - 0.7 + 1.4 * f32::from(row % 2),
            12.0 + 3.0 * f32::from(row),
        ];
        // Each takes a step towards the player, and the back row keeps walking.
        let stride = if row == 3 { 4.0 } else { 0.6 };
        let robot = site.robot(
            &format!("Robot {}", index + 1),
            &[place, [place[0], place[1] + stride]],
        )?;
        site.script::<game::Patrol>(robot)
            .waypoints
            .truncate(if row == 3 { 2 } else { 1 });
    }
    for (index, prop) in Prop::iter().enumerate() {
        let floats = matches!(
            prop,
            Prop::FrozenCrate | Prop::FrozenSlab | Prop::BoltedSlab
        );
        let (side, step) = (if index % 2 == 0 { -1.0 } else { 1.0 }, (index / 2) as f32);
        site.prop(
            prop,
            [
                side * (2.6 + 1.1 * step),
                if floats { 0.8 } else { 0.0 },
                8.0 + 2.2 * (step % 2.0),
            ],
        )?;
    }
    add_ledge(&mut site)?;
    add_swing_door(&mut site);
    let checkpoint = site.checkpoint("The Range", 4.0, Pearls::Both, "");
    site.walls([-3.0, 29.0], [End::Wall; 2], art::ORANGE);
    site.floor_with_hole([-3.0, 29.0], [4.0, -2.0], [7.0, 1.0]);
    site.hints(
        checkpoint,
        &[(
            ["Put the crosshair on a robot, and press a number", "", ""],
            Handle::NONE,
        )],
    );
    prefabs::add_light(&mut site.scene);
    Ok(site.finish())
}
