//! Reads numbers in any of glTF's layouts, and writes them in the one that the engine reads.

use super::package::{MOST_DATA, Package, cut_short, index, items, too_large};
use crate::Unreadable;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const SIGNED_BYTE: u64 = 5120;
const BYTE: u64 = 5121;
const SIGNED_SHORT: u64 = 5122;
const SHORT: u64 = 5123;
const FLOAT: u64 = 5126;

fn width(accessor: &Value) -> usize {
    match accessor["type"].as_str() {
        Some("VEC2") => 2,
        Some("VEC3") => 3,
        Some("VEC4" | "MAT2") => 4,
        Some("MAT3") => 9,
        Some("MAT4") => 16,
        _ => 1,
    }
}

/// The size of a component in bytes, and the value that stands for 1 if it is normalized.
fn layout(component: u64) -> (usize, f64) {
    match component {
        SIGNED_BYTE => (1, 127.0),
        BYTE => (1, 255.0),
        SIGNED_SHORT => (2, 32767.0),
        SHORT => (2, 65535.0),
        _ => (4, 1.0),
    }
}

fn number(component: u64, bytes: &[u8]) -> f64 {
    let mut word = [0; 4];
    word[..bytes.len()].copy_from_slice(bytes);
    let bits = u32::from_le_bytes(word);
    match component {
        SIGNED_BYTE => (bits as i8).into(),
        SIGNED_SHORT => (bits as i16).into(),
        FLOAT => f32::from_bits(bits).into(),
        _ => bits.into(),
    }
}

fn component(accessor: &Value) -> u64 {
    accessor["componentType"].as_u64().unwrap_or(FLOAT)
}

/// The bytes of each of `count` elements of `size` bytes, at the view and offset that `place` names.
fn elements<'a>(
    package: &'a Package,
    place: &Value,
    count: usize,
    size: usize,
) -> Result<impl Iterator<Item = &'a [u8]> + use<'a>, Unreadable> {
    let view = &package.root["bufferViews"][index(&place["bufferView"]).ok_or_else(cut_short)?];
    let [start, length] =
        ["byteOffset", "byteLength"].map(|field| index(&view[field]).unwrap_or(0));
    let stride = index(&view["byteStride"]).unwrap_or(0).max(size);
    let needed = count
        .saturating_sub(1)
        .saturating_mul(stride)
        .saturating_add(size);
    let data = package.bin[start..start + length].get(index(&place["byteOffset"]).unwrap_or(0)..);
    let data = data
        .filter(|data| count == 0 || data.len() >= needed)
        .ok_or_else(cut_short)?;
    Ok(data
        .chunks(stride)
        .take(count)
        .map(move |element| &element[..size]))
}

fn numbers(
    package: &Package,
    place: &Value,
    count: usize,
    width: usize,
    component: u64,
) -> Result<Vec<f64>, Unreadable> {
    let size = layout(component).0;
    let parts =
        elements(package, place, count, size * width)?.flat_map(|element| element.chunks(size));
    Ok(parts.map(|bytes| number(component, bytes)).collect())
}

/// Every component of an accessor, row by row.
pub fn read(package: &Package, accessor: usize) -> Result<Vec<f32>, Unreadable> {
    let accessor = &package.root["accessors"][accessor];
    let (count, width, kind) = (
        index(&accessor["count"]).unwrap_or(0),
        width(accessor),
        component(accessor),
    );
    let mut values = match accessor.get("bufferView") {
        Some(_) => numbers(package, accessor, count, width, kind)?,
        None if count.saturating_mul(8 * width) > MOST_DATA => return Err(too_large()),
        None => vec![0.0; count * width],
    };
    if let Some(sparse) = accessor.get("sparse") {
        let (count, rows) = (index(&sparse["count"]).unwrap_or(0), &sparse["indices"]);
        let rows = numbers(package, rows, count, 1, component(rows))?;
        let changes = numbers(package, &sparse["values"], count, width, kind)?;
        for (&row, change) in rows.iter().zip(changes.chunks(width)) {
            values
                .chunks_mut(width)
                .nth(row as usize)
                .ok_or_else(cut_short)?
                .copy_from_slice(change);
        }
    }
    let is_normalized = accessor["normalized"] == true && kind != FLOAT;
    let scaled = |value: f64| {
        if is_normalized {
            (value / layout(kind).1).max(-1.0)
        } else {
            value
        }
    };
    Ok(values
        .into_iter()
        .map(|value| scaled(value) as f32)
        .collect())
}

/// Adds an accessor of floats, with rows like those of `like`.
pub fn add(package: &mut Package, like: usize, values: &[f32]) -> usize {
    let accessor = described(package, like, values);
    package.push("accessors", accessor)
}

/// Adds an accessor of four joints to a vertex.
pub fn add_joints(package: &mut Package, joints: &[u8]) -> usize {
    let view = package.add_view(joints);
    let accessor = json!({ "bufferView": view, "componentType": BYTE, "count": joints.len() / 4, "type": "VEC4" });
    package.push("accessors", accessor)
}

fn described(package: &mut Package, like: usize, values: &[f32]) -> Value {
    let old = package.root["accessors"][like].clone();
    let (view, width) = (package.add_view(bytemuck::cast_slice(values)), width(&old));
    let mut new = json!({ "bufferView": view, "componentType": FLOAT, "count": values.len() / width, "type": old["type"] });
    for (field, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
        let of_column = |column| {
            values
                .iter()
                .copied()
                .skip(column)
                .step_by(width)
                .reduce(pick)
        };
        if old.get(field).is_some() {
            new[field] = json!((0..width).map(of_column).collect::<Vec<_>>());
        }
    }
    new
}

fn samplers(package: &Package) -> impl Iterator<Item = &Value> {
    package
        .list("animations")
        .iter()
        .flat_map(|clip| items(&clip["samplers"]))
}

/// The importer reads past the end of short data, and takes NaN as it comes.
pub fn check(package: &Package) -> Result<(), Unreadable> {
    for accessor in package
        .list("accessors")
        .iter()
        .filter(|accessor| accessor.get("bufferView").is_some())
    {
        let size = layout(component(accessor)).0 * width(accessor);
        drop(elements(
            package,
            accessor,
            index(&accessor["count"]).unwrap_or(0),
            size,
        )?);
    }
    let keys = samplers(package).flat_map(|sampler| [&sampler["input"], &sampler["output"]]);
    let binds = package
        .list("skins")
        .iter()
        .map(|skin| &skin["inverseBindMatrices"]);
    for accessor in keys.chain(binds).filter_map(index).collect::<BTreeSet<_>>() {
        if !read(package, accessor)?.into_iter().all(f32::is_finite) {
            return Err(Unreadable::damaged(
                "its clips or its bind pose have numbers that are not finite",
            ));
        }
    }
    Ok(())
}

/// Turns quantized numbers into floats, wherever the engine reads only those.
pub fn unpack(package: &mut Package) -> Result<(), Unreadable> {
    let mut packed = BTreeSet::new();
    let mut consider = |accessor: &Value, may_be_fraction: bool| {
        let Some(at) = index(accessor) else { return };
        let accessor = &package.root["accessors"][at];
        let is_fraction =
            accessor["normalized"] == true && [BYTE, SHORT].contains(&component(accessor));
        let has_data = accessor
            .get("bufferView")
            .or(accessor.get("sparse"))
            .is_some();
        if !has_data || !(component(accessor) == FLOAT || may_be_fraction && is_fraction) {
            packed.insert(at);
        }
    };
    for primitive in package.primitives() {
        for set in items(&primitive["targets"])
            .iter()
            .chain([&primitive["attributes"]])
        {
            ["POSITION", "NORMAL", "TANGENT"]
                .iter()
                .for_each(|name| consider(&set[name], false));
            ["TEXCOORD_0", "WEIGHTS_0"]
                .iter()
                .for_each(|name| consider(&set[name], true));
        }
    }
    for sampler in samplers(package) {
        consider(&sampler["input"], false);
        consider(&sampler["output"], false);
    }
    for &accessor in &packed {
        let values = read(package, accessor)?;
        package.root["accessors"][accessor] = described(package, accessor, &values);
    }
    package.note(
        packed.len(),
        "quantized lists of numbers, which would be misread",
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_component_is_read_with_its_sign() {
        let cases: [(u64, &[u8], f64); 6] = [
            (SIGNED_BYTE, &[0x81], -127.0),
            (BYTE, &[0x81], 129.0),
            (SIGNED_SHORT, &[0x01, 0x80], -32767.0),
            (SHORT, &[0x01, 0x80], 32769.0),
            (5125, &[0, 0, 0, 0x80], 2_147_483_648.0),
            (FLOAT, &[0, 0, 0xc0, 0xbf], -1.5),
        ];
        for (component, bytes, value) in cases {
            assert_eq!(
                (layout(component).0, number(component, bytes)),
                (bytes.len(), value)
            );
        }
    }
}
