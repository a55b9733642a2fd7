//! Large databases. The time limits are loose: they catch quadratic work, not slow machines.

use std::fmt::Write;
use std::time::{Duration, Instant};

use matter_core::{BakedDatabase, Database, Phase, Reaction, Substance, SubstanceId};

use crate::bake;

const SUBSTANCES: usize = 5_000;
const REACTIONS: usize = 30_000;
const TIME_LIMIT: Duration = Duration::from_secs(10);

fn large_text(input_prefix: &str) -> String {
    let mut text = String::new();
    for index in 0..SUBSTANCES {
        writeln!(text, "[[substance]]\nname = 'matter{index}'\nphase = 'liquid'\ndensity = {}", index + 1)
            .unwrap();
    }
    for index in 0..REACTIONS {
        let (a, b) = (index % SUBSTANCES, index / SUBSTANCES);
        let inputs = format!("['{input_prefix}{a}', 'matter{b}']");
        writeln!(text, "[[reaction]]\ninputs = {inputs}\nproducts = ['empty', 'matter0']").unwrap();
    }
    text
}

#[test]
fn thousands_of_substances_and_rules_bake_quickly() {
    let start = Instant::now();
    let baked = bake(&large_text("matter")).unwrap();
    assert_eq!((baked.id_count(), baked.records().rules.len()), (SUBSTANCES + 1, REACTIONS));
    assert!(start.elapsed() < TIME_LIMIT);
}

#[test]
fn thousands_of_misspelt_names_are_reported_quickly() {
    let start = Instant::now();
    let errors = bake(&large_text("mater")).unwrap_err();
    assert_eq!(errors.errors().count(), REACTIONS);
    assert_eq!(errors.iter().next().unwrap().cure(), "did you mean \"matter0\"?");
    assert!(start.elapsed() < TIME_LIMIT);
}

#[test]
fn every_id_can_be_used_and_no_more() {
    let mut database = Database::new();
    for id in 1..=u16::MAX {
        database.add_substance(Substance::new(id.to_string(), Phase::Powder).density(id.into()));
    }
    database.add_reaction(Reaction::new(["65535", "65535"], ["1", "65534"]));
    let baked = BakedDatabase::from_bytes(&database.bake().unwrap().to_bytes()).unwrap();
    assert_eq!(baked.id("65535"), Some(SubstanceId(u16::MAX)));
    let records = baked.records();
    assert_eq!((records.rules[0].partner, records.products[1].id), (u16::MAX, 65534));

    let errors = database.add_substance(Substance::new("extra", Phase::Gas)).bake().unwrap_err();
    assert!(errors.to_string().contains("65536 substances, and the limit is 65535"));
}

fn tagged(count: usize) -> Database {
    let mut database = Database::new();
    for index in 0..count {
        database.add_substance(Substance::new(format!("m{index}"), Phase::Solid).tags(["metal"]));
    }
    database
}

#[test]
fn the_widest_expansion_loads_again_and_a_wider_one_is_refused() {
    let rule = Reaction::new(["#metal", "#metal"], ["empty", "unchanged"]);
    let baked = tagged(1414).add_reaction(rule.clone()).bake().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wide.bake");
    std::fs::write(&path, baked.to_bytes()).unwrap();
    assert_eq!(BakedDatabase::load(&path).unwrap().records().rules.len(), 1414 * 1414);

    let errors = tagged(60_000).add_reaction(rule).bake().unwrap_err().to_string();
    assert!(errors.contains("3600000000 ordered pairs") && errors.contains("limit is 2000000"), "{errors}");
}

#[test]
fn a_bake_too_large_to_load_is_refused() {
    let mut database = Database::new();
    let tags = (0..64).map(|index| format!("{index:064}"));
    database.add_substance(Substance::new("parent", Phase::Solid).tags(tags));
    for index in 0..8_150 {
        database.add_substance(Substance::extending(index.to_string(), "parent"));
    }
    assert!(database.check().to_string().contains("limit of 32 MiB"));
}

#[test]
fn a_chain_of_parents_may_be_as_long_as_the_database() {
    let start = Instant::now();
    let mut database = Database::new();
    for index in 1..u16::MAX {
        database.add_substance(Substance::extending(index.to_string(), (index + 1).to_string()));
    }
    let mut circular = database.clone();
    database.add_substance(Substance::new("65535", Phase::Gas));
    assert_eq!(database.bake().unwrap().phase(SubstanceId(1)), Some(Phase::Gas));
    assert_eq!(circular.add_substance(Substance::extending("65535", "1")).check().iter().count(), 1);
    assert!(start.elapsed() < 3 * TIME_LIMIT);
}

#[test]
fn thousands_of_copies_of_a_rule_give_one_error_each() {
    let mut database = tagged(2);
    for _ in 0..REACTIONS {
        database.add_reaction(Reaction::new(["m0", "#metal"], ["empty", "empty"]));
    }
    assert_eq!(database.check().errors().count(), REACTIONS - 1);
}
