//! The sections of the unified OpenCL C specification, and which of them a test names.

use std::sync::LazyLock;

use regex::Regex;

/// A test names its sections near its start.
const HEAD_BYTES: usize = 2000;

pub struct SpecSection {
    pub number: &'static str,
    pub title: &'static str,
    /// The group of `clcheck builtins` that tests it, if any.
    group: &'static str,
    /// A test of the section has one of these in its code. With none, any code will do.
    signs: &'static str,
}

macro_rules! sections {
    ($($number:literal $title:literal $group:literal $signs:literal,)+) => {
        pub const SECTIONS: &[SpecSection] =
            &[$(SpecSection { number: $number, title: $title, group: $group, signs: $signs },)+];
    };
}

sections!(
    "6.2" "Optional functionality" "" "__opencl_c_ cl_khr_ __OPENCL",
    "6.3" "Data types" "" "",
    "6.4" "Conversions" "conversion" "",
    "6.5" "Operators" "operator" "",
    "6.6" "Vector operations" "operator" "",
    "6.7" "Address spaces" "" "global local constant private",
    "6.8" "Access qualifiers" "" "read_only write_only read_write",
    "6.9" "Function qualifiers" "" "kernel",
    "6.10" "Storage classes" "" "static extern typedef auto register",
    "6.11" "Restrictions" "" "",
    "6.12" "Preprocessor" "" "",
    "6.13" "Attributes" "" "__attribute__",
    "6.14" "Blocks" "" "^",
    "6.15.1" "Work-item functions" "" "get_",
    "6.15.2" "Maths functions" "math" "",
    "6.15.3" "Integer functions" "integer" "",
    "6.15.4" "Common functions" "common" "",
    "6.15.5" "Geometric functions" "geometric" "",
    "6.15.6" "Relational functions" "relational" "",
    "6.15.7" "Vector loads and stores" "memory" "vload vstore",
    "6.15.8" "Synchronisation" "" "barrier",
    "6.15.9" "Legacy fences" "" "mem_fence",
    "6.15.10" "Address space functions" "" "to_global to_local to_private get_fence",
    "6.15.11" "Async copies and prefetch" "" "async_work_group prefetch",
    "6.15.12" "Atomics" "" "atom",
    "6.15.13" "Miscellaneous vector functions" "shuffle" "shuffle vec_step",
    "6.15.14" "printf" "" "printf",
    "6.15.15" "Image functions" "" "_image",
    "6.15.16" "Work-group functions" "" "work_group_",
    "6.15.17" "Work-group uniform arithmetic" "" "work_group_",
    "6.15.18" "Pipes" "" "_pipe",
    "6.15.19" "Enqueuing kernels" "" "enqueue_ get_kernel_",
    "6.15.20" "Sub-group functions" "" "sub_group",
    "6.15.21" "Kernel clocks" "" "clock_read",
    "7" "Numerical compliance" "math" "",
    "8" "Image addressing and filtering" "" "_image",
);

impl SpecSection {
    pub fn of_builtins(group: &str) -> impl Iterator<Item = &'static Self> {
        SECTIONS.iter().filter(move |it| it.group == group)
    }

    /// Those in a phrase such as `OpenCL C 6.3.7, 6.5 and 6.15.8`.
    pub fn named_in(text: &str) -> Vec<&'static Self> {
        static PHRASE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"OpenCL C ((?:(?:, | and )?[6-8][\d.]*)+)").expect("it is a valid expression")
        });
        let phrases = PHRASE
            .captures_iter(&text[..text.floor_char_boundary(HEAD_BYTES)])
            .map(|it| it.extract::<1>().1[0]);
        let numbers = Vec::from_iter(phrases.flat_map(|it| it.split([',', ' '])).map(|it| format!("{it}.")));
        let is_named =
            |it: &&Self| numbers.iter().any(|number| number.starts_with(&format!("{}.", it.number)));
        SECTIONS.iter().filter(is_named).collect()
    }

    pub fn is_borne_out_by(&self, code: &str) -> bool {
        self.signs.split(' ').any(|sign| code.contains(sign))
    }
}
