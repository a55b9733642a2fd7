//! Baked files repeat exactly, and no altered file reaches the tick with a record that could crash it.

use std::fs;

use matter_core::{BakedDatabase, BakedFileError, Database, Phase, Reaction, Substance};

const HEADER_BYTES: usize = 20;

fn sample() -> BakedDatabase {
    Database::new()
        .add_substance(Substance::new("tar", Phase::Liquid).viscosity(0.3).boils(180, "fume"))
        .add_substance(
            Substance::new("fume", Phase::Gas).compressibility(0.7).temperature_control(90, 0.1, 7.5),
        )
        .add_reaction(Reaction::new(["tar", "fume"], ["fume", "empty"]).rate(0.0001).bidirectional(true))
        .bake()
        .unwrap()
}

fn renew_checksum(bytes: &mut [u8]) {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let checksum = bytes[HEADER_BYTES..].iter().fold(0xcbf2_9ce4_8422_2325, step);
    bytes[HEADER_BYTES - 8..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
}

/// A change to these values changes every user's bake, and calls for a new file version.
#[test]
fn a_bake_is_the_same_on_every_platform() {
    let bytes = sample().to_bytes();
    let checksum = u64::from_le_bytes(bytes[HEADER_BYTES - 8..HEADER_BYTES].try_into().unwrap());
    assert_eq!([sample().fingerprint(), checksum], [4919913496764100804, 5078191710781250489]);
}

#[test]
fn a_bake_survives_its_file() {
    for baked in [sample(), BakedDatabase::starter(), Database::new().bake().unwrap()] {
        assert_eq!(BakedDatabase::from_bytes(&baked.to_bytes()), Ok(baked));
    }
}

#[test]
fn every_truncation_and_flipped_bit_is_refused() {
    let bytes = sample().to_bytes();
    for at in 0..bytes.len() {
        assert!(BakedDatabase::from_bytes(&bytes[..at]).is_err());
        for bit in 0..8 {
            let mut altered = bytes.clone();
            altered[at] ^= 1 << bit;
            assert!(BakedDatabase::from_bytes(&altered).is_err());
        }
    }
}

#[test]
fn another_version_or_kind_of_file_is_named_as_such() {
    let mut bytes = sample().to_bytes();
    bytes[8] = 200;
    assert_eq!(BakedDatabase::from_bytes(&bytes), Err(BakedFileError::Version(200)));
    assert_eq!(BakedDatabase::from_bytes(b"format_version = 1"), Err(BakedFileError::NotBaked));
}

#[test]
fn a_right_checksum_does_not_admit_wrong_records() {
    let bytes = sample().to_bytes();
    let mut refused_as_invalid = 0;
    for (at, value) in (HEADER_BYTES..bytes.len()).flat_map(|at| (0..=255).map(move |value| (at, value))) {
        let mut altered = bytes.clone();
        altered[at] = value;
        renew_checksum(&mut altered);
        let baked = match BakedDatabase::from_bytes(&altered) {
            Ok(baked) => baked,
            Err(error) => {
                refused_as_invalid += usize::from(matches!(error, BakedFileError::Invalid(_)));
                continue;
            }
        };
        let known = |id: u16| usize::from(id) < baked.id_count();
        for ((id, _), record) in baked.names().zip(baked.records()).skip(1) {
            assert!(baked.phase(id).is_some() && record.conductance <= 128);
            assert!(known(record.cold_product) && known(record.hot_product));
            let rules = &baked.rules()[record.first_rule as usize..][..record.rule_count as usize];
            assert!(rules.iter().all(|rule| known(rule.partner) && rule.products.into_iter().all(known)));
        }
    }
    assert!(refused_as_invalid > 1000);
}

#[test]
fn load_tells_source_from_baked_by_contents() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("database");
    let failure = || BakedDatabase::load(&path).unwrap_err().to_string();
    assert!(failure().contains("cannot read"));

    fs::write(&path, include_str!("../../starter/substances.toml")).unwrap();
    assert_eq!(BakedDatabase::load(&path).unwrap(), BakedDatabase::starter());
    fs::write(&path, sample().to_bytes()).unwrap();
    assert_eq!(BakedDatabase::load(&path).unwrap(), sample());
    assert!(Database::load(&path).unwrap_err().to_string().contains("cannot be edited"));

    fs::write(&path, &sample().to_bytes()[..40]).unwrap();
    assert!(failure().contains("damaged"));
    fs::write(&path, b"\n# caf\xe9\n").unwrap();
    assert!(failure().contains(":2: error: the file is not UTF-8"));
    fs::File::create(&path).unwrap().set_len(33 << 20).unwrap();
    assert!(failure().contains("32 MiB"));
}
