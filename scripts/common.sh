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
