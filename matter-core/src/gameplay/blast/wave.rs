//! Finds the force on each cell from the cells as they were, and then applies it.

use super::BlastRecord;
use crate::baked::{SubstanceId, key};
use crate::base::chance::Stream;
use crate::base::geometry::{FINE, Place, Rect, steps_between};
use crate::cell::Cell;
use crate::gameplay::editor::CellEditor;
use crate::gameplay::flight::EffectContext;
use crate::rules::occurrence::EventKind;
use crate::rules::product;

/// While it spreads, force counts in these parts.
const PARTS: i32 = 256;

#[derive(Clone, Copy, Default)]
struct Spot {
    /// `None` until a ray has read it, and above 255 if nothing can pass.
    hardness: Option<u16>,
    force: u8,
}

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
        let spots = self.spread(editor, square);
        for (place @ [x, y], spot) in square.places().zip(spots) {
            if spot.force > 0 && editor.size.contains(place) {
                let cell =
                    self.struck(editor, effects, place, spot.force, streams.map(|stream| stream.word(x, y)));
                if cell != editor.get(place).seen() {
                    editor.set(place, cell);
                }
                reached += 1;
            }
        }
        effects.events.note(EventKind::Blast, editor.size.nearest(self.center), [cause.0; 2], reached);
    }

    /// A ray goes to each cell of the square's rim. It moves from side to side, so it passes no corner.
    fn spread(&self, editor: &mut CellEditor<'_>, square: Rect) -> Vec<Spot> {
        let (mut spots, radius) = (vec![Spot::default(); square.area() as usize], self.radius as i32);
        let (full, limit) = (self.strength as i32 * PARTS, radius * (radius + 1));
        for end in
            (-radius..radius).flat_map(|at| [[at, -radius], [radius, at], [-at, radius], [-radius, -at]])
        {
            // A slanted ray meets more cells on its way, and each takes less from it.
            let length = ((end[0] * end[0] + end[1] * end[1]) * (PARTS / 16).pow(2)).isqrt();
            let (toll, mut lost) = (length / (end[0].abs() + end[1].abs()), 0);
            for [x, y] in [[0; 2]].into_iter().chain(steps_between([0; 2], end).map(|(_, next)| next)) {
                let free = i64::from(full) * i64::from(limit - x * x - y * y) / i64::from(limit);
                let Ok(force @ 1..) = u8::try_from((free as i32 - lost) / PARTS) else { break };
                let spot = &mut spots[((y + radius) * square.width as i32 + x + radius) as usize];
                let hardness = *spot.hardness.get_or_insert_with(|| {
                    let cell = editor.get([self.center[0] + x, self.center[1] + y]).seen();
                    if cell.is_solid() && !self.breaks {
                        u16::MAX
                    } else {
                        editor.database.record(cell.id).hardness.into()
                    }
                });
                spot.force = spot.force.max(force);
                if u16::from(force) <= hardness {
                    break;
                }
                lost += i32::from(hardness) * toll;
            }
        }
        spots
    }

    /// What is left at a place.
    fn struck(
        &self,
        editor: &mut CellEditor<'_>,
        effects: &mut EffectContext<'_>,
        place: Place,
        force: u8,
        draws: [u32; 2],
    ) -> Cell {
        let (database, mut cell) = (editor.database, editor.get(place).seen());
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
        if gives_way && !is_charge && record.impact_wave_mask & self.layers != 0 {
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
