//! A file's text, in a window of its own. What no form can mend is mended here.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Align, Id, ScrollArea, TextEdit, Ui, Window};
use matter_core::editing::{Place, STARTER, STARTER_TITLE};

use crate::documents::DocumentId;
use crate::form::named;
use crate::studio::Studio;

pub struct FileView {
    /// `None` for the embedded starter library.
    document: Option<DocumentId>,
    /// The line to go to, from 1.
    sought: Option<u32>,
}

pub fn file_editor_id() -> Id {
    Id::unique("file editor")
}

impl Studio {
    pub(super) fn view_place(&mut self, place: &Place) {
        match self.reading.document(&place.file) {
            None if *place.file != *STARTER_TITLE => {
                self.notice = format!("{} cannot be read as text", place.file)
            }
            document => self.file_view = Some(FileView { document, sought: Some(place.line) }),
        }
    }

    pub(super) fn view_document(&mut self, id: DocumentId, line: u32) {
        self.file_view = Some(FileView { document: Some(id), sought: Some(line) });
    }

    pub(super) fn show_file(&mut self) {
        let Some(mut view) = self.file_view.take() else { return };
        let (title, mut is_open) =
            (view.document.map_or(STARTER_TITLE.into(), |id| self.documents[id].name()), true);
        let window = Window::new(title)
            .id(Id::unique("file"))
            .default_size([640.0, 480.0])
            .default_pos([330.0, 130.0]);
        window.collapsible(false).open(&mut is_open).show(&self.context.clone(), |ui| {
            match view.document.map(|id| &self.documents[id]) {
                Some(document) if document.is_untitled => drop(ui.weak("It has not been saved yet.")),
                Some(document) => drop(ui.horizontal(|ui| {
                    if ui.button("Copy path").clicked() {
                        ui.copy_text(document.path.display().to_string());
                    }
                    ui.add(eframe::egui::Label::new(document.path.display().to_string()).truncate());
                })),
                None => drop(ui.weak("It is built in, and cannot be edited.")),
            }
            ScrollArea::both().auto_shrink(false).show(ui, |ui| self.show_text(ui, &mut view));
        });
        self.file_view = is_open.then_some(view);
    }

    fn show_text(&mut self, ui: &mut Ui, view: &mut FileView) {
        let stored = view.document.map_or(STARTER, |id| &self.documents[id].text);
        let mut text = crate::text::for_typing(stored);
        let editor =
            TextEdit::multiline(&mut text).id(file_editor_id()).code_editor().desired_width(f32::INFINITY);
        let mut output = editor.interactive(view.document.is_some()).show(ui);
        let response = named(output.response.response, "File text");
        if let Some(line) = view.sought.take_if(|_| !ui.is_sizing_pass()) {
            let ends = [line - 1, line]
                .map(|count| text.split_inclusive('\n').take(count as usize).flat_map(str::chars).count());
            let [start, end] = [ends[0], ends[1].saturating_sub(1).max(ends[0])].map(CCursor::new);
            output.state.cursor.set_char_range(Some(CCursorRange::two(end, start)));
            output.state.clear_undoer();
            output.state.store(ui.ctx(), response.id);
            response.request_focus();
            let rect = output.galley.pos_from_cursor(start).translate(output.galley_pos.to_vec2());
            ui.scroll_to_rect_animation(
                rect.expand(40.0),
                Some(Align::Min),
                eframe::egui::style::ScrollAnimation::none(),
            );
        }
        if let Some(id) = view.document.filter(|_| response.changed()) {
            let text = crate::text::from_typing(stored, &text);
            self.edit("type in a file", vec![(id, text)]);
        }
    }
}
