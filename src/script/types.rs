//! The types that a script can name: integers, pointers, and the few structs of the API.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CType {
    base: BaseType,
    pointers: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BaseType {
    Void,
    Signed(usize),
    Unsigned(usize),
    /// Its size, and its members.
    Struct(usize, &'static [CMember]),
}

#[derive(Debug, PartialEq, Eq)]
pub struct CMember {
    pub name: &'static str,
    pub offset: usize,
    pub kind: CType,
    /// Of an array.
    pub length: Option<usize>,
}

const fn member(name: &'static str, offset: usize, kind: CType) -> CMember {
    CMember { name, offset, kind, length: None }
}

const IMAGE_FORMAT: [CMember; 2] =
    [member("image_channel_order", 0, CType::UINT), member("image_channel_data_type", 4, CType::UINT)];
const BUFFER_REGION: [CMember; 2] = [member("origin", 0, CType::SIZE), member("size", 8, CType::SIZE)];
const NAME_VERSION: [CMember; 2] =
    [member("version", 0, CType::UINT), CMember { length: Some(64), ..member("name", 4, CType::CHAR) }];
const IMAGE_DESCRIPTION: [CMember; 10] = [
    member("image_type", 0, CType::UINT),
    member("image_width", 8, CType::SIZE),
    member("image_height", 16, CType::SIZE),
    member("image_depth", 24, CType::SIZE),
    member("image_array_size", 32, CType::SIZE),
    member("image_row_pitch", 40, CType::SIZE),
    member("image_slice_pitch", 48, CType::SIZE),
    member("num_mip_levels", 56, CType::UINT),
    member("num_samples", 60, CType::UINT),
    member("buffer", 64, CType::POINTER),
];

impl CType {
    pub const CHAR: Self = Self::plain(BaseType::Signed(1));
    pub const INT: Self = Self::plain(BaseType::Signed(4));
    pub const UINT: Self = Self::plain(BaseType::Unsigned(4));
    pub const LONG: Self = Self::plain(BaseType::Signed(8));
    pub const SIZE: Self = Self::plain(BaseType::Unsigned(8));
    /// A handle is one too.
    pub const POINTER: Self = Self::plain(BaseType::Void).pointer();

    const fn plain(base: BaseType) -> Self {
        Self { base, pointers: 0 }
    }

    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "void" => Self::plain(BaseType::Void),
            "char" => Self::CHAR,
            "cl_uchar" => Self::plain(BaseType::Unsigned(1)),
            "cl_ushort" => Self::plain(BaseType::Unsigned(2)),
            "int" | "cl_int" => Self::INT,
            "cl_uint" | "cl_bool" => Self::UINT,
            "cl_context_properties" | "cl_device_partition_property" => Self::LONG,
            "size_t" | "cl_ulong" | "cl_bitfield" => Self::SIZE,
            "cl_platform_id" | "cl_device_id" | "cl_context" | "cl_command_queue" | "cl_mem"
            | "cl_sampler" | "cl_program" | "cl_kernel" | "cl_event" => Self::POINTER,
            "cl_image_format" => Self::plain(BaseType::Struct(8, &IMAGE_FORMAT)),
            "cl_buffer_region" => Self::plain(BaseType::Struct(16, &BUFFER_REGION)),
            "cl_name_version" => Self::plain(BaseType::Struct(68, &NAME_VERSION)),
            "cl_image_desc" => Self::plain(BaseType::Struct(72, &IMAGE_DESCRIPTION)),
            _ => return None,
        })
    }

    pub const fn pointer(self) -> Self {
        Self { pointers: self.pointers + 1, ..self }
    }

    /// What it points to, if it is a pointer.
    pub fn target(self) -> Option<Self> {
        Some(Self { pointers: self.pointers.checked_sub(1)?, ..self })
    }

    pub fn size(self) -> usize {
        match self.base {
            _ if self.pointers > 0 => size_of::<u64>(),
            BaseType::Void => 1,
            BaseType::Signed(size) | BaseType::Unsigned(size) | BaseType::Struct(size, _) => size,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!((self.base, self.pointers), (BaseType::Signed(_), 0))
    }

    /// Empty unless it is a struct.
    pub fn members(self) -> &'static [CMember] {
        if let (BaseType::Struct(_, members), 0) = (self.base, self.pointers) { members } else { &[] }
    }

    /// `bits` as this type holds them, widened again by its sign.
    pub fn convert(self, bits: u64) -> u64 {
        let spare = 64 - 8 * self.size().min(8);
        if self.is_signed() {
            ((bits << spare).cast_signed() >> spare).cast_unsigned()
        } else {
            bits << spare >> spare
        }
    }

    /// C's usual arithmetic conversions. A pointer counts as an unsigned number.
    pub fn common(self, other: Self) -> Self {
        let promoted = |kind: Self| match kind.size() {
            ..4 => Self::INT,
            _ if kind.pointers > 0 => Self::SIZE,
            _ => kind,
        };
        [self, other].map(promoted).into_iter().max_by_key(|it| (it.size(), !it.is_signed())).unwrap_or(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn structs_are_as_large_as_the_headers_make_them() {
        use opencl_sys::{cl_buffer_region, cl_image_desc, cl_image_format, cl_name_version};
        let sizes = ["cl_image_format", "cl_buffer_region", "cl_name_version", "cl_image_desc"];
        assert_eq!(
            sizes.map(|name| CType::named(name).unwrap().size()),
            [
                size_of::<cl_image_format>(),
                size_of::<cl_buffer_region>(),
                size_of::<cl_name_version>(),
                size_of::<cl_image_desc>()
            ]
        );
    }
}
