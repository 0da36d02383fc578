//! Imports point down the layers that each library's `lib.rs` lists.

use fyrox::walkdir::WalkDir;
use std::{collections::BTreeMap, fs, path::Path};
use tests::project;

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The length of the comment, string or character that `text` starts with, if it does.
fn prose_length(text: &str) -> Option<usize> {
    let through = |from: usize, end: &str| Some(from + text[from..].find(end)? + end.len());
    if text.starts_with("//") {
        return through(0, "\n");
    }
    if text.starts_with("r#\"") {
        return through(3, "\"#");
    }
    let is_character = text.starts_with("'\\") || text.chars().nth(2) == Some('\'');
    let is_quote = |&c: &char| c == '"' || (c == '\'' && is_character);
    let (quote, mut is_escaped) = (text.chars().next().filter(is_quote)?, false);
    let inside = text[1..].find(|c| {
        let is_end = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    });
    Some(inside? + 2)
}

/// The words and signs of Rust code, without its comments and strings.
fn tokens(mut code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = code.chars().next() {
        let prose = prose_length(code);
        let length = prose.unwrap_or_else(|| match first {
            _ if code.starts_with("::") => 2,
            _ if is_word(first) => code.find(|c| !is_word(c)).unwrap_or(code.len()),
            sign => sign.len_utf8(),
        });
        if prose.is_none() && !first.is_whitespace() {
            tokens.push(&code[..length]);
        }
        code = &code[length..];
    }
    tokens
}

/// The first name of a path, or of each path in a `{...}` list.
fn heads<'a>(path: &[&'a str]) -> Vec<&'a str> {
    if path[0] != "{" {
        return vec![path[0]];
    }
    let (mut heads, mut depth) = (Vec::new(), 0);
    for pair in path.windows(2) {
        depth += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
        match pair {
            _ if depth == 0 => break,
            ["{" | ",", head] if depth == 1 && *head != "}" => heads.push(*head),
            _ => {}
        }
    }
    heads
}

/// The names that code takes from its crate's root. The file's module is `depth` below that.
fn taken_from_root(code: &str, depth: usize) -> Vec<&str> {
    let tokens = tokens(code);
    // For each open brace, whether it opens a module.
    let (mut names, mut braces) = (Vec::new(), Vec::new());
    for at in 0..tokens.len() {
        let depth = depth + braces.iter().filter(|&&is_module| is_module).count();
        let to_root = ["super", "::"].repeat(depth);
        match &tokens[at..] {
            ["{", ..] => braces.push(at >= 2 && tokens[at - 2] == "mod"),
            ["}", ..] => drop(braces.pop()),
            ["crate", "::", path @ ..] => names.extend(heads(path)),
            path if path.starts_with(&to_root) => names.extend(heads(&path[to_root.len()..])),
            _ => {}
        }
    }
    names
}

struct Source {
    /// From the library's `src`.
    path: String,
    /// The top-level module that it is part of.
    module: String,
    depth: usize,
    code: String,
}

fn read(library: &str, file: impl AsRef<Path>) -> String {
    let folder = project::workspace().join(format!("game/{library}/src"));
    let code = fs::read_to_string(folder.join(file)).unwrap();
    code.replace("\r\n", "\n")
}

/// Every file of a library but `lib.rs`.
fn sources(library: &str) -> Vec<Source> {
    let folder = project::workspace().join(format!("game/{library}/src"));
    let files = WalkDir::new(&folder).into_iter().map(Result::unwrap);
    let sources = files.filter_map(|file| {
        let path = file.path().strip_prefix(&folder).ok()?.to_str()?;
        let path = path.replace('\\', "/");
        let module_path = path.strip_suffix(".rs").filter(|&name| name != "lib")?;
        let names: Vec<_> = module_path.trim_end_matches("/mod").split('/').collect();
        Some(Source {
            module: names[0].into(),
            depth: names.len(),
            code: read(library, &path),
            path,
        })
    });
    sources.collect()
}

/// The layer of each module of `lib.rs`, and of each name that it exports. The highest is least.
fn layers(lib: &str) -> BTreeMap<&str, usize> {
    let mut layers = BTreeMap::new();
    for (layer, paragraph) in lib.split_inclusive("\n\n").enumerate() {
        let tokens = tokens(paragraph);
        let modules = tokens.windows(2).filter(|pair| pair[0] == "mod");
        layers.extend(modules.map(|pair| (pair[1], layer)));
    }
    for statement in tokens(lib).split(|&token| token == ";") {
        let export = statement.windows(2).position(|pair| pair == ["pub", "use"]);
        if let Some([from, names @ ..]) = export.map(|at| &statement[at + 2..]) {
            // What comes from another crate is below all of this one.
            let layer = layers.get(from).copied().unwrap_or(usize::MAX);
            for &name in names.iter().filter(|name| name.starts_with(is_word)) {
                layers.entry(name).or_insert(layer);
            }
        }
    }
    layers
}

/// What `source` takes from a layer above its own, or from `lib.rs` itself.
fn upward_imports<'a>(layers: &BTreeMap<&str, usize>, source: &'a Source) -> Vec<&'a str> {
    let own = layers[source.module.as_str()];
    let mut names = taken_from_root(&source.code, source.depth);
    names.retain(|name| layers.get(name).is_none_or(|&layer| layer < own));
    names
}

#[test]
fn no_module_imports_one_in_a_layer_above_it() {
    for (library, falling) in [
        (
            "hit-react",
            ["script", "scene", "motion", "skeleton", "hit"],
        ),
        ("whalium", ["director", "glove", "resets", "props", "prop"]),
    ] {
        let lib = read(library, "lib.rs");
        let (layers, sources) = (layers(&lib), sources(library));
        let order = falling.map(|module| layers[module]);
        assert!(
            order.is_sorted_by(|a, b| a < b),
            "{falling:?} are not layers"
        );
        for module in falling {
            assert!(sources.iter().any(|source| source.module == module));
        }
        for source in &sources {
            let upward = upward_imports(&layers, source);
            assert!(
                upward.is_empty(),
                "{library}'s {} imports {upward:?}",
                source.path
            );
        }
    }
}

#[test]
fn motion_and_skeleton_have_no_scene_in_them() {
    let mut sources = sources("hit-react");
    sources.retain(|source| ["motion", "skeleton"].contains(&source.module.as_str()));
    assert!(!sources.is_empty());
    for source in sources {
        let tokens = tokens(&source.code);
        for at in 0..tokens.len() {
            let names_scene = match &tokens[at..] {
                ["Graph" | "SceneGraph" | "Node" | "Scene", ..] => true,
                ["knockabout_support", "::", path @ ..] => heads(path).contains(&"prelude"),
                ["fyrox", "::", path @ ..] => heads(path).contains(&"scene"),
                _ => false,
            };
            assert!(
                !names_scene,
                "{} names the scene, by `{}`",
                source.path, tokens[at]
            );
        }
    }
}

#[test]
fn an_upward_import_is_seen_however_it_is_written() {
    let layers = layers("mod top;\n\nmod own;\n\nmod low;\n\npub use top::{High, a::B};\n");
    for (code, expected) in [
        ("use crate::top::High;", &["top"][..]),
        ("use crate::{\n low::{a, top},\n top::{b, c},\n};", &["top"]),
        ("fn f() -> crate::High { '\"'; crate::B }", &["High", "B"]),
        ("use super::super::top;", &["top"]),
        ("use crate::*;", &["*"]),
        ("use super::top; use crate::{low, own::x};", &[]),
        ("mod tests { use super::super::top; }", &[]),
        ("/// [`crate::High`]\nconst A: &str = \"crate::top\";", &[]),
    ] {
        let source = Source {
            path: "own/file.rs".into(),
            module: "own".into(),
            depth: 2,
            code: code.into(),
        };
        assert_eq!(upward_imports(&layers, &source), expected, "{code}");
    }
}
