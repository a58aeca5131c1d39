//! Whom armed units go for, and what is to be breached. Both become sorties, which followers' rules then carry out.

mod choice;
mod engaging;
mod muster;
mod nearest;
mod sieges;
mod stance;

pub(super) use engaging::{Scratch, pick_targets};
pub(super) use nearest::EnemyTree;
pub(super) use sieges::survey_breaches;
