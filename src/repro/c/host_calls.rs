//! Tests of the host API as C. A script is C already, so it needs only its helpers, and macros that
//! judge each call as the interpreter does.

use std::collections::BTreeSet;

use super::{library, literal};
use crate::device::{Device, Version};
use crate::plan::{Body, FileId, HostCalls, Plan};
use crate::script::{EntryPoint, LIBRARY, Returns, newest_constants, tokens};

/// Before the headers, which otherwise warn of the older entry points.
const DEPRECATED: [&str; 5] = ["1_0", "1_1", "2_0", "2_1", "2_2"];

fn macros_for(entry: EntryPoint) -> String {
    let (EntryPoint(name), since) = (entry, entry.since());
    let (text, mut call) = (format!("\"{name}(\" #__VA_ARGS__ \")\""), format!("({name})(__VA_ARGS__)"));
    if let Some(parameters) = entry.extension_parameters() {
        let result = if entry.returns() == Returns::Status { "cl_int" } else { "void *" };
        let parameters = Vec::from_iter(parameters).join(", ");
        call = format!("(({result} (*)({parameters}))extension_function(\"{name}\"))(__VA_ARGS__)");
    } else if since > Version::V1_0 {
        call = format!("(require(version >= {}{}, \"OpenCL {since}\"), {call})", since.major, since.minor);
    }
    let (status, checked) = match entry.returns() {
        Returns::Address => return format!("#define {name}(...) {call}"),
        Returns::Status => (call.clone(), format!("judge({text}, {call}, (cl_int[]){{CL_SUCCESS}}, 1)")),
        Returns::Object | Returns::Mapping => {
            (format!("status_beside({text}, {call})"), format!("checked_pointer({text}, {call})"))
        }
    };
    // Only the newest headers and loaders have it.
    let prototype = match name {
        "clGetKernelSuggestedLocalWorkSize" => format!(
            "__attribute__((weak)) cl_int {name}(cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *, size_t *);\n"
        ),
        _ => String::new(),
    };
    format!("{prototype}#define {name}(...) {checked}\n#define status_{name}(...) {status}")
}

fn indented(text: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("    {line}\n") }).collect()
}

/// `start` opens the device. Each script comes with its title.
pub(super) fn program(settings: &str, start: &str, scripts: &[(String, String)]) -> String {
    let function = |(number, (title, script)): (usize, &(String, String))| {
        format!("// {}\nstatic void case_{number}(void) {{\n{}}}", literal::string(title), indented(script))
    };
    let cases = Vec::from_iter((1..).zip(scripts).map(function)).join("\n\n");
    let code = format!("{}\n\n{cases}", LIBRARY.needed_by(&cases).join("\n\n"));
    let words = BTreeSet::from_iter(tokens(&code));
    let constants = newest_constants().filter(|constant| words.contains(constant.0));
    let constants =
        constants.map(|(name, value)| format!("#ifndef {name}\n#define {name} ({value})\n#endif"));
    let calls = words.iter().filter_map(|word| EntryPoint::named(word)).map(macros_for);
    let macros = Vec::from_iter(constants.chain(calls)).join("\n");
    let each: String = (1..=scripts.len()).map(|number| format!("    case_{number}();\n")).collect();
    let run = format!(
        "static void run_case(const char *wanted_device) {{\n{start}    enter(\"the calls\", RUN_SECONDS);\n{each}}}"
    );
    let deprecated =
        DEPRECATED.map(|version| format!("#define CL_USE_DEPRECATED_OPENCL_{version}_APIS\n")).concat();
    let whole =
        library::assemble(&library::FOR_HOST_CALLS, settings, &format!("{macros}\n\n{code}\n\n{run}"));
    whole.replacen("#include <CL/cl.h>", &format!("{deprecated}#include <CL/cl.h>"), 1)
}

pub(super) fn script(title: &str, calls: &HostCalls, device: Option<&Device>) -> (String, String) {
    let text = calls.text(device.unwrap_or(&Device::typical()), &calls.all_commands());
    (format!("{title}: {}", calls.section), text)
}

/// All cases of one subject. It ends at the first that fails or cannot run.
pub fn subject_program(id: &FileId, plan: &Plan) -> String {
    let scripts = plan.cases.iter().filter_map(|case| match &case.body {
        Body::Calls(calls) => Some(script(&id.case(&case.name), calls, None)),
        _ => None,
    });
    let settings = format!(
        "#define CASE {}\n#define PLATFORM \"\"\n#define DEVICE \"\"\n#define FIRST_FILE \".\"\n\
         #define START_SECONDS 30\n#define RUN_SECONDS 600",
        literal::string(id.as_str())
    );
    program(&settings, "    open_device(wanted_device);\n", &Vec::from_iter(scripts))
}
