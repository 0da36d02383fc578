//! Names every public item of release 0.1 that is not `#[doc(hidden)]`, so that breaking one fails
//! to compile. There is a file for each crate, and in it a function for each type.
//!
//! A signature is pinned by a function pointer, or by a wrapper where it has generics or
//! `impl Trait`. A library type that is not `#[non_exhaustive]` is also matched in full, since a
//! new field or variant would break a game's own match.
#![allow(dead_code, reason = "most of this only has to compile")]
#![allow(clippy::type_complexity, reason = "signatures are spelt out")]

/// Compiles only if the type has all these traits.
macro_rules! implements {
    ($subject:ty: $($bound:path),+) => {{
        fn check<Subject>() where $(Subject: $bound),+ {}
        check::<$subject>();
    }};
}

/// Compiles only if the type has these `&str` constants, such as the field names from `Reflect`.
macro_rules! text_constants {
    ($subject:ty: $($name:ident),+) => {
        $(let _: &'static str = <$subject>::$name;)+
    };
}

mod editor;
mod game;
mod hit_react;
mod support;
mod whalium;

use fyrox::core::TypeUuidProvider;
use tests::Stage;

/// Compiles only for exactly a `T`. A reference would also accept what derefs to one.
fn is<T>(_: *const T) {}

#[track_caller]
fn assert_uuid<T: TypeUuidProvider>(uuid: &str) {
    let name = std::any::type_name::<T>();
    assert_eq!(T::type_uuid().to_string(), uuid, "of {name}");
}

/// Their types are private, but saves hold them.
#[test]
fn the_scripts_that_are_added_automatically_keep_their_uuids() {
    let stage = Stage::void();
    let scripts = &stage
        .headless
        .engine
        .serialization_context
        .script_constructors;
    for (name, uuid) in [
        ("WhaliumDirector", "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3bf0"),
        ("Effects", "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c0e"),
        ("Journal", "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7cf0"),
    ] {
        let script = scripts.try_create(&uuid.parse().unwrap());
        assert!(script.is_some(), "{name} is not registered as {uuid}");
    }
}
