//! The calls of a lanewise function. Neighbouring rows are the lanes of one vector, so a variant of
//! width 4 keeps a quarter of the work-items busy, and all variants' results lie alike.

use super::source::{element, row_in};
use super::variant::{Space, Variant, vector};
use crate::plan::Sweep;
use crate::source::builtins::function::{FunctionParameter, Syntax, WIDEST};
use crate::source::builtins::lower::TypedFunction;

pub(super) fn statements(subject: &TypedFunction, syntax: Syntax, variants: &[Variant]) -> Vec<String> {
    let has_local = variants.iter().any(|variant| variant.space == Space::Local);
    let shared = subject.function.pointee.filter(|_| has_local).map(|pointee| {
        format!("local {} shared[{}];", vector(element(subject, pointee.of), WIDEST), Sweep::GROUP_SIZE)
    });
    let calls = variants
        .iter()
        .enumerate()
        .map(|(number, variant)| KernelWriter { subject, syntax, variant, number }.statement());
    shared.into_iter().chain(calls).collect()
}

struct KernelWriter<'a> {
    subject: &'a TypedFunction,
    syntax: Syntax,
    variant: &'a Variant,
    number: usize,
}

impl KernelWriter<'_> {
    fn statement(&self) -> String {
        let (function, width) = (self.subject.function, self.variant.width);
        let result = FunctionParameter { name: "result", of: function.result };
        if !self.variant.scalars.is_empty() {
            // Each row has scalars of its own, so each gets a call, of which only its lane is kept.
            let call = self.call(&format!("i / {width}"), None);
            let (lane, row) = (element(self.subject, result.of), row_in(self.number));
            return format!(
                "{{ union {{ {lane}{width} vector; {lane} lanes[{width}]; }} r; r.vector = {call}; \
                 result[{row}] = r.lanes[i % {width}]; }}"
            );
        }
        let body = match (self.syntax, function.pointee) {
            (Syntax::Store(_), _) => format!("{};", self.call("i", None)),
            (_, None) => self.store(result, &self.call("i", None)),
            (_, Some(pointee)) => {
                let of = self.vector_of(pointee);
                let with = |pointer: &str| self.store(result, &self.call("i", Some(pointer)));
                match self.variant.space {
                    Space::Private => {
                        format!("{of} second; {} {}", with("&second"), self.store(pointee, "second"))
                    }
                    Space::Local => format!(
                        "local {of} *second = (local {of} *)(shared + get_local_id(0)); {} {}",
                        with("second"),
                        self.store(pointee, "*second")
                    ),
                    Space::Global | Space::Constant => {
                        with(&format!("(global {of} *){} + i", self.results(pointee)))
                    }
                }
            }
        };
        if width == 1 { format!("{{ {body} }}") } else { format!("if (i < n / {width}) {{ {body} }}") }
    }

    fn vector_of(&self, parameter: FunctionParameter) -> String {
        vector(element(self.subject, parameter.of), self.variant.width)
    }

    /// Where this variant's results begin.
    fn results(&self, FunctionParameter { name, .. }: FunctionParameter) -> String {
        if self.number == 0 { name.to_owned() } else { format!("({name} + {} * n)", self.number) }
    }

    fn call(&self, index: &str, pointer: Option<&str>) -> String {
        let function = self.subject.function;
        let load =
            |(at, &parameter): (usize, &FunctionParameter)| match self.variant.argument_width(function, at) {
                1 => format!("{}[i]", parameter.name),
                3 => {
                    let lanes = [0, 1, 2].map(|lane| format!("{}[{index} * 3 + {lane}]", parameter.name));
                    format!("({})({})", self.vector_of(parameter), lanes.join(", "))
                }
                _ => format!("((global const {} *){})[{index}]", self.vector_of(parameter), parameter.name),
            };
        let arguments: Vec<String> =
            function.parameters.iter().enumerate().map(load).chain(pointer.map(str::to_owned)).collect();
        let name = function.spelt(self.variant.width);
        match self.syntax {
            Syntax::Call => format!("{name}({})", arguments.join(", ")),
            Syntax::Prefix(sign) => format!("{sign}{}", arguments[0]),
            Syntax::Infix(sign) => arguments.join(&format!(" {sign} ")),
            Syntax::Load(_) => format!("{name}(i, (global const half *){})", function.parameters[0].name),
            Syntax::Store(_) => {
                let results = self.results(FunctionParameter { name: "result", of: function.result });
                format!("{name}({}, i, (global half *){results})", arguments[0])
            }
        }
    }

    fn store(&self, to: FunctionParameter, value: &str) -> String {
        let (of, results) = (self.vector_of(to), self.results(to));
        match self.variant.width {
            1 => format!("{results}[i] = {value};"),
            3 => {
                let lanes = [0, 1, 2].map(|lane| format!("{results}[i * 3 + {lane}] = r.s{lane};"));
                format!("{{ {of} r = {value}; {} }}", lanes.join(" "))
            }
            _ => format!("((global {of} *){results})[i] = {value};"),
        }
    }
}
