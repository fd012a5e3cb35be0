//! Sub-buffers, shared virtual memory and image pitches, on PoCL as it is and as it might go wrong.

use std::fs;

use crate::format::run_as_named;
use crate::harness::{Driver, Run, Sandbox, project};
use crate::layer::{device_answering, layered};

/// A driver that puts every sub-buffer at its parent's start.
pub const IGNORES_ORIGIN: &str = "
    static cl_mem part(cl_mem parent, cl_mem_flags flags, cl_uint kind, const void *region, cl_int *status) {
        cl_buffer_region moved = {0, ((const cl_buffer_region *)region)->size};
        return real->clCreateSubBuffer(parent, flags, kind, &moved, status);
    }
    static void install(cl_icd_dispatch *table) { table->clCreateSubBuffer = part; }";

/// A driver whose read of an image runs `statement` first. `row` and `slice` are the pitches.
pub fn reading_images(statement: &str) -> Option<Sandbox> {
    layered(&format!(
        "static cl_int get(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t *origin, const size_t *region,
                           size_t row, size_t slice, void *target, cl_uint count, const cl_event *waits, cl_event *event) {{
             {statement};
             return real->clEnqueueReadImage(queue, image, blocks, origin, region, row, slice, target, count, waits, event);
         }}
         static void install(cl_icd_dispatch *table) {{ table->clEnqueueReadImage = get; }}"
    ))
}

/// For [`reading_images`].
pub const CLEAR_PADDING: &str = "memset(target, 0, slice * region[2])";

fn run(sandbox: &Sandbox, file: &str) -> Run {
    sandbox.run_file(file, fs::read(project("tests/cli/files").join(file)).unwrap())
}

#[test]
fn a_sub_buffers_parent_must_not_change() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    run_as_named(&sandbox, "sub-buffers.cl")
        .says("4 bytes of the parent buffer changed before the start of argument 0")
        .says("8 bytes of the parent buffer changed past the end of argument 0");
    sandbox.run(&["sub-buffers.cl", "--compare", "piglit"]).gives("pass fail fail skip");
}

#[test]
fn a_sub_buffer_at_another_origin_fails() {
    let Some(sandbox) = layered(IGNORES_ORIGIN) else { return };
    // The other cases would write outside the parent.
    sandbox.write("a.cl", fs::read(project("tests/cli/files/sub-buffers.cl")).unwrap());
    sandbox.run(&["a.cl", "--filter", "::pass"]).gives("fail").says("changed before the start of `part`");
}

#[test]
fn an_origin_counts_in_the_devices_alignment() {
    let layer = "
        static cl_int info(cl_device_id device, cl_device_info name, QUERY) {
            if (name == CL_DEVICE_MEM_BASE_ADDR_ALIGN) return ANSWER(cl_uint, 8 * 4096);
            return real->clGetDeviceInfo(device, name, room, value, size);
        }
        static cl_mem part(cl_mem parent, cl_mem_flags flags, cl_uint kind, const void *region, cl_int *status) {
            if (((const cl_buffer_region *)region)->origin % 4096) abort();
            return real->clCreateSubBuffer(parent, flags, kind, region, status);
        }
        static void install(cl_icd_dispatch *table) { table->clGetDeviceInfo = info, table->clCreateSubBuffer = part; }";
    let Some(sandbox) = layered(layer) else { return };
    run_as_named(&sandbox, "sub-buffers.cl");
}

#[test]
fn svm_of_either_grain() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    run_as_named(&sandbox, "svm.cl").says("past the end of argument 0");
}

#[test]
fn svm_is_skipped_where_the_grain_is_lacking() {
    for (bits, outcomes, grain) in [(1, "pass skip fail pass", "fine"), (0, "skip skip skip skip", "coarse")]
    {
        let answer = format!("case CL_DEVICE_SVM_CAPABILITIES: return ANSWER(cl_bitfield, {bits});");
        let Some(sandbox) = device_answering(&answer) else { return };
        run(&sandbox, "svm.cl").gives(outcomes).says(&format!("needs {grain}-grain shared virtual memory"));
    }
}

#[test]
fn only_coarse_svm_is_mapped_and_both_grains_can_fail() {
    let unmappable = "static cl_int refuse() { return CL_INVALID_VALUE; }
        static void install(cl_icd_dispatch *table) { table->clEnqueueSVMMap = (void *)refuse; }";
    let shifted = "static cl_int set(cl_kernel kernel, cl_uint at, const void *start) {
            return real->clSetKernelArgSVMPointer(kernel, at, (const int *)start + 1);
        }
        static void install(cl_icd_dispatch *table) { table->clSetKernelArgSVMPointer = set; }";
    let (Some(unmappable), Some(shifted)) = (layered(unmappable), layered(shifted)) else { return };
    run(&unmappable, "svm.cl").gives("fail pass fail fail").says("clEnqueueSVMMap returned CL_INVALID_VALUE");
    run(&shifted, "svm.cl").gives("fail fail fail pass");
}

#[test]
fn image_pitches() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    run_as_named(&sandbox, "image-pitches.cl");
}

#[test]
fn a_pitch_that_is_ignored_at_creation_fails() {
    for (pitch, outcomes) in [("row", "fail fail pass"), ("slice", "pass fail pass")] {
        let layer = format!(
            "static cl_mem make(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                                const cl_image_desc *given, void *pixels, cl_int *status) {{
                 cl_image_desc tight = *given;
                 if (flags & CL_MEM_READ_ONLY) tight.image_{pitch}_pitch = 0;
                 return real->clCreateImage(context, flags, format, &tight, pixels, status);
             }}
             static void install(cl_icd_dispatch *table) {{ table->clCreateImage = make; }}"
        );
        let Some(sandbox) = layered(&layer) else { return };
        run(&sandbox, "image-pitches.cl").gives(outcomes);
    }
}

#[test]
fn a_read_that_ignores_a_pitch_or_writes_the_padding_fails() {
    for (fault, words) in
        [("slice = 0", "uchar4 elements differ"), (CLEAR_PADDING, "changed 40 bytes of the padding")]
    {
        let Some(sandbox) = reading_images(fault) else { return };
        run(&sandbox, "image-pitches.cl").gives("pass pass fail").says(words);
    }
}
