//! The shaders in the languages of other engines, through naga.

use naga::back::{glsl, hlsl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ResourceBinding, ShaderStage};

use crate::Shader;

const TESTED: &str = "the crate's own shaders translate, as its tests show";

/// The languages that a [`Shader`] can be exported in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// WGSL: the shader's source, with its comments.
    Wgsl,
    /// HLSL for shader model 5.1. A binding's number is its register, and the binding's group is its register space.
    Hlsl,
    /// GLSL 4.50, with a file for each entry point. A binding has the number `16 * group + binding`.
    Glsl,
}

impl Shader {
    /// Exports the shader in a language. Returns the name and the text of each file.
    pub fn export(self, language: Language) -> Vec<(String, String)> {
        let name = self.name();
        match language {
            Language::Wgsl => vec![(format!("{name}.wgsl"), self.wgsl().into())],
            Language::Hlsl => vec![(format!("{name}.hlsl"), to_hlsl(&self.parse()))],
            Language::Glsl => {
                let parsed = self.parse();
                let file = |entry: &naga::EntryPoint| {
                    let extension = if entry.stage == ShaderStage::Vertex { "vert" } else { "frag" };
                    (format!("{name}.{}.{extension}", entry.name), to_glsl(&parsed, entry))
                };
                parsed.0.entry_points.iter().map(file).collect()
            }
        }
    }

    fn parse(self) -> (Module, ModuleInfo) {
        let source = self.wgsl();
        let module =
            naga::front::wgsl::parse_str(source).map_err(|error| error.emit_to_string(source)).expect(TESTED);
        let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
        (module, info.map_err(|error| error.emit_to_string(source)).expect(TESTED))
    }
}

fn bindings(module: &Module) -> impl Iterator<Item = ResourceBinding> {
    module.global_variables.iter().filter_map(|(_, variable)| variable.binding)
}

fn to_hlsl((module, info): &(Module, ModuleInfo)) -> String {
    let target =
        |space: u32, register: u32| hlsl::BindTarget { space: space as u8, register, ..Default::default() };
    let options = hlsl::Options {
        binding_map: bindings(module).map(|at| (at, target(at.group, at.binding))).collect(),
        // naga reaches samplers through a heap, and a buffer of indices into it.
        sampler_heap_target: hlsl::SamplerHeapBindTargets {
            standard_samplers: target(2, 0),
            comparison_samplers: target(3, 0),
        },
        sampler_buffer_binding_map: [(hlsl::SamplerIndexBufferKey { group: 1 }, target(2, 0))].into(),
        fake_missing_bindings: false,
        force_loop_bounding: false,
        ..Default::default()
    };
    let mut text = String::new();
    hlsl::Writer::new(&mut text, &options, &Default::default()).write(module, info, None).expect(TESTED);
    text
}

fn to_glsl((module, info): &(Module, ModuleInfo), entry: &naga::EntryPoint) -> String {
    let options = glsl::Options {
        version: glsl::Version::Desktop(450),
        binding_map: bindings(module).map(|at| (at, (16 * at.group + at.binding) as u8)).collect(),
        ..Default::default()
    };
    let pipeline =
        glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    let mut text = String::new();
    let writer = glsl::Writer::new(&mut text, module, info, &options, &pipeline, Default::default());
    writer.and_then(|mut writer| writer.write()).expect(TESTED);
    // One flag of naga's both maps depth to OpenGL's range and flips y, which would reverse the winding.
    text.replace("vec2(-gl_Position.y,", "vec2(gl_Position.y,")
}
