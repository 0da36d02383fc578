//! The same character in each form that exporters write.

use super::folder::*;
use crate::tool::{hit, peak};
use serde_json::{Value, json};
use tests::models::*;
use tests::{skeletons::Skeleton, *};

fn rename(gltf: &mut Gltf, name: fn(&str) -> Option<String>) {
    for node in each(&mut gltf.root["nodes"]) {
        let old = node.as_object_mut().unwrap().remove("name").unwrap();
        node.as_object_mut()
            .unwrap()
            .extend(name(old.as_str().unwrap()).map(|new| ("name".into(), json!(new))));
    }
}

/// Gives each rotation sampler the accessor that `write` makes of its keys, every other one negated.
fn flip_keys(gltf: &mut Gltf, write: fn(&mut Gltf, usize, Vec<f32>) -> usize) {
    let mut clips = gltf.root["animations"].take();
    for sampler in each(&mut clips).flat_map(|clip| each(&mut clip["samplers"])) {
        let output = number(&sampler["output"]);
        if gltf.root["accessors"][output]["type"] == "VEC4" {
            let keys = gltf.floats(output).into_iter().enumerate();
            sampler["output"] = json!(write(
                gltf,
                output,
                keys.map(|(at, x)| if at / 4 % 2 == 1 { -x } else { x })
                    .collect()
            ));
        }
    }
    gltf.root["animations"] = clips;
}

fn shorts(values: impl IntoIterator<Item = f32>) -> Vec<u8> {
    values
        .into_iter()
        .flat_map(|value| (value.round() as i16).to_le_bytes())
        .collect()
}

fn short_keys(gltf: &mut Gltf) {
    flip_keys(gltf, |gltf, like, keys| {
        let bytes = shorts(keys.into_iter().map(|x| x * 32767.0));
        gltf.add_like(
            like,
            &bytes,
            json!({ "componentType": 5122, "normalized": true }),
        )
    });
}

fn sparse_keys(gltf: &mut Gltf) {
    flip_keys(gltf, |gltf, like, keys| {
        let (count, values) = (keys.len() / 4, gltf.add_floats(like, keys));
        let rows = gltf.add_view(&shorts((0..count).map(|row| row as f32)));
        let sparse = json!({
            "count": count, "indices": { "bufferView": rows, "componentType": 5123 },
            "values": { "bufferView": gltf.root["accessors"][values]["bufferView"] },
        });
        gltf.push(
            "accessors",
            json!({ "componentType": 5126, "count": count, "type": "VEC4", "sparse": sparse }),
        )
    });
}

/// A skin like the first, for a mesh whose numbers are `factor` times as large.
fn skin_for(gltf: &mut Gltf, factor: f32) -> Value {
    let mut skin = gltf.root["skins"][0].clone();
    let binds = number(&skin["inverseBindMatrices"]);
    let scaled = gltf
        .floats(binds)
        .into_iter()
        .enumerate()
        .map(|(at, x)| if at % 16 < 12 { x / factor } else { x });
    skin["inverseBindMatrices"] = json!(gltf.add_floats(binds, scaled));
    skin
}

fn second_skin(gltf: &mut Gltf) {
    let (mesh, skin) = (gltf.root["meshes"][0].clone(), skin_for(gltf, 100.0));
    let (mesh, skin) = (gltf.push("meshes", mesh), gltf.push("skins", skin));
    gltf.change_attributes(mesh, |gltf, attributes| {
        let old = number(&attributes["POSITION"]);
        attributes["POSITION"] =
            json!(gltf.add_floats(old, gltf.floats(old).into_iter().map(|x| x * 100.0)));
    });
    let clothes = gltf.push(
        "nodes",
        json!({ "name": "Suit", "mesh": mesh, "skin": skin }),
    );
    gltf.root["scenes"][0]["nodes"]
        .as_array_mut()
        .unwrap()
        .push(json!(clothes));
}

fn quantize(gltf: &mut Gltf) {
    gltf.require("KHR_mesh_quantization");
    gltf.root["skins"][0] = skin_for(gltf, 10_000.0);
    gltf.change_attributes(0, |gltf, attributes| {
        for (name, factor, is_normalized) in
            [("POSITION", 10_000.0, false), ("NORMAL", 32767.0, true)]
        {
            let old = number(&attributes[name]);
            let rows: Vec<_> = gltf
                .floats(old)
                .chunks(3)
                .flat_map(|row| [row[0], row[1], row[2], 0.0])
                .collect();
            let bytes = shorts(rows.into_iter().map(|x| x * factor));
            attributes[name] = json!(gltf.add_like(
                old,
                &bytes,
                json!({ "componentType": 5122, "normalized": is_normalized })
            ));
            each(&mut gltf.root["bufferViews"]).last().unwrap()["byteStride"] = json!(8);
        }
    });
}

fn compress(gltf: &mut Gltf) {
    gltf.require("EXT_meshopt_compression");
    let fallback = json!({ "byteLength": gltf.bin.len(), "extensions": { "EXT_meshopt_compression": { "fallback": true } } });
    gltf.push("buffers", fallback);
    let primitives = gltf.root["meshes"][0]["primitives"].clone();
    let indices: Vec<_> = primitives
        .as_array()
        .unwrap()
        .iter()
        .map(|primitive| number(&primitive["indices"]))
        .collect();
    for at in 0..gltf.root["accessors"].as_array().unwrap().len() {
        let accessor = gltf.root["accessors"][at].clone();
        let (view, count) = (number(&accessor["bufferView"]), number(&accessor["count"]));
        let (bytes, mut stride) = (gltf.view(view), 4);
        let (mode, count, packed) = if indices.contains(&at) {
            stride = bytes.len() / count;
            let values = bytes.chunks(stride).map(|index| {
                index
                    .iter()
                    .rev()
                    .fold(0, |sum, &byte| sum << 8 | u32::from(byte))
            });
            let values: Vec<_> = values.collect();
            (
                "TRIANGLES",
                count,
                meshopt::encode_index_buffer(&values, 1 << 16),
            )
        } else {
            (
                "ATTRIBUTES",
                bytes.len() / 4,
                meshopt::encode_vertex_buffer(bytes.as_chunks::<4>().0),
            )
        };
        gltf.add_view(&packed.unwrap());
        let mut part = gltf.root["bufferViews"]
            .as_array_mut()
            .unwrap()
            .pop()
            .unwrap();
        (part["mode"], part["count"], part["byteStride"]) =
            (json!(mode), json!(count), json!(stride));
        let view = &mut gltf.root["bufferViews"][view];
        (view["buffer"], view["extensions"]) =
            (json!(1), json!({ "EXT_meshopt_compression": part }));
    }
}

/// Half of each weight moves to a second set.
fn eight_weights(gltf: &mut Gltf) {
    gltf.change_attributes(0, |gltf, attributes| {
        let old = number(&attributes["WEIGHTS_0"]);
        let half =
            json!(gltf.add_floats(old, gltf.floats(old).into_iter().map(|weight| weight / 2.0)));
        (attributes["WEIGHTS_0"], attributes["WEIGHTS_1"]) = (half.clone(), half);
        attributes["JOINTS_1"] = attributes["JOINTS_0"].clone();
    });
}

/// Before the default scene comes another, with a whole second robot at twice the size.
fn two_scenes(gltf: &mut Gltf) {
    let (mut nodes, mut skin) = (gltf.root["nodes"].clone(), gltf.root["skins"][0].clone());
    let (count, mut tops) = (
        nodes.as_array().unwrap().len(),
        gltf.root["scenes"][0]["nodes"].clone(),
    );
    let shift = |list: &mut Value| each(list).for_each(|node| *node = json!(number(node) + count));
    shift(&mut skin["joints"]);
    shift(&mut tops);
    let skin = gltf.push("skins", skin);
    nodes[0]["scale"] = json!([2, 2, 2]);
    for node in each(&mut nodes) {
        node.get_mut("children").map(shift);
        node.get_mut("skin")
            .into_iter()
            .for_each(|own| *own = json!(skin));
        gltf.push("nodes", node.clone());
    }
    gltf.root["scenes"]
        .as_array_mut()
        .unwrap()
        .insert(0, json!({ "nodes": tops }));
    gltf.root["scene"] = json!(1);
}

fn textured(gltf: &mut Gltf, texture: Value) {
    gltf.push("images", json!({ "uri": "textures/skin.png" }));
    gltf.push("textures", texture);
    gltf.root["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
}

type Form = (&'static str, fn(&mut Gltf), &'static str);

const FORMS: [Form; 14] = [
    ("avatar.vrm", |_| {}, ".vrm"),
    ("unnamed.glb", |gltf| rename(gltf, |_| None), "no name"),
    (
        "same-names.glb",
        |gltf| rename(gltf, |_| Some("Bone".into())),
        "a shared one",
    ),
    (
        "odd-names.glb",
        |gltf| rename(gltf, |name| Some(format!("={name}\\"))),
        "backslash",
    ),
    ("short-keys.glb", short_keys, "sign flips"),
    ("sparse-keys.glb", sparse_keys, "sign flips"),
    ("second-skin.glb", second_skin, ""),
    (
        "unlit.glb",
        |gltf| gltf.require("KHR_materials_unlit"),
        "dropped, since the engine does not show it: KHR_materials_unlit",
    ),
    (
        "left-behind.glb",
        |gltf| textured(gltf, json!({ "source": 0 })),
        "textures/skin.png cannot be read",
    ),
    (
        "webp.glb",
        |gltf| {
            textured(
                gltf,
                json!({ "extensions": { "EXT_texture_webp": { "source": 0 } } }),
            )
        },
        "left blank",
    ),
    ("quantized.glb", quantize, "quantized"),
    ("meshopt.glb", compress, "meshopt"),
    ("eight-weights.glb", eight_weights, "over four bones"),
    ("two-scenes.glb", two_scenes, "outside the default scene"),
];

/// How far each limb is turned in each tick of a hit on the prefab, in degrees.
fn flinch(folder: &Folder) -> Vec<f32> {
    let rows = hit(
        folder.0.path(),
        "data/hero.rgs",
        &["--clip", "run", "--seconds", "0.6"],
    );
    assert_in!(peak(&rows, |row| Some(row.degrees)), 8.0..90.0);
    rows.iter().map(|row| row.degrees).collect()
}

#[test]
fn each_form_of_gltf_gives_a_prefab_that_flinches_as_the_original_does() {
    let plain = Folder::with("hero.glb", &Gltf::robot().glb());
    let summary = |said: &Said| said.out.lines().last().unwrap().to_owned();
    let (expected, original) = (summary(&plain.rig("hero.glb", &[])), flinch(&plain));
    for (name, change, note) in FORMS {
        let folder = Folder::with(name, &Gltf::robot().with(change).glb());
        let said = folder.rig(name, &[]);
        assert!(
            said.error.contains(note) && !said.error.contains("warning"),
            "{name}: {said:?}"
        );
        assert_eq!(summary(&said), expected, "{name}");
        let off = flinch(&folder)
            .into_iter()
            .zip(&original)
            .map(|(a, b)| (a - b).abs());
        assert_in!(off.fold(0.0, f32::max), 0.0..0.3, "{name}");
        let again = folder.run(&["rig", "data/hero.model.glb", "-o", "data/again.rgs"]);
        assert_eq!((again.code, &*again.error), (0, ""), "{name}");
    }
}

#[test]
fn a_gltf_in_the_project_whose_buffer_has_an_escaped_name_is_copied() {
    let mut gltf = Gltf::robot();
    gltf.root["buffers"][0]["uri"] = json!("my%20hero.bin");
    let folder = Folder::with("data/my hero.gltf", gltf.root.to_string().as_bytes());
    folder.write("data/my hero.bin", &gltf.bin);
    folder.write(
        "data/my hero.gltf.meta",
        b"(resource_id: \"0b9c4a54-6f0e-4d0b-8f55-3a2f6b1c7d01\")",
    );
    folder.rig("data/my hero.gltf", &[]);
    assert!(folder.path("data/hero.model.glb").is_file());
    flinch(&folder);
}

#[test]
fn a_texture_transform_is_put_into_the_coordinates_and_split_weights_still_add_up() {
    let gltf = Gltf::robot().with(eight_weights).with(|gltf| {
        textured(gltf, json!({ "source": 0 }));
        let transform = json!({ "offset": [0.5, 0.0], "scale": [2.0, 3.0], "rotation": std::f32::consts::FRAC_PI_2 });
        gltf.root["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = json!({ "KHR_texture_transform": transform });
        gltf.root["meshes"][0]["primitives"][0]["material"] = json!(0);
        gltf.change_attributes(0, |gltf, attributes| {
            let like = number(&attributes["NORMAL"]);
            let bytes = [1_f32.to_le_bytes(); 2].concat().repeat(number(&gltf.root["accessors"][like]["count"]));
            attributes["TEXCOORD_0"] = json!(gltf.add_like(like, &bytes, json!({ "type": "VEC2" })));
        });
    });
    let folder = Folder::with("hero.glb", &gltf.glb());
    folder.rig("hero.glb", &[]);
    let copy = Gltf::of(&folder.read("data/hero.model.glb"));
    let read = |name: &str| {
        copy.floats(number(
            &copy.root["meshes"][0]["primitives"][0]["attributes"][name],
        ))
    };
    let place = read("TEXCOORD_0");
    assert!(
        (place[0] - 3.5).abs() < 1e-5 && (place[1] + 2.0).abs() < 1e-5,
        "{:?}",
        &place[..2]
    );
    assert!(
        read("WEIGHTS_0")
            .chunks(4)
            .all(|weights| (weights.iter().sum::<f32>() - 1.0).abs() < 1e-5)
    );
}

#[test]
fn the_bone_map_of_either_vrm_gives_the_roles_and_names_the_bones() {
    // No shape would make the neck the head.
    let bones = [
        ("hips", "pelvis"),
        ("head", "neck_01"),
        ("leftHand", "hand_l"),
    ];
    let nodes = bones.map(|(bone, name)| (bone, Gltf::robot().node(name)));
    let old = json!({ "VRM": { "humanoid": { "humanBones": nodes.map(|(bone, node)| json!({ "bone": bone, "node": node })) } } });
    let new: serde_json::Map<_, _> = nodes
        .iter()
        .map(|(bone, node)| (bone.to_string(), json!({ "node": node })))
        .collect();
    for extensions in [
        old,
        json!({ "VRMC_vrm": { "humanoid": { "humanBones": new } } }),
    ] {
        let gltf = Gltf::robot().with(|gltf| {
            rename(gltf, |_| None);
            gltf.root["extensions"] = extensions;
        });
        let out = Folder::with("a.vrm", &gltf.glb()).rig("a.vrm", &[]).out;
        for line in [
            "pelvis      hips\n",
            "head        head\n",
            "hand_l      leftHand\n",
            "neck        (none)\n",
        ] {
            assert!(out.contains(line), "{out} lacks {line}");
        }
    }
}

#[test]
fn an_fbx_of_rigid_meshes_stands_up_whichever_axis_is_up() {
    let [upright, turned] = [1, 2].map(|up| {
        let folder = Folder::with("hero.fbx", &fbx(&Skeleton::person(), 7400, up));
        let said = folder.rig("hero.fbx", &[]);
        assert!(
            said.error.contains("z up") == (up == 2) && !said.error.contains("warning"),
            "{said:?}"
        );
        let rows = hit(folder.0.path(), "data/hero.rgs", &[]);
        assert_in!(
            peak(&rows, |row| (row.bone == "Head").then_some(-row.offset.z)),
            0.05..0.5
        );
        said.out
    });
    assert_eq!(upright, turned);
    assert!(
        upright.contains("calf_l      LeftLeg\n") && upright.contains("1.80 m tall"),
        "{upright}"
    );
}

#[test]
fn a_bone_whose_name_is_a_formula_stays_text_in_the_csv() {
    let names = [
        ("head", "=1+1"),
        ("neck_01", "@a"),
        ("hand_l", "-2"),
        ("hand_r", "+b,\"c\""),
    ];
    let gltf = Gltf::robot().with(|gltf| {
        for (bone, name) in names {
            let node = gltf.node(bone);
            gltf.root["nodes"][node]["name"] = json!(name);
        }
    });
    let rows = hit(
        Folder::with("a.glb", &gltf.glb()).0.path(),
        "a.glb",
        &["--seconds", "0.01"],
    );
    for (_, name) in names {
        assert!(
            rows.iter().any(|row| row.bone == format!("'{name}")),
            "{name}"
        );
    }
}
