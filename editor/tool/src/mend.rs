//! Rewrites a glTF model as one `.glb` that the engine's importer reads correctly.

use crate::Failure;
use base64::Engine;
use gltf::{
    Gltf,
    accessor::DataType,
    animation::{Interpolation, Property},
    binary, buffer, image,
};
use serde_json::{Value, json};
use std::{borrow::Cow, path::Path};

pub struct Mended {
    pub glb: Vec<u8>,
    /// What was mended, for the user. Empty if the importer would have read the file correctly.
    pub notes: Vec<String>,
}

fn read_uri(folder: &Path, uri: &str) -> Result<Vec<u8>, Failure> {
    if let Some((_, data)) = uri
        .strip_prefix("data:")
        .and_then(|rest| rest.split_once("base64,"))
    {
        return Ok(base64::engine::general_purpose::STANDARD.decode(data)?);
    }
    let mut pieces = uri.split('%');
    let mut name = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece
            .split_at_checked(2)
            .and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)))
        {
            Some((byte, rest)) => name.extend([byte].iter().chain(rest.as_bytes())),
            None => name.extend(b"%".iter().chain(piece.as_bytes())),
        }
    }
    let path = folder.join(&*String::from_utf8_lossy(&name));
    std::fs::read(&path).map_err(|error| {
        format!(
            "it needs {}, which cannot be read ({error})",
            path.display()
        )
        .into()
    })
}

/// Appends bytes at an aligned place, and returns that place.
fn append(bin: &mut Vec<u8>, bytes: &[u8]) -> usize {
    bin.resize(bin.len().next_multiple_of(4), 0);
    bin.extend(bytes);
    bin.len() - bytes.len()
}

fn push(root: &mut Value, list: &str, item: Value) -> usize {
    let mut items = root[list].as_array().cloned().unwrap_or_default();
    items.push(item);
    let last = items.len() - 1;
    root[list] = items.into();
    last
}

pub fn mend(bytes: &[u8], folder: &Path) -> Result<Mended, Failure> {
    let Gltf { document, blob } = Gltf::from_slice(bytes)?;
    let mut root = serde_json::to_value(document.as_json())?;
    let (mut bin, mut spans, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for buffer in document.buffers() {
        let data = match buffer.source() {
            buffer::Source::Bin => blob.clone().ok_or("its binary part is missing")?,
            buffer::Source::Uri(uri) => read_uri(folder, uri)?,
        };
        spans.push((append(&mut bin, &data), data.len()));
    }
    let mut starts = Vec::new();
    for view in document.views() {
        let (start, length) = spans[view.buffer().index()];
        if view.offset().saturating_add(view.length()) > length {
            return Err("its data is cut short".into());
        }
        starts.push(start + view.offset());
        let entry = &mut root["bufferViews"][view.index()];
        (entry["buffer"], entry["byteOffset"]) = (json!(0), json!(start + view.offset()));
    }

    check_numbers(&document, &starts, &bin)?;

    let mut note =
        |count: usize, text: &str| notes.extend((count > 0).then(|| format!("{text} ({count})")));
    note(
        align_rotations(&document, &starts, &mut bin),
        "rotation keys whose sign flips, which would pop",
    );
    note(
        add_materials(&mut root),
        "primitives with no material, which would be dropped",
    );
    note(
        order_meshes(&document, &mut root),
        "meshes out of node order, which would be swapped",
    );
    note(
        embed_images(&document, folder, &mut root, &mut bin),
        "textures in files of their own, which would be lost",
    );

    root["buffers"] = json!([{ "byteLength": bin.len() }]);
    let header = binary::Header {
        magic: *b"glTF",
        version: 2,
        length: 0,
    };
    let glb = binary::Glb {
        header,
        json: Cow::Owned(serde_json::to_vec(&root)?),
        bin: Some(Cow::Owned(bin)),
    };
    Ok(Mended {
        glb: glb.to_vec()?,
        notes,
    })
}

/// The importer takes NaN as it comes, and it would reach the bones.
fn check_numbers(document: &gltf::Document, starts: &[usize], bin: &[u8]) -> Result<(), Failure> {
    let samplers = document
        .animations()
        .flat_map(|clip| clip.samplers().collect::<Vec<_>>());
    let keys = samplers.flat_map(|sampler| [sampler.input(), sampler.output()]);
    let binds = document
        .skins()
        .filter_map(|skin| skin.inverse_bind_matrices());
    for accessor in keys.chain(binds).filter(|a| a.data_type() == DataType::F32) {
        let Some(view) = accessor.view() else {
            continue;
        };
        let data = &bin[starts[view.index()]..][..view.length()];
        let (floats, _) = data
            .get(accessor.offset()..)
            .unwrap_or_default()
            .as_chunks();
        let count = accessor
            .count()
            .saturating_mul(accessor.dimensions().multiplicity());
        let mut numbers = floats
            .iter()
            .take(count)
            .map(|&bytes| f32::from_le_bytes(bytes));
        if !numbers.all(f32::is_finite) {
            return Err("its clips or its bind pose have numbers that are not finite".into());
        }
    }
    Ok(())
}

/// The importer blends quaternions component by component, so neighbours must agree in sign.
fn align_rotations(document: &gltf::Document, starts: &[usize], bin: &mut [u8]) -> usize {
    let mut flipped = 0;
    let channels = document
        .animations()
        .flat_map(|clip| clip.channels().collect::<Vec<_>>());
    for channel in channels.filter(|channel| channel.target().property() == Property::Rotation) {
        let output = channel.sampler().output();
        let Some(view) = output
            .view()
            .filter(|_| output.data_type() == DataType::F32)
        else {
            continue;
        };
        let data = bin[starts[view.index()]..][..view.length()]
            .get_mut(output.offset()..)
            .unwrap_or_default();
        // A spline key is its in-tangent, its value and its out-tangent.
        let per_key = if channel.sampler().interpolation() == Interpolation::CubicSpline {
            3
        } else {
            1
        };
        let mut previous = [0.0; 4];
        for key in data
            .chunks_exact_mut(16 * per_key)
            .take(output.count() / per_key)
        {
            let (floats, _) = key.as_chunks_mut::<4>();
            let read = |floats: &[[u8; 4]]| {
                std::array::from_fn::<_, 4, _>(|i| f32::from_le_bytes(floats[per_key / 2 * 4 + i]))
            };
            if read(floats)
                .iter()
                .zip(previous)
                .map(|(a, b)| a * b)
                .sum::<f32>()
                < 0.0
            {
                floats
                    .iter_mut()
                    .for_each(|float| *float = (-f32::from_le_bytes(*float)).to_le_bytes());
                flipped += 1;
            }
            previous = read(floats);
        }
    }
    flipped
}

fn add_materials(root: &mut Value) -> usize {
    let plain = root["materials"].as_array().map_or(0, Vec::len);
    let meshes = root
        .get_mut("meshes")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten();
    let primitives = meshes
        .filter_map(|mesh| mesh["primitives"].as_array_mut())
        .flatten();
    let bare = primitives.filter(|primitive| primitive["material"].is_null());
    let count = bare
        .map(|primitive| primitive["material"] = json!(plain))
        .count();
    if count > 0 {
        push(
            root,
            "materials",
            json!({ "pbrMetallicRoughness": { "metallicFactor": 0.0 } }),
        );
    }
    count
}

/// The importer lists meshes in node order, and then looks them up by their own index.
fn order_meshes(document: &gltf::Document, root: &mut Value) -> usize {
    let used: Vec<_> = document
        .nodes()
        .filter_map(|node| Some((node.index(), node.mesh()?.index())))
        .collect();
    let wrong = used
        .iter()
        .filter(|&&(_, mesh)| used.get(mesh).is_none_or(|found| found.1 != mesh))
        .count();
    if wrong > 0 {
        root["meshes"] = used
            .iter()
            .map(|&(_, mesh)| root["meshes"][mesh].clone())
            .collect();
        used.iter()
            .enumerate()
            .for_each(|(place, &(node, _))| root["nodes"][node]["mesh"] = json!(place));
    }
    wrong
}

fn embed_images(
    document: &gltf::Document,
    folder: &Path,
    root: &mut Value,
    bin: &mut Vec<u8>,
) -> usize {
    let mut count = 0;
    for image in document.images() {
        if let image::Source::Uri { uri, .. } = image.source()
            && !uri.starts_with("data:")
            && let Ok(bytes) = read_uri(folder, uri)
        {
            let view = push(
                root,
                "bufferViews",
                json!({ "buffer": 0, "byteOffset": append(bin, &bytes), "byteLength": bytes.len() }),
            );
            let kind = if bytes.starts_with(b"\x89PNG") {
                "image/png"
            } else {
                "image/jpeg"
            };
            root["images"][image.index()] = json!({ "bufferView": view, "mimeType": kind });
            count += 1;
        }
    }
    count
}
