//! What a blast does to the cells that it reaches.

use super::BlastRecord;
use super::force::Forces;
use crate::baked::{BakedDatabase, SubstanceId, key};
use crate::base::bits::Ones;
use crate::base::chance::Stream;
use crate::base::geometry::{FINE, Place, Rect, SIDE, by_chunk};
use crate::cell::Cell;
use crate::cell::planes::plane;
use crate::gameplay::editor::CellEditor;
use crate::gameplay::flight::EffectContext;
use crate::rules::occurrence::EventKind;
use crate::rules::product;

impl BlastRecord {
    /// `cause` is the explosive, for the event.
    pub(super) fn strike(
        &self,
        editor: &mut CellEditor<'_>,
        effects: &mut EffectContext<'_>,
        streams: [Stream; 2],
        cause: SubstanceId,
    ) {
        let (square, mut reached) = (Rect::around([self.center]).grown(self.radius), 0);
        editor.expect([square]);
        let shields = self.shields(editor, &effects.fleet, square);
        let (forces, inside) = (Forces::of(self, editor, &shields), editor.size.cut(square));
        let mut line = vec![0; square.width as usize];
        for y in inside.rows().map(|y| y as i32) {
            forces.read_row(y - self.center[1], &mut line);
            for piece in by_chunk(inside.x as usize..inside.columns().end as usize) {
                let (column, first) = (piece.start / SIDE, piece.start % SIDE);
                let mut forces = [0; SIDE];
                forces[first..][..piece.len()]
                    .copy_from_slice(&line[(piece.start as i32 - square.x) as usize..][..piece.len()]);
                let [lanes] = editor.test(&forces, [[u8::MAX, 1]]);
                reached += lanes.count_ones();
                for lane in Ones(lanes & !self.spared(editor, column, y as usize)) {
                    let place @ [x, y] = [(column * SIDE + lane) as i32, y];
                    let (old, draws) = (editor.get(place).seen(), streams.map(|stream| stream.word(x, y)));
                    let cell = self.struck(editor.database, effects, old, place, forces[lane], draws);
                    if cell != old {
                        editor.set(place, cell);
                    }
                }
            }
        }
        self.strike_bodies((editor, effects), (square, &forces), streams);
        let power = [self.radius, self.strength].map(|value| value as u16);
        effects.events.note_blast(editor.size.nearest(self.center), cause, reached, power);
    }

    /// Lanes that no force changes: gas that cannot burn, and is as hot as the blast. A chain of blasts meets little else.
    fn spared(&self, editor: &mut CellEditor<'_>, column: usize, y: usize) -> u64 {
        let [gas, fuel] = editor.lanes(column, y, plane::KEY, [[key::GAS, 1], [key::FUEL, 1]]);
        let [hot] = editor.lanes(column, y, plane::TEMPERATURE, [[u8::MAX, self.temperature as u8]]);
        gas & !fuel & hot
    }

    /// What is left at a place.
    pub(super) fn struck(
        &self,
        database: &BakedDatabase,
        effects: &mut EffectContext<'_>,
        mut cell: Cell,
        place: Place,
        force: u8,
        draws: [u32; 2],
    ) -> Cell {
        let [chance, speed, across, up] = draws[0].to_le_bytes().map(u32::from);
        let (share, mut record) = (u32::from(force) * 256 / self.strength, database.record(cell.id));
        // Heated, an unbreakable wall would pass the blast on to its far side.
        if record.hardness == u8::MAX {
            return cell;
        }
        let gives_way = force > record.hardness && (self.breaks || !cell.is_solid());
        if gives_way && cell.is_solid() && (record.blast_strength == 0 || !self.ignites) {
            cell = product::replace(database, cell, record.debris, draws[1]).unwrap_or(cell);
            record = database.record(cell.id);
        }
        let is_charge = self.ignites && record.blast_strength > 0;
        if !cell.is_empty() {
            cell.temperature = cell.temperature.max((self.temperature as u32 * share / 256) as u8);
        }
        if self.ignites && cell.key & (key::FUEL | key::BURNING) == key::FUEL && (is_charge || chance < share)
        {
            cell = Cell {
                key: cell.key | key::BURNING,
                life: if cell.key & key::AGES == 0 { cell.life } else { 0 },
                ..cell
            };
            effects.events.note(EventKind::Ignition, place, [cell.id; 2], 1);
        }
        if gives_way && cell.is_loose() && !is_charge && record.impact_wave_mask & self.layers != 0 {
            let speed = (FINE + i32::from(force) * FINE / 20) * (192 + speed as i32) / 448;
            let heading = self.heading(place, [across, up].map(|draw| draw as i32 - 128));
            if effects.throw(cell, place, heading.map(|part| part * speed / FINE)) {
                cell = Cell::EMPTY;
            }
        }
        if cell.is_empty() && 2 * chance < share {
            let flames = database.record(self.flames.0);
            cell = Cell::new(self.flames.0, flames, flames.starting_temperature, draws[1] as u8);
        }
        cell
    }

    /// About [`FINE`] long. What would be driven into the ground rebounds, so that a crater empties.
    fn heading(&self, place: Place, scatter: [i32; 2]) -> [i32; 2] {
        let [x, y] = [0, 1].map(|axis| place[axis] - self.center[axis]);
        let length = (x * x + y * y).isqrt().max(1);
        [
            x * FINE * 5 / 8 / length + 2 * scatter[0],
            y.abs() * FINE * 3 / 8 / length + FINE * 5 / 8 + scatter[1],
        ]
    }
}
