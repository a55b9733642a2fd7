//! Edits change and report the cells that they choose, and emitters repeat them.

use std::collections::HashSet;

use matter_core::{
    Command, Database, Edit, EmitterId, Filter, LoadLimits, Paint, Phase, Rect, Shape, Simulation,
    SimulationError, Snapshot, SubstanceId,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::queries::{Place, chosen, settled, starter};
use crate::random::{case, config, sorting};
use crate::snapshots::run;

fn joined(start: Place, mut open: HashSet<Place>) -> HashSet<Place> {
    let (mut reached, mut next) = (HashSet::new(), vec![start]);
    while let Some([x, y]) = next.pop() {
        if open.remove(&[x, y]) {
            reached.insert([x, y]);
            next.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        }
    }
    reached
}

fn count(world: &Simulation, name: &str) -> u64 {
    world.counts()[usize::from(world.database().id(name).unwrap().0)]
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn an_edit_takes_what_brute_force_does(
        case in case(true), sorting in sorting(), [substance, middle]: [Index; 2], radius in 0..150_i32, floods: bool,
    ) {
        let mut world = settled(&case);
        let (filter, bounds) = (sorting.filter(world.database()), world.bounds());
        let substance = SubstanceId(substance.index(world.database().id_count()) as u16);
        if world.particles().len() > 0 && world.database().phase(substance) == Some(Phase::Solid) {
            // The particles that a solid buries would land outside the edit, so the edit gets the cells alone.
            let cells = world.copy(bounds).unwrap();
            world = case.builder(&case.database()).build().unwrap();
            world.paint(&Paint::stamp(&cells, [0, 0])).unwrap();
        }
        // `living::edits_dig_light_and_put_out_lifted_cells` covers lifted cells.
        for body in Vec::from_iter(world.lifted_bodies()) {
            world.set_body_options(body.id, matter_core::BodyOptions::from_bits(1).unwrap()).unwrap();
        }
        let mut cells = chosen(&world, &world.query(&filter).unwrap());
        if !floods {
            // Such an edit takes powder that rests on liquid at any depth, as a query does not.
            const AFLOAT: u32 = 192;
            let loose = world.query(&sorting.without_at_rest().filter(world.database())).unwrap();
            let is_afloat = |&[x, y]: &Place| world.cell(x, y).unwrap().words()[0] >> 24 == AFLOAT;
            cells.extend(chosen(&world, &loose).into_iter().filter(is_afloat));
        }
        let center = if cells.is_empty() { [-1, 0] } else { *middle.get(&cells) };
        cells.retain(|&[x, y]| (x - center[0]).pow(2) + (y - center[1]).pow(2) <= radius.pow(2));
        cells.retain(|&[x, y]| world.cell(x, y).unwrap().substance() != substance);
        let mut edit = Edit::replace(Shape::Circle { center, radius: radius as u32 }, filter, substance).temperature(77);
        let mut taken = HashSet::from_iter(cells);
        if floods {
            (edit, taken) = (edit.flood_from(center), joined(center, taken));
        }
        let (before, reported) = (world.cells(bounds).unwrap(), world.edit(&edit).unwrap());
        let mut amounts = vec![0; reported.len()];
        for ((old, new), index) in before.into_iter().zip(world.cells(bounds).unwrap()).zip(0..) {
            if taken.contains(&[index % bounds.width as i32, index / bounds.width as i32]) {
                prop_assert!(new.substance() == substance && (new.is_empty() || new.temperature() == 77));
                amounts[usize::from(old.substance().0)] += 1;
            } else {
                prop_assert_eq!(old, new);
            }
        }
        prop_assert_eq!(reported, amounts);
    }
}

#[test]
fn a_spring_fills_at_its_rate_and_a_drain_takes_only_liquid() {
    let mut world = starter(100, 100, &[("sand", Rect::new(0, 0, 100, 2).into())]);
    let spring = Edit::pour(Rect::new(10, 90, 80, 1), world.database().id("water").unwrap()).coverage(0.05);
    let id = world.add_emitter(&spring).unwrap();
    run(&mut world, 200);
    // A cell takes a few ticks to leave the spout, and blocks it meanwhile.
    assert!((650..850).contains(&count(&world, "water")), "{}", count(&world, "water"));
    world.remove_emitter(id).unwrap();
    world.add_emitter(&Edit::dig(Rect::new(0, 0, 100, 3), Filter::new().phase(Phase::Liquid))).unwrap();
    run(&mut world, 300);
    assert_eq!((count(&world, "water"), count(&world, "sand"), world.awake_chunks()), (0, 200, 0));
}

#[test]
fn emitters_enter_the_hash_and_travel_with_snapshots() {
    let mut world = starter(64, 64, &[]);
    let (without, spring) =
        (world.snapshot(), Edit::pour(Rect::new(9, 60, 9, 1), SubstanceId(1)).coverage(0.5));
    world.add_emitter(&spring).unwrap();
    let with = world.snapshot();
    assert!(with.hash() != without.hash() && with.diff(&without).unwrap().to_string().contains("emitters"));
    run(&mut world, 30);
    let received = Snapshot::from_bytes(&with.to_bytes(), world.database().clone(), LoadLimits::default());
    let patched = without.patched(&with.delta_from(&without).unwrap(), LoadLimits::default());
    for snapshot in [received, patched] {
        let mut peer = snapshot.unwrap().builder().build().unwrap();
        run(&mut peer, 30);
        assert_eq!(peer.hash(), world.hash());
    }
    world.restore(&without).unwrap();
    run(&mut world, 30);
    assert_eq!(world.counts()[1], 0);
}

#[test]
fn emitters_and_scheduled_edits_follow_a_reload() {
    let bake = |names: &[&str]| {
        let text: String =
            names.iter().map(|name| format!("[[substance]]\nname = '{name}'\nphase = 'solid'\n")).collect();
        Database::from_toml(&text, "test").unwrap().bake().unwrap()
    };
    let mut world = Simulation::new(bake(&["gone", "lead", "gold"]), 4, 1).unwrap();
    world.add_emitter(&Edit::pour(Rect::new(0, 0, 3, 1), SubstanceId(2))).unwrap();
    let filter = Filter::new().substance(SubstanceId(1)).substance(SubstanceId(2));
    let alchemy = Edit::replace(Rect::new(1, 0, 3, 1), filter, SubstanceId(3));
    world.schedule(2, Command::edit(&alchemy, world.database()).unwrap()).unwrap();
    let refused = world.reload(bake(&["tin"]), &[]).unwrap_err();
    assert_eq!(refused, SimulationError::MissingSubstances { names: vec!["lead".into(), "gold".into()] });
    world.reload(bake(&["gold", "tin", "lead"]), &[]).unwrap();
    run(&mut world, 2);
    assert_eq!(world.counts(), [1, 2, 0, 1]);
}

#[test]
fn a_repeated_edit_chooses_anew_after_a_reload() {
    let bake = |waste: &str| {
        let substance = |name: &str| {
            let tags = if name == waste { "'waste'" } else { "" };
            format!("[[substance]]\nname = '{name}'\nphase = 'solid'\ntags = [{tags}]\n")
        };
        Database::from_toml(&["tin", "lead"].map(substance).concat(), "test").unwrap().bake().unwrap()
    };
    let mut world = Simulation::new(bake("tin"), 2, 1).unwrap();
    for id in [1, 2] {
        world.paint(&Paint::new(SubstanceId(id), Rect::new(i32::from(id) - 1, 0, 1, 1))).unwrap();
    }
    let dig = Edit::dig(world.bounds(), Filter::new().tag("waste"));
    assert_eq!(world.edit(&dig).unwrap(), [0, 1, 0]);
    world.reload(bake("lead"), &[]).unwrap();
    assert_eq!(world.edit(&dig).unwrap(), [0, 0, 1]);
}

#[test]
fn a_drain_chooses_anew_by_phase_and_tag_after_a_reload_or_a_load() {
    let bake = |substances: &str| {
        Database::from_toml(&format!("substance = [{substances}]"), "test").unwrap().bake().unwrap()
    };
    let before = "{ name = 'tin', phase = 'solid', tags = ['waste'] }, { name = 'lead', phase = 'solid' }";
    let after = "{ name = 'milk', phase = 'liquid' }, { name = 'tin', phase = 'solid' }, \
                 { name = 'lead', phase = 'solid', tags = ['waste'] }";
    let mut world = Simulation::new(bake(before), 3, 1).unwrap();
    let filter = Filter::new().phase(Phase::Liquid).tag("waste");
    let drain = Edit::dig(world.bounds(), filter);
    let id = world.add_emitter(&drain).unwrap();
    world.step();
    world.schedule(3, Command::remove_emitter(id)).unwrap();
    world.schedule(4, Command::edit(&drain, world.database()).unwrap()).unwrap();
    let loaded = matter_core::SavedWorld::of(&world).builder(bake(after)).build().unwrap();
    world.reload(bake(after), &[]).unwrap();
    for mut world in [world, loaded] {
        // First the emitter takes them, and then the scheduled edit.
        for ticks in [2, 1] {
            (1..4).for_each(|id| {
                world.paint(&Paint::new(SubstanceId(id), Rect::new(i32::from(id) - 1, 0, 1, 1))).unwrap()
            });
            run(&mut world, ticks);
            assert_eq!(world.counts(), [2, 0, 1, 0]);
        }
    }
}

#[test]
fn a_listed_substance_is_followed_through_a_rename_but_not_into_another() {
    for (replacement, left) in [("pewter", [1, 1, 0]), ("lead", [0, 1, 1])] {
        let mut world = Simulation::new(crate::saves::solids(&["tin", "lead"]), 2, 1).unwrap();
        world
            .add_emitter(&Edit::dig(
                world.bounds(),
                Filter::new().substance(world.database().id("tin").unwrap()),
            ))
            .unwrap();
        let new = crate::saves::solids(&["lead", "pewter"]);
        let saved = matter_core::SavedWorld::of(&world).to_bytes();
        let saved = matter_core::SavedWorld::from_bytes(&saved, Default::default()).unwrap();
        let loaded = saved.replace("tin", replacement).builder(new.clone()).build().unwrap();
        world.reload(new.clone(), &[("tin", replacement)]).unwrap();
        for mut world in [world, loaded] {
            let ids = ["empty", "lead", "pewter"].map(|name| new.id(name).unwrap());
            (0..2).for_each(|x| world.paint(&Paint::new(ids[x + 1], Rect::new(x as i32, 0, 1, 1))).unwrap());
            world.step();
            assert_eq!(ids.map(|id| world.counts()[usize::from(id.0)]), left, "{replacement}");
        }
    }
}

#[test]
fn a_filter_from_an_empty_list_chooses_nothing() {
    let mut world = starter(8, 8, &[]);
    world.paint(&Paint::new(world.database().id("rock").unwrap(), world.bounds())).unwrap();
    for filter in [Filter::new().substances([]), Filter::new().tags([""; 0]), Filter::ground().phases([])] {
        assert_eq!(world.edit(&Edit::dig(world.bounds(), filter)).unwrap().iter().sum::<u64>(), 0);
    }
    let solids = Filter::new().substances([]).phase(Phase::Solid);
    assert_eq!(world.edit(&Edit::dig(world.bounds(), solids)).unwrap().iter().sum::<u64>(), 64);
}

#[test]
fn bad_edits_are_refused() {
    let mut world = starter(8, 8, &[]);
    let (hash, dig) = (world.hash(), Edit::dig(world.bounds(), Filter::new()));
    assert!(world.edit(&Edit::pour(world.bounds(), SubstanceId(9999))).is_err());
    assert!(
        world.edit(&dig.clone().coverage(f64::NAN)).is_err()
            && world.edit(&dig.clone().temperature(256)).is_err()
    );
    assert_eq!(world.add_emitter(&dig.clone().flood_from([0, 0])), Err(SimulationError::FloodingEmitter));
    assert!(world.remove_emitter(EmitterId(0)).is_err() && world.set_emitter(EmitterId(0), &dig).is_err());
    assert!(Command::set_emitter(EmitterId(EmitterId::LIMIT), &dig, world.database()).is_err());
    let listed = Edit::dig(world.bounds(), Filter::new().substance(world.database().id("gold").unwrap()));
    let mut smaller = Simulation::new(crate::saves::solids(&["tin"]), 8, 8).unwrap();
    let foreign = smaller.apply(&Command::edit(&listed, world.database()).unwrap());
    assert!(matches!(foreign, Err(SimulationError::UnknownSubstance { .. })) && world.hash() == hash);
    for start in [[i32::MIN, 0], [0, i32::MAX], [8, 0], [0, -1]] {
        assert_eq!(world.edit(&Edit::pour(world.bounds(), SubstanceId(1)).flood_from(start)).unwrap()[0], 0);
    }
    (0..EmitterId::LIMIT).for_each(|_| _ = world.add_emitter(&dig).unwrap());
    assert!(matches!(world.add_emitter(&dig), Err(SimulationError::TooManyEmitters { .. })));
}
