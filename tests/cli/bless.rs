//! `bless` on real drivers.

use std::fs;

use walkdir::WalkDir;

use crate::harness::{Driver, Sandbox, project};

fn test(lines: &str, body: &str) -> String {
    format!(
        "/*!\n[config]\n[test]\nglobal_size: 3\n{lines}\n!*/\nkernel void k(global int *out) {{ int i = get_global_id(0); {body}; }}\n"
    )
}

#[test]
fn blanks_are_filled_shown_and_noted() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    for (blank, filled) in
        [("?", "0 7 14"), ("0 ? _", "0 7 _"), ("? file a.txt", "file a.txt"), ("? file a.bin", "file a.bin")]
    {
        let original = test(&format!("arg_out: out buffer int[] {blank}"), "out[i] = 7 * i");
        sandbox.run_file("a.cl", &original).gives("invalid").exits(1);
        assert_eq!(sandbox.clcheck(&["bless", "a.cl", "--dry-run"]).status, 0);
        assert_eq!(sandbox.read("a.cl"), original);

        let finished = sandbox.clcheck(&["bless", "a.cl"]);
        assert!(finished.stdout.contains(&format!("+arg_out: out buffer int[] {filled}\n")), "{finished:?}");
        let (notes, rest): (Vec<_>, Vec<_>) =
            sandbox.read("a.cl").split_inclusive('\n').map(str::to_owned).partition(|it| it.starts_with('#'));
        assert!(matches!(&notes[..], [note] if note.contains("Portable Computing Language")), "{notes:?}");
        assert_eq!(rest.concat(), original.replace(blank, filled));
        sandbox.run(&["a.cl"]).gives("pass");
    }
    assert_eq!(sandbox.read("a.txt"), "0\n7\n14\n");
}

#[test]
fn what_is_unwritten_or_in_dispute_is_refused() {
    let Some(sandbox) = Sandbox::on(Driver::Pocl) else { return };
    let configurations = "[[configuration]]\nname = 'a'\nbuild_options = '-DX=1'\n[[configuration]]\nname = 'b'\nbuild_options = '-DX=2'";
    for (config, lines, body, words) in [
        ("", "arg_out: 0 buffer int[4] ?", "out[i] = i", "1 never written"),
        ("", "arg_out: 0 buffer float[4] ? file a.bin", "out[i] = i", "1 never written"),
        ("", "arg_in: 0 buffer int[] 0 1 2\narg_out: 0 buffer int[] ?", "", "still equals its input"),
        ("", "arg_out: 0 buffer int[] ?", "out[i] += 1", "needs an `arg_in`"),
        ("", "arg_out: 0 buffer int[] 5 ? ?", "out[i] = i", "does not pass"),
        ("", "param: X 1 2\narg_out: 0 buffer int[] ?", "out[i] = X", "`X=2` fails"),
        ("", "local_size: 1000000\narg_out: 0 buffer int[] ?", "", "every device skips"),
        (configurations, "arg_out: 0 buffer int[] ?", "out[i] = X", "as b"),
    ] {
        sandbox.write("runner.toml", config).write("a.cl", test(lines, body));
        let finished = sandbox.clcheck(&["bless", "a.cl"]);
        assert!(finished.status == 1 && finished.stderr.contains(words), "{lines}: {finished:?}");
        assert!(sandbox.read("a.cl") == test(lines, body) && !sandbox.path("a.bin").exists());
    }
}

#[test]
fn the_bundled_suite_takes_no_value_from_a_driver() {
    let files = WalkDir::new(project("tests/cl")).into_iter().flatten().filter(|it| it.file_type().is_file());
    for file in files {
        assert!(!String::from_utf8_lossy(&fs::read(file.path()).unwrap()).contains("blessed on"), "{file:?}");
    }
}
