//! Exported shaders compile elsewhere.

#![cfg(feature = "export")]

use std::process::Command;

use matter_render::{Language, Shader};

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
