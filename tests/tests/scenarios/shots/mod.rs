//! Aimed hits show wherever they land.

mod heads;
mod profiles;
mod table;
mod trunks;
