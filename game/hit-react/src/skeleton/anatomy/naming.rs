//! The well-known ways of naming a person's limbs.

use super::{
    Segment,
    hints::{self, Side},
    limb::Kind,
    tree::is_under,
};
use crate::role::Role;

/// Each has the words for an upper arm, a forearm and a hand, for the parts of a leg, and for a clavicle.
const FAMILIES: [(&str, [[&str; 3]; 2], &str); 4] = [
    (
        "Mixamo or HumanIK",
        [["arm", "forearm", "hand"], ["upleg", "leg", "foot"]],
        "shoulder",
    ),
    (
        "Unreal",
        [["upperarm", "lowerarm", "hand"], ["thigh", "calf", "foot"]],
        "clavicle",
    ),
    (
        "Rigify",
        [["upperarm", "forearm", "hand"], ["thigh", "shin", "foot"]],
        "shoulder",
    ),
    (
        "VRM",
        [
            ["upperarm", "lowerarm", "hand"],
            ["upperleg", "lowerleg", "foot"],
        ],
        "shoulder",
    ),
];
/// The parts of two arms and two legs.
const COMPLETE: usize = 12;

pub struct Naming {
    pub family: &'static str,
    pub roles: Vec<(Role, usize)>,
    /// How many of those are parts of arms and legs.
    parts: usize,
}

impl Naming {
    /// The family that names most of the limbs, if it names over half of them.
    pub fn find(segments: &[Segment]) -> Option<Self> {
        let names: Vec<_> = segments
            .iter()
            .map(|s| (hints::side(&s.name), hints::without_side(&s.name)))
            .collect();
        let mut namings = Vec::new();
        for (family, limbs, clavicle) in FAMILIES {
            // Whatever comes before a forearm's word comes before every other.
            for prefix in names
                .iter()
                .filter_map(|(_, name)| name.strip_suffix(limbs[0][1]))
            {
                let find = |side: Option<Side>, word: &str| {
                    let is_it = |name: &(Option<Side>, String)| {
                        name.0 == side && name.1.strip_prefix(prefix) == Some(word)
                    };
                    names.iter().position(is_it)
                };
                let mut roles = Vec::new();
                for (kind, words) in [Kind::Arm, Kind::Leg].into_iter().zip(limbs) {
                    for side in [Side::Left, Side::Right] {
                        let [upper, lower, end] = words.map(|word| find(Some(side), word));
                        let lower = lower.filter(|&lower| {
                            upper.is_none_or(|upper| is_under(segments, lower, upper))
                        });
                        let found = kind.roles(side).into_iter().zip([upper, lower, end]);
                        roles.extend(found.filter_map(|(role, bone)| Some((role, bone?))));
                    }
                }
                let parts = roles.len();
                let others = [
                    (Role::ClavicleL, find(Some(Side::Left), clavicle)),
                    (Role::ClavicleR, find(Some(Side::Right), clavicle)),
                    (Role::Head, find(None, "head")),
                ];
                roles.extend(
                    others
                        .into_iter()
                        .filter_map(|(role, bone)| Some((role, bone?))),
                );
                // Control bones are often named as well as those that move the skin.
                let flesh: f32 = roles.iter().map(|entry| segments[entry.1].flesh).sum();
                namings.push((
                    flesh,
                    Self {
                        family,
                        roles,
                        parts,
                    },
                ));
            }
        }
        namings.retain(|(flesh, naming)| *flesh > 0.0 && naming.parts > COMPLETE / 2);
        let best = namings
            .into_iter()
            .max_by(|a, b| a.1.parts.cmp(&b.1.parts).then(a.0.total_cmp(&b.0)));
        best.map(|(_, naming)| naming)
    }

    pub fn is_complete(&self) -> bool {
        self.parts == COMPLETE
    }
}
