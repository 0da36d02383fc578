//! Characters as targets: rays, sweeps, blasts and bodies that strike them.
