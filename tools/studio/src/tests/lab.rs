use material_pbr::terrain::Role;
use material_pbr::{Catalog, Document, Loader, Material, lab};

use super::*;

fn in_lab() -> User {
    let mut user = User::on_small_world();
    user.click("Material Lab");
    user
}

#[test]
fn a_material_randomised_with_a_lock_is_saved_and_opens_again() {
    let (mut user, frog) = (in_lab(), lab::preset("wet-frog").unwrap());
    assert!(user.sees("0.973") && user.sees("The water closes into a smooth film"));
    user.click("Lock color");
    user.click("Metal");
    user.click("Randomise");
    let drawn = user.studio().lab.material.clone();
    assert_eq!((drawn.parameters.base_color, drawn.character), (frog.parameters.base_color, frog.character));
    assert_eq!((drawn.parameters.metallic, drawn.parameters.wetness), (1.0, None));
    user.wait_until(|user| !user.studio().lab.previews.is_busy() && user.sees("Material preview"));
    assert!(!user.path("assets").exists(), "nothing is on disk before Save");

    user.enter("ID", "shiny");
    user.click("Save to library");
    assert_eq!(Material::load(user.path("assets/shiny.material.json")).unwrap(), drawn);

    let file = user.path("game.toml");
    let mut user = User::start(user.folder, Preferences::default(), Some(file));
    user.click("Material Lab");
    user.click("asset://shiny");
    assert_eq!(user.studio().lab.material, drawn);
}

#[test]
fn changing_one_value_of_a_material_asks_and_changes_only_its_line() {
    let text = "{\r\n\t\"parameters\": {\r\n\t\t\"roughness\": 0.5,\r\n\t\t\"metallic\": 1.0\r\n\t},\r\n\t\"format_version\": 1\r\n}";
    let mut user = User::with(&[("tin.material.json", text)]);
    user.enter("Roughness", "0.25");
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.studio().lab.material.parameters.roughness, 0.5);
    user.press(Modifiers::COMMAND, Key::Y);
    user.click("Save to library");
    assert_eq!(user.file("tin.material.json"), text);
    user.click("Replace it");
    assert_eq!(user.file("tin.material.json"), text.replace("0.5", "0.25"));
    user.press(Modifiers::COMMAND, Key::Z);
    assert!(user.sees("Unsaved changes"));
}

#[test]
fn a_saved_material_with_a_map_goes_to_a_substance_and_a_terrain_role() {
    let mut user = in_lab();
    image::RgbImage::from_pixel(2, 2, [0, 200, 0].into()).save(user.path("my moss.png")).unwrap();
    user.click("Enable character");
    user.click("Albedo");
    user.click("An image file…");
    user.give_path("my moss.png");
    assert!(!user.path("assets").exists());
    user.enter("ID", "moss");
    user.click("Save to library");

    user.click("Apply to substance");
    let added = [
        "surface.texture_color_influence = 0\n",
        "surface.texture_set = [{ material = \"assets/moss.material.json\" }]\n",
    ];
    assert_eq!(difference(DATABASE, user.text()).1, added);
    assert_eq!(user.studio().bakes.library.as_ref().unwrap().layer_count(), 1);
    user.click("Keep its colour");
    user.click("Apply to substance");
    assert!(user.text().contains("texture_color_influence = 1"));

    user.click("Role");
    user.click("grass");
    user.click("Apply to role");
    user.press(Modifiers::COMMAND, Key::S);
    let Document::MaterialSet(set) = Document::load(user.path("assets/terrain.set.json")).unwrap() else {
        panic!()
    };
    assert_eq!(set.roles[&Role::Grass].as_str(), "asset://moss");
    let (catalog, id) =
        (Catalog::scan(user.path("assets")).unwrap(), material_pbr::AssetId::new("asset://terrain").unwrap());
    material_pbr::terrain::Terrain::load_id(&id, &[], &mut Loader::new(&catalog)).unwrap();
}

#[test]
fn the_lab_has_every_parameter_of_the_schema() {
    let shown: Vec<_> = crate::lab::SECTIONS.iter().flat_map(|(.., keys)| keys.split_whitespace()).collect();
    let schema = &*crate::form::MATERIAL;
    let tables = [("parameters", &schema["else"]), ("render_state", schema), ("character", schema)];
    for (table, home) in tables {
        for key in home["properties"][table]["properties"].as_object().unwrap().keys() {
            assert!(shown.contains(&&*format!("{table}.{key}")), "{table}.{key}");
        }
    }
}
