//! What a bone's name suggests. Names only tip the balance; the skeleton's shape decides.

/// A kind of bone that names often give away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Neck,
    Head,
    Clavicle,
    UpperArm,
    LowerArm,
    Hand,
    Thigh,
    Calf,
    Foot,
    Tail,
    /// Hair, clothes and helpers, which are no part of the body.
    Trim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// Earlier rows win, so that "forearm" is not read as "arm".
const STEMS: &[(Hint, &[&str])] = &[
    (
        Hint::Trim,
        &[
            "hair", "skirt", "cape", "cloak", "coat", "cloth", "breast", "bust", "twist",
            "ponytail", "twintail", "braid", "scarf", "sleeve", "armature", "armor", "armour",
            "slot", "socket",
        ],
    ),
    (Hint::LowerArm, &["forearm", "lowerarm", "elbow"]),
    (Hint::Clavicle, &["clavicle", "shoulder", "collar"]),
    (Hint::Hand, &["hand"]),
    (Hint::UpperArm, &["arm"]),
    (Hint::Thigh, &["thigh", "upleg", "upperleg"]),
    (Hint::Calf, &["calf", "shin", "lowerleg", "knee"]),
    (Hint::Foot, &["foot", "ankle"]),
    (Hint::Neck, &["neck"]),
    (Hint::Head, &["head"]),
    (Hint::Tail, &["tail"]),
];

/// The name without a prefix such as `mixamorig:`.
fn own_part(name: &str) -> &str {
    name.rsplit([':', '|']).next().unwrap_or(name)
}

pub fn hint(name: &str) -> Option<Hint> {
    let letters = own_part(name).chars().filter(char::is_ascii_alphabetic);
    let letters = letters.collect::<String>().to_ascii_lowercase();
    let row = STEMS
        .iter()
        .find(|(_, stems)| stems.iter().any(|stem| letters.contains(stem)));
    row.map(|(hint, _)| *hint)
}

/// Reads `hand_l`, `hand.L`, `LeftHand`, `lHand`, `LHand` and `Bip01 L Hand` alike.
pub fn side(name: &str) -> Option<Side> {
    let chars: Vec<char> = own_part(name).chars().collect();
    let mut spaced = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let after_lower = index > 0 && chars[index - 1].is_ascii_lowercase();
        let before_lower = chars.get(index + 1).is_some_and(char::is_ascii_lowercase);
        if c.is_ascii_uppercase() && (after_lower || before_lower) {
            spaced.push(' ');
        }
        spaced.push(if c.is_ascii_alphabetic() {
            c.to_ascii_lowercase()
        } else {
            ' '
        });
    }
    spaced.split(' ').find_map(|word| match word {
        _ if word == "l" || word.starts_with("left") => Some(Side::Left),
        _ if word == "r" || word.starts_with("right") => Some(Side::Right),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sides_are_read_in_every_common_spelling_and_not_from_other_words() {
        for name in [
            "hand_l",
            "DEF-hand.L",
            "mixamorig:LeftHand",
            "lHand",
            "LHand",
            "Bip01 L Hand",
            "J_Bip_L_Hand",
        ] {
            assert_eq!(
                (side(name), hint(name)),
                (Some(Side::Left), Some(Hint::Hand)),
                "{name}"
            );
        }
        assert_eq!(side("leg_joint_R_1"), Some(Side::Right));
        assert_eq!([side("Leg"), side("root"), side("lowerarm")], [None; 3]);
    }
}
