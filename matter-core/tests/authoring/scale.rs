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
    assert_eq!((baked.id_count(), baked.rules().len()), (SUBSTANCES + 1, REACTIONS));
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
    assert_eq!((baked.rules()[0].partner, baked.rules()[0].products), (u16::MAX, [1, 65534]));

    let errors = database.add_substance(Substance::new("extra", Phase::Gas)).bake().unwrap_err();
    assert!(errors.to_string().contains("65536 substances, and the limit is 65535"));
}
