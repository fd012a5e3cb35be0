//! What a device must offer. Without it the program says that it could not run, where a failed
//! build or launch would pass for the fault.

use super::literal::{integer, sizes, string};
use super::writer::Unreproducible;
use crate::device::{DeviceLimits, FpCapability, Version};
use crate::plan::{Code, Grid, Launch, Program, Requirement};
use crate::repro::Subject;
use crate::value::{FloatFormat, Scalar};

/// Every device can hold a buffer of this size.
const SURE_ALLOCATION: u64 = 1 << 20;
/// And has this much local memory.
const SURE_LOCAL_BYTES: u64 = 1 << 10;

/// One statement for each, and none twice.
pub fn checks(subject: &Subject) -> Result<Vec<String>, Unreproducible> {
    let mut all = Vec::new();
    for requirement in subject.requirements() {
        all.extend(stated(requirement)?);
    }
    for program in subject.case.programs.iter().map(|&id| subject.plan.program(id)) {
        all.extend(of_program(program, subject.language(program)));
    }
    let procedure = &subject.steps().procedure;
    // The program finds the origin of a sub-buffer itself, on whichever device it runs.
    let unaligned = DeviceLimits::default();
    let object_sizes = || procedure.objects.iter().map(|object| object.block_bytes(&unaligned));
    if let Some(largest) = object_sizes().max().filter(|&size| size > SURE_ALLOCATION) {
        all.push(at_least("MAX_MEM_ALLOC_SIZE", largest, "larger buffers"));
        all.push(at_least("GLOBAL_MEM_SIZE", object_sizes().fold(0, u64::saturating_add), "more memory"));
    }
    all.extend(procedure.lawful_launches().flat_map(of_launch));

    let mut seen = std::collections::HashSet::new();
    all.retain(|check| seen.insert(check.clone()));
    Ok(all)
}

fn stated(requirement: &Requirement) -> Result<Option<String>, Unreproducible> {
    let extension = |name: &str| format!("require_extension({});", string(name));
    Ok(Some(match requirement {
        Requirement::Impossible(reason) => return Err(Unreproducible::Impossible(reason.clone())),
        Requirement::PlatformExtension(name) => format!("require_platform_extension({});", string(name)),
        Requirement::DeviceExtension(name) => extension(name),
        Requirement::Feature(name) => format!("require_feature({});", string(format!("__opencl_c_{name}"))),
        Requirement::Images => {
            "require(device_number(CL_DEVICE_IMAGE_SUPPORT), \"image support\");".to_owned()
        }
        Requirement::FullProfile => {
            "require(!strcmp(device_text(CL_DEVICE_PROFILE), \"FULL_PROFILE\"), \"the full profile\");"
                .to_owned()
        }
        Requirement::Type(Scalar::Half) => extension("cl_khr_fp16"),
        Requirement::Type(Scalar::Double) => extension("cl_khr_fp64"),
        Requirement::Fp(format, capability) => {
            let query = match format {
                FloatFormat::Half => "0x1033 /* CL_DEVICE_HALF_FP_CONFIG */",
                FloatFormat::Float => "CL_DEVICE_SINGLE_FP_CONFIG",
                FloatFormat::Double => "CL_DEVICE_DOUBLE_FP_CONFIG",
            };
            let name = FpCapability::NAMED.iter().find(|row| row.1 == *capability).map_or("", |row| row.0);
            let flag = format!("CL_FP_{}", name.to_uppercase());
            format!("require((device_number({query}) & {flag}) != 0, \"{flag}\");")
        }
        // Whoever runs the program chooses its device.
        Requirement::PlatformName(_)
        | Requirement::DeviceName(_)
        | Requirement::Kind(_)
        | Requirement::Killable
        | Requirement::Type(_) => return Ok(None),
    }))
}

fn of_program(program: &Program, language: Version) -> Vec<String> {
    let kind = match program.recipe.code {
        Code::Linked(_) => Some("require(device_number(CL_DEVICE_LINKER_AVAILABLE), \"a linker\");"),
        Code::Spirv { .. } => {
            Some("require(!!strstr(device_text(CL_DEVICE_IL_VERSION), \"SPIR-V\"), \"SPIR-V\");")
        }
        Code::Source(_) | Code::Binary(_) => None,
    };
    let version = (language > Version::V1_2 && !matches!(program.recipe.code, Code::Spirv { .. }))
        .then(|| format!("require_language({}, \"OpenCL C {language}\");", language.major));
    kind.map(str::to_owned).into_iter().chain(version).collect()
}

fn of_launch(launch: &Launch) -> Vec<String> {
    let mut checks = Vec::new();
    if let Grid::Items { local: Some(local), .. } = &launch.grid
        && local.iter().any(|&size| size > 1)
    {
        checks.push(format!("require_group_size({});", sizes(local, 1)));
    }
    let local_bytes = launch.local_bytes();
    if local_bytes > SURE_LOCAL_BYTES {
        checks.push(at_least("LOCAL_MEM_SIZE", local_bytes, "more local memory"));
    }
    checks
}

fn at_least(limit: &str, bytes: u64, what: &str) -> String {
    format!("require(device_number(CL_DEVICE_{limit}) >= {}, \"{what}\");", integer(bytes))
}
