//! What clang and llvm-spirv must be told, so that they compile as the device's own compiler would.

use std::path::Path;

use crate::device::{Device, Version};

/// Each extension of OpenCL, with those of SPIR-V that it brings.
const EXTENSIONS: [(&str, &str); 9] = [
    ("cl_ext_float_atomics", "+SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max"),
    ("cl_intel_spirv_subgroups", "+SPV_INTEL_subgroups"),
    ("cl_khr_expect_assume", "+SPV_KHR_expect_assume"),
    ("cl_khr_extended_bit_ops", "+SPV_KHR_bit_instructions"),
    ("cl_khr_integer_dot_product", "+SPV_KHR_integer_dot_product"),
    ("cl_khr_spirv_linkonce_odr", "+SPV_KHR_linkonce_odr"),
    ("cl_khr_spirv_no_integer_wrap_decoration", "+SPV_KHR_no_integer_wrap_decoration"),
    ("cl_khr_subgroup_rotate", "+SPV_KHR_subgroup_rotate"),
    ("cl_khr_work_group_uniform_arithmetic", "+SPV_KHR_uniform_group_instructions"),
];
/// The last that every supported release of llvm-spirv knows.
const LATEST_SPIRV: Version = Version { major: 1, minor: 4 };

/// A header that gives the device's macros, and takes away those that clang has for any SPIR target.
pub fn prelude(device: &Device, language: Version, own_macros: &[String]) -> String {
    let has_features = language >= Version::V3_0;
    let offered = || device.extensions.iter().chain(device.features.iter().filter(|_| has_features));
    // Before 3.0, clang's header uses the macros of features to tell the versions apart.
    let own = own_macros.iter().filter(|name| has_features || !name.starts_with("__"));
    let mut text: String =
        own.chain(offered().filter(|it| is_name(it))).map(|name| format!("#undef {name}\n")).collect();
    text.extend(offered().filter(|it| is_name(it)).map(|name| format!("#define {name} 1\n")));
    let Version { major, minor } = device.api_version();
    text += &format!(
        "#undef __OPENCL_VERSION__\n#define __OPENCL_VERSION__ {major}{minor}0\n#undef __IMAGE_SUPPORT__\n"
    );
    for (name, _) in [("__IMAGE_SUPPORT__", device.images), ("__EMBEDDED_PROFILE__", device.embedded_profile)]
        .iter()
        .filter(|it| it.1)
    {
        text += &format!("#define {name} 1\n");
    }
    text
}

/// A driver's text must stay a name in a header and in a list of options.
fn is_name(word: &str) -> bool {
    word.starts_with(['c', '_']) && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// LLVM's own passes stay off: the driver's optimiser is what is tested, and llvm-spirv cannot translate all that they make.
pub fn clang_arguments(device: &Device, prelude: &Path) -> Vec<String> {
    let offered = device.extensions.iter().chain(&device.features).filter(|it| is_name(it));
    let offered: String = offered.map(|name| format!(",+{name}")).collect();
    let target = if device.address_bits == 32 { "spir" } else { "spir64" };
    let fixed = format!(
        "-c -x cl -emit-llvm -target {target} -Xclang -disable-llvm-passes -Xclang -cl-ext=-all{offered} -include"
    );
    fixed.split(' ').map(str::to_owned).chain([prelude.display().to_string()]).collect()
}

pub fn translator_arguments(device: &Device) -> Vec<String> {
    let versions = device.spirv_versions().filter_map(Version::find_in);
    let version = versions.max().unwrap_or(Version::V1_0).min(LATEST_SPIRV);
    let extensions: String =
        EXTENSIONS.iter().filter(|it| device.has_extension(it.0)).map(|it| format!(",{}", it.1)).collect();
    vec![format!("--spirv-max-version={version}"), format!("--spirv-ext=-all{extensions}")]
}
