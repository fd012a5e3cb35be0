//! The drivers that are registered with the loader. It drops one that fails to load without a word, and
//! another driver would then be tested in its place.

use std::ffi::{CStr, CString, OsString, c_char, c_void};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::{env, fs, ptr};

const VENDORS: &str = "/etc/OpenCL/vendors";

/// A sentence for each registered driver that offers no platform.
pub fn failed_drivers() -> Vec<String> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    let mut failures = Vec::new();
    for library in
        variable("OCL_ICD_FILENAMES").iter().flat_map(env::split_paths).filter(|it| it != Path::new(""))
    {
        let cause = check(&library)
            .map(|was_loaded| (!was_loaded).then(|| "this loader ignores that variable".to_owned()));
        failures.extend(
            cause.unwrap_or_else(Some).map(|cause| {
                format!("{}, from OCL_ICD_FILENAMES, is not loaded: {cause}", library.display())
            }),
        );
    }
    let default = variable("OPENCL_VENDOR_PATH").map_or(PathBuf::from(VENDORS), PathBuf::from);
    for file in icd_files(variable("OCL_ICD_VENDORS").map(PathBuf::from), &default) {
        let library =
            fs::read(&file).map(|bytes| PathBuf::from(OsString::from_vec(bytes.trim_ascii().to_vec())));
        match library {
            Ok(library) => failures.extend(check(&library).err().map(|cause| {
                format!("{}, from {}, is not loaded: {cause}", library.display(), file.display())
            })),
            Err(error) => failures.push(format!("cannot read {}: {error}", file.display())),
        }
    }
    failures
}

/// `OCL_ICD_VENDORS` may also name one file or library. If that fails, there is no platform at all.
fn icd_files(named: Option<PathBuf>, default: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(named.as_deref().unwrap_or(default)).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.map(|entry| entry.path()).filter(|it| it.extension().is_some_and(|it| it == "icd")).collect();
    files.sort();
    files
}

/// Whether the loader had loaded a library that does offer a platform, or why it offers none.
fn check(library: &Path) -> Result<bool, String> {
    type Address = unsafe extern "C" fn(*const c_char) -> *mut c_void;
    type Platforms = unsafe extern "C" fn(u32, *mut c_void, *mut u32) -> i32;
    let name = CString::new(library.as_os_str().as_encoded_bytes())
        .ok()
        .filter(|it| !it.is_empty())
        .ok_or("that is no file name")?;
    // SAFETY: these are the calls that the loader has made already, with the types that `cl_khr_icd` gives them.
    unsafe {
        let was_loaded = !libc::dlopen(name.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD).is_null();
        let handle = libc::dlopen(name.as_ptr(), libc::RTLD_LAZY);
        if handle.is_null() {
            return Err(CStr::from_ptr(libc::dlerror()).to_string_lossy().into_owned());
        }
        let address = libc::dlsym(handle, c"clGetExtensionFunctionAddress".as_ptr());
        let address = std::mem::transmute::<*mut c_void, Option<Address>>(address);
        let platforms =
            address.map_or(ptr::null_mut(), |address| address(c"clIcdGetPlatformIDsKHR".as_ptr()));
        let platforms = if platforms.is_null() {
            libc::dlsym(handle, c"clIcdGetPlatformIDsKHR".as_ptr())
        } else {
            platforms
        };
        let platforms = std::mem::transmute::<*mut c_void, Option<Platforms>>(platforms)
            .ok_or("it is no OpenCL driver")?;
        let mut count = 0;
        match platforms(0, ptr::null_mut(), &raw mut count) {
            0 if count > 0 => Ok(was_loaded),
            status => Err(format!("it offers no platform (clIcdGetPlatformIDsKHR returned {status})")),
        }
    }
}
