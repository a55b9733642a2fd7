use eframe::egui::{ViewportCommand, ViewportEvent, ViewportId};

use super::*;

#[test]
fn changing_one_value_changes_only_its_line() {
    let windows = format!("\u{feff}{}", DATABASE.trim_end().replace('\n', "\r\n"));
    for (text, ending) in [(DATABASE, "\n"), (&windows, "\r\n")] {
        let mut user = User::with(&[("game.toml", text)]);
        user.click("2 grit");
        // Saving commits what is still being typed.
        user.type_in("Density", "1750");
        assert_eq!(user.file("game.toml"), text);
        user.press(Modifiers::COMMAND, Key::S);
        let line = |density| format!("density = {density}  # lighter than sand{ending}");
        assert_eq!(difference(text, &user.file("game.toml")), (vec![&*line(1500)], vec![&*line(1750)]));
        assert_eq!(fs::read_dir(user.folder.path()).unwrap().count(), 1, "no draft is left behind");
    }
}

#[test]
fn an_edit_in_a_text_editor_reaches_the_world_and_a_broken_one_does_not() {
    let mut user = User::with(&[
        ("base.toml", DATABASE),
        ("game.toml", "include = ['base.toml']"),
        ("scene.toml", SCENE),
    ]);
    let density = |user: &User| user.world().database().density(matter_core::SubstanceId(2)).unwrap();
    fs::write(user.path("base.toml"), DATABASE.replace("1500", "333")).unwrap();
    user.wait_until(|user| density(user) == 333.0);

    fs::write(user.path("base.toml"), DATABASE.replace("1500", "1,500")).unwrap();
    user.wait_until(|user| user.sees("is not valid TOML"));
    let tick = user.world().tick();
    user.settle();
    user.click("Select");
    assert!(density(&user) == 333.0 && user.world().tick() > tick);
    assert!(user.find("File text").value().unwrap().contains("density = 1,500"));
}

#[test]
fn an_edit_goes_to_the_included_file_that_defines_the_substance() {
    let mut user = User::with(&[("base.toml", DATABASE), ("game.toml", "include = ['base.toml']")]);
    user.enter("Hardness", "99");
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(difference(DATABASE, &user.file("base.toml")), (vec![], vec!["hardness = 99\n"]));
    assert_eq!(user.file("game.toml"), "include = ['base.toml']");
}

#[test]
fn a_file_that_changed_on_disk_is_overwritten_only_after_a_question() {
    let mut user = User::on_small_world();
    user.enter("Hardness", "99");
    let theirs = format!("{DATABASE}# theirs\n");
    fs::write(user.path("game.toml"), &theirs).unwrap();
    user.wait_until(|user| user.sees("has changed on disk, and has unsaved edits"));
    user.click("Keep mine");
    user.press(Modifiers::COMMAND, Key::S);
    user.click("Cancel");
    assert_eq!(user.file("game.toml"), theirs);
    user.press(Modifiers::COMMAND, Key::S);
    user.click("Overwrite it");
    assert!(user.file("game.toml").contains("hardness = 99"));
}

#[test]
fn closing_asks_about_unsaved_work() {
    let close = |user: &mut User| {
        user.window
            .input_mut()
            .viewports
            .entry(ViewportId::ROOT)
            .or_default()
            .events
            .push(ViewportEvent::Close);
        user.window.step();
        user.window.output().viewport_output[&ViewportId::ROOT]
            .commands
            .contains(&ViewportCommand::CancelClose)
    };
    let mut user = User::on_small_world();
    user.enter("Hardness", "99");
    assert!(close(&mut user));
    user.settle();
    assert!(user.sees("Save your changes?"));
    user.click("Cancel");
    assert!(close(&mut user));
    user.settle();
    user.click("Save all");
    assert!(user.file("game.toml").contains("hardness = 99"));
    assert!(!close(&mut user));
}

#[test]
fn a_failed_save_loses_nothing_and_a_new_database_can_start_empty() {
    let mut user = User::on_small_world();
    user.command("New database");
    user.click("Empty");
    user.give_path("no/such/folder/mine.toml");
    assert!(user.sees("no/such/folder"));
    user.give_path("game.toml");
    assert!(user.sees("is there already") && user.file("game.toml") == DATABASE);
    user.give_path("mine.toml");
    user.click("New");
    user.click("New gas");
    user.press(Modifiers::COMMAND, Key::S);
    assert!(matter_core::BakedDatabase::load(user.path("mine.toml")).unwrap().id("new_gas").is_some());
}

#[test]
fn a_double_click_shows_the_file() {
    let mut user = User::on_small_world();
    let point = user.find("2 grit").rect().center();
    let event = |pressed| Event::PointerButton {
        pos: point,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    user.window.hover_at(point);
    [true, false, true, false].into_iter().for_each(|pressed| user.window.event(event(pressed)));
    user.settle();
    assert_eq!(user.find("File text").value().unwrap(), DATABASE);
    assert!(user.sees(&user.path("game.toml").display().to_string()));
}

#[test]
fn what_is_being_typed_is_committed_when_its_field_leaves_the_screen() {
    for (tab, name) in [("Reactions", "half"), ("Material Lab", "other")] {
        let mut user = User::on_small_world();
        user.type_in("Name", name);
        user.click(tab);
        assert_eq!(user.studio().reading.names[0], name);
    }
}

#[test]
fn a_deleted_file_counts_as_unsaved_and_a_broken_one_keeps_the_selection() {
    let mut user = User::on_small_world();
    user.click("3 juice");
    fs::write(user.path("game.toml"), "[[substance").unwrap();
    user.wait_until(|user| !user.sees("ID 3"));
    fs::write(user.path("game.toml"), DATABASE).unwrap();
    user.wait_until(|user| user.sees("ID 3"));
    fs::remove_file(user.path("game.toml")).unwrap();
    user.wait_until(|user| user.sees("Unsaved changes"));
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(user.file("game.toml"), DATABASE);
}

#[test]
fn a_removed_substance_keeps_its_patches_and_takes_its_strokes_along() {
    let patch = "# Thicker.\n[[substance]]\nname = 'grit'\nextends = 'grit'\nviscosity = 0.5\n";
    let game = DATABASE.replace("format_version = 1", "mods = ['mod.toml']");
    let mut user = User::with(&[("mod.toml", patch), ("game.toml", &game), ("scene.toml", SCENE)]);
    user.click("2 grit");
    user.paint([0.0, 0.0], [40.0, 0.0]);
    user.click("Remove");
    user.click("Remove and change IDs");
    assert!(user.sees("Validation: no faults"));
    user.click("Assign");
    user.click("Assign grit");
    assert!(user.sees("Validation: no faults") && user.text().ends_with(patch));
}

#[test]
fn a_scene_keeps_its_baked_database_and_its_history_when_it_moves() {
    let mut user = User::on_small_world();
    fs::write(user.path("game.bake"), user.world().database().to_bytes()).unwrap();
    fs::write(user.path("shipped.toml"), SCENE.replace("toml", "bake")).unwrap();
    fs::create_dir(user.path("levels")).unwrap();
    user.command("Open");
    user.give_path("shipped.toml");
    user.paint([0.0, 0.0], [40.0, 0.0]);
    user.command("Save scene as");
    user.give_path("levels/copy.toml");
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.count("stone"), 0);
    assert_eq!(*user.studio().documents[DocumentId::SCENE].text, SCENE.replace("game.toml", "../game.bake"));
}
