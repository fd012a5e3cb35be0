//! PoCL behind a loader layer, which makes it look like a device or a fault that no driver here has.

use crate::harness::{Driver, Sandbox, installed, project};

/// `code` is C that defines `install`, as `layer.h` describes.
pub fn layered(code: &str) -> Option<Sandbox> {
    add_layer(Sandbox::on(Driver::Pocl)?, code)
}

pub fn add_layer(sandbox: Sandbox, code: &str) -> Option<Sandbox> {
    installed("/usr/include/CL/cl_layer.h").then_some(())?;
    sandbox.write(".layer.c", code);
    let mut compiler = sandbox.program("cc");
    compiler.args(["-w", "-shared", "-fPIC", ".layer.c", "-o", ".layer.so", "-include"]);
    assert!(compiler.arg(project("tests/cli/layer.h")).status().unwrap().success());
    let library = sandbox.path(".layer.so");
    Some(sandbox.with_env("OPENCL_LAYERS", library))
}

/// A device that answers some queries in its own way. `cases` is the body of a C `switch`, such as
/// `case CL_DEVICE_PROFILE: return ANSWER_TEXT("EMBEDDED_PROFILE");`.
pub fn device_answering(cases: &str) -> Option<Sandbox> {
    layered(&format!(
        "static cl_int info(cl_device_id device, cl_device_info name, QUERY) {{
             switch (name) {{ {cases} }}
             return real->clGetDeviceInfo(device, name, room, value, size);
         }}
         static void install(cl_icd_dispatch *table) {{ table->clGetDeviceInfo = info; }}"
    ))
}

/// A driver whose launches first run `statement`, which may return in their place.
pub fn launching(statement: &str) -> Option<Sandbox> {
    layered(&format!(
        "static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *items, const size_t *group, cl_uint count, const cl_event *waits, cl_event *event) {{
             {statement};
             return real->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, count, waits, event);
         }}
         static void install(cl_icd_dispatch *table) {{ table->clEnqueueNDRangeKernel = launch; }}"
    ))
}

/// For [`launching`]: the launch succeeds and does nothing.
pub const DROP: &str = "return real->clEnqueueMarkerWithWaitList(queue, count, waits, event)";

#[test]
fn a_layer_changes_what_the_device_says() {
    let Some(sandbox) = device_answering(r#"case CL_DEVICE_NAME: return ANSWER_TEXT("disguised");"#) else {
        return;
    };
    assert!(sandbox.clcheck(&["devices"]).stdout.contains("device 0: disguised"));
}
