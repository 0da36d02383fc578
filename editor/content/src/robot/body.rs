//! Bolt, the robot: a television for a head, a barrel chest, thin limbs, and big mitts and boots.
//!
//! It faces +Z, its left is +X, and every bone starts unrotated. Figures are in metres.

use knockabout_support::scene::space::Vec3;

pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    /// In the model, at rest.
    pub position: Vec3,
}

/// A name, its parent and its place. One that ends in `_l` is mirrored.
const BONES: &[(&str, &str, [f32; 3])] = &[
    ("root", "", [0.0, 0.0, 0.0]),
    ("pelvis", "root", [0.0, 0.82, 0.0]),
    ("spine_01", "pelvis", [0.0, 0.9, 0.0]),
    ("spine_02", "spine_01", [0.0, 1.0, 0.0]),
    ("neck_01", "spine_02", [0.0, 1.34, 0.0]),
    ("head", "neck_01", [0.0, 1.43, 0.0]),
    ("upperarm_l", "spine_02", [0.31, 1.26, 0.0]),
    ("lowerarm_l", "upperarm_l", [0.31, 1.01, 0.0]),
    ("hand_l", "lowerarm_l", [0.31, 0.77, 0.0]),
    ("thigh_l", "pelvis", [0.115, 0.77, 0.0]),
    ("calf_l", "thigh_l", [0.115, 0.45, 0.0]),
    ("foot_l", "calf_l", [0.115, 0.13, 0.0]),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Livery,
    Shell,
    Rubber,
    Light,
}

pub struct Piece {
    pub bone: usize,
    pub paint: Paint,
    pub centre: Vec3,
    pub size: Vec3,
    pub radius: f32,
}

/// A bone, a paint, a centre, a size and a corner radius. One off the middle is mirrored.
type Row = (&'static str, Paint, [f32; 3], [f32; 3], f32);

#[rustfmt::skip]
const PIECES: &[Row] = {
    use Paint::*;
    &[
        ("pelvis", Livery, [0.0, 0.815, 0.0], [0.33, 0.16, 0.23], 0.06),
        ("spine_01", Rubber, [0.0, 0.915, 0.0], [0.23, 0.06, 0.18], 0.03),
        ("spine_01", Rubber, [0.0, 0.97, 0.0], [0.26, 0.06, 0.2], 0.03),
        ("spine_02", Livery, [0.0, 1.17, 0.0], [0.48, 0.36, 0.33], 0.1),
        ("spine_02", Shell, [0.0, 1.16, 0.15], [0.28, 0.2, 0.06], 0.03),
        ("spine_02", Light, [0.0, 1.19, 0.175], [0.07, 0.07, 0.04], 0.02),
        ("spine_02", Rubber, [0.0, 1.105, 0.178], [0.17, 0.022, 0.02], 0.01),
        ("spine_02", Shell, [0.08, 1.18, -0.2], [0.13, 0.27, 0.13], 0.06),
        ("neck_01", Rubber, [0.0, 1.385, 0.0], [0.1, 0.14, 0.1], 0.05),
        ("head", Shell, [0.0, 1.59, 0.01], [0.44, 0.32, 0.33], 0.08),
        ("head", Rubber, [0.0, 1.59, 0.16], [0.35, 0.22, 0.06], 0.03),
        ("head", Light, [0.08, 1.615, 0.187], [0.05, 0.09, 0.02], 0.01),
        ("head", Light, [0.0, 1.527, 0.187], [0.07, 0.016, 0.016], 0.008),
        ("head", Light, [0.042, 1.538, 0.187], [0.018, 0.024, 0.016], 0.008),
        ("head", Livery, [0.23, 1.58, 0.0], [0.07, 0.14, 0.14], 0.035),
        ("head", Rubber, [0.0, 1.8, -0.02], [0.018, 0.14, 0.018], 0.009),
        ("head", Livery, [0.0, 1.88, -0.02], [0.07, 0.07, 0.07], 0.035),
        ("upperarm_l", Shell, [0.305, 1.26, 0.0], [0.17, 0.17, 0.17], 0.085),
        ("upperarm_l", Rubber, [0.31, 1.12, 0.0], [0.07, 0.28, 0.07], 0.035),
        ("lowerarm_l", Livery, [0.31, 0.9, 0.0], [0.125, 0.24, 0.125], 0.05),
        ("hand_l", Shell, [0.31, 0.695, 0.0], [0.1, 0.16, 0.14], 0.045),
        ("hand_l", Shell, [0.295, 0.72, 0.08], [0.05, 0.08, 0.06], 0.025),
        ("thigh_l", Rubber, [0.115, 0.61, 0.0], [0.095, 0.36, 0.095], 0.047),
        ("calf_l", Shell, [0.115, 0.45, 0.015], [0.125, 0.12, 0.125], 0.06),
        ("calf_l", Livery, [0.115, 0.27, 0.0], [0.145, 0.28, 0.155], 0.055),
        ("foot_l", Shell, [0.115, 0.075, 0.05], [0.17, 0.12, 0.3], 0.05),
        ("foot_l", Rubber, [0.115, 0.018, 0.05], [0.178, 0.036, 0.31], 0.018),
    ]
};

fn mirrored(name: &str) -> String {
    name.strip_suffix("_l")
        .map_or(name.into(), |stem| format!("{stem}_r"))
}

/// The row as it is, and its mirror image if it is off the middle.
fn both_sides(names: [&str; 2], [x, y, z]: [f32; 3]) -> impl Iterator<Item = ([String; 2], Vec3)> {
    let right = (x != 0.0).then(|| (names.map(mirrored), Vec3::new(-x, y, z)));
    std::iter::once((names.map(String::from), Vec3::new(x, y, z))).chain(right)
}

/// Parents come first.
pub fn bones() -> Vec<Bone> {
    let mut bones: Vec<Bone> = Vec::new();
    for ([name, parent], position) in BONES
        .iter()
        .flat_map(|&(name, parent, at)| both_sides([name, parent], at))
    {
        bones.push(Bone {
            name,
            parent: bones.iter().position(|bone| bone.name == parent),
            position,
        });
    }
    bones
}

pub fn pieces(bones: &[Bone]) -> Vec<Piece> {
    let rows = PIECES
        .iter()
        .flat_map(|&(bone, paint, centre, size, radius)| {
            both_sides([bone; 2], centre).map(move |([name, _], centre)| {
                let bone = bones
                    .iter()
                    .position(|bone| bone.name == name)
                    .expect("every piece names a bone");
                Piece {
                    bone,
                    paint,
                    centre,
                    size: size.into(),
                    radius,
                }
            })
        });
    rows.collect()
}
