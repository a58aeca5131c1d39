//! Has each unit that is due look at how its step went.

use super::{Mind, Thinker, Verdict};
use crate::sim::spatial::Index;
use crate::sim::steer::Felt;
use crate::sim::units::{Activity, Run, flag, need};

pub(in crate::sim) fn think(
    mind: &Mind,
    index: &Index,
    run: &mut Run,
    due: &[Felt],
    verdicts: &mut Vec<(u32, Verdict)>,
) {
    let mut run = run.levelled();
    for felt in due {
        let (row, mut unit) = (run.first + felt.index, run.row(felt.index));
        unit.set_need(need::WISH, true);
        let (view, kind) = (mind.terrain.view(unit.class.index()).for_team(Some(*unit.team)), mind.kind(&unit));
        Thinker { mind, index, view, kind, row, unit, felt, verdicts }.think();
    }
}

impl Thinker<'_, '_> {
    #[inline]
    fn think(&mut self) {
        if self.unit.gait.has(flag::SHOVED) {
            return self.unit.change_extras(|extras| {
                extras.shove.iter_mut().for_each(|shove| shove.steps_left = shove.steps_left.saturating_sub(1));
                extras.shove.take_if(|shove| shove.steps_left == 0);
            });
        }
        match (*self.unit.activity, self.unit.duty.task()) {
            (Activity::Holding(left), _) => self.hold(left),
            (Activity::Resting, _) => self.rest(),
            (Activity::Unfolding, _) => self.unfold(),
            (Activity::InRange, Some(task)) => self.stay_in_range(&task),
            (Activity::Waiting, Some(task)) => self.wait_for_room(&task),
            (Activity::Travelling, Some(task)) => self.travel(&task),
            (Activity::Travelling, None) => self.walk_home(),
            (Activity::MakingWay, _) => self.make_way(),
            _ => {}
        }
    }
}
