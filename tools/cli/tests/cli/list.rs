//! `list`.

use crate::Folder;

const LAB: &str = "substance = [
    { name = 'acid', display_name = 'Vitriol', phase = 'liquid', boil_point = 110, boiled = 'fume' },
    { name = 'iron', phase = 'solid', tags = ['metal'] },
    { name = 'fume', phase = 'gas', lifetime = 90, flammability = 0.5, needs_air = true },
]
reaction = [
    { inputs = ['acid', '#metal'], products = [{ fume = 1, empty = 3 }, 'empty'], rate = 0.1, min_temperature = 40 },
    { inputs = ['fume', 'empty'], products = ['unchanged', 'fume'], direction = 'above' },
]";

const LISTING: &str = "3 substances
    1  acid  liquid  boils at 110 °C -> fume
    2  iron  solid   #metal
    3  fume  gas     decays after 90 ticks -> empty
                     burns for 60 ticks -> empty [flammability 0.5, needs air]

2 reactions
  acid + #metal -> (3 empty | 1 fume) + empty [rate 0.1, from 40 °C]
  fume + empty -> unchanged + fume [rate 1, empty above]
";

#[test]
fn source_and_bake_list_alike() {
    let folder = Folder::new();
    folder.write("lab.toml", LAB);
    folder.matter("bake lab.toml --out lab.bake", 0);
    assert_eq!(folder.matter("list lab.toml", 0).stdout, LISTING);
    assert_eq!(folder.matter("list lab.bake", 0).stdout, LISTING);
}

#[test]
fn filters_keep_substances_and_the_reactions_that_involve_them() {
    let folder = Folder::new();
    folder.write("lab.toml", LAB);
    for (options, names, reactions) in [
        ("--search IRON", &["iron"][..], 1),
        ("--search vitriol", &["acid"], 1),
        ("--search #metal", &["iron"], 1),
        ("--search fume", &["acid", "fume"], 2),
        ("--search fume --phase liquid", &["acid"], 1),
        ("--phase Solid", &["iron"], 1),
        ("--phase powder", &[], 0),
    ] {
        let json = folder.json(&format!("list lab.toml {options}"), 0);
        let listed: Vec<_> = json["substances"].as_array().unwrap().iter().map(|row| &row["name"]).collect();
        assert_eq!(listed, names, "{options}");
        assert_eq!(json["reactions"].as_array().unwrap().len(), reactions, "{options}");
    }
    folder.matter("list lab.toml --phase plasma", 2);
    folder.matter("list absent.toml", 1);
}

#[test]
fn the_starter_library_is_the_default() {
    let water = &Folder::new().json("list", 0)["substances"][1];
    assert_eq!(
        (&water["id"], &water["name"], &water["phase"]),
        (&2.into(), &"water".into(), &"liquid".into())
    );
}

#[test]
fn a_name_cannot_reorder_its_line() {
    let folder = Folder::new();
    folder.write("odd.toml", "[[substance]]\nname = \"a\\u202eb\"\nphase = 'gas'");
    assert!(folder.matter("list odd.toml", 0).stdout.contains("a\\u{202e}b"));
}

#[test]
fn the_starter_library_is_checked_and_baked_by_name() {
    let folder = Folder::new();
    folder.matter("check starter", 0);
    folder.matter("bake starter --out baked", 0);
    assert_eq!(folder.matter("list baked", 0).stdout, folder.matter("list starter", 0).stdout);
}
