//! Suggestions for a misspelt name.

/// Up to `count` of `known`, the most like `name` first.
pub fn nearest<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
    count: usize,
) -> Vec<&'a str> {
    let name: String = name.to_lowercase().chars().take(128).collect();
    let likeness = |other: &str| {
        let other = other.to_lowercase();
        let contains = other.contains(&name) || name.contains(&other);
        strsim::normalized_damerau_levenshtein(&name, &other) + if contains { 0.3 } else { 0.0 }
    };
    let mut ranked: Vec<_> = known
        .into_iter()
        .filter(|other| !other.is_empty())
        .map(|other| (likeness(other), other))
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    ranked.dedup_by_key(|entry| entry.1);
    ranked.into_iter().take(count).map(|(_, n)| n).collect()
}

/// The names in quotes, with commas between.
pub fn quoted(names: &[impl AsRef<str>]) -> String {
    let quoted: Vec<_> = names
        .iter()
        .map(|n| format!("\"{}\"", n.as_ref()))
        .collect();
    quoted.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typo_or_a_part_of_a_name_finds_the_name() {
        let bones = ["hand_l", "head", "mixamorig:LeftForeArm", "spine_01"];
        assert_eq!(nearest("haed", bones, 1), ["head"]);
        assert_eq!(nearest("leftforearm", bones, 1), ["mixamorig:LeftForeArm"]);
    }
}
