//! Brings particles back into the grid. Rivals for a place are served by a drawn priority, and not by their order.

use super::splash::Impact;
use super::{Air, Flier};
use crate::baked::key;
use crate::geometry::Place;
use crate::query::flood::CellSet;
use crate::rules::chance::mix64;
use crate::simulation::room::{Class, Far, Near};
use crate::simulation::surgery::Surgery;
use crate::{BakedDatabase, Cell};

/// How many steps a particle looks round itself before it looks far.
const NEAR_STEPS: i32 = 8;

/// A cell that looks for room.
#[derive(Clone, Copy)]
struct Seeker {
    place: Place,
    cell: Cell,
    /// Whether it has just arrived. One that has waited has looked round itself already.
    is_new: bool,
}

impl Air<'_> {
    /// Lands particles, each of which comes with whether it has just arrived. Those that find no room wait.
    pub(super) fn land(&mut self, surgery: &mut Surgery<'_>, landing: Vec<(Flier, bool)>) {
        if landing.is_empty() {
            return;
        }
        let mut seekers = self.ranked(surgery.database, landing);
        let mut impacts = Vec::new();
        seekers.retain(|&Seeker { place, cell, .. }| {
            let is_free = surgery.get(place) == Cell::EMPTY && !cell.is_solid();
            if is_free {
                surgery.set(place, cell);
                impacts.push(place);
            }
            !is_free
        });
        let impacts: Vec<Impact> = match self.settings.splashing {
            0 => Vec::new(),
            _ => impacts.into_iter().filter_map(|place| Impact::of(surgery, place)).collect(),
        };
        self.house(surgery, seekers, CellSet::new(surgery.size));
        impacts.into_iter().for_each(|impact| self.splash_from_fall(surgery, impact));
    }

    /// Finds room for `homeless`, and for the particles in `buried`, the open places that solids have just been put over.
    pub fn dig_out(&mut self, surgery: &mut Surgery<'_>, mut homeless: Vec<Flier>, buried: CellSet) {
        let mut is_buried = |flier: &Flier| {
            surgery.size.contains(flier.place())
                && buried.contains(flier.place())
                && surgery.get(flier.place()).is_solid()
        };
        if self.fliers.iter().any(&mut is_buried) {
            homeless.extend(std::sync::Arc::make_mut(self.fliers).extract_if(.., |flier| is_buried(flier)));
        }
        let seekers =
            self.ranked(surgery.database, homeless.into_iter().map(|flier| (flier, true)).collect());
        self.house(surgery, seekers, buried);
    }

    /// The highest priority comes first. It is drawn from a particle's place and cell, so only equal particles tie.
    fn ranked(&self, database: &BakedDatabase, mut fliers: Vec<(Flier, bool)>) -> Vec<Seeker> {
        fliers.sort_by_cached_key(|&(flier, is_new)| {
            let ([x, y], state) =
                (flier.place(), flier.cell.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte)));
            (mix64(mix64(self.chances.word(x, y).into()) ^ state), [x, y], state, is_new)
        });
        let seeker = |(flier, is_new): (Flier, bool)| Seeker {
            place: flier.place(),
            cell: Cell::whole(flier.cell, database),
            is_new,
        };
        fliers.into_iter().map(seeker).collect()
    }

    fn house(&mut self, surgery: &mut Surgery<'_>, mut seekers: Vec<Seeker>, mut buried: CellSet) {
        for class in Class::ALL {
            let mut own: Vec<Seeker> =
                seekers.extract_if(.., |seeker| Class::of(seeker.cell) == class).collect();
            if own.is_empty() {
                continue;
            }
            leave_buried_places(surgery, &mut own, &mut buried);
            let mut put = |surgery: &mut Surgery<'_>, cell: Cell, room: Place| {
                let pushed_out = surgery.get(room);
                seekers.extend((!pushed_out.is_empty()).then_some(Seeker {
                    place: room,
                    cell: pushed_out,
                    is_new: true,
                }));
                surgery.set(room, cell);
            };
            let mut near = Near::new(class);
            own.retain(|seeker| {
                let room = seeker.is_new.then(|| near.nearest(surgery, seeker.place, NEAR_STEPS)).flatten();
                room.inspect(|&room| {
                    put(surgery, seeker.cell, room);
                    if class == Class::Solid {
                        buried.insert(room);
                    }
                })
                .is_none()
            });
            let starts: Vec<Place> = own.iter().map(|seeker| seeker.place).collect();
            let mut has_room = vec![false; own.len()];
            Far { class, barred: None, buried: &mut buried }.search(
                surgery,
                &starts,
                |surgery, index, room| {
                    let Seeker { place, mut cell, .. } = own[index];
                    // The particle stays where it is and the liquid there moves on, so lava does not jump out of a lake.
                    let there = surgery.get(place);
                    if there.is_liquid() && !class.fits(there) {
                        surgery.set(place, std::mem::replace(&mut cell, there).painted_over(there));
                    }
                    put(surgery, cell, room);
                    has_room[index] = true;
                },
            );
            let mut has_room = has_room.into_iter();
            own.retain(|seeker| {
                has_room.next() == Some(false) && !is_fleeting(surgery.database, seeker.cell)
            });
            leave_buried_places(surgery, &mut own, &mut buried);
            own.into_iter().for_each(|seeker| self.add(Flier::waiting(seeker.place, seeker.cell.state())));
        }
    }
}

fn leave_buried_places(surgery: &mut Surgery<'_>, seekers: &mut [Seeker], buried: &mut CellSet) {
    if !buried.by_chunk.is_empty() {
        let mut places: Vec<Place> = seekers.iter().map(|seeker| seeker.place).collect();
        Far::find_exits(surgery, buried, &mut places);
        seekers.iter_mut().zip(places).for_each(|(seeker, place)| seeker.place = place);
    }
}

/// Whether it is a flame or smoke, which goes out where it has no room. It would never age while it waited.
fn is_fleeting(database: &BakedDatabase, cell: Cell) -> bool {
    let mut products = database.record(cell.id).decay.of(&database.records.products).iter();
    cell.is_gas()
        && cell.key & key::AGES != 0
        && products.all(|product| product.id == 0 || database.record(product.id).key & key::GAS != 0)
}
