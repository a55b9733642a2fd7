//! The list of substances, with its filters and commands.

use eframe::egui::{
    Align, Atom, Button, IdSalt, Panel, Response, RichText, ScrollArea, Stroke, TextEdit, Ui, vec2,
};
use matter_core::Phase;

use super::Page;
use crate::form::{named, title, to_color};
use crate::studio::Studio;

const PHASES: [Phase; 4] = [Phase::Solid, Phase::Powder, Phase::Liquid, Phase::Gas];
const ROW_HEIGHT: f32 = 20.0;

impl Studio {
    pub(super) fn show_browser(&mut self, ui: &mut Ui) {
        let search =
            TextEdit::singleline(&mut self.preferences.search).hint_text("Search names, tags and IDs");
        named(ui.add(search.desired_width(f32::INFINITY)), "Search substances");
        ui.horizontal_wrapped(|ui| {
            let hidden = &mut self.preferences.hidden_phases;
            for phase in PHASES.map(Phase::keyword) {
                let toggle = ui
                    .selectable_label(!hidden.contains(phase), title(phase))
                    .on_hover_text("Show this phase");
                if toggle.clicked() && !hidden.remove(phase) {
                    hidden.insert(phase.into());
                }
            }
        });
        Panel::bottom("substance commands").frame(Default::default()).show(ui, |ui| self.show_commands(ui));
        let shown = self.shown_substances();
        if shown.len() < self.reading.names.len() {
            ui.weak(format!("{} of {} shown", shown.len(), self.reading.names.len()));
        }
        let selected = shown.iter().position(|&index| self.selection.first() == Some(index));
        let unseen = selected.filter(|_| std::mem::take(&mut self.selection.is_unseen));
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, shown.len(), |ui, rows| {
            if let Some(row) = unseen {
                let pitch = ROW_HEIGHT + ui.spacing().item_spacing.y;
                let top = ui.cursor().min + vec2(0.0, (row as f32 - rows.start as f32) * pitch);
                ui.scroll_to_rect(
                    eframe::egui::Rect::from_min_size(top, vec2(1.0, ROW_HEIGHT)),
                    None::<Align>,
                );
            }
            for row in rows {
                let response = ui.push_id(shown[row], |ui| self.show_row(ui, shown[row])).inner;
                self.respond(ui, &response, &shown, row);
            }
        });
    }

    fn shown_substances(&self) -> Vec<usize> {
        let sought = self.preferences.search.trim().to_lowercase();
        let is_shown = |&index: &usize| {
            let substance = &self.reading.outline.substances[index];
            let has = |text: &str| text.to_lowercase().contains(sought.trim_start_matches('#'));
            let matches = || {
                has(substance.name())
                    || has(substance.display_name())
                    || substance.tags().iter().any(|tag| has(tag))
            };
            !self.preferences.hidden_phases.contains(substance.phase().keyword())
                && (sought.is_empty() || matches() || sought == (index + 1).to_string())
        };
        (0..self.reading.names.len()).filter(is_shown).collect()
    }

    fn show_row(&self, ui: &mut Ui, index: usize) -> Response {
        let (substance, swatch) = (&self.reading.outline.substances[index], IdSalt::new("swatch"));
        let parts = (
            RichText::new(format!("{:>3}", index + 1)).monospace(),
            Atom::custom(swatch, vec2(14.0, 14.0)),
            substance.name(),
            Atom::grow(),
            RichText::new(substance.phase().keyword()).weak(),
        );
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        let row =
            Button::selectable(self.selection.contains(index), parts).truncate().min_size(size).atom_ui(ui);
        if let Some(rect) = row.rect(swatch) {
            let edge = Stroke::new(1.0, ui.visuals().weak_text_color());
            ui.painter().rect(
                rect,
                3.0,
                to_color(substance.base_color()),
                edge,
                eframe::egui::StrokeKind::Inside,
            );
        }
        named(row.response, &format!("{} {}", index + 1, substance.name()))
    }

    fn respond(&mut self, ui: &Ui, response: &Response, shown: &[usize], row: usize) {
        if !response.clicked() {
            return;
        }
        let (index, modifiers, is_double) =
            (shown[row], ui.input(|input| input.modifiers), response.double_clicked());
        let anchor = shown.iter().position(|&other| self.selection.first() == Some(other)).unwrap_or(row);
        let range = [shown[anchor]].into_iter().chain(shown[anchor.min(row)..=anchor.max(row)].to_vec());
        self.actions.later(move |studio| {
            match modifiers {
                _ if modifiers.command => studio.selection.toggle(index, &studio.reading),
                _ if modifiers.shift => studio.selection.select(range, &studio.reading),
                _ if is_double => {
                    studio.selection.select([index], &studio.reading);
                    studio.view_place(&studio.reading.outline.substances[index].places[0].clone());
                }
                _ => studio.selection.select([index], &studio.reading),
            }
            if studio.page == Page::Scene {
                studio.page = Page::Substance;
            }
            Ok(())
        });
    }

    fn show_commands(&mut self, ui: &mut Ui) {
        let (only, indices, actions) = (self.selection.only(), self.selection.indices(), &mut self.actions);
        let button = |ui: &mut Ui, text: &str, is_enabled: bool| {
            ui.add_enabled(is_enabled, Button::new(text)).clicked()
        };
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            ui.menu_button("New", |ui| {
                for phase in
                    PHASES.into_iter().filter(|phase| ui.button(format!("New {}", phase.keyword())).clicked())
                {
                    actions.later(move |studio| studio.create_substance(phase));
                }
            });
            if let (true, Some(index)) = (button(ui, "Duplicate", only.is_some()), only) {
                actions.later(move |studio| studio.duplicate_substance(index));
            }
            if button(ui, "Remove", !indices.is_empty()) {
                actions.later(move |studio| studio.remove_substances(&indices));
            }
            ui.menu_button("Assign", |ui| {
                if self.reading.unassigned.is_empty() {
                    ui.label("Removed substances wait here.");
                }
                for (position, (name, _)) in self.reading.unassigned.iter().enumerate() {
                    if ui.button(format!("Assign {name}")).clicked() {
                        actions.later(move |studio| studio.assign_substance(position));
                    }
                }
            });
        });
        ui.horizontal(|ui| {
            for (text, step) in [("Move up", -1), ("Move down", 1)] {
                let to = only
                    .and_then(|from| from.checked_add_signed(step))
                    .filter(|&to| to < self.reading.names.len());
                if let (true, Some(from), Some(to)) = (button(ui, text, to.is_some()), only, to) {
                    actions.later(move |studio| studio.move_substance(from, to));
                }
            }
        });
        ui.add_space(2.0);
    }
}
