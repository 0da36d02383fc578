//! The manual's table of profiles.

use super::trunks::turns;
use hit_react::{Filter, Found, Impulse, Role};
use tests::{cast::*, *};

#[test]
fn the_profile_table_in_the_manual_is_what_aimed_hits_do() {
    let manual = include_str!("../../../../docs/hit-react.md");
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, Vec3::zeros());
    let between = |from, to| (stage.place_of(one, from) + stage.place_of(one, to)) / 2.0;
    let aims = [
        between(Role::Chest, Role::Neck),
        between(Role::Spine, Role::Chest),
        between(Role::ClavicleL, Role::UpperarmL),
        stage.place_of(one, Role::Head) + Vec3::y() * 0.1,
        between(Role::LowerarmL, Role::HandL),
    ];
    let mut stale = Vec::new();
    for profile in ["shot", "twitch", "melee", "bump", "flop", "wound"] {
        let (mut cells, mut seconds) = (String::new(), 0.0_f32);
        for aim in aims {
            let found = hit_react::cast_ray(
                stage.graph(),
                aim + Vec3::z(),
                -Vec3::z(),
                2.0,
                Filter::default(),
            );
            let Some(Found::Limb(limb)) = found else {
                panic!("there is a hole at {aim:?}")
            };
            let hit = limb.hit(profile, Impulse::Velocity(4.0));
            let [chest, head] = turns(&mut stage, one, &hit, [Role::Chest, Role::Head]);
            cells += &format!("| {chest:.0}° ({head:.0}°) ");
            stage.hit(one, &hit).unwrap();
            seconds = seconds.max(stage.until(4.0, |stage| !stage.reacting(one).is_reacting()));
            stage.run(0.3);
        }
        cells += &format!("| {seconds:.1} s |");
        println!("{profile} {cells}");
        let is_row =
            |line: &str| line.starts_with(&format!("| `{profile}` |")) && line.ends_with(&cells);
        stale.extend((!manual.lines().any(is_row)).then_some(profile));
    }
    assert!(
        stale.is_empty(),
        "docs/hit-react.md has other figures for {stale:?}"
    );
}
