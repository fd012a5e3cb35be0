//! Calls between a script and native code. Every parameter on either side is an integer or a pointer,
//! and 64-bit Linux gives each a whole register or slot, so one signature serves them all.

use std::ffi::{CString, c_void};
use std::sync::{LazyLock, Mutex};

use super::run::{call_back, locked};
use crate::script::Helper;

const MOST_ARGUMENTS: usize = 16;

#[rustfmt::skip]
type AnyFunction = unsafe extern "C" fn(u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64) -> u64;

#[derive(Clone, Copy)]
pub struct NativeFunction(AnyFunction);

impl NativeFunction {
    /// From the loader that opencl3 has opened.
    pub fn of_loader(name: &str) -> Option<Self> {
        static LOADER: LazyLock<Option<usize>> = LazyLock::new(|| {
            let named = std::env::var("OPENCL_DYLIB_PATH").unwrap_or_default();
            let paths = named.split(';').filter(|path| !path.is_empty()).chain(["libOpenCL.so.1"]);
            // SAFETY: the path is a C string, and nothing new is loaded.
            let open =
                |path: CString| unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_NOW | libc::RTLD_NOLOAD) };
            paths
                .filter_map(|path| CString::new(path).ok())
                .map(|path| open(path) as usize)
                .find(|&it| it != 0)
        });
        Self::find((*LOADER)? as *mut c_void, name)
    }

    pub fn of_extension(platform: u64, name: &str) -> Option<Self> {
        let (name, look_up) =
            (CString::new(name).ok()?, Self::of_loader("clGetExtensionFunctionAddressForPlatform")?);
        // SAFETY: the driver gives a function's address, and a null one becomes `None`.
        unsafe {
            std::mem::transmute::<u64, Option<AnyFunction>>(look_up.call(&[platform, name.as_ptr() as u64]))
        }
        .map(Self)
    }

    pub fn of_c_library(name: &str) -> Option<Self> {
        Self::find(libc::RTLD_DEFAULT, name)
    }

    fn find(library: *mut c_void, name: &str) -> Option<Self> {
        let name = CString::new(name).ok()?;
        // SAFETY: the handle stays open, the symbol is a function, and a null one becomes `None`.
        unsafe {
            std::mem::transmute::<*mut c_void, Option<AnyFunction>>(libc::dlsym(library, name.as_ptr()))
        }
        .map(Self)
    }

    pub fn call(self, arguments: &[u64]) -> u64 {
        let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]: [u64; MOST_ARGUMENTS] =
            std::array::from_fn(|at| arguments.get(at).copied().unwrap_or(0));
        // SAFETY: the scripts also compile as C, against the function's real prototype.
        unsafe { (self.0)(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) }
    }
}

/// The helper behind each trampoline.
static CALLBACKS: Mutex<Vec<&Helper>> = Mutex::new(Vec::new());

extern "C" fn trampoline<const SLOT: usize>(a: u64, b: u64, c: u64, d: u64) {
    let helper = locked(&CALLBACKS)[SLOT];
    call_back(helper, &[a, b, c, d]);
}

/// The address of a native function that calls `helper`. `None` if there are too many.
pub fn address_of(helper: &'static Helper) -> Option<u64> {
    macro_rules! trampolines {
        ($($slot:literal)+) => { [$(trampoline::<$slot> as extern "C" fn(u64, u64, u64, u64)),+] };
    }
    let mut callbacks = locked(&CALLBACKS);
    let slot = callbacks.iter().position(|known| known.name == helper.name).unwrap_or_else(|| {
        callbacks.push(helper);
        callbacks.len() - 1
    });
    trampolines!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15).get(slot).map(|&function| function as usize as u64)
}
