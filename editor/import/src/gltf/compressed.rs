//! Buffer views that are compressed with meshopt.

use super::package::{MOST_DATA, index, too_large};
use crate::Unreadable;
use bytemuck::{cast_slice, cast_slice_mut};
use serde_json::Value;

pub const NAMES: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// What the extension says of a buffer or a view, if anything.
pub fn part(object: &Value) -> Option<&Value> {
    NAMES.iter().find_map(|name| object["extensions"].get(name))
}

/// The decoder takes the size of an element as a type.
fn attributes(data: &[u8], count: usize, stride: usize) -> Option<Vec<u32>> {
    macro_rules! by_words {
        ($($words:literal)*) => {
            match stride {
                $(_ if stride == 4 * $words => {
                    meshopt::decode_vertex_buffer::<[u32; $words]>(data, count).ok().map(Vec::into_flattened)
                })*
                _ => None,
            }
        };
    }
    by_words!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32)
}

fn filtered(mut words: Vec<u32>, filter: &str, stride: usize) -> Option<Vec<u8>> {
    match (filter, stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => meshopt::decode_filter_oct::<i8>(cast_slice_mut(&mut words)),
        ("OCTAHEDRAL", 8) => meshopt::decode_filter_oct::<i16>(cast_slice_mut(&mut words)),
        ("QUATERNION", 8) => meshopt::decode_filter_quat(cast_slice_mut(&mut words)),
        ("EXPONENTIAL", _) => meshopt::decode_filter_exp::<1>(cast_slice_mut(&mut words)),
        ("COLOR", 4) => meshopt::decode_filter_color::<i8>(cast_slice_mut(&mut words)),
        ("COLOR", 8) => meshopt::decode_filter_color::<i16>(cast_slice_mut(&mut words)),
        _ => return None,
    }
    Some(cast_slice(&words).to_vec())
}

fn indices(values: Vec<u32>, stride: usize) -> Vec<u8> {
    let bytes = values.into_iter().map(u32::to_le_bytes);
    bytes
        .flat_map(|bytes| bytes.into_iter().take(stride))
        .collect()
}

pub fn decode(part: &Value, data: &[u8]) -> Result<Vec<u8>, Unreadable> {
    let [count, stride] = ["count", "byteStride"].map(|field| index(&part[field]).unwrap_or(0));
    if count.saturating_mul(stride) > MOST_DATA {
        return Err(too_large());
    }
    let decoded = match (part["mode"].as_str(), stride) {
        (Some("ATTRIBUTES"), _) => attributes(data, count, stride)
            .and_then(|words| filtered(words, part["filter"].as_str().unwrap_or("NONE"), stride)),
        (Some("TRIANGLES"), 2 | 4) if count % 3 == 0 => meshopt::decode_index_buffer(data, count)
            .ok()
            .map(|values| indices(values, stride)),
        (Some("INDICES"), 2 | 4) => meshopt::decode_index_sequence(data, count)
            .ok()
            .map(|values| indices(values, stride)),
        _ => None,
    };
    decoded.ok_or_else(|| {
        Unreadable::new(
            "its meshopt data does not unpack",
            "export it with compression off",
        )
    })
}
