//! The bone map of VRM 0 and VRM 1.

use super::package::{Package, index, items};
use hit_react::Role;

/// Of two names for one role, the later wins.
const ROLES: [(&str, Role); 20] = [
    ("hips", Role::Pelvis),
    ("spine", Role::Spine),
    ("chest", Role::Chest),
    ("upperChest", Role::Chest),
    ("neck", Role::Neck),
    ("head", Role::Head),
    ("leftShoulder", Role::ClavicleL),
    ("rightShoulder", Role::ClavicleR),
    ("leftUpperArm", Role::UpperarmL),
    ("rightUpperArm", Role::UpperarmR),
    ("leftLowerArm", Role::LowerarmL),
    ("rightLowerArm", Role::LowerarmR),
    ("leftHand", Role::HandL),
    ("rightHand", Role::HandR),
    ("leftUpperLeg", Role::ThighL),
    ("rightUpperLeg", Role::ThighR),
    ("leftLowerLeg", Role::CalfL),
    ("rightLowerLeg", Role::CalfR),
    ("leftFoot", Role::FootL),
    ("rightFoot", Role::FootR),
];

/// Each of VRM's names for a bone, with its node.
pub fn bones(package: &Package) -> Vec<(String, usize)> {
    let of = |version: &str| &package.root["extensions"][version]["humanoid"]["humanBones"];
    let old = items(of("VRM"))
        .iter()
        .filter_map(|entry| Some((entry["bone"].as_str()?, entry)));
    let new = of("VRMC_vrm").as_object().into_iter().flatten();
    let entries = old.chain(new.map(|(name, entry)| (name.as_str(), entry)));
    let node = |entry: &serde_json::Value| {
        index(&entry["node"]).filter(|&node| node < package.list("nodes").len())
    };
    entries
        .filter_map(|(name, entry)| Some((name.to_owned(), node(entry)?)))
        .collect()
}

/// Each role with its bone's name. Call it once the nodes have their names.
pub fn roles(package: &Package, bones: &[(String, usize)]) -> Vec<(Role, String)> {
    let roles = ROLES.iter().filter_map(|&(name, role)| {
        let node = bones.iter().find(|bone| bone.0 == name)?.1;
        Some((
            role,
            package.root["nodes"][node]["name"].as_str()?.to_owned(),
        ))
    });
    roles.collect()
}
