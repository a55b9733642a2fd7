//! Editors of numbers. Dragging stays in range; what is typed is kept, for the library to judge.

use std::ops::RangeInclusive;

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{DragValue, Grid, Id, PopupCloseBehavior, Slider, SliderClamping, Ui};

use crate::text::{Json, number};

/// A wider range gets no slider.
const MAX_SLIDER_SPAN: f64 = 512.0;
/// Where a slider starts whose range leaves out 0.
const LEAST_POSITIVE: f64 = 0.0001;
const VALUE_WIDTH: f32 = 70.0;

fn range(schema: &Json) -> RangeInclusive<f64> {
    let least = schema["minimum"].as_f64().or(schema.get("exclusiveMinimum").map(|_| LEAST_POSITIVE));
    least.unwrap_or(f64::MIN)..=schema["maximum"].as_f64().unwrap_or(f64::MAX)
}

/// A description ends with the range and its unit.
fn unit(schema: &Json) -> &'static str {
    let about = schema["description"].as_str().unwrap_or_default().trim_end_matches('.');
    [" °C", " °C/s", " kg/m³", " ticks", " cells"]
        .into_iter()
        .find(|unit| about.ends_with(unit))
        .unwrap_or("")
}

pub fn single(ui: &mut Ui, schema: &Json, value: &Json, label: Id) -> Option<Json> {
    let (range, is_whole) = (range(schema), schema["type"] == "integer");
    let Some(old) = value.as_f64() else {
        let first = if is_whole { 100.0_f64 } else { 0.5 }.clamp(*range.start(), *range.end());
        let shown = if value.is_null() { "Set".into() } else { value.to_string() };
        return ui.button(shown).labelled_by(label).clicked().then(|| number(first));
    };
    let typed = field(ui, schema, old, label);
    let mut slid = old;
    ui.spacing_mut().slider_width = ui.available_width() - 4.0;
    let has_slider = range.end() - range.start() <= MAX_SLIDER_SPAN && ui.available_width() > 40.0;
    let slider = Slider::new(&mut slid, range).show_value(false).clamping(SliderClamping::Edits);
    let slider = if is_whole { slider.integer() } else { slider.max_decimals(4) };
    let has_slid = has_slider.then(|| ui.add(slider).labelled_by(label).changed()) == Some(true);
    typed.or(has_slid.then(|| number(slid)))
}

fn field(ui: &mut Ui, schema: &Json, old: f64, label: Id) -> Option<Json> {
    let (range, is_whole, mut new) = (range(schema), schema["type"] == "integer", old);
    let span = range.end() - range.start();
    let speed = if span <= MAX_SLIDER_SPAN { span / 300.0 } else { (old.abs() / 100.0).max(0.01) };
    let drag = DragValue::new(&mut new)
        .speed(if is_whole { speed.max(0.2) } else { speed })
        .update_while_editing(false)
        .suffix(unit(schema))
        .custom_formatter(move |value, _| if is_whole { value.round() } else { value }.to_string());
    let response = ui.add_sized([VALUE_WIDTH, ui.spacing().interact_size.y], drag).labelled_by(label);
    let new = if response.dragged() { new.clamp(*range.start(), *range.end()) } else { new };
    let new = if is_whole { new.round() } else { new };
    (response.changed() && new != old && new.is_finite()).then(|| number(new))
}

pub fn several(ui: &mut Ui, item: &Json, values: &[Json], label: Id) -> Option<Json> {
    let mut edit = |(index, value): (usize, &Json)| {
        let edited = ui.push_id(index, |ui| field(ui, item, value.as_f64().unwrap_or_default(), label));
        edited.inner.unwrap_or_else(|| value.clone())
    };
    let new: Vec<_> = values.iter().enumerate().map(&mut edit).collect();
    (new != values).then(|| new.into())
}

/// 32 layers, one bit each.
pub fn mask(ui: &mut Ui, value: &Json, label: Id) -> Option<Json> {
    let old = value.as_u64().unwrap_or_default() as u32;
    let mut new = old;
    let summary = match old {
        0 => "No layer".into(),
        u32::MAX => "Every layer".into(),
        _ => format!("{old:#010x}"),
    };
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (response, _) = MenuButton::new(summary).config(config).ui(ui, |ui| {
        ui.selectable_value(&mut new, 0, "None");
        ui.selectable_value(&mut new, u32::MAX, "All");
        Grid::new("layers").min_col_width(24.0).show(ui, |ui| {
            for layer in 0..32 {
                new ^= u32::from(ui.selectable_label(new >> layer & 1 == 1, layer.to_string()).clicked())
                    << layer;
                if layer % 8 == 7 {
                    ui.end_row();
                }
            }
        });
    });
    response.labelled_by(label);
    (new != old).then(|| new.into())
}
