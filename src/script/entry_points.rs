//! What must be known of an entry point to call it: its version, what it returns, and what it makes.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::device::Version;

/// By the version that brought them, without their `cl`.
const BY_VERSION: [(u16, u16, &str); 8] = [
    (
        1,
        0,
        "GetPlatformIDs GetPlatformInfo GetDeviceIDs GetDeviceInfo CreateContext CreateContextFromType RetainContext \
            ReleaseContext GetContextInfo CreateCommandQueue RetainCommandQueue ReleaseCommandQueue GetCommandQueueInfo \
            SetCommandQueueProperty CreateBuffer CreateImage2D CreateImage3D RetainMemObject ReleaseMemObject \
            GetSupportedImageFormats GetMemObjectInfo GetImageInfo CreateSampler RetainSampler ReleaseSampler \
            GetSamplerInfo CreateProgramWithSource CreateProgramWithBinary RetainProgram ReleaseProgram BuildProgram \
            UnloadCompiler GetProgramInfo GetProgramBuildInfo CreateKernel CreateKernelsInProgram RetainKernel \
            ReleaseKernel SetKernelArg GetKernelInfo GetKernelWorkGroupInfo WaitForEvents GetEventInfo RetainEvent \
            ReleaseEvent GetEventProfilingInfo Flush Finish EnqueueReadBuffer EnqueueWriteBuffer EnqueueCopyBuffer \
            EnqueueReadImage EnqueueWriteImage EnqueueCopyImage EnqueueCopyImageToBuffer EnqueueCopyBufferToImage \
            EnqueueMapBuffer EnqueueMapImage EnqueueUnmapMemObject EnqueueNDRangeKernel EnqueueTask EnqueueNativeKernel \
            EnqueueMarker EnqueueWaitForEvents EnqueueBarrier GetExtensionFunctionAddress",
    ),
    (
        1,
        1,
        "CreateSubBuffer SetMemObjectDestructorCallback CreateUserEvent SetUserEventStatus SetEventCallback \
            EnqueueReadBufferRect EnqueueWriteBufferRect EnqueueCopyBufferRect",
    ),
    (
        1,
        2,
        "CreateSubDevices RetainDevice ReleaseDevice CreateImage CreateProgramWithBuiltInKernels CompileProgram \
            LinkProgram UnloadPlatformCompiler GetKernelArgInfo EnqueueFillBuffer EnqueueFillImage \
            EnqueueMigrateMemObjects EnqueueMarkerWithWaitList EnqueueBarrierWithWaitList \
            GetExtensionFunctionAddressForPlatform",
    ),
    (
        2,
        0,
        "CreateCommandQueueWithProperties CreatePipe GetPipeInfo SVMAlloc SVMFree CreateSamplerWithProperties \
            SetKernelArgSVMPointer SetKernelExecInfo EnqueueSVMFree EnqueueSVMMemcpy EnqueueSVMMemFill \
            EnqueueSVMMap EnqueueSVMUnmap",
    ),
    (
        2,
        1,
        "SetDefaultDeviceCommandQueue GetDeviceAndHostTimer GetHostTimer CreateProgramWithIL CloneKernel \
            GetKernelSubGroupInfo EnqueueSVMMigrateMem",
    ),
    (2, 2, "SetProgramSpecializationConstant SetProgramReleaseCallback"),
    (3, 0, "SetContextDestructorCallback CreateBufferWithProperties CreateImageWithProperties"),
    (3, 1, "GetKernelSuggestedLocalWorkSize"),
];

/// Those of extensions, without `cl` and `KHR`. A parameter is a pointer, a `cl_uint` or a size.
const OF_EXTENSIONS: &str = "CreateCommandQueueWithProperties:pppp CreateProgramWithIL:ppzp IcdGetPlatformIDs:upp \
    GetKernelSubGroupInfo:ppuzpzpp GetKernelSuggestedLocalWorkSize:ppuppp \
    CreateSemaphoreWithProperties:ppp EnqueueWaitSemaphores:puppupp EnqueueSignalSemaphores:puppupp \
    GetSemaphoreInfo:puzpp RetainSemaphore:p ReleaseSemaphore:p \
    CreateCommandBuffer:uppp FinalizeCommandBuffer:p RetainCommandBuffer:p ReleaseCommandBuffer:p \
    EnqueueCommandBuffer:uppupp GetCommandBufferInfo:puzpp CommandBarrierWithWaitList:pppuppp \
    CommandCopyBuffer:pppppzzzuppp CommandCopyBufferRect:ppppppppzzzzuppp CommandCopyBufferToImage:pppppzppuppp \
    CommandCopyImage:ppppppppuppp CommandCopyImageToBuffer:pppppppzuppp CommandFillBuffer:pppppzzzuppp \
    CommandFillImage:pppppppuppp CommandNDRangeKernel:ppppupppuppp CommandSVMMemcpy:pppppzuppp \
    CommandSVMMemFill:pppppzzuppp UpdateMutableCommands:pupp GetMutableCommandInfo:puzpp RemapCommandBuffer:puupuppp";

/// The first word here that a name holds says what releases its object.
const RELEASES: [(&str, &str); 13] = [
    ("CommandBuffer", "clReleaseCommandBufferKHR"),
    ("Semaphore", "clReleaseSemaphoreKHR"),
    ("Context", "clReleaseContext"),
    ("CommandQueue", "clReleaseCommandQueue"),
    ("Program", "clReleaseProgram"),
    ("Kernel", "clReleaseKernel"),
    ("Sampler", "clReleaseSampler"),
    ("Event", "clReleaseEvent"),
    ("Device", "clReleaseDevice"),
    ("Buffer", "clReleaseMemObject"),
    ("Image", "clReleaseMemObject"),
    ("Pipe", "clReleaseMemObject"),
    ("MemObject", "clReleaseMemObject"),
];

#[derive(Clone, Copy)]
pub struct EntryPoint<'s>(pub &'s str);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Returns {
    Status,
    /// Its status goes to its last argument.
    Object,
    /// Likewise.
    Mapping,
    /// Or nothing. It has no status, so only the script can judge it.
    Address,
}

impl<'s> EntryPoint<'s> {
    pub fn named(name: &'s str) -> Option<Self> {
        name.strip_prefix("cl").is_some_and(|rest| rest.starts_with(char::is_uppercase)).then_some(Self(name))
    }

    /// The names of the core's entry points in this version.
    pub fn all_in(version: Version) -> impl Iterator<Item = String> {
        let rows =
            BY_VERSION.into_iter().filter(move |&(major, minor, _)| Version { major, minor } <= version);
        rows.flat_map(|row| row.2.split(' ')).map(|name| format!("cl{name}"))
    }

    pub fn since(self) -> Version {
        static SINCE: LazyLock<HashMap<&str, Version>> = LazyLock::new(|| {
            let each = |(major, minor, names): (_, _, &'static str)| {
                names.split(' ').map(move |name| (name, Version { major, minor }))
            };
            BY_VERSION.into_iter().flat_map(each).collect()
        });
        SINCE.get(&self.0[2..]).copied().unwrap_or(Version::V1_0)
    }

    /// The C types of its parameters, if it is an extension's. The platform gives such a function's address.
    pub fn extension_parameters(self) -> Option<impl Iterator<Item = &'static str>> {
        let name = self.0[2..].strip_suffix("KHR")?;
        let letters = OF_EXTENSIONS.split(' ').find_map(|row| row.strip_prefix(name)?.strip_prefix(':'))?;
        Some(letters.chars().map(|letter| match letter {
            'u' => "cl_uint",
            'z' => "size_t",
            _ => "const void *",
        }))
    }

    pub fn returns(self) -> Returns {
        match self.0 {
            "clCreateSubDevices" | "clCreateKernelsInProgram" => Returns::Status,
            "clLinkProgram" | "clCloneKernel" | "clRemapCommandBufferKHR" => Returns::Object,
            name if name.starts_with("clCreate") => Returns::Object,
            name if name.starts_with("clEnqueueMap") => Returns::Mapping,
            name if name.starts_with("clSVM") || name.starts_with("clGetExtension") => Returns::Address,
            _ => Returns::Status,
        }
    }

    /// What releases the object that it makes or retains.
    pub fn release(self) -> Option<&'static str> {
        RELEASES.iter().find(|row| self.0.contains(row.0)).map(|row| row.1)
    }

    /// Where an enqueue has its `event`, counting from its last argument.
    pub fn event_from_end(self) -> Option<usize> {
        let has_one = self.0.starts_with("clEnqueue")
            && !matches!(self.0, "clEnqueueBarrier" | "clEnqueueWaitForEvents");
        has_one.then_some(usize::from(self.returns() == Returns::Mapping))
    }
}
