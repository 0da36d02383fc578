//! The scenes outside the level: the yard, the range, and a room to start a new one from.

use super::Room;
use crate::{
    Result,
    art::{self, Art},
    prefabs,
    props::Prop,
    site::{End, HALF_WIDTH, Load, Site},
};
use fyrox::{core::pool::Handle, scene::Scene};
use game::{Pearls, project};
use hit_react::HitReact;
use knockabout_support::scene::space::{Quat, Vec3};
use strum::IntoEnumIterator;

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
            &[("Weigh the plate down to open the door", door)],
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
        &[("Weigh the plate down to open the door", door)],
    );
    prefabs::add_light(&mut site.scene);
    Ok(site.finish())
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
    let checkpoint = site.checkpoint("The Range", 4.0, Pearls::Both, "");
    site.walls([-3.0, 29.0], [End::Wall; 2], art::ORANGE);
    site.floor_with_hole([-3.0, 29.0], [4.0, -2.0], [7.0, 1.0]);
    site.hints(
        checkpoint,
        &[(
            "Put the crosshair on a robot, and press a number",
            Handle::NONE,
        )],
    );
    prefabs::add_light(&mut site.scene);
    Ok(site.finish())
}
