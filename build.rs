//! The bundled suite is embedded in the binary, so a change to it needs a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=tests/cl");
    println!("cargo::rerun-if-changed=tests/baselines");
}
