//! The HTML report, in a real browser.

use std::fs;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::causes::three_causes;
use crate::harness::{Driver, Sandbox, project};
use crate::samples;

const NAME: &str = "<script>";
const LOG: &str = "</script><!--<img src=x onerror=alert(1)>&amp;";
const SELECTED: &str = "#tree [aria-selected=true] .name";

/// A 300 x 200 range with one wrong element, in a case and a kernel that try to be markup.
fn hostile_file() -> String {
    format!(
        "/*!\n[config]\n[test]\nname: {NAME}\nkernel_name: k\ndimensions: 2\nglobal_size: 300 200 0\n\
         arg_out: 0 buffer int[60000] repeat 7\n!*/\n\
         kernel void k(global int *out) {{\n  size_t at = get_global_id(1) * 300 + get_global_id(0);\n  \
         out[at] = at == 30151 ? 8 : 7;\n  if (at == 0) printf(\"{LOG}\\x1b\\n\");\n}}\n"
    )
}

#[test]
fn a_failure_shows_whole_and_as_text_without_its_tests() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    sandbox.run_file("<b>.cl", hostile_file()).gives("fail");
    fs::remove_file(sandbox.path("<b>.cl")).unwrap();
    assert_eq!(sandbox.clcheck(&["report", "out", "--output", "later"]).status, 1);

    browser.open(&sandbox.path("later/report.html"));
    assert_eq!(browser.texts("h1, #detail h2"), ["1 unexpected outcome", NAME]);
    assert_eq!(browser.texts("#tree .leaf"), [format!("<b>::{NAME}")]);
    assert_eq!(browser.texts("#detail .log"), [format!("  | {LOG}\\x1b")]);
    assert_eq!(browser.texts("#detail .marked"), ["arg_out: 0 buffer int[60000] repeat 7"]);
    let detail = browser.texts("#detail").concat();
    for text in ["out[30151] at (151, 100): expected 7", "out[at] = at == 30151", "Wrong at (151, 100)"] {
        assert!(detail.contains(text), "`{text}` is not in: {detail}");
    }
    let widths = "Promise.all([...document.images].map(it => it.decode().then(() => it.naturalWidth)))";
    assert_eq!(browser.evaluate(widths), json!([100, 100, 100]));
    assert_eq!(browser.complaints(), [""; 0]);

    let fetch = "fetch('data:,').then(() => 'allowed', () => 'refused')";
    assert_eq!(browser.evaluate(fetch), "refused", "the policy is in force");
}

#[test]
fn two_nights_can_be_searched_and_walked_by_keyboard() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    let file =
        |kinds| samples::file(kinds).replace("name: pass", "name: case").replace("name: fail", "name: case");
    sandbox.write("a.cl", file("pass fail fail pass")).clcheck(&["run", "a.cl", "--output", "one"]);
    sandbox.write("a.cl", file("fail pass fail pass pass")).write("b.cl", file("pass pass"));
    sandbox
        .write("skips", "b::case 1")
        .clcheck(&["run", "a.cl", "b.cl", "--skips", "skips", "--output", "two"]);
    sandbox.clcheck(&["report", "one", "two", "--output", "both"]);

    browser.open(&sandbox.path("both/report.html")).press("2");
    let columns = browser.texts("#tree .head .cell");
    assert_eq!(columns[1], format!("{}-2", columns[0]));
    assert_eq!(
        browser.texts("#tree .group .clipped, #tree .leaf"),
        ["Regressions", "a::case 0", "New failures", "a::case 2", "Fixes", "a::case 1"]
    );
    assert_eq!(browser.press("ArrowDown j").texts("#detail h2"), ["case 2"]);
    assert_eq!(browser.press("Enter").evaluate("document.activeElement.id"), "detail");
    assert_eq!(browser.press("Escape ArrowLeft ArrowLeft").texts("#tree .leaf"), ["a::case 0", "a::case 1"]);

    assert_eq!(browser.press("3").texts("#tree .leaf"), ["a", "b"]);
    assert_eq!(
        browser.press("End ArrowRight ArrowRight").texts("#tree [aria-selected=true] .pill"),
        ["pass"]
    );
    assert_eq!(browser.press("/").type_in("DIFFERS -\"case 0\"").texts("#tally"), ["2 cases of 7"]);
    assert_eq!(browser.press("Enter End").texts(SELECTED), ["case 2"]);
    assert_eq!(browser.press("/ Escape").texts("#tally"), ["7 cases"]);
    browser.evaluate("document.querySelector('[data-column=\"1\"] [data-word=fail]').click()");
    assert_eq!(browser.texts("#tree [aria-level='2'] .name"), ["case 0", "case 2"]);

    assert_eq!(
        browser.follow(&format!("view=attention&column={}", columns[0])).texts("#tree .leaf"),
        ["a::case 1", "a::case 2"]
    );
    browser.follow("view=skips");
    assert_eq!(browser.texts("#tree .leaf"), ["b::case 1"]);
    assert_eq!(browser.press("5").texts("#builds .leaf").len(), 2);
    assert_eq!(browser.complaints(), [""; 0]);
}

#[test]
fn an_old_record_opens_and_a_large_one_makes_only_the_rows_in_view() {
    let Some(mut browser) = Browser::start() else { return };
    let (sandbox, fixture) = (Sandbox::new(), project("tests/records/format-1.jsonl"));
    sandbox.clcheck(&["report", fixture.to_str().unwrap(), "--output", "old"]);
    assert!(browser.open(&sandbox.path("old/report.html")).texts("#tree").concat().contains("SIGSEGV"));

    let mut header: Value =
        serde_json::from_str(fs::read_to_string(fixture).unwrap().lines().next().unwrap()).unwrap();
    let names: Vec<String> = (0..5000).map(|number| format!("case {number}")).collect();
    header["files"] = json!([{"id": "a", "path": "a.cl", "digest": "", "cases": names}]);
    sandbox.write("large.jsonl", format!("{header}\n")).clcheck(&[
        "report",
        "large.jsonl",
        "--output",
        "large",
    ]);
    browser.open(&sandbox.path("large/report.html"));
    assert_eq!(browser.texts("h1"), ["The run is incomplete"]);
    assert_eq!(browser.press("2 End").texts(SELECTED), ["case 4999"]);
    assert!(browser.texts("#tree .row").len() < 100);
    assert_eq!(browser.complaints(), [""; 0]);
}

#[test]
fn built_ins_share_a_page_with_files_and_get_a_chart() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    // A real sweep is slow in a debug build, so a run of files is dressed up as one.
    let mut record = sandbox.run_file("b.cl", samples::file("pass fail pass")).record;
    record[0]["options"]["depth"] = "quick".into();
    let errors = [("pass 0", 2.0, Some(4)), ("fail 1", 4.5, Some(4)), ("pass 2", 9.0, None)];
    for (name, worst, limit) in errors {
        let case = record.iter_mut().find(|line| line["type"] == "case" && line["case"] == name).unwrap();
        case["accuracy"] = json!({"worst_ulp": worst, "limit_ulp": limit, "inputs": []});
    }
    sandbox.write("maths", record.iter().map(|line| format!("{line}\n")).collect::<String>());
    sandbox.run_file("a.cl", samples::file("pass")).exits(0);
    assert_eq!(sandbox.clcheck(&["report", "out", "maths", "--output", "both"]).status, 1);

    browser.open(&sandbox.path("both/report.html"));
    assert_eq!(browser.follow("view=tests").texts("#tree .head .cell").len(), 1);
    assert_eq!(browser.follow("view=tests&split=run").texts("#tree .head small"), ["out", "maths"]);
    assert_eq!(browser.follow("view=accuracy").texts(".figures"), ["2 of 4", "4.5 of 4fail", "9, no limit"]);
    assert!(browser.texts("#detail").concat().contains("worst error 2.000 ulp (limit 4)"));
    let bars =
        "[...document.querySelectorAll('.gauge i')].map(it => [it.className, parseInt(it.style.width)])";
    assert_eq!(browser.evaluate(bars), json!([["good", 35], ["bad", 73]]), "the limit is at 70");
    assert_eq!(browser.complaints(), [""; 0]);
}

#[test]
fn a_run_that_cannot_begin_leaves_no_green_page() {
    let sandbox = Sandbox::new();
    sandbox.run_file("a.cl", samples::file("pass")).exits(0);
    assert!(sandbox.read("out/report.html").contains("<title>All as expected"));
    sandbox.run(&["a.cl", "--require-driver", "<absent>"]).exits(3);
    let page = sandbox.read("out/report.html");
    assert!(page.contains("<title>No results") && page.contains("&#60;absent&#62;"), "{page}");
}

#[test]
fn the_page_opens_on_the_causes_and_back_and_reload_keep_the_view() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    three_causes(&sandbox);
    sandbox.run(&["t"]);
    browser.open(&sandbox.path("out/report.html"));
    assert_eq!(browser.texts("#tree .group .count"), ["3", "1", "1"]);
    let detail = browser.texts("#detail").concat();
    assert!(detail.contains("The simplest is t/b::t") && detail.contains("--device "), "{detail}");

    browser.press("3 /").type_in("t/").type_in("e").press("Enter End");
    assert_eq!(browser.texts("#detail h2"), ["fail 1"]);
    assert_eq!(browser.go(-1).texts("#detail h2, #tally"), ["2 cases of 6", "pass 0"]);
    assert_eq!(browser.go(-1).texts("#tally"), ["6 cases"]);
    assert_eq!(
        browser.go(-1).evaluate("document.querySelector('#tabs [aria-selected=true]').id"),
        "tab-causes"
    );

    browser.press("3 ArrowDown ArrowDown").click("#theme").reload();
    assert_eq!(browser.texts("#detail h2"), ["t/c"]);
    assert_eq!(browser.evaluate("document.documentElement.style.colorScheme"), "dark");

    assert_eq!(browser.follow("case=t/gone::t").texts("#notice"), ["This report has no case t/gone::t."]);
    assert_eq!(browser.follow("case=t/e::pass 0").texts("#notice, #detail h2"), ["", "pass 0"]);
    let notice = browser.follow("view=attention&search=t/e").texts("#notice");
    assert_eq!(notice, ["This view leaves out 1 case. Show all 2 under Tests"]);
    assert_eq!(browser.complaints(), [""; 0]);
}

#[test]
fn a_phone_keeps_the_selection_in_sight_and_every_pill_can_be_read() {
    let Some(mut browser) = Browser::start() else { return };
    let sandbox = Sandbox::new();
    sandbox.run_file("a.cl", samples::file(&["fail"; 40].join(" ")));
    sandbox.unfinish().clcheck(&["report", "out", "--output", "cut"]);
    browser.resize(390, 600).open(&sandbox.path("cut/report.html"));
    assert_eq!(
        browser.evaluate("document.title"),
        "The run is incomplete, with 39 unexpected outcomes · clcheck"
    );
    assert_eq!(browser.texts("#detail .block div").iter().filter(|line| *line == "[test]").count(), 1);

    let is_in_sight = "(({ top, bottom }) => top >= 0 && bottom <= innerHeight + 1)(
        document.querySelector('#tree [aria-selected=true]').getBoundingClientRect())";
    for key in ["ArrowDown"; 25].into_iter().chain(["End", "Home"]) {
        assert_eq!(browser.press(key).evaluate(is_in_sight), true, "after {key}");
    }

    let least_contrast = "(() => {
        const canvas = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
        const luminance = (...layers) => {
            for (canvas.fillStyle of layers) canvas.fillRect(0, 0, 1, 1);
            const linear = [...canvas.getImageData(0, 0, 1, 1).data].map((it) => ((it / 255 + 0.055) / 1.055) ** 2.4);
            return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
        };
        const row = document.querySelector('#tree [aria-selected=true]');
        return Math.min(...['light', 'dark'].flatMap((scheme) => ['bad', 'fixed', 'warn', 'missing', 'known', 'good', 'skip'].map((tone) => {
            document.documentElement.style.colorScheme = scheme;
            const pill = row.appendChild(Object.assign(document.createElement('span'), { className: `pill ${tone}` }));
            const { color, backgroundColor } = getComputedStyle(pill);
            const pair = [luminance(color), luminance(getComputedStyle(row).backgroundColor, backgroundColor)];
            return Math.max(...pair) / Math.min(...pair);
        })));
    })()";
    let contrast = browser.evaluate(least_contrast).as_f64().unwrap();
    assert!(contrast >= 4.5, "{contrast}");
}

#[test]
fn accuracy_shows_a_function_that_must_be_exact_and_cuts_no_figure() {
    let (Some(mut browser), Some(sandbox)) = (Browser::start(), Sandbox::on(Driver::Rusticl)) else { return };
    sandbox.builtins(&["math/fma", "erfc", "--filter", "::float"]).gives("fail fail");
    browser.resize(800, 700).open(&sandbox.path("out/report.html")).follow("view=accuracy");
    let figures = browser.texts(".figures");
    assert!(figures[0] == "not exactknown" && figures[1].ends_with(" of 16known"), "{figures:?}");
    let is_cut =
        "[...document.querySelectorAll('.figures, .figures *')].some(it => it.scrollWidth > it.clientWidth)";
    assert_eq!(browser.evaluate(is_cut), false);
}
