//! Undo and redo, over every document, the world's cells and the Lab's snapshot.

use std::sync::Arc;

use anyhow::Result;
use matter_core::Snapshot;

use crate::documents::DocumentId;
use crate::lab::Draft;
use crate::studio::{Studio, Tab};

const MAX_STEPS: usize = 200;

/// New texts for some documents.
pub type Changes = Vec<(DocumentId, String)>;

/// What one step replaced.
#[derive(Default)]
pub struct Before {
    pub texts: Vec<(DocumentId, Arc<str>)>,
    pub world: Option<Snapshot>,
    pub draft: Option<Draft>,
}

#[derive(Default)]
pub struct History {
    past: Vec<(String, Before)>,
    future: Vec<(String, Before)>,
    /// Whether a drag or typing is under way, all of whose edits make one step.
    is_in_gesture: bool,
}

impl History {
    pub fn record(&mut self, label: &str, before: Before) {
        self.future.clear();
        match self.past.last_mut().filter(|(last, _)| self.is_in_gesture && last == label) {
            Some((_, step)) => {
                let is_new = |(id, _): &(DocumentId, _)| step.texts.iter().all(|(known, _)| known != id);
                let added: Vec<_> = before.texts.into_iter().filter(is_new).collect();
                step.texts.extend(added);
            }
            None => self.past.push((label.into(), before)),
        }
        self.past.drain(..self.past.len().saturating_sub(MAX_STEPS));
        self.is_in_gesture = true;
    }

    pub fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    /// Drops what belongs to a scene that has been closed.
    pub fn forget_scene(&mut self) {
        for steps in [&mut self.past, &mut self.future] {
            steps.retain_mut(|(_, step)| {
                step.world = None;
                step.texts.retain(|&(id, _)| id != DocumentId::SCENE);
                !step.texts.is_empty() || step.draft.is_some()
            });
        }
    }

    /// Rewrites the scene's earlier and later texts, for one that has moved to another folder.
    pub fn map_scene(&mut self, rewrite: impl Fn(&str) -> Result<String>) {
        let texts = self.past.iter_mut().chain(&mut self.future).flat_map(|(_, step)| &mut step.texts);
        for (_, text) in texts.filter(|(id, _)| *id == DocumentId::SCENE) {
            *text = rewrite(text).map_or(text.clone(), Into::into);
        }
    }

    pub fn next_undo(&self) -> Option<&str> {
        self.past.last().map(|(label, _)| label.as_str())
    }

    pub fn next_redo(&self) -> Option<&str> {
        self.future.last().map(|(label, _)| label.as_str())
    }
}

impl Studio {
    /// Changes texts, as one step of the history.
    pub fn edit(&mut self, label: &str, changes: Changes) {
        let texts = self.replace_texts(changes);
        if !texts.is_empty() {
            self.history.record(label, Before { texts, ..Before::default() });
        }
    }

    /// Makes an edit whose undo also brings the world's cells back.
    pub fn edit_with_world(&mut self, label: &str, changes: Changes) {
        let before = Before { texts: self.replace_texts(changes), world: self.stage.snapshot(), draft: None };
        self.history.end_gesture();
        self.history.record(label, before);
    }

    pub fn replace_texts(&mut self, changes: Changes) -> Vec<(DocumentId, Arc<str>)> {
        let replace = |(id, text): (DocumentId, String)| {
            let old = &mut self.documents[id].text;
            (**old != *text).then(|| (id, std::mem::replace(old, text.into())))
        };
        changes.into_iter().filter_map(replace).collect()
    }

    pub fn undo(&mut self) -> Result<()> {
        let Some((label, step)) = self.history.past.pop() else { return Ok(()) };
        self.notice = format!("Undid: {label}");
        let undone = self.exchange(step);
        self.history.future.push((label, undone));
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        let Some((label, step)) = self.history.future.pop() else { return Ok(()) };
        self.notice = format!("Redid: {label}");
        let redone = self.exchange(step);
        self.history.past.push((label, redone));
        Ok(())
    }

    /// Puts back what a step holds, and gives what that replaced.
    fn exchange(&mut self, mut step: Before) -> Before {
        self.history.end_gesture();
        step.texts.iter_mut().for_each(|(id, text)| std::mem::swap(&mut self.documents[*id].text, text));
        step.world = step.world.and_then(|snapshot| self.stage.exchange(snapshot));
        if let Some(draft) = &mut step.draft {
            draft.follow_saves_of(&self.lab.draft);
            std::mem::swap(&mut self.lab.draft, draft);
            self.tab = Tab::Lab;
        }
        step
    }
}
