//! The bundled suite is embedded in the binary, so a change to it needs a rebuild. The digest of the
//! source tells whether two binaries, for whatever processors, speak the same protocol.

use std::{fs, io};

use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64_with_seed;

fn main() -> io::Result<()> {
    let mut digest = 0;
    for entry in WalkDir::new("src").sort_by(|a, b| a.file_name().cmp(b.file_name())) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|it| it == "rs" || it == "c") {
            digest = xxh3_64_with_seed(&fs::read(path)?, digest);
        }
    }
    println!("cargo::rustc-env=CLCHECK_SOURCE_DIGEST={digest:016x}");
    for folder in ["src", "tests/cl", "tests/baselines"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    Ok(())
}
