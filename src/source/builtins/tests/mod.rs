mod inputs;
mod reference;

use super::lower::{TypedFunction, base_types, functions};
use crate::plan::Depth;

/// Every sweep, with the id of its case.
fn subjects(depth: Depth) -> impl Iterator<Item = (String, TypedFunction)> {
    functions().flat_map(move |(id, rows)| {
        let subjects = base_types(rows).flat_map(move |base| TypedFunction::all(rows, base, depth));
        subjects.map(move |subject| (format!("{id}::{}", subject.base), subject))
    })
}

fn subject(case: &str, depth: Depth) -> TypedFunction {
    let (name, base) = case.split_once("::").unwrap();
    let (_, rows) = functions().find(|(id, _)| id.as_str() == format!("builtins/{name}")).expect(case);
    TypedFunction::all(rows, base_types(rows).find(|it| it.name() == base).expect(case), depth).remove(0)
}
