//! Fall: one upward sweep over 64 columns at once.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u64x8};
use fearless_simd_macros::simd;

use super::Surroundings;
use crate::baked::key;
use crate::base::bits::{Ones, lowest};
use crate::base::geometry::SIDE;
use crate::base::vectors::is_zero;
use crate::cell::Cell;
use crate::cell::chunk::{Chunk, EMPTY_CHUNK, Row, STRIPE, STRIPES};
use crate::cell::motion::{AFLOAT, RESTING, SPEED};
use crate::cell::planes::plane;
use crate::cell::slot::Slot;
use crate::cell::vectors::load;
use crate::cpu::tuned::bits::{Flags, widened};
use crate::cpu::tuned::engine::Context;
use crate::cpu::tuned::lanes::{any_of, having, prefetch_planes, shifted_down, shuffle, swept};
use crate::cpu::tuned::tables::Field;
use crate::cpu::tuned::tally::Tally;
use crate::rules::movement::{LAGGING_SPEED, MAX_DROP, MAX_HOLLOW, MAX_SPEED, SPRAY, floor_gap};
use crate::rules::passes::Pass;
use crate::rules::tick::Tick;

/// No gap of this many cells or more is crossed in one tick, so older rows cannot matter to a row.
const MEMORY: usize = 1 + if MAX_SPEED / 4 > MAX_HOLLOW { MAX_SPEED / 4 } else { MAX_HOLLOW } as usize;

/// Drops of this many cells and more share one bit in a set of distances.
const FAR: u8 = 8;

const _: () = assert!(key::POWDER == RESTING && key::LIQUID == AFLOAT && key::GAS << 1 == AFLOAT);

/// The running values of the reference's sweep, for each column.
#[derive(Clone, Copy)]
struct Beneath<S: Simd> {
    gap: u8x64<S>,
    hollow: u8x64<S>,
    /// The motion of a powder that lands there. It has `RESTING` if that is grounded, and `AFLOAT` if it is wet too.
    bed: u8x64<S>,
}

/// How gravity and the air act on each cell of a row.
#[derive(Clone, Copy)]
struct Pull<S: Simd> {
    acceleration: u8x64<S>,
    top_speed: u8x64<S>,
    /// What is added to a speed before it is cut to whole cells, and the same for a cell that lags.
    dither: u8x64<S>,
    lagging_dither: u8x64<S>,
}

impl<S: Simd> Pull<S> {
    /// Without drag.
    #[inline(always)]
    fn of(simd: S, tick: &Tick) -> Self {
        Self {
            acceleration: u8x64::splat(simd, tick.acceleration),
            top_speed: u8x64::splat(simd, MAX_SPEED),
            dither: u8x64::splat(simd, tick.fall_dither),
            lagging_dither: u8x64::splat(simd, 0),
        }
    }

    #[inline(always)]
    fn with_drag(self, row: &Row, &Context { tables, tick, .. }: &Context<'_>) -> Self {
        let simd = self.dither.simd;
        let [top_speed] = tables.look_up(simd, tables.planes.ids(simd, row), [Field::TopSpeed]);
        let (has_drag, own) =
            (top_speed.simd_lt(MAX_SPEED), (load(simd, row, plane::GRAIN) + tick.number as u8) & 3);
        let (dither, lagging_dither) =
            (has_drag.select(own, self.dither), has_drag.select(own, self.lagging_dither));
        Self { top_speed, dither, lagging_dither, ..self }
    }
}

pub(super) struct Sweep<S: Simd> {
    beneath: Beneath<S>,
    /// The row that `beneath` is ready for.
    y: usize,
    /// Whether the row under it changed, which wakes it.
    disturbed: bool,
    /// How far each cell of the chunk in hand drops.
    drops: [u8x64<S>; SIDE],
}

impl<S: Simd> Sweep<S> {
    #[inline(always)]
    pub fn new(simd: S, tick: &Tick) -> Self {
        let drops = [u8x64::splat(simd, 0); SIDE];
        Self { beneath: Beneath::ground(simd, floor_gap(tick)), y: 0, disturbed: false, drops }
    }

    /// Sweeps the awake rows of one chunk, and those that the sweep itself wakes.
    #[simd]
    #[inline(never)]
    pub fn fall(
        &mut self,
        simd: S,
        slots: &mut [Slot],
        band: usize,
        tally: &mut Tally,
        around: &Surroundings<'_>,
    ) {
        let disturbed = std::mem::take(&mut self.disturbed) && self.y == band * SIDE;
        let (under, rest) = slots.split_at_mut(band);
        let [slot, over @ ..] = rest else { return };
        let (mut below, above) = (under.last_mut(), over.first());
        let stirred = |slot: Option<&Slot>| slot.map_or(0, |slot| slot.awake_for(Pass::Fall));
        let awake =
            widened(stirred(below.as_deref()), stirred(Some(slot)), stirred(above)) | u64::from(disturbed);
        let (filled, filled_below) = (slot.filled_rows(), below.as_deref().map_or(0, Slot::filled_rows));
        let inside = lowest(around.height - band * SIDE) & filled;
        let Some(chunk) = slot.cells.as_deref_mut().filter(|_| awake & inside != 0) else { return };
        let (next, mut rows) = (above.map_or(&EMPTY_CHUNK, Slot::chunk), awake & inside);
        let ahead = above.map_or(&EMPTY_CHUNK, Slot::chunk_to_prefetch);
        let tick = around.context.tick;
        let pull = Pull::of(simd, tick);
        let has_momentum = tick.has_momentum();
        let (mut beneath, mut ready, mut restless) = (self.beneath, self.y, Flags::NONE);
        while let Some(row) = Ones(rows).next() {
            rows &= rows - 1;
            let y = band * SIDE + row;
            if ready != y {
                if y - ready > MEMORY {
                    (beneath, ready) = (Beneath::ground(simd, 0), y - MEMORY);
                }
                // The rows from `ready` up to this one.
                let both = u128::from(filled) << SIDE | u128::from(filled_below);
                let (first, count) = (ready, y - ready);
                for skipped in
                    Ones((both >> (SIDE + row - count)) as u64 & lowest(count)).map(|up| first + up)
                {
                    let source = if skipped / SIDE == band {
                        &*chunk
                    } else {
                        below.as_deref().map_or(&EMPTY_CHUNK, Slot::chunk)
                    };
                    beneath.pass_empty_rows(skipped - ready);
                    beneath.pass_over(simd, &source[skipped % SIDE]);
                    ready = skipped + 1;
                }
                beneath.pass_empty_rows(y - ready);
            }
            ready = y + 1;
            let [cells, higher @ ..] = &mut chunk[row..] else { continue };
            prefetch_planes(simd, &ahead[row], [plane::KEY, plane::MOTION]);
            if beneath.passes_plain_row(simd, cells, has_momentum) {
                continue;
            }
            prefetch_planes(simd, &ahead[row], [plane::ID_LOW, plane::ID_HIGH, plane::LIFE, plane::GRAIN]);
            let pull =
                if around.context.may_have_flakes { pull.with_drag(cells, around.context) } else { pull };
            let lanes;
            (self.drops[row], lanes) =
                beneath.judge(simd, cells, higher.first().unwrap_or(&next[0]), pull, has_momentum);
            restless.0[row] = lanes;
            // While the next row is awake anyway, the loop must not wait for the lanes. So this has to stay a branch.
            if 2 << row & inside & !rows != 0 {
                rows |= u64::from(std::hint::black_box(lanes) != 0) << 1 << row;
            }
        }
        let mut changed = restless.rows(simd);
        (self.beneath, self.y, self.disturbed) = (beneath, ready, changed >> (SIDE - 1) != 0);
        // For each row, the distances that its cells drop.
        let mut distances = [0; SIDE];
        for row in Ones(changed) {
            distances[row] = distinct(self.drops[row]);
        }
        // Cells drop only into rows that have been judged, so the moves can wait for the sweep.
        let (mut changed_below, planes) = (0_u64, around.context.tables.planes);
        for stripe in 0..STRIPES {
            for bit in Ones(u64::from_le_bytes(distances.as_chunks::<STRIPE>().0[stripe])) {
                let (row, mut drop) = (stripe * STRIPE + bit / 8, bit % 8 + 1);
                let drops = self.drops[row];
                if drop <= row && (drop < FAR.into() || !drops.simd_gt(FAR).any_true()) {
                    changed |= 1 << (row - drop);
                    planes.swap((chunk, row), (None, row - drop), drops.simd_eq(drop as u8));
                    continue;
                }
                let mut left = if drop < FAR.into() { drops.simd_eq(drop as u8) } else { drops.simd_ge(FAR) }
                    .to_bitmask();
                while let Some(lane) = Ones(left).next() {
                    drop = self.drops[row][lane].into();
                    let (lanes, to) = (drops.simd_eq(drop as u8), (SIDE + row - drop) % SIDE);
                    left &= !lanes.to_bitmask();
                    *if drop <= row { &mut changed } else { &mut changed_below } |= 1 << to;
                    let target = match &mut below {
                        _ if drop <= row => None,
                        Some(below) => Some(below.chunk_mut(around.spare_chunks)),
                        None => {
                            leave_world(chunk, row, lanes.to_bitmask(), tally);
                            continue;
                        }
                    };
                    planes.swap((chunk, row), (target, to), lanes);
                }
            }
        }
        slot.changed(changed);
        if let Some(below) = below {
            below.changed(changed_below);
        }
    }
}

impl<S: Simd> Beneath<S> {
    /// Dry ground, `gap` cells down.
    #[inline(always)]
    fn ground(simd: S, gap: u8) -> Self {
        Self {
            gap: u8x64::splat(simd, gap),
            hollow: u8x64::splat(simd, gap),
            bed: u8x64::splat(simd, RESTING),
        }
    }

    #[inline(always)]
    fn pass_empty_rows(&mut self, count: usize) {
        (self.gap, self.hollow) =
            (self.gap.saturating_add(count as u8), self.hollow.saturating_add(count as u8));
    }

    /// Takes account of a sleeping row, in which nothing falls.
    #[inline(always)]
    fn pass_over(&mut self, simd: S, row: &Row) {
        let (keys, motions) = (load(simd, row, plane::KEY), load(simd, row, plane::MOTION));
        let closed = closed(keys, motions);
        let zero = u8x64::splat(simd, 0);
        self.gap = closed.select(zero, self.gap.saturating_add(1));
        self.hollow = closed.select(zero, self.hollow.saturating_add(1));
        self.bed = closed.select(wetting(keys) | motions & AFLOAT | RESTING, self.bed);
    }

    /// Takes account of a row that is all open, or that lies within a heap or a pool and stays as it is.
    #[inline(always)]
    fn passes_plain_row(&mut self, simd: S, row: &Row, has_momentum: bool) -> bool {
        let (keys, motions) = (load(simd, row, plane::KEY), load(simd, row, plane::MOTION));
        // These two tests come first because they do not wait for the row below.
        if is_zero(keys) {
            self.pass_empty_rows(1);
            return true;
        }
        if !having(motions & (keys | (keys + keys)), RESTING).all_true() {
            return false;
        }
        if has_momentum && swept(motions).all_true() {
            *self = Self { bed: u8x64::splat(simd, RESTING | AFLOAT), ..Self::ground(simd, 0) };
            return true;
        }
        let stays = is_zero(self.gap | (landed(self.bed, keys) ^ motions));
        if stays {
            self.bed |= keys & AFLOAT;
            self.hollow = self.gap;
        }
        stays
    }

    /// Updates the motion bytes of a row. Returns how far each cell drops, and the lanes that change or may soon.
    ///
    /// Each row waits for the one below, so as little as possible depends on `self`.
    #[inline(always)]
    fn judge(
        &mut self,
        simd: S,
        row: &mut Row,
        ceiling: &Row,
        Pull { acceleration, top_speed, dither, lagging_dither }: Pull<S>,
        has_momentum: bool,
    ) -> (u8x64<S>, u64) {
        let (keys, before, zero) =
            (load(simd, row, plane::KEY), load(simd, row, plane::MOTION), u8x64::splat(simd, 0));
        let pooled = having((keys + keys) & before, RESTING);
        let grains = load(simd, row, plane::GRAIN);
        let speed = (pooled.select(grains & SPRAY, before & SPEED) + acceleration).min(top_speed);
        // Above a bubble, only a bubble has the resting bit without being loose.
        let (keys_above, motions_above) =
            (load(simd, ceiling, plane::KEY), load(simd, ceiling, plane::MOTION));
        let lid = any_of(keys_above | motions_above, RESTING | AFLOAT);
        let lags = !lid & self.hollow.simd_ne(0) & speed.simd_ge(LAGGING_SPEED) & speed.simd_lt(grains >> 3);
        let free_fall = (speed + lags.select(lagging_dither, dither)) >> 2;
        let is_swept = swept(before) & mask8x64::splat(simd, has_momentum);
        let loose = any_of(keys, key::POWDER | key::LIQUID) & !is_swept;
        let closes = having(before, RESTING) & self.hollow.simd_le(MAX_HOLLOW);
        let is_drowned = having(motions_above, RESTING) & swept(motions_above) & self.gap.simd_eq(0);
        let held = (closes & lid | is_drowned) & having(keys, key::GAS);

        let wet_reach = having(self.bed, AFLOAT).select(zero + MAX_DROP, zero);
        let reach = loose.select(closes.select(zero + MAX_DROP, free_fall), wet_reach);
        let lands = (loose | held) & having(self.bed, RESTING) & self.gap.simd_le(reach);
        let drops = lands.select(self.gap, self.gap.min(loose.select(free_fall, zero)));
        let after = lands.select(landed(self.bed, keys), loose.select(speed, is_swept.select(before, zero)));

        let blocks = any_of(keys, key::POWDER | key::LIQUID | key::SOLID);
        // Swept liquid is wet ground, and swept powder is no ground.
        let wet = keys & key::LIQUID;
        let fixed = is_swept.select((wet + wet) | wet, zero + RESTING);
        let not_landed = loose.select(zero, blocks.select(fixed, self.bed));
        self.bed = lands.select(self.bed | wetting(keys), not_landed);
        self.gap = (blocks | lands).select(drops, self.gap.saturating_add(1));
        self.hollow = (blocks | lands).select(zero, self.hollow.saturating_add(1));
        after.store_array(&mut row.0[plane::MOTION]);
        let falls = (loose | is_swept & having(keys, key::POWDER)).select(!after & RESTING, zero);
        (drops, any_of((after ^ before) | drops | falls, u8::MAX).to_bitmask())
    }
}

/// The cells that are not open.
#[inline(always)]
fn closed<S: Simd>(keys: u8x64<S>, motions: u8x64<S>) -> mask8x64<S> {
    any_of(keys | motions & RESTING, key::POWDER | key::LIQUID | key::SOLID)
}

/// The motion of cells that land on `bed`. Only a powder is afloat.
#[inline(always)]
fn landed<S: Simd>(bed: u8x64<S>, keys: u8x64<S>) -> u8x64<S> {
    bed & (shifted_down(keys, 1) | RESTING)
}

/// `AFLOAT` for a liquid or a bubble.
#[inline(always)]
fn wetting<S: Simd>(keys: u8x64<S>) -> u8x64<S> {
    (keys | (keys + keys)) & AFLOAT
}

#[cold]
fn leave_world(chunk: &mut Chunk, y: usize, lanes: u64, tally: &mut Tally) {
    for lane in Ones(lanes) {
        tally.replace(chunk[y].id(lane), 0);
        chunk.set_cell(y, lane, Cell::EMPTY);
    }
}

/// Bit n - 1 is set if a lane holds n, and the last bit if one holds [`FAR`] or more.
#[inline(always)]
fn distinct<S: Simd>(drops: u8x64<S>) -> u8 {
    const BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
    let words: [u64; 8] = shuffle(drops.simd, &BITS, drops.min(FAR)).bitcast::<u64x8<S>>().into();
    let word = words.into_iter().fold(0, |all, word| all | word);
    [32, 16, 8].into_iter().fold(word, |word, half| word | word >> half) as u8
}
