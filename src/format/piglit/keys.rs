//! The table of keys: how each is spelt, where it may stand, and whether Piglit knows it.

use std::fmt;

use super::sections::SectionName;

#[derive(Clone, Copy, PartialEq, Eq)]
enum KeyScope {
    Config,
    ConfigOrTest,
    Test,
    TestOrLaunch,
    Anywhere,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Piglit,
    Extension,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Times {
    Once,
    Many,
}

macro_rules! keys {
    ($($key:ident $name:literal $place:ident $dialect:ident $times:ident;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key {
            $($key,)+
        }

        /// In the order of the variants.
        const TABLE: &[(Key, &str, KeyScope, Dialect, Times)] =
            &[$((Key::$key, $name, KeyScope::$place, Dialect::$dialect, Times::$times),)+];
    };
}

keys! {
    ArgIn "arg_in" TestOrLaunch Piglit Many;
    ArgOut "arg_out" TestOrLaunch Piglit Many;
    Name "name" ConfigOrTest Piglit Once;
    KernelName "kernel_name" Anywhere Piglit Once;
    Dimensions "dimensions" Anywhere Piglit Once;
    GlobalSize "global_size" Anywhere Piglit Once;
    LocalSize "local_size" Anywhere Piglit Once;
    GlobalOffset "global_offset" Anywhere Piglit Once;
    ExpectTestFail "expect_test_fail" ConfigOrTest Piglit Once;
    ClcVersionMin "clc_version_min" Config Piglit Once;
    ClcVersionMax "clc_version_max" Config Piglit Once;
    PlatformRegex "platform_regex" Config Piglit Once;
    DeviceRegex "device_regex" Config Piglit Once;
    RequirePlatformExtensions "require_platform_extensions" Config Piglit Once;
    RequireDeviceExtensions "require_device_extensions" Config Piglit Once;
    RequireDeviceFeatures "require_device_features" Config Piglit Once;
    NeedImageSupport "need_image_support" Config Piglit Once;
    BuildOptions "build_options" Config Piglit Once;
    ExpectBuildFail "expect_build_fail" Config Piglit Once;
    ProgramSourceFile "program_source_file" Config Piglit Once;
    ProgramBinaryFile "program_binary_file" Config Piglit Once;
    ClcVersion "clc_version" Config Extension Once;
    GroupCount "group_count" Anywhere Extension Once;
    LaunchCount "launch_count" TestOrLaunch Extension Once;
    ExpectError "expect_error" TestOrLaunch Extension Once;
    Types "types" ConfigOrTest Extension Once;
    Widths "widths" ConfigOrTest Extension Once;
    Struct "struct" Config Extension Many;
    ExpectPrintf "expect_printf" Test Extension Many;
    OrPrintf "or_printf" Test Extension Many;
    PrintfOrder "printf_order" Test Extension Once;
    ExpectBuildLog "expect_build_log" Config Extension Many;
    ExpectBuildLogNext "expect_build_log_next" Config Extension Many;
    RejectBuildLog "reject_build_log" Config Extension Many;
    ExpectBinary "expect_binary" Config Extension Many;
    ExpectBinaryNext "expect_binary_next" Config Extension Many;
    RejectBinary "reject_binary" Config Extension Many;
    Param "param" ConfigOrTest Extension Many;
    BuildVariant "build_variant" Config Extension Many;
    Variant "variant" ConfigOrTest Extension Once;
    Tags "tags" ConfigOrTest Extension Many;
    Timeout "timeout" ConfigOrTest Extension Once;
    Bug "bug" ConfigOrTest Extension Many;
    RequireFp "require_fp" Config Extension Many;
    NeedDeviceQueue "need_device_queue" ConfigOrTest Extension Once;
    MayHang "may_hang" Config Extension Once;
    HeaderFile "header_file" Config Extension Many;
    UnitFile "unit_file" Config Extension Many;
    LibraryFile "library_file" Config Extension Many;
    LinkOptions "link_options" Config Extension Once;
    BinaryRoundTrip "binary_round_trip" Config Extension Once;
    ProgramSpirvFile "program_spirv_file" Config Extension Once;
    SpecConstant "spec_constant" Config Extension Many;
}

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        TABLE.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        TABLE.iter().map(|row| row.1)
    }

    /// The error names the sections that the key may stand in.
    pub fn belongs_in(self, header: &SectionName) -> Result<(), &'static str> {
        let (allowed, places): (&[SectionName], _) = match TABLE[self as usize].2 {
            KeyScope::Config => (&[SectionName::Config], "[config]"),
            KeyScope::ConfigOrTest => (&[SectionName::Config, SectionName::Test], "[config] or [test]"),
            KeyScope::Test => (&[SectionName::Test], "[test]"),
            KeyScope::TestOrLaunch => (&[SectionName::Test, SectionName::Launch], "[test] or [launch]"),
            KeyScope::Anywhere => return Ok(()),
        };
        if allowed.contains(header) { Ok(()) } else { Err(places) }
    }

    pub fn is_extension(self) -> bool {
        TABLE[self as usize].3 == Dialect::Extension
    }

    pub fn is_repeatable(self) -> bool {
        TABLE[self as usize].4 == Times::Many
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
