use super::*;
use crate::shipped;
use proptest::{prelude::*, test_runner::RngSeed};
use std::path::Path;

const CLEAN: &str = r#"(
    version: 1,
    description: "A punch, or a crate // really",
    blend_in: (time: 1.0, curve: QuarticIn),
    max_blend_weight: 0.5,
    bone_blend_rate: 12.0,
    bone_overrides: [(bone: "hand_r", blend_weight_scalar: 0.5)],
    physical_anim_profile: Some("data/profiles/firm.physanim"),
    lod_threshold: Some(2)
)"#;

fn read(bytes: impl AsRef<[u8]>) -> Result<Profile, String> {
    Profile::from_bytes(Path::new("a.hitreact"), bytes.as_ref()).map_err(|error| error.to_string())
}

#[test]
fn omitted_fields_take_their_defaults_down_to_half_a_stage() {
    assert_eq!(read("()"), Ok(Profile::default()));
    let profile = read(
        "(blend_in: (time: 0.3), blend_out: (curve: Linear), bone_overrides: [(bone: \"head\")])",
    )
    .unwrap();
    assert_eq!(profile.blend_in, Stage::new(0.3, Curve::CubicOut));
    assert_eq!(profile.blend_out, Stage::new(0.5, Curve::Linear));
    let entry = &profile.bone_overrides[0];
    assert_eq!(
        (
            entry.include_self,
            entry.disable_physics,
            entry.blend_weight_scalar
        ),
        (true, false, 1.0)
    );
}

#[test]
fn a_file_as_people_type_it_gives_the_same_profile() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}")
            .encode_utf16()
            .flat_map(unit)
            .collect()
    };
    let mut variants: Vec<Vec<u8>> = vec![utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace("    ", "\t"),
        format!("// é\n/* (a /* b */ */{CLEAN} // end"),
        CLEAN.replace("Some(2)", "2,"),
        CLEAN.replace("12.0", "12").replace("1.0", "1"),
        format!("HitReactProfile{CLEAN}"),
        CLEAN.replace(
            "Some(\"data/profiles/firm.physanim\")",
            "\"data/profiles/firm.physanim\"",
        ),
        CLEAN
            .replace("max_blend_weight", "Max_Blend_Weight")
            .replace("QuarticIn", "quarticin"),
        CLEAN.replace("data/profiles/", "data\\profiles\\"),
        CLEAN.replace("bone_blend_rate", "bone_blend_weight"),
        read(CLEAN).unwrap().to_ron().unwrap(),
    ];
    variants.extend(texts.map(String::into_bytes));
    assert_eq!(read(CLEAN).unwrap().bone_blend_rate, 12.0);
    for variant in variants {
        assert_eq!(
            read(&variant),
            read(CLEAN),
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn a_raw_description_is_kept_and_a_raw_path_gets_slashes() {
    for description in [r#"lasts "inf" seconds"#, r#"the "TRUE" hit"#] {
        let text = format!(
            r##"(description: r#"{description}"#, constraint_profile: r"data\new\twitch")"##
        );
        let profile = read(text).unwrap();
        assert_eq!(profile.description, description);
        let path = profile.constraint_profile.as_deref();
        assert_eq!(path, Some("data/new/twitch"));
    }
}

#[test]
fn a_wrong_file_is_refused_with_its_place_and_its_fix() {
    let deep = format!("(bone_overrides: {})", "[".repeat(40));
    let cases = [
        (
            CLEAN.replace("max_blend_weight", "max_blend_wieght"),
            ":5:5: unknown field `max_blend_wieght`; did you mean `max_blend_weight`",
        ),
        (
            CLEAN.replace("QuarticIn", "QuarticInn"),
            ":4:34: unknown value `QuarticInn`; did you mean `QuarticIn`",
        ),
        (
            CLEAN.replace("12.0", "12,5"),
            ":6:24: `bone_blend_rate` has a decimal comma",
        ),
        (
            CLEAN.replace("version: 1", "max_blend_weight: 1"),
            ":5:5: duplicate field `max_blend_weight`",
        ),
        (
            CLEAN.replace("12.0", "NaN"),
            ":6:5: `bone_blend_rate` is NaN; use a number from",
        ),
        (
            CLEAN.replace("time: 1.0", "time: inf"),
            ":4:16: `time` is inf",
        ),
        (
            CLEAN.replace("weight: 0.5", "weight: 1.5"),
            ":5:5: `max_blend_weight` is 1.5; use a number from 0 to 1",
        ),
        (
            CLEAN.replace("version: 1", "version: 2, novelty: 1"),
            ":2:5: `version` is 2",
        ),
        (
            CLEAN.replace("version: 1", "novelty: 1, version: 0x2"),
            ":2:17: `version` is 2, and this release reads up to 1",
        ),
        (
            "(blend_in: (time: 0), blend_hold_time: 0, blend_out: (time: 0))".into(),
            "total time of zero",
        ),
        (
            "(subsequent_impulse_scalars: [(elapsed_time: 0.3), (elapsed_time: 0.1)])".into(),
            ":1:2: `subsequent_impulse_scalars` are out of order",
        ),
        (
            "(blend_in: (curve: Custom([(time: 0.6, value: 1), (time: 0.2, value: 0)])))".into(),
            "keys out of order",
        ),
        (" // nothing\n".into(), "empty"),
        (CLEAN[..60].into(), "ends too soon"),
        (deep, "limit of 32"),
        (" ".repeat((1 << 20) + 1), "limit of 1 MiB"),
    ];
    for (text, expected) in cases {
        let error = read(text).unwrap_err();
        assert!(
            error.starts_with("a.hitreact:") && error.contains(expected),
            "{error}\nlacks {expected}"
        );
    }
}

#[test]
fn a_custom_curve_runs_through_its_keys() {
    let curve = Curve::Custom(vec![CurveKey::new(0.25, 0.75)]);
    assert_eq!(
        [0.0, 0.125, 0.25, 0.625, 1.0].map(|t| curve.at(t)),
        [0.0, 0.375, 0.75, 0.875, 1.0]
    );
}

fn read_as_its_kind(name: &str, bytes: &[u8]) -> Result<(), crate::FileError> {
    let path = Path::new(name);
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("hitreact") => Profile::from_bytes(path, bytes).map(drop),
        Some("bonedata") => BoneData::from_bytes(path, bytes).map(drop),
        Some("physanim") => Muscles::from_bytes(path, bytes).map(drop),
        _ => Constraints::from_bytes(path, bytes).map(drop),
    }
}

#[test]
fn every_shipped_file_reads_whole_and_is_refused_when_cut_short() {
    for (name, text) in shipped::files() {
        assert_eq!(read_as_its_kind(name, text.as_bytes()), Ok(()));
        for end in 0..text.trim_end().len() {
            assert!(
                read_as_its_kind(name, &text.as_bytes()[..end]).is_err(),
                "{name} cut at {end}"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 3000, ..Default::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_usable_profile(
        edits in prop::collection::vec((0..CLEAN.len(), 0_usize..4, "[ -~é€𝄞\n]{0,3}"), 1..5),
    ) {
        let mut bytes = CLEAN.as_bytes().to_vec();
        for (at, cut, text) in edits {
            let at = at.min(bytes.len());
            bytes.splice(at..(at + cut).min(bytes.len()), text.bytes());
        }
        match read(&bytes) {
            Ok(profile) => prop_assert!((0.0..=1.0).contains(&profile.target_weight(0.07))),
            Err(error) => prop_assert!(error.starts_with("a.hitreact:")),
        }
    }
}
