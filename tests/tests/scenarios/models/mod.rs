//! Models as exporters write them and people animate them, through the tool and the rigger.

mod checking;
mod doubts;
mod folder;
mod forms;
mod keeping;
mod kinds;
mod refusals;
