//! What holds in any world of passive substances.

use matter_core::{Cell, Simulation};
use proptest::prelude::*;

use crate::random::{case, config};

fn cells(world: &Simulation) -> Vec<Cell> {
    world.cells(world.bounds()).unwrap()
}

/// In the grid, flying and lifted.
fn matter(world: &Simulation) -> Vec<Cell> {
    let lifted = world.body_ids().flat_map(|id| world.lifted_cells(id).unwrap().map(|(_, cell)| cell));
    let all = cells(world).into_iter().chain(world.particles().map(|particle| particle.cell)).chain(lifted);
    all.filter(|cell| !cell.is_empty()).collect()
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn matter_and_heat_are_conserved(case in case(true)) {
        let mut world = case.builder(&case.database()).build().unwrap();
        (0..case.schedule(&mut world)).for_each(|_| world.step());
        let totals = |world: &Simulation| {
            let mut counts = vec![0; world.counts().len()];
            matter(world).iter().for_each(|cell| counts[usize::from(cell.substance().0)] += 1);
            assert_eq!(counts[1..], world.counts()[1..]);
            (counts, matter(world).iter().map(|cell| i64::from(cell.temperature())).sum::<i64>())
        };
        let range = |world: &Simulation| {
            let temperatures = matter(world).into_iter().map(Cell::temperature);
            temperatures.fold((255, 0), |(low, high), temperature| (temperature.min(low), temperature.max(high)))
        };
        let (start, (lowest, highest)) = (totals(&world), range(&world));
        for _ in 0..case.ticks_after {
            world.step();
            prop_assert_eq!(&totals(&world), &start);
            prop_assert!(range(&world).0 >= lowest && range(&world).1 <= highest);
        }
    }

    #[test]
    fn dirty_rects_cover_every_change_once(case in case(false)) {
        let mut world = case.builder(&case.database()).build().unwrap();
        let (mut revision, mut shown) = (world.revision(), cells(&world));
        let width = world.bounds().width as usize;
        for _ in 0..(case.schedule(&mut world) + case.ticks_after) / 3 {
            (0..3).for_each(|_| world.step());
            let mut covered = vec![false; shown.len()];
            for rect in world.dirty_rects(revision) {
                for (index, cell) in world.cells(rect).unwrap().into_iter().enumerate() {
                    let (x, y) = (index % rect.width as usize, index / rect.width as usize);
                    let index = (rect.y as usize + y) * width + rect.x as usize + x;
                    prop_assert!(!std::mem::replace(&mut covered[index], true));
                    shown[index] = cell;
                }
            }
            revision = world.revision();
            prop_assert!(shown == cells(&world));
        }
    }
}
