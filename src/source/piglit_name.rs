//! The names that Piglit's `cl` profile gives to its files. Its groups come from a table, and
//! only resemble the folders.

use std::path::Path;

/// The folders of a Piglit tree that hold program tests.
pub const PIGLIT_FOLDERS: [&str; 2] = ["tests/cl/program", "generated_tests/cl"];

/// Such as `program@execute@loop`, for a file at `name` below a Piglit root.
pub fn piglit_name(name: &Path) -> Option<String> {
    let folder = name.parent()?.to_str()?.to_lowercase();
    let folders: Vec<&str> = folder.split('/').collect();
    let group = match folders[..] {
        ["tests", "cl", "program", "execute", "builtin", ..] => vec!["execute"],
        ["tests", "cl", "program", ref rest @ ..] if matches!(rest, ["execute" | "build", ..]) => {
            rest.to_vec()
        }
        ["generated_tests", "cl", family, ..] => vec!["execute", family],
        _ => return None,
    };
    let stem = name.file_stem()?.to_string_lossy().to_lowercase();
    Some(format!("program@{}@{}", group.join("@"), crate::plan::FileId::new(&stem)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_follow_piglits_table() {
        let table = [
            ("tests/cl/program/build/A.cl", Some("program@build@a")),
            ("tests/cl/program/build/fail/a.cl", Some("program@build@fail@a")),
            ("tests/cl/program/execute/a.program_test", Some("program@execute@a")),
            ("tests/cl/program/execute/builtin/atomic/a.cl", Some("program@execute@a")),
            (
                "generated_tests/cl/builtin/math/a-1.0.generated.cl",
                Some("program@execute@builtin@a-1.0.generated"),
            ),
            ("generated_tests/cl/vload/a.cl", Some("program@execute@vload@a")),
            ("tests/cl/arithmetic/a.cl", None),
        ];
        for (path, name) in table {
            assert_eq!(piglit_name(Path::new(path)).as_deref(), name);
        }
    }
}
