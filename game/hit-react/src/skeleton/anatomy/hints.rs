//! What one bone's name suggests. It only tips the balance; the skeleton's shape decides.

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
    Wing,
    /// Hair and clothes, which are no part of the body.
    Cloth,
    /// It moves some flesh of its parent's, or holds a thing.
    Helper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// Earlier rows win, so that "forearm" is not read as "arm".
const STEMS: &[(Hint, &[&str])] = &[
    (
        Hint::Cloth,
        &[
            "hair", "skirt", "cape", "cloak", "coat", "cloth", "dress", "ponytail", "twintail",
            "pigtail", "braid", "scarf", "sleeve", "ribbon", "apron", "tassel",
        ],
    ),
    (
        Hint::Helper,
        &[
            "breast", "bust", "twist", "armature", "armor", "armour", "slot", "socket",
        ],
    ),
    (Hint::LowerArm, &["forearm", "lowerarm", "elbow"]),
    (Hint::Clavicle, &["clavicle", "shoulder", "collar"]),
    (Hint::Hand, &["hand"]),
    (Hint::UpperArm, &["arm"]),
    (Hint::Thigh, &["thigh", "upleg", "upperleg", "legupper"]),
    (
        Hint::Calf,
        &["calf", "shin", "lowerleg", "leglower", "knee"],
    ),
    (Hint::Foot, &["foot", "ankle"]),
    (Hint::Neck, &["neck"]),
    (Hint::Head, &["head"]),
    (Hint::Tail, &["tail"]),
    (Hint::Wing, &["wing"]),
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

/// Its words and numbers, in lower case.
fn words(name: &str) -> Vec<String> {
    let chars: Vec<char> = own_part(name).chars().collect();
    let mut spaced = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let before = chars[index.saturating_sub(1)];
        let before_lower = chars.get(index + 1).is_some_and(char::is_ascii_lowercase);
        let starts_word = c.is_ascii_uppercase() && (before.is_ascii_lowercase() || before_lower);
        if starts_word || c.is_ascii_digit() != before.is_ascii_digit() {
            spaced.push(' ');
        }
        spaced.push(if c.is_ascii_alphanumeric() {
            c.to_ascii_lowercase()
        } else {
            ' '
        });
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// The side that a word gives, and the rest of the word.
fn split_side(word: &str) -> Option<(Side, &str)> {
    match word {
        "l" => Some((Side::Left, "")),
        "r" => Some((Side::Right, "")),
        _ => {
            let left = word.strip_prefix("left").map(|rest| (Side::Left, rest));
            left.or(word.strip_prefix("right").map(|rest| (Side::Right, rest)))
        }
    }
}

/// Reads `hand_l`, `hand.L`, `LeftHand`, `lHand`, `LHand` and `Bip01 L Hand` alike.
pub fn side(name: &str) -> Option<Side> {
    words(name)
        .iter()
        .find_map(|word| Some(split_side(word)?.0))
}

/// Its letters and digits in lower case, but for those that tell its side. VRM marks the middle with a C.
pub fn without_side(name: &str) -> String {
    let words = words(name);
    let words = words.iter().filter(|word| *word != "c");
    words
        .map(|word| split_side(word).map_or(&**word, |(_, rest)| rest))
        .collect()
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
