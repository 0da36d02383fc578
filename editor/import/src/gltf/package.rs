//! A glTF file's description, with all its data in one buffer.

use super::compressed;
use crate::Unreadable;
use base64::Engine;
use gltf::{
    binary::{Glb, Header},
    json::{self, validation::Validate},
};
use serde_json::{Value, json};
use std::{borrow::Cow, path::Path};

/// The most data that a model may unpack to, in bytes.
pub const MOST_DATA: usize = 1 << 30;

pub struct Package {
    pub root: Value,
    pub bin: Vec<u8>,
    /// Phrases for the user.
    pub mended: Vec<String>,
    pub dropped: Vec<String>,
    /// No buffer came from another file.
    pub is_self_contained: bool,
}

/// The entries of a list, or none if it is no list.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The entries of an object's list, which is not added if it is absent.
pub fn items_mut<'a>(
    object: &'a mut Value,
    list: &str,
) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object
        .get_mut(list)
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
}

pub fn index(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

pub fn remove(object: &mut Value, key: &str) -> Option<Value> {
    object.as_object_mut()?.remove(key)
}

pub fn cut_short() -> Unreadable {
    Unreadable::damaged("its data is cut short")
}

pub fn too_large() -> Unreadable {
    Unreadable::new(
        "its data is over the limit of 1 GiB",
        "export it with fewer meshes, clips or textures",
    )
}

/// The contents of a `data:` address, or of a file beside the model.
pub fn read_uri(folder: &Path, uri: &str) -> Result<Vec<u8>, Unreadable> {
    if let Some((_, data)) = uri
        .strip_prefix("data:")
        .and_then(|rest| rest.split_once("base64,"))
    {
        return base64::engine::general_purpose::STANDARD
            .decode(data)
            .map_err(Unreadable::damaged);
    }
    let path = folder.join(&*percent_encoding::percent_decode_str(uri).decode_utf8_lossy());
    std::fs::read(&path).map_err(|error| {
        let cause = format!(
            "it needs {}, which cannot be read ({error})",
            path.display()
        );
        Unreadable::new(cause, "export it as one .glb, or put that file back")
    })
}

/// The part of a buffer that a view names.
pub fn slice<'a>(buffers: &'a [Vec<u8>], view: &Value) -> Result<&'a [u8], Unreadable> {
    let part = || {
        let rest = buffers
            .get(index(&view["buffer"])?)?
            .get(index(&view["byteOffset"]).unwrap_or(0)..)?;
        rest.get(..index(&view["byteLength"])?)
    };
    part().ok_or_else(cut_short)
}

impl Package {
    /// Also returns the binary part of a `.glb`.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Option<Vec<u8>>), Unreadable> {
        let (text, blob) = if bytes.starts_with(b"glTF") {
            // The reader takes the header's size from the stated length without looking.
            let length = bytes
                .get(8..)
                .and_then(<[u8]>::first_chunk)
                .map(|length| u32::from_le_bytes(*length));
            length.filter(|&length| length > 12).ok_or_else(cut_short)?;
            let glb = Glb::from_slice(bytes).map_err(|error| match error {
                gltf::Error::Binary(gltf::binary::Error::Version(_)) => too_old(),
                error => Unreadable::damaged(error),
            })?;
            (glb.json, glb.bin.map(Cow::into_owned))
        } else {
            (Cow::Borrowed(bytes), None)
        };
        let root: Value = serde_json::from_slice(&text).map_err(Unreadable::damaged)?;
        if !root["asset"]["version"]
            .as_str()
            .is_some_and(|version| version.starts_with('2'))
        {
            return Err(too_old());
        }
        let package = Self {
            root,
            bin: Vec::new(),
            mended: Vec::new(),
            dropped: Vec::new(),
            is_self_contained: true,
        };
        Ok((package, blob))
    }

    /// After this, each field has its type and each index is in range.
    pub fn validate(&self) -> Result<(), Unreadable> {
        let typed: json::Root =
            serde_json::from_str(&self.root.to_string()).map_err(Unreadable::damaged)?;
        let invalid = |path: &str| Unreadable::damaged(format!("its `{path}` is not valid glTF"));
        // The validation itself would follow this index.
        let mut positions = self
            .primitives()
            .filter_map(|primitive| index(&primitive["attributes"]["POSITION"]));
        if positions.any(|accessor| accessor >= typed.accessors.len()) {
            return Err(invalid("POSITION"));
        }
        let mut first = None;
        typed.validate(&typed, json::Path::new, &mut |path, error| {
            // An accessor with no view stands for zeros.
            let path = path().0;
            if !(error == json::validation::Error::Missing && path.ends_with("].bufferView")) {
                first.get_or_insert(path);
            }
        });
        first.map_or(Ok(()), |path| Err(invalid(&path)))
    }

    /// Reads every buffer, and lays the views out in one.
    pub fn gather(&mut self, mut blob: Option<Vec<u8>>, folder: &Path) -> Result<(), Unreadable> {
        let (mut buffers, mut unreadable) = (Vec::new(), 0);
        for buffer in items(&self.root["buffers"]) {
            buffers.push(match buffer["uri"].as_str() {
                // What stands in for compressed data may have no contents at all.
                _ if compressed::part(buffer).is_some_and(|part| part["fallback"] == true) => {
                    Vec::new()
                }
                None => blob.take().unwrap_or_default(),
                Some(uri) => {
                    self.is_self_contained = false;
                    unreadable += usize::from(uri.contains(['%', ':']));
                    read_uri(folder, uri)?
                }
            });
        }
        let mut unpacked = 0;
        for view in items_mut(&mut self.root, "bufferViews") {
            let data = match compressed::part(view) {
                Some(part) => {
                    unpacked += 1;
                    Cow::Owned(compressed::decode(part, slice(&buffers, part)?)?)
                }
                None => Cow::Borrowed(slice(&buffers, view)?),
            };
            if self.bin.len() + data.len() > MOST_DATA {
                return Err(too_large());
            }
            remove(view, "extensions");
            (view["buffer"], view["byteLength"]) = (json!(0), json!(data.len()));
            view["byteOffset"] = json!(append(&mut self.bin, &data));
        }
        self.note(
            unreadable,
            "buffers with an escaped or inline address, which would not be found",
        );
        self.note(unpacked, "data that is compressed with meshopt");
        Ok(())
    }

    pub fn list(&self, name: &str) -> &[Value] {
        items(&self.root[name])
    }

    pub fn primitives(&self) -> impl Iterator<Item = &Value> {
        self.list("meshes")
            .iter()
            .flat_map(|mesh| items(&mesh["primitives"]))
    }

    /// Adds an entry to a list, and returns its index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        match self.root[list].as_array_mut() {
            Some(items) => items.push(item),
            None => self.root[list] = json!([item]),
        }
        self.list(list).len() - 1
    }

    pub fn add_view(&mut self, bytes: &[u8]) -> usize {
        let start = append(&mut self.bin, bytes);
        self.push(
            "bufferViews",
            json!({ "buffer": 0, "byteOffset": start, "byteLength": bytes.len() }),
        )
    }

    /// Records that `count` of one kind of fault were mended.
    pub fn note(&mut self, count: usize, kind: &str) {
        self.mended
            .extend((count > 0).then(|| format!("{kind} ({count})")));
    }

    pub fn write_glb(&mut self) -> Result<Vec<u8>, Unreadable> {
        self.root["buffers"] = json!([{ "byteLength": self.bin.len() }]);
        let glb = Glb {
            header: Header {
                magic: *b"glTF",
                version: 2,
                length: 0,
            },
            json: self.root.to_string().into_bytes().into(),
            bin: Some(Cow::Borrowed(&self.bin)),
        };
        glb.to_vec().map_err(Unreadable::damaged)
    }
}

fn too_old() -> Unreadable {
    Unreadable::new("it is not glTF 2", "export it as glTF 2.0")
}

/// Appends bytes at an aligned place, and returns that place.
fn append(bin: &mut Vec<u8>, bytes: &[u8]) -> usize {
    bin.resize(bin.len().next_multiple_of(4), 0);
    bin.extend(bytes);
    bin.len() - bytes.len()
}
