//! Textures.

use super::package::{Package, index, read_uri};
use base64::Engine;
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};
use std::{io::Cursor, path::Path};

/// A PNG of one pixel, which stands in for a picture.
fn plain(colour: [u8; 3]) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    let picture = RgbImage::from_pixel(1, 1, Rgb(colour));
    picture
        .write_to(&mut png, ImageFormat::Png)
        .expect("memory takes any write");
    png.into_inner()
}

/// The colour that leaves a material as it is, in the slot that a texture is used in.
fn neutral(package: &Package, is_texture: impl Fn(usize) -> bool) -> [u8; 3] {
    let is_in = |slot: &str| {
        let mut materials = package.list("materials").iter();
        materials.any(|material| index(&material[slot]["index"]).is_some_and(&is_texture))
    };
    match (is_in("normalTexture"), is_in("emissiveTexture")) {
        (true, _) => [128, 128, 255],
        (_, true) => [0; 3],
        _ => [255; 3],
    }
}

/// A texture may have its picture only in an extension, as WebP and KTX2 ones do.
pub fn add_missing(package: &mut Package) {
    let lacks = |texture: &Value| texture.is_object() && texture.get("source").is_none();
    let textures = package.list("textures").iter().enumerate();
    let lacking: Vec<_> = textures
        .filter(|(_, texture)| lacks(texture))
        .map(|(at, _)| at)
        .collect();
    for &texture in &lacking {
        let png = plain(neutral(package, |other| other == texture));
        let uri = format!(
            "data:image/png;base64,{}",
            base64::engine::general_purpose::STANDARD.encode(png)
        );
        let image = package.push("images", json!({ "uri": uri }));
        package.root["textures"][texture] = json!({ "source": image });
    }
    package.note(
        lacking.len(),
        "textures that are neither PNG nor JPEG, and are left blank",
    );
}

/// The importer loses a texture whose picture is in another file, and misplaces all after it.
pub fn embed(package: &mut Package, folder: &Path) {
    let images = package.list("images").iter().enumerate();
    let uris: Vec<_> = images
        .filter_map(|(at, image)| Some((at, image["uri"].as_str()?.to_owned())))
        .collect();
    for (image, uri) in &uris {
        let bytes = read_uri(folder, uri).unwrap_or_else(|_| {
            let name: String = uri.chars().take(80).collect();
            let note = format!("the texture {name} cannot be read, and is left blank; put it back, or export with textures embedded");
            package.dropped.push(note);
            plain(neutral(package, |texture| package.root["textures"][texture]["source"] == *image))
        });
        let kind = image::guess_format(&bytes)
            .unwrap_or(ImageFormat::Png)
            .to_mime_type();
        package.root["images"][image] =
            json!({ "bufferView": package.add_view(&bytes), "mimeType": kind });
    }
    package.note(uris.len(), "textures outside its data, which would be lost");
}
