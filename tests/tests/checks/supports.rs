//! Things fall when their support goes.

use matter_core::{BodyOptions, Filter, Island, Phase, Rect, Supports};

use crate::stage::{Stage, starter};

struct Site {
    stage: Stage,
    supports: Supports,
    falls: Filter,
}

impl Site {
    /// Wood and rock can fall, and all ground holds.
    fn each(width: i32) -> impl Iterator<Item = Self> {
        Stage::each(&starter(), width, 140).map(|stage| {
            let falls = Filter::new().substances(["wood", "rock"].map(|name| stage.id(name)));
            Self { stage, supports: Supports::new(), falls }
        })
    }

    fn islands(&mut self) -> Vec<Island> {
        let [falls, holds] =
            [&self.falls, &Filter::ground()].map(|filter| self.stage.world.query(filter).unwrap());
        self.supports.update(&falls, &holds).to_vec()
    }

    /// The size of each island that has come loose.
    fn fallen(&mut self) -> Vec<u32> {
        self.islands().iter().map(|island| island.cells).collect()
    }
}

#[test]
fn a_plank_stays_on_sand_until_the_sand_goes_and_its_load_is_no_part_of_it() {
    for mut site in Site::each(140) {
        site.stage.fill("sand", [0, 0, 140, 30]);
        site.stage.fill("wood", [40, 30, 60, 3]);
        site.stage.fill("sand", [60, 33, 20, 1]);
        site.stage.run(3);
        assert!(site.fallen().is_empty());
        site.stage.fill("empty", [30, 20, 69, 10]);
        assert!(site.fallen().is_empty());
        site.stage.fill("empty", [99, 29, 1, 1]);
        assert_eq!(site.fallen(), [180]);
        assert!(site.fallen().is_empty());
    }
}

#[test]
fn a_solid_holds_from_any_side_and_a_piece_is_reported_where_it_is_cut_off() {
    for mut site in Site::each(140) {
        site.stage.fill("metal", [10, 100, 4, 4]);
        site.stage.fill("wood", [14, 104, 100, 2]);
        assert!(site.fallen().is_empty());
        site.stage.fill("empty", [64, 104, 1, 2]);
        let islands = site.islands();
        assert!(islands.len() == 1 && islands[0].cells == 98, "{islands:?}");
        site.stage.world.lift(&site.falls, islands[0].place, 1).unwrap();
        assert!(site.fallen().is_empty());
        site.stage.fill("empty", [13, 103, 1, 1]);
        assert_eq!(site.fallen(), [100]);
    }
}

#[test]
fn sand_in_a_hollow_of_a_rock_does_not_hold_that_rock_up() {
    for mut site in Site::each(140) {
        site.stage.fill("rock", [50, 50, 30, 30]);
        site.stage.fill("sand", [55, 55, 20, 20]);
        site.stage.run(3);
        assert_eq!(site.fallen(), [500]);
    }
}

#[test]
fn an_anchor_holds_a_floating_rock_until_it_is_taken_away() {
    for mut site in Site::each(140) {
        site.stage.fill("rock", [50, 50, 30, 10]);
        let [x, y] = site.stage.place([52, 55]);
        site.supports
            .set_anchors(&[Rect::new(x, y, 1, 1), Rect::new(i32::MAX, i32::MIN, u32::MAX, 9)])
            .unwrap();
        assert!(site.fallen().is_empty());
        site.stage.fill("empty", [70, 50, 1, 10]);
        assert_eq!(site.fallen(), [90]);
        site.supports.set_anchors(&[]).unwrap();
        assert_eq!(site.fallen(), [200]);
    }
}

#[test]
fn a_long_plank_is_reported_and_lifted_up_to_a_stated_size() {
    for mut site in Site::each(700) {
        site.stage.fill("wood", [10, 50, 512, 1]);
        site.stage.fill("wood", [10, 50, 30, 30]);
        site.stage.fill("wood", [10, 100, 513, 1]);
        let islands = site.islands();
        assert_eq!(Vec::from_iter(islands.iter().map(|island| island.bounds.width)), [512, 513]);
        site.stage.world.lift(&site.falls, islands[0].place, 1).unwrap();
        let error = site.stage.world.lift(&site.falls, islands[1].place, 1).unwrap_err().to_string();
        assert!(error.contains("512"), "{error}");
    }
}

#[test]
fn a_crate_that_is_stamped_loose_does_not_weld_to_the_floor_or_the_wall() {
    for mut site in Site::each(140) {
        site.stage.fill("wood", [40, 20, 10, 10]);
        let solids = Filter::new().phase(Phase::Solid);
        let id = site.stage.world.lift(&solids, site.stage.place([40, 20]), 1).unwrap();
        let mut options = BodyOptions::default();
        options.stays_loose = true;
        site.stage.world.set_body_options(id, options).unwrap();
        site.stage.fill("rock", [0, 0, 140, 20]);
        site.stage.fill("rock", [50, 20, 10, 40]);
        site.stage.world.stamp_body(id).unwrap();
        assert!(site.fallen().is_empty());
        site.stage.fill("empty", [40, 14, 10, 6]);
        let islands = site.islands();
        assert!(islands.len() == 1 && islands[0].cells == 100, "{islands:?}");
        let id = site.stage.world.lift(&site.falls, islands[0].place, 1).unwrap();
        assert_eq!(site.stage.world.lifted_cells(id).unwrap().count(), 100);
    }
}

#[test]
fn a_rollback_brings_an_island_back() {
    for mut site in Site::each(140) {
        site.stage.fill("rock", [50, 50, 10, 10]);
        let (snapshot, islands) = (site.stage.world.snapshot(), site.islands());
        site.stage.world.lift(&site.falls, islands[0].place, 1).unwrap();
        assert!(site.fallen().is_empty());
        site.stage.world.restore(&snapshot).unwrap();
        assert_eq!(site.fallen(), [100]);
    }
}

#[test]
fn sand_that_has_just_been_painted_holds() {
    for mut site in Site::each(140) {
        site.stage.fill("sand", [0, 0, 140, 30]);
        site.stage.fill("wood", [40, 30, 60, 3]);
        assert!(site.fallen().is_empty());
        site.stage.run(1);
        assert!(site.fallen().is_empty());
    }
}

#[test]
fn an_island_is_reported_again_when_a_restore_undoes_its_lift() {
    for mut site in Site::each(140) {
        site.stage.fill("wood", [60, 0, 4, 60]);
        assert!(site.fallen().is_empty());
        site.stage.fill("empty", [60, 10, 4, 2]);
        let snapshot = site.stage.world.snapshot();
        for _ in 0..3 {
            let [trunk] = site.islands()[..] else { panic!("no island") };
            site.stage.world.lift(&site.falls, trunk.place, 1).unwrap();
            site.stage.run(1);
            site.stage.world.restore(&snapshot).unwrap();
        }
    }
}
