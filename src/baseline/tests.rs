//! Verdicts and updates, on records made up for the purpose.

use std::path::Path;

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::device::Phase;
use crate::outcome::{Attempt, Baseline, CaseResult, Entry, Finding, Loss, Record, TargetId};
use crate::plan::{CaseName, FileId, Line, SkipReason};
use crate::testing::seeded;

const KINDS: [&str; 9] = ["pass", "warn", "skip", "listed", "flaky", "fail", "unbuilt", "crash", "timeout"];

fn attempt(kind: &str) -> Attempt {
    let lost = |loss| Finding::Lost { phase: Phase::Launch, loss };
    Attempt::from(match kind {
        "pass" => return Attempt::default(),
        "warn" => Finding::Caution { line: Line(1), text: String::new() },
        "skip" => Finding::Skipped { reason: SkipReason::LocalSize },
        "listed" => Finding::Skipped { reason: SkipReason::Listed },
        "flaky" => Finding::Flaky,
        "fail" => Finding::Binding { problem: String::new(), line: Line(1) },
        "unbuilt" => Finding::BuiltUnexpectedly,
        "crash" => lost(Loss::Garbled),
        "timeout" => lost(Loss::Deadline { milliseconds: 1 }),
        _ => Finding::NoWorker { cause: kind.to_owned() },
    })
}

/// The file `dir/f`, which is Piglit's `program@execute@f`. A case of kind `-` is left out.
fn record(names: &[&str], kinds: &str, baseline: &str) -> Record {
    let cases = || names.iter().zip(kinds.split(' '));
    let [run, left_out] =
        [false, true].map(|out| cases().filter(|it| (it.1 == "-") == out).map(|it| it.0).collect::<Vec<_>>());
    let header = json!({
        "format": 1, "clcheck": "", "started": 0, "host": "",
        "options": {"compare": "strict", "timeout_ms": 1, "build_timeout_ms": 1, "isolate": false, "retries": 0,
                    "deny_warnings": false, "filter": [], "exclude": []},
        "targets": [{"name": "t", "device": {}, "build_options": "", "environment": {}, "rerun": []}],
        "files": [{"id": "dir/f", "path": "", "digest": "", "cases": run, "left_out": left_out,
                   "piglit_name": "program@execute@f"}],
    });
    let mut record = Record::new(serde_json::from_value(header).unwrap());
    let baseline = parse_baseline(Path::new("b"), baseline).unwrap();
    let gone = gone_names(
        &baseline.rows,
        |name| ["dir/f", "program@execute@f", "dir/other"].contains(&name),
        |_| false,
    );
    record.header.targets[0].lists.baseline = Some(Baseline { gone, ..baseline });
    for (name, kind) in cases().filter(|case| case.1 != "-") {
        record.apply(Entry::Case(CaseResult {
            size: None,
            bugs: Vec::new(),
            covers: Vec::new(),
            listed_formats: Vec::new(),
            target: TargetId(0),
            file: FileId::new("dir/f"),
            case: CaseName::new(name),
            line: Line(1),
            attempt: attempt(kind),
            other_attempts: Vec::new(),
        }));
    }
    record
}

fn verdicts(record: &Record) -> String {
    let word = |case: &Judged| format!("{:?}", case.verdict).split('(').next().unwrap().to_lowercase();
    Assessment::of(record).cases().map(word).collect::<Vec<_>>().join(" ")
}

fn updated(names: &[&str], kinds: &str, baseline: &str) -> String {
    update(Path::new("b"), baseline, &record(names, kinds, ""), TargetId(0)).unwrap().0
}

/// Without what clcheck adds for itself: its mark and its signatures.
fn statuses(names: &[&str], kinds: &str, baseline: &str) -> String {
    let ours = regex::Regex::new("# clcheck: .*\n\n|[,;]sig=[^,\n]*").unwrap();
    ours.replace_all(&updated(names, kinds, baseline), "").into_owned()
}

const ABC: [&str; 3] = ["a", "b", "c"];

#[test]
fn any_change_from_a_cases_row_is_unexpected() {
    let table = [
        // pass warn skip listed flaky fail unbuilt crash timeout
        ("Pass", "fine fine fine fine flake new new new new"),
        ("Warn", "fine known fine fine flake new new new new"),
        ("Fail", "fixed fixed fixed fine flake known known changed changed"),
        ("Crash", "fixed fixed fixed fine flake changed changed known changed"),
        ("Timeout", "fixed fixed fixed fine flake changed changed changed known"),
        ("Missing", "fixed fixed fixed fine flake changed changed changed changed"),
        ("ExpectedFail", "fixed fixed fixed fine flake known known known changed"),
    ];
    for (status, expected) in table {
        let baseline: String = KINDS.iter().map(|name| format!("dir/f::{name},{status}\n")).collect();
        assert_eq!(verdicts(&record(&KINDS, &KINDS.join(" "), &baseline)), expected, "{status}");
    }
    assert_eq!(verdicts(&record(&ABC, "no-worker", "dir/f::a,Fail")), "new");
}

#[test]
fn a_files_row_covers_only_what_piglit_could_not_report() {
    let table = [
        ("dir/f,Fail", "unbuilt unbuilt unbuilt", "known known known"),
        ("dir/f,Fail", "pass pass pass", "fixed fixed fixed"),
        ("dir/f,Fail", "pass fail pass", "fine new fine"),
        ("dir/f,Fail", "pass crash pass", "fine changed fine"),
        ("dir/f,Fail\ndir/f::b,Fail", "pass fail pass", "fine known fine"),
        ("dir/f,Fail\ndir/f::b,Fail", "unbuilt unbuilt unbuilt", "new known new"),
        ("dir/f,Fail\ndir/f::b,Fail", "pass pass pass", "fine fixed fine"),
        ("dir/f,Crash", "fail crash fail", "new known known"),
        ("dir/f,Crash", "pass crash pass", "fine known fine"),
        ("dir/f,Crash", "pass pass pass", "fixed fixed fixed"),
        ("dir/f,Crash", "pass - pass", "fine fine"),
        ("dir/f,Crash", "pass listed pass", "fine fine fine"),
        ("dir/f,Crash\ndir/f::a,Fail", "fail pass pass", "known fixed fixed"),
        ("dir/f,Crash\ndir/f::a,Crash", "crash fail pass", "known new fine"),
    ];
    for (baseline, kinds, expected) in table {
        assert_eq!(verdicts(&record(&ABC, kinds, baseline)), expected, "{baseline} with {kinds}");
    }
}

#[test]
fn a_row_means_the_case_whose_spelling_is_closest() {
    let names = ["3D, x", "++n", "--n", "N", "n", "a,b", "a-b", "#1", "m@il::x"];
    let table = [
        ("dir/f::3D, x", 0),
        ("dir/f::3D- x", 0),
        ("program@execute@f@3D- x", 0),
        ("Program@Execute@F@3d, x", 0),
        ("program@execute@f@--n", 2),
        ("program@execute@f@N", 3),
        ("program@execute@f@n", 4),
        ("dir/f::a,b", 5),
        ("dir/f::a-b", 6),
        ("program@execute@f@(null)", 7),
        ("dir/f::m@il::x", 8),
        ("program@execute@f@m@il::x", 8),
    ];
    for (name, index) in table {
        let record = record(&names, &["fail"; 9].join(" "), &format!("{name},Fail,0.25\n"));
        let known: Vec<_> =
            verdicts(&record).split(' ').enumerate().filter(|it| it.1 == "known").map(|it| it.0).collect();
        assert_eq!(known, [index], "{name}");
    }
    assert_eq!(verdicts(&record(&["N", "n"], "fail -", "dir/f::n,Fail")), "new");
}

#[test]
fn stale_rows_are_told_from_those_that_did_not_run() {
    let baseline = "dir/f::a,Fail\nprogram@execute@f@a,Fail\ndir/f::b,Fail\ndir/f::z,Fail\n\
                    dir/other::z,Fail\ndir/gone,Fail\napi@clsetkernelarg@Input checks,Fail\n";
    let binding = BoundBaseline::all(&record(&ABC, "fail - pass", baseline).header).remove(0);
    let stale: Vec<_> = binding.stale.iter().map(|(row, why)| (row.line.0, *why)).collect();
    assert_eq!(
        stale,
        [(2, Staleness::Repeats(Line(1))), (4, Staleness::NoSuchCase), (6, Staleness::NoSuchFile)]
    );
    assert_eq!(binding.foreign, 1);
}

#[test]
fn an_update_touches_only_what_changed() {
    let before = "# why\nprogram@execute@f,Fail\nprogram@execute@f@b,Fail,a note\n\n# other\napi@x,Fail";
    let after = "# why\nprogram@execute@f,Crash\nprogram@execute@f@b,Crash,a note\n\n# other\napi@x,Fail\n\n\
                 program@execute@f@c- d,Fail\n";
    assert_eq!(statuses(&["a", "b", "c, d"], "pass crash fail", before), after);
    assert_eq!(statuses(&ABC, "pass pass pass", before), "# other\napi@x,Fail\n");
    for undecided in ["-", "flaky", "listed", "no-worker"] {
        assert_eq!(statuses(&ABC, &format!("pass {undecided} pass"), before), format!("{before}\n"));
    }
    assert_eq!(statuses(&ABC, "unbuilt unbuilt unbuilt", ""), "program@execute@f,Fail\n");
    assert_eq!(statuses(&["a,b", "a-b"], "fail pass", "x,Fail\n"), "x,Fail\ndir/f::a,b,Fail\n");
    assert_eq!(
        statuses(&ABC, "fail fail pass", "dir/f::a;fail\nx;Fail\n"),
        "dir/f::a;fail\ndir/f::b;Fail\nx;Fail\n"
    );
}

#[test]
fn a_comment_goes_with_the_last_of_its_rows() {
    let before = "# one\ndir/f::a,Fail\n# two\n# more\ndir/f::b,Fail\ndir/f::c,Fail\n";
    assert_eq!(statuses(&ABC, "pass pass fail", before), "# two\n# more\ndir/f::c,Fail\n");
    assert_eq!(statuses(&ABC, "fail pass pass", before), "# one\ndir/f::a,Fail\n");
}

#[test]
fn a_written_baseline_knows_each_failure_and_each_skip() {
    let written = updated(&ABC, "fail skip pass", "dir/f::a,Fail\n");
    for (kinds, expected) in [
        ("fail skip pass", "known fine fine"),
        ("unbuilt skip pass", "changed fine fine"),
        ("fail skip skip", "known fine new"),
        ("fail pass listed", "known fixed fine"),
        ("fail fail pass", "known changed fine"),
    ] {
        assert_eq!(verdicts(&record(&ABC, kinds, &written)), expected, "{written}");
    }
    let dormant = updated(&ABC, "skip skip pass", &written);
    assert_eq!(verdicts(&record(&ABC, "skip skip pass", &dormant)), "fine fine fine");
    assert_eq!(verdicts(&record(&ABC, "fail skip pass", &dormant)), "known fine fine");
    assert_eq!(updated(&ABC, "fail skip pass", &dormant), written);
}

#[test]
fn a_baseline_from_a_spreadsheet_says_the_same() {
    for text in [
        "Name;Status\n;\n\"# why; so\";\ndir/f::a;FAIL;;\n",
        "sep=,\n\"name\",\"result\"\n\"dir/f::a\",\"Fail\",\"a note\"\n,,\n",
        "dir/f::a\tFail\n",
        "# joined\n\u{feff}\"dir/f::a,Fail\"\n",
    ] {
        assert_eq!(verdicts(&record(&ABC, "fail fail", text)), "known new", "{text}");
    }
    let names = ["say \"a, b\"", r"a\b"];
    assert_eq!(
        verdicts(&record(&names, "fail fail", "\"dir/f::say \"\"a, b\"\"\",Fail\ndir/f::a\\\\b,Fail")),
        "known known"
    );
}

fn any_baseline() -> impl Strategy<Value = String> {
    let status =
        prop::sample::select(vec!["Fail", "Crash", "Timeout", "Warn", "Pass", "ExpectedFail", "Missing"]);
    let names = ["dir/f", "dir/f::a", "dir/f::b", "dir/f::c", "program@execute@f", "program@execute@f@a"];
    let rows = prop::collection::vec(prop::option::weighted(0.4, status), names.len());
    rows.prop_map(move |rows| {
        names
            .iter()
            .zip(rows)
            .filter_map(|(name, status)| Some(format!("# {name}\n{name},{}\n", status?)))
            .collect()
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn after_an_update_nothing_is_unexpected(
        before in any_baseline(),
        kinds in prop::collection::vec(prop::sample::select([&KINDS[..], &["-"]].concat()), 3),
    ) {
        let after = updated(&ABC, &kinds.join(" "), &before);
        let record = record(&ABC, &kinds.join(" "), &after);
        prop_assert!(!Assessment::of(&record).has_surprises(), "{after}{}", verdicts(&record));
        prop_assert_eq!(&updated(&ABC, &kinds.join(" "), &after), &after);
        let kept = |text: &str| {
            let unrun: Vec<_> = ABC.iter().zip(&kinds).filter(|it| *it.1 == "-").map(|it| format!("::{},", it.0)).collect();
            let is_kept = |line: &&str| unrun.iter().any(|name| line.contains(name));
            text.lines().filter(is_kept).map(str::to_owned).collect::<Vec<_>>()
        };
        prop_assert_eq!(kept(&after), kept(&before));
    }

    #[test]
    fn no_text_makes_the_reader_panic(text in "(Fail|[,@#é \n\t]|::|program@|dir/f|\\PC){0,12}") {
        if parse_baseline(Path::new("b"), &text).is_ok() {
            updated(&ABC, "fail pass crash", &text);
        }
    }
}

#[test]
fn a_shipped_line_means_only_clchecks_own_tests() {
    let mut files = record(&ABC, "fail fail fail", "").header.files;
    let mut takes_in = |pattern: &str, is_shipped, suite: Option<&str>| {
        files[0].suite = suite.map(crate::outcome::ShortName::from_words);
        let line = patterns::ListLine { place: String::new(), pattern: pattern.to_owned(), is_shipped };
        let mut lists = crate::outcome::Lists::default();
        let patterns = survey(vec![line], ListKind::Skips, &files, |_| false, &mut lists).unwrap();
        ListedCases::of(&patterns, &lists, &files).has(&files[0].id, Some(&CaseName::new("a")))
    };
    for pattern in ["^dir/", "dir/f", "dir/f::a"] {
        assert!(takes_in(pattern, true, Some("language")) && takes_in(pattern, false, None), "{pattern}");
        assert!(!takes_in(pattern, true, None), "{pattern}");
    }
}
