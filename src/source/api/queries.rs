//! The cases of a `clGet...Info` call: each name's size, type and value, and the ways to ask wrongly.

use super::table::TableBlock;

/// `query` has `#` for the name and `@` for its last three arguments. A row is some names, their type, checks, and their first version.
pub fn add_cases(block: &mut TableBlock, query: &str, rows: &[[&str; 4]]) {
    let ask = |name: &str, rest: &str| query.replace('#', name).replace('@', rest);
    for (name, [_, kind, checks, since]) in
        rows.iter().flat_map(|row| row[0].split(' ').map(move |name| (name, row)))
    {
        let element = if *kind == "text" { "char" } else { kind.trim_end_matches("[]") };
        let need = match *since {
            "" => String::new(),
            since => format!("require(version >= {}, \"OpenCL {since}\");", since.replace('.', "")),
        };
        let start = format!(
            "{need}\n{}\nsize_t size = SIZE_MAX;\n{};\nexpect(size < 1 << 24);\n{element} *values = poisoned(size + 64);",
            block.given,
            ask(name, "0, NULL, &size")
        );
        let shape = match *kind {
            "text" => "expect(size > 0 && memchr(values, 0, size) == values + size - 1);".to_owned(),
            _ if kind.ends_with("[]") => {
                "expect(size % sizeof *values == 0); size_t count = size / sizeof *values;".to_owned()
            }
            "cl_bool" => "expect(size == 4); cl_bool value = *values; expect(value <= CL_TRUE);".to_owned(),
            _ => format!("expect(size == sizeof *values); {kind} value = *values;"),
        };
        let answer = format!(
            "{start}\nif (size > 0) {};\nexpect_written(values, size);\n{shape}\n\
             size_t told = SIZE_MAX; void *again = poisoned(size + 64);\n{};\nexpect(told == size); expect_bytes(again, values, size);\n{checks}\n\
             told = SIZE_MAX; {}; expect(told == size);\nif (size > 0) {{ told = SIZE_MAX; {}; expect(told == size); }}",
            ask(name, "size, values, NULL"),
            ask(name, "size + 64, again, &told"),
            ask(name, "1, NULL, &told"),
            ask(name, "size, again, &told"),
        );
        block.cases.push((name.to_owned(), answer));
        let cramped = format!(
            "{start}\nif (size > 0) {{\nfails({}, CL_INVALID_VALUE);\nexpect_poison((char *)values + size - 1, 64);\n}}",
            ask(name, "size - 1, values, NULL")
        );
        block.shared_cases.push((format!("refuses too little room for {name}"), cramped));
    }
    block.call = ask("0x0ff0", "8192, scratch(), NULL");
    block.shared_cases.push(("refuses an unknown name".to_owned(), block.refusal("VALUE", "", "")));
    block.call = ask(rows[0][0].split(' ').next().unwrap_or_default(), "8192, scratch(), NULL");
}
