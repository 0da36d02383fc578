//! Deaths, corpses, moving floors and slow motion.
