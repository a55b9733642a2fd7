//! The bodies of liquid within one band, kept until the band changes.

use crate::rules::movement::MAX_COVER;
use crate::tuned::bits::{Ones, from_above, from_below};
use crate::tuned::chunk::SIDE;
use crate::tuned::survey::{SurveyLine, Surveys};

/// The label of a run that Pressure cannot affect: its body has no open surface and stays in the band.
pub(super) const SEALED: u32 = u32::MAX;

/// Flags of a run.
const SPILLS: u8 = 1;
const GIVES: u8 = 2;
const TAKES: u8 = 4;
/// It, or a run joined to it, takes or lies at the band's border.
const MATTERS: u8 = 8;

/// The highest level from which a body can give, and the lowest at which it can take.
#[derive(Clone, Copy)]
pub(super) struct Extremes {
    pub top: i16,
    pub low: i16,
}

impl Extremes {
    const NONE: Self = Self { top: i16::MIN, low: i16::MAX };

    pub fn are_uneven(self) -> bool {
        self.top.saturating_sub(self.low) >= 2
    }

    pub fn merged(self, other: Self) -> Self {
        Self { top: self.top.max(other.top), low: self.low.min(other.low) }
    }
}

/// Numbers the runs of resting liquid along a row, word by word.
pub(super) struct RunNumbers<'a> {
    line: SurveyLine<'a>,
    before: u32,
    starts: u64,
}

impl<'a> RunNumbers<'a> {
    #[inline(always)]
    fn new(line: SurveyLine<'a>, first: u32) -> Self {
        Self { line, before: first, starts: 0 }
    }

    /// Moves on to `column`. Every column with resting liquid must be entered, in order.
    #[inline(always)]
    pub fn enter(&mut self, column: usize) {
        self.before = self.end();
        self.starts = self.line.at(column).pooled() & !self.line.joined(column);
    }

    #[inline(always)]
    fn end(&self) -> u32 {
        self.before + self.starts.count_ones()
    }

    #[inline(always)]
    pub fn of(&self, lane: usize) -> usize {
        (self.before + (self.starts << (63 - lane)).count_ones() - 1) as usize
    }

    /// One lane of `lanes` for each stretch of them in a run.
    #[inline(always)]
    fn once_a_stretch(&self, lanes: u64) -> Ones {
        Ones(lanes & (!(lanes << 1) | self.starts))
    }
}

/// The uncovered cells of a column of chunks that can give, and those of them that can take.
#[inline(always)]
pub(super) fn surface(own: SurveyLine<'_>, above: SurveyLine<'_>, column: usize) -> [u64; 2] {
    let (pooled, over) = (own.at(column).pooled(), above.at(column));
    [pooled & !(over.same_below | over.solid() | over.pooled()), pooled & over.open]
}

/// A top cell of a body under another liquid, which has an open cell on it at `level`.
pub(super) struct Covered {
    pub run: u32,
    pub x: i16,
    pub y: i16,
    pub level: i16,
}

pub(super) struct Labels {
    /// The number of the first run of each row, and the total.
    first_run: [u32; SIDE + 1],
    /// For each run, its index in `bodies`, or [`SEALED`]. While labelling, an earlier run of its body.
    labels: Vec<u32>,
    flags: Vec<u8>,
    pub bodies: Vec<Extremes>,
    /// The columns of chunks that hold resting liquid.
    pub columns: Vec<usize>,
    pub covered: Vec<Covered>,
    /// The highest band that was read to find `covered`.
    pub highest_band_read: usize,
    pub stale: bool,
}

impl Labels {
    pub fn new() -> Self {
        Self {
            first_run: [0; SIDE + 1],
            labels: Vec::new(),
            flags: Vec::new(),
            bodies: Vec::new(),
            columns: Vec::new(),
            covered: Vec::new(),
            highest_band_read: 0,
            stale: false,
        }
    }

    #[inline(always)]
    pub fn runs<'a>(&self, surveys: &'a Surveys, y: usize) -> RunNumbers<'a> {
        RunNumbers::new(surveys.line(y), self.first_run[y % SIDE])
    }

    #[inline(always)]
    pub fn label(&self, run: usize) -> u32 {
        self.labels[run]
    }

    #[inline(always)]
    pub fn holds_pressure(&self, run: usize) -> bool {
        self.flags[run] & SPILLS == 0
    }

    #[inline(always)]
    pub fn relabel(&mut self, surveys: &Surveys, band: usize) {
        self.labels.clear();
        self.flags.clear();
        self.columns.clear();
        self.covered.clear();
        self.highest_band_read = band;
        let mut rows = 0;
        for (column, survey) in surveys.bands[band].iter().enumerate() {
            if let Some(survey) = survey.as_deref().filter(|survey| survey.pooled_rows != 0) {
                self.columns.push(column);
                rows |= survey.pooled_rows;
            }
        }
        for row in 0..SIDE {
            if rows >> row & 1 != 0 {
                self.add_row(surveys, band * SIDE + row);
            }
            self.first_run[row + 1] = self.labels.len() as u32;
        }
        self.gather_bodies(band);
    }

    #[inline(always)]
    fn add_row(&mut self, surveys: &Surveys, y: usize) {
        let (own, above) = (surveys.line(y), surveys.line(y + 1));
        let mut runs = self.runs(surveys, y);
        let mut runs_below = (!y.is_multiple_of(SIDE)).then(|| self.runs(surveys, y - 1));
        let border = if [0, SIDE - 1].contains(&(y % SIDE)) { MATTERS } else { 0 };
        for &column in &self.columns {
            runs.enter(column);
            self.labels.extend(runs.before..runs.end());
            self.flags.resize(self.labels.len(), border);

            let masks = own.at(column);
            let open_beside = from_below(masks.open, own.at(column.wrapping_sub(1)).open)
                | from_above(masks.open, own.at(column + 1).open);
            let [givers, takers] = surface(own, above, column);
            for (lanes, flag) in
                [(masks.pooled() & open_beside, SPILLS), (givers, GIVES), (takers, TAKES | MATTERS)]
            {
                for lane in runs.once_a_stretch(lanes) {
                    self.flags[runs.of(lane)] |= flag;
                }
            }

            let mut lanes = masks.pooled() & above.at(column).pooled() & !above.at(column).same_below;
            let mut level = y + 1;
            while lanes != 0 && level <= y + MAX_COVER as usize {
                level += 1;
                self.highest_band_read = self.highest_band_read.max(level / SIDE);
                let higher = surveys.line(level).at(column);
                for lane in Ones(lanes & higher.open) {
                    let (run, x) = (runs.of(lane), (column * SIDE + lane) as i16);
                    self.flags[run] |= MATTERS;
                    self.covered.push(Covered { run: run as u32, x, y: y as i16, level: level as i16 });
                }
                lanes &= higher.pooled() & higher.same_below;
            }

            if let Some(runs_below) = &mut runs_below {
                runs_below.enter(column);
                for (lower, upper) in contacts(runs_below, &runs, column) {
                    if self.flags[lower] & SPILLS == 0 {
                        join(&mut self.labels, lower as u32, upper as u32);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn gather_bodies(&mut self, band: usize) {
        // A run points to an earlier one, so one pass back reaches the roots and one forward leaves them.
        for (run, &parent) in self.labels.iter().enumerate().rev() {
            self.flags[parent as usize] |= self.flags[run] & MATTERS;
        }
        self.bodies.clear();
        for row in 0..SIDE {
            let level = (band * SIDE + row + 1) as i16;
            for run in self.first_run[row] as usize..self.first_run[row + 1] as usize {
                let (parent, flags) = (self.labels[run] as usize, self.flags[run]);
                self.labels[run] = if parent == run { SEALED } else { self.labels[parent] };
                if flags & MATTERS != 0 && parent == run {
                    self.labels[run] = self.bodies.len() as u32;
                    self.bodies.push(Extremes::NONE);
                }
                if let Some(body) = self.bodies.get_mut(self.labels[run] as usize) {
                    body.top = if flags & GIVES != 0 { level } else { body.top };
                    body.low = if flags & TAKES != 0 { body.low.min(level) } else { body.low };
                }
            }
        }
        for &Covered { run, level, .. } in &self.covered {
            let body = &mut self.bodies[self.labels[run as usize] as usize];
            *body = body.merged(Extremes { top: level, low: level });
        }
    }
}

/// The runs of one substance that touch between two rows, in the column that both have entered.
#[inline(always)]
pub(super) fn contacts(
    lower: &RunNumbers<'_>,
    upper: &RunNumbers<'_>,
    column: usize,
) -> impl Iterator<Item = (usize, usize)> {
    let masks = upper.line.at(column);
    let touching = lower.line.at(column).pooled() & masks.pooled() & masks.same_below;
    upper.once_a_stretch(touching).map(|lane| (lower.of(lane), upper.of(lane)))
}

#[inline(always)]
pub(super) fn root(parents: &mut [u32], mut node: u32) -> u32 {
    while parents[node as usize] != node {
        parents[node as usize] = parents[parents[node as usize] as usize];
        node = parents[node as usize];
    }
    node
}

/// Joins two sets under the earlier of their roots.
#[inline(always)]
pub(super) fn join(parents: &mut [u32], first: u32, second: u32) {
    let (first, second) = (root(parents, first), root(parents, second));
    parents[first.max(second) as usize] = first.min(second);
}
