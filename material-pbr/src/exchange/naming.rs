//! What the name of a downloaded map says about it.

use crate::{NormalConvention, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Plain(Slot),
    Normal(Option<NormalConvention>),
    /// Occlusion, roughness and metalness in red, green and blue.
    Arm,
    Gloss,
    Opacity,
    /// A finer height, which serves if there is no other.
    Bump,
    /// Known, and of no use to this format.
    Unusable,
}

/// The endings of names, in lower case and without separators.
const ENDINGS: &[(Content, &[&str])] = &[
    (
        Content::Plain(Slot::Albedo),
        &["color", "colour", "col", "col1", "col2", "col3", "diff", "diffuse", "albedo", "basecolor"],
    ),
    (Content::Plain(Slot::Roughness), &["roughness", "rough", "rgh"]),
    (Content::Plain(Slot::Metallic), &["metalness", "metallic", "metal", "met"]),
    (Content::Plain(Slot::AmbientOcclusion), &["ambientocclusion", "ao", "occlusion"]),
    (Content::Plain(Slot::Emissive), &["emission", "emissive", "emit", "emi"]),
    (Content::Plain(Slot::Height), &["displacement", "disp", "height"]),
    (Content::Normal(Some(NormalConvention::OpenGl)), &["normalgl", "norgl", "normalopengl", "normalogl"]),
    (Content::Normal(Some(NormalConvention::DirectX)), &["normaldx", "nordx", "normaldirectx"]),
    (Content::Normal(None), &["normal", "nor", "nrm", "norm"]),
    (Content::Arm, &["arm", "orm"]),
    (Content::Gloss, &["gloss", "glossiness", "smoothness"]),
    (Content::Opacity, &["opacity", "alpha"]),
    (Content::Bump, &["bump"]),
    (
        Content::Unusable,
        &[
            "spec",
            "specular",
            "roughao",
            "metallicroughness",
            "translucent",
            "translucency",
            "sss",
            "preview",
        ],
    ),
];

/// Each way to read a file's stem as a set's name and a map, the longer ending first.
pub fn readings(stem: &str) -> Vec<(String, Content)> {
    let mut words: Vec<&str> = stem
        .split(['_', '-', ' ', '.'])
        .filter(|word| !word.is_empty() && !is_about_the_file(word))
        .collect();
    // Poly Haven numbers the variants of a colour, as in `col_01`.
    if words.len() > 1
        && words.last().is_some_and(|last| last.len() <= 2 && last.bytes().all(|byte| byte.is_ascii_digit()))
    {
        words.pop();
    }
    let reading = |count: usize| {
        let (name, ending) = words.split_at(words.len().checked_sub(count)?);
        let ending = ending.concat().to_lowercase();
        ENDINGS
            .iter()
            .find(|(_, endings)| endings.contains(&ending.as_str()))
            .map(|&(content, _)| (name.join("_"), content))
    };
    [2, 1].into_iter().filter_map(reading).collect()
}

/// A resolution such as `2K`, or a format.
fn is_about_the_file(word: &str) -> bool {
    let word = word.to_lowercase();
    word.strip_suffix('k').is_some_and(|count| count.parse::<u8>().is_ok())
        || ["jpg", "png", "exr", "tga", "16bit"].contains(&word.as_str())
}
