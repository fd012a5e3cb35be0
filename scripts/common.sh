# shellcheck shell=sh
# Shared by scripts/run and scripts/test. The clcheck binary itself never installs anything.

# install_packages WHY PACKAGE...
install_packages() {
    why=$1
    shift
    if ! command -v apt-get >/dev/null; then
        echo "$why. Install your system's equivalent of: $*" >&2
        echo "(PoCL is the package 'pocl' on Fedora, Arch and openSUSE.)" >&2
        exit 3
    fi
    echo "$why. Installing: $*" >&2
    if [ "$(id -u)" = 0 ]; then as_root=; else as_root=sudo; fi
    $as_root apt-get update -qq >&2
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

ensure_linker() {
    command -v cc >/dev/null || install_packages "Rust needs a linker, and there is none" gcc libc6-dev
}

# ensure_device CLCHECK...: the arguments are the command that starts clcheck.
ensure_device() {
    status=0
    "$@" devices >/dev/null 2>&1 || status=$?
    # A registered driver that offers no device is broken, and PoCL must not be tested in its place.
    registered=$(ls /etc/OpenCL/vendors/*.icd 2>/dev/null || true)${OCL_ICD_VENDORS-}${OCL_ICD_FILENAMES-}${OPENCL_VENDOR_PATH-}
    if [ "$status" = 3 ] && [ -z "$registered" ]; then
        install_packages "No OpenCL driver is registered, so PoCL will provide one on the CPU" \
            pocl-opencl-icd ocl-icd-libopencl1
    fi
}

# Rust with both standard libraries, and a linker for each processor that knows only glibc 2.17.
toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/clcheck-ci/toolchain
ensure_cross_toolchain() {
    [ -x "$toolchain/bin/aarch64-conda-linux-gnu-gcc" ] && return
    command -v micromamba >/dev/null || { echo "This needs micromamba, to fetch the toolchains." >&2; exit 3; }
    micromamba create -y -q -p "$toolchain" -c conda-forge rust=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0 \
        gcc_impl_linux-64 gcc_impl_linux-aarch64 sysroot_linux-64=2.17 sysroot_linux-aarch64=2.17 >&2
}

# cross_cargo PROCESSOR COMMAND [ARGUMENT...]
cross_cargo() {
    target=$1-unknown-linux-gnu command=$2
    shift 2
    PATH=$toolchain/bin:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=x86_64-conda-linux-gnu-gcc \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-conda-linux-gnu-gcc cargo "$command" --target "$target" "$@"
}
