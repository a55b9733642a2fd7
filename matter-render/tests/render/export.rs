//! Exported shaders compile elsewhere.

#![cfg(feature = "export")]

use std::process::Command;

use matter_render::{Language, Shader, ShaderData, Style};

use crate::stage::{Stage, library};

#[test]
fn every_entry_point_passes_glslang_as_glsl_and_as_hlsl() {
    if Command::new("glslangValidator").arg("--version").output().is_err() {
        return matter_tests::skip(
            "every_entry_point_passes_glslang_as_glsl_and_as_hlsl",
            "glslangValidator",
        );
    }
    let (folder, mut entries) = (tempfile::tempdir().unwrap(), 0);
    let validate = |(name, text): &(String, String), options: &[&str]| {
        std::fs::write(folder.path().join(name), text).unwrap();
        let output =
            Command::new("glslangValidator").current_dir(&folder).args(options).arg(name).output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && !report.contains("not found"), "{name} {options:?}: {report}");
    };
    for shader in Shader::ALL {
        let hlsl = &shader.export(Language::Hlsl)[0];
        for glsl in shader.export(Language::Glsl) {
            validate(&glsl, &[]);
            let [_, entry, stage] = glsl.0.split('.').collect::<Vec<_>>()[..] else { panic!("{}", glsl.0) };
            assert!(hlsl.1.contains(&format!(" {entry}(")), "{entry}");
            validate(hlsl, &["-D", "-V", "-S", stage, "-e", entry]);
            entries += 1;
        }
    }
    assert_eq!(entries, 16);
}

#[test]
fn glsl_vertex_shaders_map_depth_to_opengl_and_leave_y_and_the_winding_alone() {
    let files = Shader::ALL.iter().flat_map(|shader| shader.export(Language::Glsl));
    let vertex_shaders: Vec<_> = files.filter(|(name, _)| name.ends_with(".vert")).collect();
    assert_eq!(vertex_shaders.len(), 5);
    for (name, text) in vertex_shaders {
        let changes: Vec<_> =
            text.lines().map(str::trim).filter(|line| line.starts_with("gl_Position.")).collect();
        assert_eq!(
            changes,
            ["gl_Position.yz = vec2(gl_Position.y, gl_Position.z * 2.0 - gl_Position.w);"],
            "{name}"
        );
    }
}

#[test]
fn the_data_of_bindings_has_the_layout_that_the_shaders_declare() {
    let size_of = |shader: Shader, name: &str| {
        let module = naga::front::wgsl::parse_str(shader.wgsl()).unwrap();
        let (_, found) = module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)).unwrap();
        found.inner.size(module.to_ctx()) as usize
    };
    let database = Stage::new().pair("solid", "surface.texture_set = [{ material = 'builtin://bricks' }]");
    let (library, baked) = (library(&database), database.bake().unwrap().into());
    assert_eq!(ShaderData::surfaces(&library).len(), 3 * size_of(Shader::World, "Surface"));
    assert_eq!(ShaderData::texture_sets(&library).len(), size_of(Shader::World, "TextureSet"));
    assert_eq!(
        [0, 1].map(|index| ShaderData::layer(&library, index).map(|maps| maps[2].len())),
        [Some(24 * 16 * 4), None]
    );
    let (words, first_life_word) = ShaderData::palette(&baked, Some(&library), Style::Shaded).unwrap();
    assert_eq!((words[2 * 256], first_life_word), (0xff00_8000, 3 * 256));
    let rock = material_pbr::lab::generated("rock", 16).unwrap();
    assert_eq!(ShaderData::material(&rock, 0.0).len(), size_of(Shader::Mesh, "Material"));
}
