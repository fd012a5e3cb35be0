//! The kernels that read and write one kind of image.

use super::cases::ImageUse;
use crate::plan::ImageKind;
use crate::value::Scalar;

/// Each kernel's name ends in the type of its colour.
pub fn source(kind: ImageKind, usage: ImageUse, is_depth: bool) -> String {
    let image = format!("image{kind}{}_t image", if is_depth { "_depth" } else { "" });
    let at = format!("at[i]{}", [".x", ".xy", ""][kind.axes() - 1]);
    let mut text = "// OpenCL C 6.15.15 and 8\n".to_owned();
    for (is_needed, extension) in [
        (is_depth, "depth_images"),
        (kind == ImageKind::Volume && usage == ImageUse::Write, "3d_image_writes"),
    ] {
        text.extend(is_needed.then(|| format!("#pragma OPENCL EXTENSION cl_khr_{extension} : enable\n")));
    }
    let types = [(Scalar::Float, "f"), (Scalar::Int, "i"), (Scalar::Uint, "ui")];
    for (scalar, suffix) in &types[..if is_depth || usage == ImageUse::Linear { 1 } else { 3 }] {
        let colours = format!("global {scalar}{} *colours", if is_depth { "" } else { "4" });
        let mut add = |name: &str, coordinate: &str, rest: &str, body: &str| {
            text += &format!(
                "\nkernel void {name}_{scalar}({colours}, global {coordinate}4 *at, {rest}) {{\n    \
                 size_t i = get_global_id(0);\n    {body};\n}}\n"
            );
        };
        let (readable, read) = (format!("read_only {image}"), format!("colours[i] = read_image{suffix}"));
        let (with_sampler, sampled) =
            (format!("{readable}, sampler_t sampler"), format!("{read}(image, sampler, {at})"));
        let write = format!("write_image{suffix}(image, {at}, colours[i])");
        match usage {
            ImageUse::Read if kind == ImageKind::RowBuffer => {
                add("fetch", "int", &readable, &format!("{read}(image, {at})"))
            }
            ImageUse::Read => {
                add("fetch", "int", &readable, &format!("{read}(image, {at})"));
                add("index", "int", &with_sampler, &sampled);
                add("sample", "float", &with_sampler, &sampled);
            }
            ImageUse::Linear => add("sample", "float", &with_sampler, &sampled),
            ImageUse::Write => add("store", "int", &format!("write_only {image}"), &write),
        }
    }
    text
}
