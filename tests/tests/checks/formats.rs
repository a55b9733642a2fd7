//! Files are made of tagged sections, and what they may ask of memory is limited by default.

use matter_core::{BakedDatabase, Command, LoadLimits, Paint, SaveError, SavedWorld, Simulation, Stamp};
use matter_tests::{BODY, renew_checksum};

use crate::snapshots::busy;

/// Replaces the contents of a section, or adds the section if the file lacks it.
pub fn edit_section(bytes: &mut Vec<u8>, tag: [u8; 4], edit: impl FnOnce(&[u8]) -> Vec<u8>) {
    let (mut sections, mut rest) = (Vec::<([u8; 4], Vec<u8>)>::new(), &bytes[BODY..]);
    while !rest.is_empty() {
        let section;
        (section, rest) = postcard::take_from_bytes(rest).unwrap();
        sections.push(section);
    }
    match sections.iter_mut().find(|section| section.0 == tag) {
        Some((_, contents)) => *contents = edit(contents),
        None => sections.push((tag, edit(&[]))),
    }
    bytes.truncate(BODY);
    sections.iter().for_each(|section| bytes.extend(postcard::to_allocvec(section).unwrap()));
    renew_checksum(bytes);
}

#[test]
fn an_unknown_section_is_skipped_only_if_its_tag_says_that_it_may_be() {
    let saved = SavedWorld::of(&busy(3));
    let with_section = |tag: [u8; 4]| {
        let mut bytes = saved.to_bytes();
        edit_section(&mut bytes, tag, |_| vec![1, 2, 3]);
        SavedWorld::from_bytes(&bytes, LoadLimits::default())
    };
    assert_eq!(with_section(*b"note").unwrap(), saved);
    let message = with_section(*b"WIND").unwrap_err().to_string();
    assert!(message.contains("\"WIND\"") && message.contains("newer Matter"), "{message}");
}

fn empty_world(width: u32, height: u32) -> Simulation {
    Simulation::builder(BakedDatabase::starter(), width, height).threads(1).build().unwrap()
}

#[test]
fn the_default_limits_pass_a_large_world_and_refuse_a_huge_one_with_the_cure() {
    let bytes = |width, height| SavedWorld::of(&empty_world(width, height)).to_bytes();
    SavedWorld::from_bytes(&bytes(8192, 4096), LoadLimits::default()).unwrap();
    let mut huge = bytes(16_384, 16_384);
    let message = SavedWorld::from_bytes(&huge, LoadLimits::default()).unwrap_err().to_string();
    assert!(message.contains("raise max_cells in the load limits to 268435456"), "{message}");
    SavedWorld::from_bytes(&huge, LoadLimits::cells(268_435_456)).unwrap();

    // The size that a file declares at its start is not taken on trust.
    edit_section(&mut huge, *b"XTNT", |_| vec![1; 4]);
    assert!(matches!(SavedWorld::from_bytes(&huge, LoadLimits::default()), Err(SaveError::TooLarge { .. })));
}

#[test]
fn serde_applies_the_default_limits_and_names_the_way_round_them() {
    for (height, passes) in [(4096, true), (4097, false)] {
        let world = empty_world(8192, height);
        let stamp = world.copy(world.bounds()).unwrap();
        let command = Command::paint(&Paint::stamp(&stamp, [0, 0])).unwrap();
        let errors = [
            serde_json::from_str::<Stamp>(&serde_json::to_string(&stamp).unwrap()).err(),
            serde_json::from_str::<Command>(&serde_json::to_string(&command).unwrap()).err(),
        ];
        for error in errors {
            assert_eq!(error.is_none(), passes);
            assert!(error.is_none_or(|error| error.to_string().contains("read it with from_bytes")));
        }
        assert_eq!(Command::from_bytes(&command.to_bytes(), LoadLimits::cells(1 << 26)).unwrap(), command);
    }
}
