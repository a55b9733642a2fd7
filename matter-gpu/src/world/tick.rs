//! The order of kernels within a tick.

use matter_core::backend::{Mode, Pass, Tick};

use super::{Groups, World};
use crate::error::Fault;
use crate::kernels::Kernel::{self, *};
use crate::layout::{Over, Params, split};

/// Beyond this, Control gives each thread fewer cells.
const MANY_SOURCES: u32 = 1024;

impl World {
    pub fn step(&mut self, tick: &Tick) -> Result<(), Fault> {
        self.revise();
        let report = self.start_report(tick).filter(|_| tick.has(Mode::Listening)).map(|report| report.group);
        let params = self.tick_params(tick, 0);
        self.batch.select(&params)?;
        // What slept while a pass was off, as without gravity, may have work for it.
        if (self.passes.replace(params.passes) != Some(params.passes))
            | std::mem::take(&mut self.restored)
            | !self.sleeping
        {
            self.batch.dispatch(WakeAll, self.over_entries());
        }
        for round in 0..tick.pressure_rounds() {
            if round > 0 {
                self.batch.select(&self.tick_params(tick, round))?;
            }
            self.pressure();
        }
        self.move_sideways(tick);

        // Each schedule takes in the chunks that the passes before it have reached.
        let report = report.unwrap_or_else(|| self.answers.group.clone());
        if tick.changes_phase() {
            self.batch.schedule(Schedule);
            self.batch.dispatch_into(ChangePhase, Groups::Over(Over::AwakeSlices), report.clone());
        }

        self.batch.schedule(Schedule);
        self.run(tick, &[Pass::ConductAcross], &[ConductAcross], Over::AwakeSlices);
        self.run(tick, &[Pass::Fall], &[Fall], Over::MovingStrips);

        self.batch.schedule(Schedule);
        self.run(tick, &[Pass::Sink], &[Sink], Over::AwakeSlices);
        self.run(tick, &[Pass::ConductUp], &[ConductUp], Over::AwakeSlices);
        self.run(tick, &[Pass::Age], &[Age], Over::AwakeChunks);
        if self.params.source_groups > MANY_SOURCES / 32 {
            self.run(tick, &[Pass::Control], &[ControlByPairs], Over::AwakeSlices);
        } else {
            self.run(tick, &[Pass::Control], &[Control], Over::AwakeChunks);
        }
        if tick.runs(Pass::Burn) || tick.runs(Pass::React) {
            self.batch.dispatch_into(PlanChanges, Groups::Over(Over::AwakeChunks), report);
            self.dispatch_all(&[MakeChanges], Over::AwakeChunks);
        }

        self.batch.dispatch(EndTick, self.over_entries());
        self.unstamped = false;
        self.batch.end_tick()
    }

    fn pressure(&mut self) {
        self.batch.schedule(SchedulePressure);
        self.dispatch_all(&[Survey], Over::UnsurveyedChunks);
        self.dispatch_all(&[LabelPools, JoinPools, FindTops, FindLows, ChooseSurfaces], Over::Pools);
        self.batch.schedule(CountLakes);
        self.dispatch_all(&[LiftCovers, LevelLakes], Over::Lakes);
    }

    fn move_sideways(&mut self, tick: &Tick) {
        self.batch.schedule(Schedule);
        self.dispatch_all(&[Survey], Over::UnsurveyedChunks);
        self.dispatch_all(&[Jam], Over::MovingBands);
        self.run(tick, &[Pass::Flow], &[Flow], Over::MovingBands);
        self.run(tick, &[Pass::Spread], &[ChooseSpread, Spread], Over::MovingBands);
        self.run(
            tick,
            &[Pass::Slide],
            &[SlideFirst, SlideSecond, SlideWetFirst, SlideWetSecond],
            Over::MovingBands,
        );
        self.run(tick, &[Pass::Billow], &[Billow], Over::MovingBands);
        self.run(tick, &[Pass::Drift], &[Drift], Over::MovingBands);
    }

    /// Dispatches `kernels` if the tick runs any of their `passes`.
    fn run(&mut self, tick: &Tick, passes: &[Pass], kernels: &[Kernel], over: Over) {
        if passes.iter().any(|&pass| tick.runs(pass)) {
            self.dispatch_all(kernels, over);
        }
    }

    fn dispatch_all(&mut self, kernels: &[Kernel], over: Over) {
        kernels.iter().for_each(|&kernel| self.batch.dispatch(kernel, Groups::Over(over)));
    }

    pub(super) fn tick_params(&self, tick: &Tick, round: u32) -> Params {
        let words = tick.words(round);
        let mut params = Params {
            tick: split(tick.number()),
            sink_lanes: split(words.sink_lanes),
            passes: words.passes,
            acceleration: words.acceleration,
            fall_dither: words.fall_dither,
            side_parity: words.side_parity,
            clock: words.clock,
            clock_period: words.clock_period,
            ..self.params
        };
        params.streams.as_flattened_mut()[..words.streams.len()].copy_from_slice(&words.streams);
        params
    }
}
