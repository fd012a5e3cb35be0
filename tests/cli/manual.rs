//! `--help`, shell completions and the manual page.

use crate::harness::Sandbox;

#[test]
fn help_has_examples_and_keeps_the_exit_statuses() {
    let sandbox = Sandbox::new();
    let help = sandbox.clcheck(&["run", "--help"]).stdout;
    assert!(
        help.contains("Examples:\n  # ")
            && help.contains("\n  clcheck run ")
            && help.contains("Exit status: 0"),
        "{help}"
    );
    assert!(sandbox.clcheck(&["--help"]).stdout.contains("\n  clcheck devices\n"));
}

#[test]
fn bash_completes_a_subcommands_options() {
    let sandbox = Sandbox::new();
    sandbox.write("completions", sandbox.clcheck(&["completions", "bash"]).stdout);
    let script = "source completions; COMP_WORDS=(clcheck repro --ou); COMP_CWORD=2; _clcheck clcheck --ou repro; echo ${COMPREPLY[*]}";
    let completed = sandbox.program("bash").args(["-c", script]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&completed.stdout), "--output\n");
    assert_eq!(sandbox.clcheck(&["completions", "dos"]).status, 2);
}

#[test]
fn the_manual_page_covers_the_subcommands() {
    let page = Sandbox::new().clcheck(&["man"]).stdout;
    for part in [
        ".TH clcheck 1",
        ".SH \"CLCHECK RUN\"",
        r"\-\-update\-baseline",
        ".SH \"CLCHECK REPRO\"",
        ".SS EXAMPLES",
    ] {
        assert!(page.contains(part), "`{part}` is not in:\n{page}");
    }
}
