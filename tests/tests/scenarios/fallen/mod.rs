//! Deaths, corpses, moving floors and slow motion.

mod corpses;
mod death;
mod drops;
mod events;
mod floors;
mod freezing;
mod onset;
mod sizes;
mod time;
