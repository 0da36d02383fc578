//! The layer as a whole, with no engine.

use super::{
    flinch::Flinch,
    resolve::{File, ProfileFiles, ResolvedHit, ResolvedProfile},
    solver::{Obstacle, Surroundings},
    topple,
};
use crate::{
    hit::{Hit, Impulse},
    profile::{Profile, Stage},
    skeleton::{Bone, LimbDef, LimbSet, Skeleton, SkeletonDef},
};
use knockabout_support::scene::{
    solid::Part,
    space::{Pose, Quat, Vec3, angle_between, point},
};
use rapier3d::parry::shape::SharedShape;
use std::sync::Arc;

const DT: f32 = 1.0 / 60.0;
const LINKS: usize = 3;
const LENGTH: f32 = 0.5;
const RADIUS: f32 = 0.05;

/// Three rods of 4 kg that stand on each other, turned about the origin.
fn chain_def(turn: Quat) -> SkeletonDef {
    let limbs = (0..LINKS).map(|index| LimbDef {
        bone_name: format!("rod{index}"),
        parent: index.checked_sub(1),
        attached: true,
        rest: turn * Pose::from(Vec3::y() * (index as f32 * LENGTH)),
        body_offset: Pose::identity(),
        parts: vec![Part {
            shape: SharedShape::capsule_y(LENGTH / 2.0, RADIUS),
            local: Pose::from(Vec3::y() * (LENGTH / 2.0)),
        }],
        mass: 4.0,
        joint: turn,
        limits: [Some((-1.5, 1.5)); 3],
    });
    let bone = |limb| Bone {
        limb,
        own: LimbSet::one(limb),
        below: (limb + 1..LINKS).collect(),
    };
    SkeletonDef {
        limbs: limbs.collect(),
        bones: (0..LINKS)
            .map(|limb| (format!("rod{limb}"), bone(limb)))
            .collect(),
        roles: Vec::new(),
        mirrored: false,
    }
}

pub fn chain() -> Skeleton {
    Skeleton::new(&chain_def(Quat::identity()))
}

pub fn resolved(skeleton: &Skeleton, data: Profile) -> Arc<ResolvedProfile> {
    let profile = Arc::new(File {
        data,
        ..File::default()
    });
    let files = ProfileFiles {
        profile,
        ..ProfileFiles::default()
    };
    Arc::new(ResolvedProfile::new(skeleton, files).unwrap())
}

fn upright() -> Vec<Pose> {
    chain_def(Quat::identity())
        .limbs
        .iter()
        .map(|limb| limb.rest)
        .collect()
}

fn top_rod_hit(skeleton: &Skeleton, push: Impulse<Vec3>) -> ResolvedHit {
    let mut profile = Profile::default();
    (profile.blend_in, profile.blend_hold_time) = (Stage::default(), 1.5);
    (profile.max_blend_weight, profile.bone_blend_rate) = (1.0, 1000.0);
    let hit = Hit::default().linear(push);
    ResolvedHit::new(skeleton, resolved(skeleton, profile), &hit, LINKS - 1).unwrap()
}

/// The top rod's turn in each tick of a reaction to a push along +X.
fn turns(speed: f32, obstacles: &[Obstacle], animation: impl Fn(f32) -> Pose) -> Vec<Quat> {
    let skeleton = chain();
    let mut hit = top_rod_hit(&skeleton, Impulse::Velocity(Vec3::x() * speed));
    let (mut flinch, mut pending) = (Flinch::new(&skeleton), Some(hit.impulses));
    flinch.start(&skeleton, &mut hit, LimbSet::EMPTY).unwrap();
    let surroundings = Surroundings {
        obstacles,
        gravity: Vec3::y() * -9.81,
        dt: DT,
        rate: 60.0,
    };
    let mut workspace = Default::default();
    let ticks = (0..80).map(|tick| {
        flinch.drives.advance(DT, 0);
        flinch.drives.combine(&flinch.mask, 1.0, DT);
        let animated: Vec<_> = upright()
            .iter()
            .map(|pose| animation(tick as f32 * DT) * pose)
            .collect();
        flinch.simulate(
            &skeleton,
            &animated,
            pending.take(),
            &surroundings,
            &mut workspace,
        );
        flinch.turn(LINKS - 1).unwrap()
    });
    ticks.collect()
}

/// How far the top rod's end gets along X, in metres.
fn farthest(turns: &[Quat]) -> f32 {
    turns
        .iter()
        .map(|turn| (turn * Vec3::y()).x * LENGTH)
        .fold(0.0, f32::max)
}

#[test]
fn a_pushed_limb_swings_with_the_push_and_its_muscle_brings_it_back() {
    let [gentle, hard] = [1.0, 2.0].map(|speed| turns(speed, &[], |_| Pose::identity()));
    assert!(
        (0.03..0.15).contains(&farthest(&gentle)),
        "{}",
        farthest(&gentle)
    );
    assert!((1.9..2.05).contains(&(farthest(&hard) / farthest(&gentle))));
    assert!(angle_between(&hard[79], &Quat::identity()) < 1e-3);
}

#[test]
fn with_no_push_the_wildest_animation_is_left_exactly_as_it_is() {
    let wild = |time: f32| Pose::new(Vec3::x() * 30.0 * time, Vec3::new(9.0, 4.0, 1.0) * time);
    assert!(
        turns(0.0, &[], wild)
            .iter()
            .all(|turn| *turn == Quat::identity())
    );
}

#[test]
fn a_box_a_mesh_and_a_height_field_each_stop_a_limb_at_their_surface() {
    let gap = 0.15;
    let corners = [[0.0, -9.0, -9.0], [0.0, -9.0, 9.0], [0.0, 9.0, 0.0]].map(Into::into);
    let level = rapier3d::parry::utils::Array2::zeros(9, 9);
    let upended = Pose::rotation(Vec3::z() * std::f32::consts::FRAC_PI_2);
    assert!(farthest(&turns(6.0, &[], |_| Pose::identity())) > 2.0 * gap);
    for (shape, pose) in [
        (SharedShape::cuboid(1.0, 9.0, 9.0), Pose::from(Vec3::x())),
        (
            SharedShape::trimesh(corners.to_vec(), vec![[0, 1, 2]]).unwrap(),
            Pose::identity(),
        ),
        (
            SharedShape::heightfield(level, [9.0, 1.0, 9.0].into()),
            upended,
        ),
    ] {
        let wall = Obstacle {
            shape,
            pose: Pose::from(Vec3::x() * gap) * pose,
        };
        let reached = farthest(&turns(6.0, &[wall], |_| Pose::identity())) + RADIUS;
        assert!((reached - gap).abs() < 0.01, "{reached}");
    }
}

#[test]
fn a_falling_body_takes_the_whole_momentum_of_a_hit_and_topples_away_from_it() {
    let (skeleton, poses) = (chain(), upright());
    let push = Vec3::new(12.0, 0.0, -5.0);
    let hit = top_rod_hit(&skeleton, Impulse::Momentum(push)).impulses;
    let changes: Vec<_> = topple::velocity_changes(&skeleton, &poses, &hit, 1.0).collect();
    let momentum: Vec3 = changes.iter().map(|(velocity, _)| velocity * 4.0).sum();
    assert!((momentum - push).norm() < 1e-4, "{momentum}");
    assert!(changes[0].1.cross(&Vec3::y()).angle(&push) < 1e-3);
}

#[test]
fn two_bodies_are_alike_at_any_heading_but_not_with_another_shape_mass_limit_or_tilt() {
    let turned = || chain_def(Quat::from_scaled_axis(Vec3::y() * 2.0));
    let original = chain_def(Quat::identity());
    assert!(original.is_like(&turned()));
    assert!(!original.is_like(&chain_def(Quat::from_scaled_axis(Vec3::x() * 0.01))));
    let changes: [fn(&mut LimbDef); 5] = [
        |limb| limb.mass *= 1.001,
        |limb| limb.limits[1] = None,
        |limb| limb.parts[0].shape = SharedShape::capsule_y(LENGTH / 2.0, RADIUS + 0.001),
        |limb| limb.parts[0].shape = SharedShape::cylinder(LENGTH / 2.0 + RADIUS, RADIUS),
        |limb| limb.rest.translation.vector = point(&limb.rest, Vec3::y() * 0.001),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut changed = turned();
        change(&mut changed.limbs[1]);
        assert!(!original.is_like(&changed), "change {index}");
    }
}
