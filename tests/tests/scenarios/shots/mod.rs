//! Aimed hits, and how much of them shows.
