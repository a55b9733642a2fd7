//! Filters exclude and select by state, and edits have a strength, a count and effects in place.

use matter_core::{
    BodyId, Cell, Colliders, Command, Edit, EmitterId, EventKind, Filter, Hull, LoadLimits, Phase, Rect,
    SavedWorld, Shape, SimulationError, SubstanceId,
};

use crate::stage::{Stage, starter};

const ALL: [i32; 4] = [0, 0, 100, 80];

/// Four blocks of 20 x 10: bedrock, rock, wood and hot wood.
fn blocks() -> impl Iterator<Item = Stage> {
    Stage::each(&starter(), 100, 80).map(|mut stage| {
        for (x, name, degrees) in [(0, "bedrock", 20), (25, "rock", 20), (50, "wood", 20), (75, "wood", 90)] {
            stage.fill_at(name, [x, 20, 20, 10], degrees);
        }
        stage
    })
}

fn changed(stage: &mut Stage, edit: impl FnOnce(Rect) -> Edit) -> u64 {
    stage.world.edit(&edit(stage.rect(ALL))).unwrap().iter().sum()
}

fn selected(stage: &Stage, filter: &Filter) -> u64 {
    let Rect { x, y, .. } = stage.rect(ALL);
    let hull = Hull::rect([x as f32 + 50.0, y as f32 + 40.0], [50.0, 40.0]);
    stage.world.query(filter).unwrap().census(&hull).unwrap().cells
}

fn cells(stage: &Stage) -> Vec<Cell> {
    stage.world.cells(stage.rect(ALL)).unwrap()
}

#[test]
fn queries_and_edits_take_the_same_cells_of_a_narrowed_filter() {
    for mut stage in blocks() {
        let ([rock, wood], all) = (["rock", "wood"].map(|name| stage.id(name)), Filter::new);
        let corner = stage.rect([50, 20, 5, 10]);
        assert_eq!(changed(&mut stage, |_| Edit::ignite(corner, all())), 50);
        let start = stage.world.snapshot();
        for (filter, count) in [
            (all().except_substances([wood]), 400),
            (all().substances([rock, wood]).except_substances([wood]), 200),
            (all().except_phases([Phase::Solid]), 0),
            (all().except_phases([Phase::Gas]).except_tags(["#liquid"]), 800),
            (all().except_tags(["solid"]), 0),
            (all().temperature(90..=90), 200),
            (all().temperature(21..=89), 0),
            (all().hardness(255..=255), 200),
            (all().burning(true), 50),
            (all().substance(wood).burning(false).temperature(0..=20), 150),
        ] {
            assert_eq!(selected(&stage, &filter), count, "{filter:?}");
            assert_eq!(changed(&mut stage, |all| Edit::dig(all, filter)), count);
            stage.world.restore(&start).unwrap();
        }
    }
}

#[test]
fn a_dig_takes_only_what_is_softer_than_its_strength() {
    for mut stage in blocks() {
        let is_as_hard = |hardness: &u8| selected(&stage, &Filter::new().hardness(0..=*hardness)) > 0;
        let softest = (0..=255).find(is_as_hard).unwrap();
        for (strength, count) in [(0, 0), (softest, 0), (softest + 1, 400), (255, 200)] {
            assert_eq!(changed(&mut stage, |all| Edit::dig(all, Filter::new()).strength(strength)), count);
        }
        assert_eq!(selected(&stage, &Filter::new().substance(stage.id("bedrock"))), 200);
    }
}

#[test]
fn heating_and_cooling_change_only_temperatures_and_stop_at_the_edits_own() {
    for mut stage in blocks() {
        let (before, at) = (cells(&stage), |degrees| Filter::new().temperature(degrees..=degrees));
        assert_eq!(changed(&mut stage, |all| Edit::heat(all, Filter::new(), 50).temperature(60)), 600);
        assert_eq!([60, 90].map(|degrees| selected(&stage, &at(degrees))), [600, 200]);
        assert_eq!(changed(&mut stage, |all| Edit::cool(all, Filter::new(), 70)), 800);
        assert_eq!([0, 20].map(|degrees| selected(&stage, &at(degrees))), [600, 200]);
        let rest = |cell: &Cell| (cell.substance(), cell.grain());
        assert!(before.iter().map(rest).eq(cells(&stage).iter().map(rest)));
    }
}

#[test]
fn lit_wood_burns_until_it_is_put_out_and_lit_gunpowder_goes_off() {
    for mut stage in blocks() {
        stage.world.set_event_capacity(999).unwrap();
        assert_eq!(changed(&mut stage, |all| Edit::ignite(all, Filter::new())), 400);
        stage.run(1);
        let ignitions = stage.world.events().iter().filter(|event| event.kind == EventKind::Ignition);
        assert_eq!(ignitions.map(|event| event.count).sum::<u32>(), 400);
        stage.run(20);
        let (burning, flames) = (Filter::new().burning(true), Filter::new().substance(stage.id("fire")));
        assert!(selected(&stage, &burning) > 50 && selected(&stage, &flames) > 0);
        changed(&mut stage, |all| Edit::extinguish(all, Filter::new()));
        stage.run(60);
        assert_eq!(selected(&stage, &burning) + selected(&stage, &flames), 0);

        stage.fill("gunpowder", [40, 0, 4, 2]);
        stage.run(20);
        changed(&mut stage, |all| Edit::ignite(all, Filter::new().phase(Phase::Powder)).max_cells(1));
        stage.run(2);
        assert!(stage.world.events().iter().any(|event| event.kind == EventKind::Blast));
    }
}

#[test]
fn a_flask_scoops_and_pours_an_exact_number_of_the_nearest_cells() {
    for mut stage in Stage::each(&starter(), 100, 80) {
        stage.fill("water", [0, 0, 100, 20]);
        let (water, center) = (stage.id("water"), stage.place([50, 10]));
        let (mouth, wet) = (Shape::Circle { center, radius: 8 }, Filter::new().substance(water));
        assert_eq!(changed(&mut stage, |_| Edit::dig(mouth, wet.clone()).max_cells(0)), 0);
        assert_eq!(changed(&mut stage, |_| Edit::dig(mouth, wet.clone()).max_cells(29)), 29);
        // A circle of radius 3 has 29 cells.
        assert_eq!(changed(&mut stage, |_| Edit::dig(Shape::Circle { center, radius: 3 }, wet.clone())), 0);
        let poured = stage.world.edit(&Edit::pour(mouth, water).max_cells(100)).unwrap();
        assert_eq!(poured[usize::from(SubstanceId::EMPTY.0)], 29);
        assert_eq!(changed(&mut stage, |all| Edit::dig(all, wet.clone()).coverage(0.5).max_cells(333)), 333);
        let sky = stage.place([50, 70]);
        assert_eq!(changed(&mut stage, |all| Edit::pour(all, water).flood_from(sky).max_cells(33)), 33);
        stage.world.add_emitter(&Edit::pour(stage.rect([10, 60, 80, 4]), water).max_cells(7)).unwrap();
        stage.run(30);
        assert_eq!(stage.world.counts()[usize::from(water.0)], 2000 - 333 + 33 + 7 * 30);
    }
}

#[test]
fn colliders_and_sleeping_emitters_follow_the_heat_of_their_cells() {
    for mut stage in Stage::each(&starter(), 100, 80) {
        stage.fill_at("metal", [10, 40, 70, 4], 20);
        let (hot, tip) = (Filter::new().temperature(50..=255), stage.rect([22, 40, 3, 4]));
        stage.world.add_emitter(&Edit::dig(tip, hot.clone())).unwrap();
        stage.run(20);
        let mut colliders = Colliders::new(0.0).unwrap();
        assert!(colliders.update(&stage.world.query(&hot).unwrap()).is_empty());
        stage
            .world
            .add_emitter(&Edit::heat(stage.rect([10, 40, 6, 4]), Filter::new(), 200).temperature(150))
            .unwrap();
        stage.run(1500);
        assert!(!colliders.update(&stage.world.query(&hot).unwrap()).is_empty());
        assert!(stage.cell(22, 41).is_empty());
    }
}

#[test]
fn commands_and_saved_worlds_keep_every_condition() {
    let mut stage = blocks().nth(1).unwrap();
    let (database, all) = (starter(), stage.rect(ALL));
    let filter = Filter::new()
        .except_substances([stage.id("rock")])
        .except_phases([Phase::Gas])
        .except_tags(["liquid"]);
    let filter = filter.temperature(5..=200).hardness(1..=254).burning(false);
    let edit = Edit::heat(all, filter.clone(), 3).strength(200).max_cells(40);
    for command in [
        Command::edit(&edit, &database),
        Command::set_emitter(EmitterId(3), &edit, &database),
        Command::set_emitter(
            EmitterId(4),
            &Edit::pour(all, stage.id("sand")).velocity([1.0, 2.0]).max_cells(2),
            &database,
        ),
        Command::lift(BodyId(0), &filter, stage.place([55, 25]), 1, &database),
    ] {
        let command = command.unwrap();
        assert_eq!(Command::from_bytes(&command.to_bytes(), LoadLimits::default()).unwrap(), command);
        stage.world.apply(&command).unwrap();
    }
    let saved =
        SavedWorld::from_bytes(&SavedWorld::of(&stage.world).to_bytes(), LoadLimits::default()).unwrap();
    let mut loaded = saved.builder(database).build().unwrap();
    for _ in 0..20 {
        loaded.step();
        stage.run(1);
        assert_eq!(loaded.hash(), stage.world.hash());
    }
}

#[test]
#[expect(clippy::reversed_empty_ranges, reason = "that is the fault")]
fn a_bad_condition_is_named() {
    let mut stage = blocks().next().unwrap();
    let mut refusal = |edit: Edit| stage.world.edit(&edit).unwrap_err();
    let dig = |filter| Edit::dig(Rect::new(0, 0, 9, 9), filter);
    let message = refusal(dig(Filter::new().temperature(90..=20))).to_string();
    assert_eq!(message, "the filter's greatest temperature is 20; use a value from 90 to 255");
    let message = refusal(dig(Filter::new()).max_cells(u32::MAX)).to_string();
    assert_eq!(message, "max_cells is 4294967295; use a value from 0 to 1048576");
    assert!(matches!(refusal(dig(Filter::new().except_tags(["sold"]))), SimulationError::UnknownTag { .. }));
    let unknown = Filter::new().except_substances([SubstanceId(999)]);
    assert!(matches!(refusal(dig(unknown)), SimulationError::UnknownSubstance { .. }));
}
