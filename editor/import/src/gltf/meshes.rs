//! Meshes and their materials.

use super::{
    accessors,
    package::{Package, index, items_mut, remove},
};
use crate::Unreadable;
use serde_json::{Value, json};

const TRANSFORM: &str = "KHR_texture_transform";

pub fn mend(package: &mut Package) -> Result<(), Unreadable> {
    let (mut bare, mut crowded, mut shifted) = (0, 0, 0);
    let plain = package.list("materials").len();
    let mut meshes = remove(&mut package.root, "meshes").unwrap_or(json!([]));
    for mesh in meshes.as_array_mut().into_iter().flatten() {
        for primitive in items_mut(mesh, "primitives") {
            if primitive["material"].is_null() {
                primitive["material"] = json!(plain);
                bare += 1;
            }
            crowded += usize::from(keep_four_bones(package, &mut primitive["attributes"])?);
            shifted += usize::from(apply_texture_transform(package, primitive)?);
        }
        // The importer warns of any others, on each load.
        if mesh["extras"].get("targetNames").is_none() {
            remove(mesh, "extras");
        }
    }
    package.root["meshes"] = meshes;
    if bare > 0 {
        package.push(
            "materials",
            json!({ "pbrMetallicRoughness": { "metallicFactor": 0.0 } }),
        );
    }
    for material in items_mut(&mut package.root, "materials") {
        let extensions = material.pointer_mut("/pbrMetallicRoughness/baseColorTexture/extensions");
        extensions.and_then(|extensions| remove(extensions, TRANSFORM));
    }
    package.note(bare, "primitives with no material, which would be dropped");
    package.note(
        crowded,
        "primitives with over four bones to a vertex, which would shrink",
    );
    package.note(
        shifted,
        "primitives with a texture transform, which would be ignored",
    );
    let swapped = put_in_node_order(package);
    package.note(swapped, "meshes out of node order, which would be swapped");
    Ok(())
}

/// The engine reads the first four weights alone, and they then add up to less than 1.
fn keep_four_bones(package: &mut Package, attributes: &mut Value) -> Result<bool, Unreadable> {
    let set = |number| Some([format!("JOINTS_{number}"), format!("WEIGHTS_{number}")]);
    let names = (0..).map_while(|number| {
        set(number).filter(|names| names.iter().all(|name| attributes.get(name).is_some()))
    });
    let names: Vec<_> = names.collect();
    let Some(like) = index(&attributes["WEIGHTS_0"]).filter(|_| names.len() > 1) else {
        return Ok(false);
    };
    let mut vertices: Vec<Vec<(f32, f32)>> = Vec::new();
    for names in names {
        let [joints, weights] = names.map(|name| {
            remove(attributes, &name)
                .as_ref()
                .and_then(index)
                .unwrap_or(like)
        });
        let (joints, weights) = (
            accessors::read(package, joints)?,
            accessors::read(package, weights)?,
        );
        vertices.resize(weights.len() / 4, Vec::new());
        for (vertex, (joints, weights)) in vertices
            .iter_mut()
            .zip(joints.chunks(4).zip(weights.chunks(4)))
        {
            vertex.extend(joints.iter().copied().zip(weights.iter().copied()));
        }
    }
    let (mut joints, mut weights) = (Vec::new(), Vec::new());
    for mut vertex in vertices {
        vertex.sort_by(|a, b| b.1.total_cmp(&a.1));
        vertex.resize(4, (0.0, 0.0));
        let sum = vertex
            .iter()
            .map(|entry| entry.1)
            .sum::<f32>()
            .max(f32::MIN_POSITIVE);
        joints.extend(vertex.iter().map(|entry| entry.0 as u8));
        weights.extend(vertex.iter().map(|entry| entry.1 / sum));
    }
    attributes["JOINTS_0"] = json!(accessors::add_joints(package, &joints));
    attributes["WEIGHTS_0"] = json!(accessors::add(package, like, &weights));
    Ok(true)
}

/// Quantized texture coordinates depend on it. The base colour's serves all of a material's textures.
fn apply_texture_transform(
    package: &mut Package,
    primitive: &mut Value,
) -> Result<bool, Unreadable> {
    let material = &package.root["materials"][index(&primitive["material"]).unwrap_or(usize::MAX)];
    let transform =
        material["pbrMetallicRoughness"]["baseColorTexture"]["extensions"].get(TRANSFORM);
    let Some((transform, old)) = transform.zip(index(&primitive["attributes"]["TEXCOORD_0"]))
    else {
        return Ok(false);
    };
    let number = |value: &Value, usual: f32| value.as_f64().map_or(usual, |value| value as f32);
    let pair = |field: &str, usual: f32| [0, 1].map(|axis| number(&transform[field][axis], usual));
    let (offset, scale) = (pair("offset", 0.0), pair("scale", 1.0));
    let (sine, cosine) = number(&transform["rotation"], 0.0).sin_cos();
    let mut places = accessors::read(package, old)?;
    for place in places.as_chunks_mut::<2>().0 {
        let [u, v] = [place[0] * scale[0], place[1] * scale[1]];
        *place = [
            offset[0] + cosine * u + sine * v,
            offset[1] - sine * u + cosine * v,
        ];
    }
    primitive["attributes"]["TEXCOORD_0"] = json!(accessors::add(package, old, &places));
    Ok(true)
}

/// The importer lists meshes in node order, and then looks them up by their own index.
fn put_in_node_order(package: &mut Package) -> usize {
    let used: Vec<_> = package
        .list("nodes")
        .iter()
        .filter_map(|node| index(&node["mesh"]))
        .collect();
    let wrong = used
        .iter()
        .filter(|&&mesh| used.get(mesh) != Some(&mesh))
        .count();
    if wrong > 0 {
        let root = &mut package.root;
        root["meshes"] = used
            .iter()
            .map(|&mesh| root["meshes"][mesh].clone())
            .collect();
        for (place, mesh) in items_mut(root, "nodes")
            .filter_map(|node| node.get_mut("mesh"))
            .enumerate()
        {
            *mesh = json!(place);
        }
    }
    wrong
}
