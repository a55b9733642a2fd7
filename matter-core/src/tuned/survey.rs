//! What kind of cell lies where, as bit masks.
//!
//! The row passes and Pressure decide from these alone. That keeps them away from the cells' memory,
//! and lets one thread read the rows that another is changing, as they were before.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::bits::{Ones, from_below, lowest};
use super::chunk::{Chunk, Pool, Row, SIDE, plane};
use super::lanes::{Ids, having, load};
use super::palette::Palette;
use crate::BakedDatabase;
use crate::baked::key;
use crate::cell::motion;

/// One row of a chunk. With no bit set, a cell is solid or beyond the edge.
#[repr(align(64))]
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Masks {
    pub open: u64,
    pub free_gas: u64,
    pub liquid: u64,
    pub powder: u64,
    pub resting: u64,
    pub afloat: u64,
    /// The cell below holds the same substance. Valid for occupied cells.
    pub same_below: u64,
    /// So does the cell to the left. Lane 0 is unset: see [`SurveyLine::joined`].
    same_left: u64,
}

static WALL: Masks = bytemuck::zeroed();

impl Masks {
    #[inline(always)]
    pub fn pooled(&self) -> u64 {
        self.liquid & self.resting
    }

    #[inline(always)]
    pub fn settled(&self) -> u64 {
        (self.liquid | self.powder) & self.resting
    }

    #[inline(always)]
    pub fn solid(&self) -> u64 {
        !(self.open | self.liquid | self.powder | self.resting)
    }

    /// Liquid, and the floating powder and bubbles that Flow carries with it.
    #[inline(always)]
    pub fn carried(&self) -> u64 {
        self.liquid | self.afloat | (self.resting & !self.powder)
    }
}

#[derive(Zeroable)]
pub(super) struct Survey {
    rows: [Masks; SIDE],
    /// The IDs in the first and last lane of each row.
    edges: [[u16; 2]; SIDE],
    pub occupied_rows: u64,
    /// The rows with a resting cell or free gas, which alone move sideways.
    pub mobile_rows: u64,
    pub pooled_rows: u64,
    pub palette: Palette,
}

/// What a chunk's survey reads.
pub(super) struct Site<'a> {
    pub chunk: &'a Chunk,
    /// The top row of the chunk below.
    pub floor: &'a Row,
    /// The lanes that lie within the world.
    pub inside: u64,
    pub database: &'a BakedDatabase,
}

impl Survey {
    pub fn vacant(pool: &Pool<Self>, inside: u64) -> Box<Self> {
        let mut survey = pool.take();
        survey.rows.fill(Masks { open: inside, ..WALL });
        (survey.occupied_rows, survey.mobile_rows, survey.pooled_rows) = (0, 0, 0);
        survey.palette = Palette::EMPTY;
        survey
    }

    /// Forgets the substances that have left, if that is `due`. Returns the rows to survey.
    pub fn renew_palette(&mut self, rows: u64, due: bool) -> u64 {
        if !due {
            return rows;
        }
        self.palette = Palette::EMPTY;
        rows | self.occupied_rows
    }

    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, site: &Site<'_>, rows: u64) {
        let (mut occupied_rows, mut mobile_rows, mut pooled_rows) = (0, 0, 0);
        for y in Ones(rows) {
            let row = &site.chunk[y];
            let keys = load(simd, row, plane::KEY);
            let empty = keys.simd_eq(0).to_bitmask();
            if empty == u64::MAX {
                self.rows[y] = Masks { open: site.inside, ..WALL };
                continue;
            }
            let (motions, ids) = (load(simd, row, plane::MOTION), Ids::of(simd, row));
            let below = if y == 0 { site.floor } else { &site.chunk[y - 1] };
            let resting = having(motions, motion::RESTING).to_bitmask();
            let free_gas = having(keys, key::GAS).to_bitmask() & !resting;
            let masks = Masks {
                open: (empty | free_gas) & site.inside,
                free_gas,
                liquid: having(keys, key::LIQUID).to_bitmask(),
                powder: having(keys, key::POWDER).to_bitmask(),
                resting,
                afloat: having(motions, motion::AFLOAT).to_bitmask(),
                same_below: ids.equal(Ids::of(simd, below)).to_bitmask(),
                same_left: ids.equal(ids.next(0)).to_bitmask() << 1,
            };
            self.rows[y] = masks;
            self.edges[y] = [row.id(0), row.id(SIDE - 1)];
            occupied_rows |= 1 << y;
            mobile_rows |= u64::from(resting | free_gas != 0) << y;
            pooled_rows |= u64::from(masks.pooled() != 0) << y;
            self.list_substances(row, ids, !empty, site.database);
        }
        self.occupied_rows = self.occupied_rows & !rows | occupied_rows;
        self.mobile_rows = self.mobile_rows & !rows | mobile_rows;
        self.pooled_rows = self.pooled_rows & !rows | pooled_rows;
    }

    #[inline(always)]
    fn list_substances<S: Simd>(
        &mut self,
        row: &Row,
        ids: Ids<S>,
        mut unlisted: u64,
        database: &BakedDatabase,
    ) {
        if self.palette.crowded {
            return;
        }
        for &id in self.palette.ids() {
            unlisted &= !ids.are(id).to_bitmask();
        }
        while let Some(lane) = Ones(unlisted).next() {
            self.palette.add(row.id(lane), database);
            unlisted &= !ids.are(row.id(lane)).to_bitmask();
        }
    }
}

/// The survey of every chunk that holds something.
pub(super) struct Surveys {
    /// By band, then by column of chunks.
    pub bands: Vec<Vec<Option<Box<Survey>>>>,
    /// A row of an empty chunk, for each column of chunks.
    vacant: Vec<Masks>,
    height: usize,
}

impl Surveys {
    pub fn new([width, height]: [usize; 2]) -> Self {
        let columns = 0..width.div_ceil(SIDE);
        Self {
            bands: (0..height.div_ceil(SIDE)).map(|_| columns.clone().map(|_| None).collect()).collect(),
            vacant: columns.map(|column| Masks { open: lowest(width - column * SIDE), ..WALL }).collect(),
            height,
        }
    }

    /// The survey of a chunk, if it is inside the world and holds something.
    #[inline(always)]
    pub fn get(&self, column: usize, band: usize) -> Option<&Survey> {
        self.bands.get(band)?.get(column)?.as_deref()
    }

    /// Row `y` of the world. Beyond its edge, where a wrapped -1 lies too, all is wall.
    #[inline(always)]
    pub fn line(&self, y: usize) -> SurveyLine<'_> {
        let surveys = if y < self.height { &self.bands[y / SIDE][..] } else { &[] };
        SurveyLine { surveys, vacant: &self.vacant[..surveys.len()], row: y % SIDE }
    }
}

/// The masks of one row across the world.
#[derive(Clone, Copy)]
pub(super) struct SurveyLine<'a> {
    surveys: &'a [Option<Box<Survey>>],
    vacant: &'a [Masks],
    row: usize,
}

impl<'a> SurveyLine<'a> {
    #[inline(always)]
    pub fn at(&self, column: usize) -> &'a Masks {
        match self.surveys.get(column) {
            Some(Some(survey)) => &survey.rows[self.row],
            Some(None) => &self.vacant[column],
            None => &WALL,
        }
    }

    /// The resting liquid cells that have resting liquid of their own substance to their left.
    #[inline(always)]
    pub fn joined(&self, column: usize) -> u64 {
        let Some(Some(survey)) = self.surveys.get(column) else { return 0 };
        let masks = &survey.rows[self.row];
        let mut joined = masks.pooled() & masks.same_left & from_below(masks.pooled(), 0);
        if let Some(Some(left)) = self.surveys.get(column.wrapping_sub(1)) {
            let same = u64::from(left.edges[self.row][1] == survey.edges[self.row][0]);
            joined |= same & masks.pooled() & left.rows[self.row].pooled() >> 63;
        }
        joined
    }
}
