//! Editors of colours and gradients.

use eframe::egui::{Button, Color32, Id, Mesh, Rect, Role, Sense, Ui, WidgetInfo, lerp, pos2, vec2};
use matter_core::Color;

use super::{committed_text, named, title};
use crate::text::{Json, items, number};

const WHITE: [u8; 4] = [255; 4];
const FIRST_GRADIENT: [&str; 2] = ["#808080", "#ff8030"];

fn bytes(text: Option<&str>) -> [u8; 4] {
    text.and_then(Color::from_hex).map_or(WHITE, |color| color.0)
}

pub fn to_color(text: &str) -> Color32 {
    let [red, green, blue, alpha] = bytes(Some(text));
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

fn to_hex(color: [u8; 4]) -> Json {
    let shown = &color[..if color[3] == 255 { 3 } else { 4 }];
    shown.iter().fold("#".to_owned(), |text, byte| format!("{text}{byte:02x}")).into()
}

pub fn hex(ui: &mut Ui, text: Option<&str>, label: Id) -> Option<Json> {
    let mut color = bytes(text);
    let picked = ui.color_edit_button_srgba_unmultiplied(&mut color).labelled_by(label).changed();
    let typed = committed_text(ui, text.unwrap_or_default(), 84.0, label);
    typed.map(Json::from).or(picked.then(|| to_hex(color)))
}

/// For three or four sRGB numbers from 0 to 1.
pub fn channels(ui: &mut Ui, schema: &Json, value: &Json, label: Id) -> Option<Json> {
    let count = schema["minItems"].as_u64().unwrap_or(4) as usize;
    let old = |index: usize| items(value).get(index).and_then(Json::as_f64).unwrap_or(f64::from(index == 3));
    let before = [0, 1, 2, 3].map(|index| (old(index) * 255.0).round() as u8);
    let new = hex(ui, to_hex(before).as_str(), label)?;
    let Color(after) = Color::from_hex(new.as_str()?)?;
    let channel = |index: usize| match after[index] == before[index] {
        true => old(index),
        false => (f64::from(after[index]) / 255.0 * 1000.0).round() / 1000.0,
    };
    Some((0..count).map(channel).map(number).collect())
}

/// A bar of evenly spaced colours. A click on it adds one.
pub fn gradient(ui: &mut Ui, key: &str, stops: &[Json]) -> Option<Json> {
    let name = title(key);
    if stops.is_empty() {
        return named(ui.button("Add"), &format!("Add {name}")).clicked().then(|| FIRST_GRADIENT.into());
    }
    let mut new = stops.to_vec();
    ui.vertical(|ui| {
        let (bar, response) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} bar")));
        paint_bar(ui, bar, stops);
        let ends =
            if key.starts_with("temperature") { "0 °C to 255 °C" } else { "birth to the end of its life" };
        let response = response.on_hover_text(format!("From {ends}. Click to add a colour."));
        let mut removed = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.x = 22.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for (index, stop) in new.iter_mut().enumerate() {
                let (mut color, own) = (bytes(stop.as_str()), format!("{name} colour {}", index + 1));
                if named(ui.color_edit_button_srgba_unmultiplied(&mut color), &own).changed() {
                    *stop = to_hex(color);
                }
                let remove = named(ui.add(Button::new("×").small().frame(false)), &format!("Remove {own}"));
                removed = removed.or(remove.on_hover_text("Remove this colour").clicked().then_some(index));
            }
        });
        if let Some(index) = removed {
            new.remove(index);
        } else if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let place = ((point.x - bar.left()) / bar.width()).clamp(0.0, 0.999) * (stops.len() - 1) as f32;
            let [left, right] =
                [0, 1].map(|step| bytes(stops[(place as usize + step).min(stops.len() - 1)].as_str()));
            let mix = |index: usize| {
                lerp(f32::from(left[index])..=f32::from(right[index]), place.fract()).round() as u8
            };
            new.insert(place as usize + 1, to_hex([0, 1, 2, 3].map(mix)));
        }
    });
    (new != stops).then(|| new.into())
}

fn paint_bar(ui: &Ui, bar: Rect, stops: &[Json]) {
    let (mut mesh, spans) = (Mesh::default(), (stops.len() as u32 - 1).max(1));
    for index in 0..=spans {
        let color = to_color(stops[(index as usize).min(stops.len() - 1)].as_str().unwrap_or_default());
        let x = lerp(bar.x_range(), index as f32 / spans as f32);
        [bar.top(), bar.bottom()].into_iter().for_each(|y| mesh.colored_vertex(pos2(x, y), color));
    }
    (0..2 * spans).for_each(|first| mesh.add_triangle(first, first + 1, first + 2));
    ui.painter().add(mesh);
}
