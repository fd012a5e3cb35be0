//! A kernel as OpenCL C that a person can read. Names are given in the order of their first use.

use std::collections::{BTreeMap, HashMap};

use super::spelling::{self, qualifier};
use super::{
    AddressSpace, Atomic, Binary, Expr, Fences, Fold, FunctionId, Home, Jump, KernelTree, LoopStmt,
    LoopStyle, Op, RecordKind, Stmt, Stmts, Ty, Unary, VariableId,
};
use crate::value::Scalar;

const CHOICE: u8 = 0;
const PREFIX: u8 = 11;
const POSTFIX: u8 = 12;

/// Every name at the program's scope starts with `name`, so that many kernels can share a program.
pub fn print(kernel: &KernelTree, name: &str) -> String {
    let mut printer = Printer {
        kernel,
        name,
        names: BTreeMap::new(),
        stems: HashMap::new(),
        records: Vec::new(),
        head: String::new(),
        text: String::new(),
        depth: 0,
    };
    printer.program();
    printer.head + &printer.text
}

struct Printer<'k> {
    kernel: &'k KernelTree,
    name: &'k str,
    names: BTreeMap<VariableId, String>,
    stems: HashMap<&'static str, usize>,
    records: Vec<Ty>,
    /// Pragmas and the definitions of types.
    head: String,
    text: String,
    depth: usize,
}

impl Printer<'_> {
    fn program(&mut self) {
        let kernel = self.kernel;
        let has = |scalar| kernel.has_lanes(|it| it == scalar);
        if has(Scalar::Double) {
            self.head += "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";
        }
        if has(Scalar::Float) || has(Scalar::Double) {
            self.head += "#pragma OPENCL FP_CONTRACT OFF\n";
        }
        let named = kernel.named();
        let at_home = |home| named.iter().copied().filter(move |&id| kernel.variable(id).home == home);
        for id in at_home(Home::Table) {
            let scalar = kernel.variable(id).ty.layout().scalar_at(0);
            let values = kernel.variable(id).values.iter().map(|&bits| bare_literal(scalar, bits));
            let declared = self.declared(id);
            self.line(&format!("constant {declared} = {{{}}};", Vec::from_iter(values).join(", ")));
        }
        for id in kernel.called() {
            let function = &kernel.functions[id.0];
            let parameters = Vec::from_iter(function.parameters.iter().map(|&it| self.declared(it)));
            let head = self.declarator(&function.result, &self.function(id));
            self.braced(&format!("{head}({})", list(&parameters)), &function.body, "}");
        }
        let parameters = Vec::from_iter(kernel.parameters().into_iter().map(|id| self.parameter(id)));
        self.line(&format!("kernel void {}({}) {{", self.name, list(&parameters)));
        for id in at_home(Home::Local) {
            let declared = self.declared(id);
            self.line(&format!("    local {declared};"));
        }
        self.indented(&kernel.body);
        self.line("}");
    }

    fn function(&self, id: FunctionId) -> String {
        format!("{}_f{}", self.name, self.kernel.called().range(..id).count())
    }

    fn variable(&mut self, id: VariableId) -> String {
        let variable = self.kernel.variable(id);
        let name = self.names.entry(id).or_insert_with(|| {
            let count = self.stems.entry(variable.stem).or_default();
            *count += 1;
            let owner = if variable.home == Home::Table { format!("{}_", self.name) } else { String::new() };
            format!("{owner}{}{}", variable.stem, if *count == 1 { String::new() } else { count.to_string() })
        });
        name.clone()
    }

    fn declared(&mut self, id: VariableId) -> String {
        let name = self.variable(id);
        self.declarator(&self.kernel.variable(id).ty, &name)
    }

    fn parameter(&mut self, id: VariableId) -> String {
        let (variable, name) = (self.kernel.variable(id), self.variable(id));
        let Some(element) = variable.ty.element() else { return self.declared(id) };
        // Whether `restrict` covers another work-item's writes is open, so what a group shares goes without it.
        let mut is_shared = false;
        self.kernel.each_statement(|it| {
            is_shared |=
                variable.home == Home::Output && matches!(it, Stmt::Barrier(Fences::Global | Fences::Both));
        });
        let name = if self.kernel.is_restricted && !is_shared { format!("restrict {name}") } else { name };
        let constness = if variable.home == Home::Input(AddressSpace::Global) { "const " } else { "" };
        format!(
            "{}{constness}{}",
            qualifier(variable.home.space()),
            self.declarator(element, &format!("*{name}"))
        )
    }

    fn declarator(&mut self, ty: &Ty, name: &str) -> String {
        match ty {
            Ty::Void => format!("void {name}"),
            Ty::Number(number) => format!("{number} {name}"),
            Ty::Array(element, length) => self.declarator(element, &format!("{name}[{length}]")),
            Ty::Pointer(space, to) => {
                qualifier(*space).to_owned() + &self.declarator(to, &format!("*{name}"))
            }
            Ty::Record(record) => {
                if !self.records.contains(ty) {
                    let members = record.members.iter().zip('a'..);
                    let members: String =
                        members.map(|(it, name)| self.declarator(&it.0, &name.to_string()) + "; ").collect();
                    let keyword = match record.kind {
                        RecordKind::Struct => "struct",
                        RecordKind::Packed => "struct __attribute__((packed))",
                        RecordKind::Union => "union",
                    };
                    self.head +=
                        &format!("typedef {keyword} {{ {members}}} {}_t{};\n", self.name, self.records.len());
                    self.records.push(ty.clone());
                }
                format!("{}_t{} {name}", self.name, self.records.iter().take_while(|it| *it != ty).count())
            }
        }
    }

    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "    ".repeat(self.depth));
    }

    fn indented(&mut self, block: &[Stmt]) {
        self.depth += 1;
        block.iter().for_each(|statement| self.statement(statement));
        self.depth -= 1;
    }

    fn braced(&mut self, head: &str, body: &[Stmt], tail: &str) {
        self.line(format!("{head} {{").trim_start());
        self.indented(body);
        self.line(tail);
    }

    /// On one line, if it can be.
    fn controlled(&mut self, head: &str, body: &Stmts) {
        match &body[..] {
            [] => self.line(&format!("{head} {{}}")),
            [only] if only.blocks().is_empty() && !matches!(only, Stmt::Declare(..)) => {
                let only = self.simple(only);
                self.line(&format!("{head} {only};"));
            }
            _ => self.braced(head, body, "}"),
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::If(condition, then, otherwise) => {
                let head = format!("if ({})", self.whole(condition));
                self.controlled(&head, then);
                if !otherwise.is_empty() {
                    self.controlled("else", otherwise);
                }
            }
            Stmt::Loop(it) => self.repetition(it),
            Stmt::Switch(value, arms) => {
                let head = format!("switch ({}) {{", self.whole(value));
                self.line(&head);
                for arm in arms {
                    let labels =
                        Vec::from_iter(arm.labels.iter().map(|it| format!("case {}:", self.whole(it))));
                    self.controlled(
                        &if labels.is_empty() { "default:".to_owned() } else { labels.join(" ") },
                        &arm.body,
                    );
                }
                self.line("}");
            }
            Stmt::Labelled(label, body) => self.braced("", body, &format!("}} done{}:;", label.0)),
            simple => {
                let text = self.simple(simple) + ";";
                self.line(&text);
            }
        }
    }

    fn repetition(&mut self, LoopStmt { style, start, condition, step, body }: &LoopStmt) {
        let start = Vec::from_iter(start.iter().map(|it| self.simple(it))).concat();
        let condition = self.whole(condition);
        if *style != LoopStyle::For && !start.is_empty() {
            self.line(&format!("{start};"));
        }
        let stepping = [&body[..], step].concat();
        match style {
            LoopStyle::For => {
                let step = Vec::from_iter(step.iter().map(|it| self.simple(it))).join(", ");
                self.controlled(&format!("for ({start}; {condition}; {step})"), body);
            }
            LoopStyle::While => self.controlled(&format!("while ({condition})"), &stepping),
            LoopStyle::DoWhile => self.braced("do", &stepping, &format!("}} while ({condition});")),
            LoopStyle::Goto(label) => {
                let label = format!("again{}", label.0);
                self.braced(&format!("{label}:"), &stepping, &format!("}} if ({condition}) goto {label};"));
            }
        }
    }

    /// One that holds no block, without its semicolon.
    fn simple(&mut self, statement: &Stmt) -> String {
        match statement {
            Stmt::Declare(id, None) => self.declared(*id),
            Stmt::Declare(id, Some(value)) => {
                format!("{} = {}", self.declared(*id), self.assigned(value))
            }
            Stmt::Assign(place, value) => match (&uncast(value).op, &uncast(value).operands[..]) {
                (Op::Binary(op), [left, right])
                    if left == place && !op.is_comparison() && !op.is_logical() =>
                {
                    match (op, &right.op) {
                        (Binary::Add | Binary::Subtract, Op::Literal(1)) if !right.number().is_float() => {
                            self.at(place, POSTFIX) + &op.sign().repeat(2)
                        }
                        _ => format!("{} {}= {}", self.whole(place), op.sign(), self.whole(right)),
                    }
                }
                _ => format!("{} = {}", self.whole(place), self.assigned(value)),
            },
            Stmt::Evaluate(value) => self.whole(value),
            Stmt::Jump(Jump::Break) => "break".to_owned(),
            Stmt::Jump(Jump::Continue) => "continue".to_owned(),
            Stmt::Jump(Jump::Goto(label)) => format!("goto done{}", label.0),
            Stmt::Return(None) => "return".to_owned(),
            Stmt::Return(Some(value)) => format!("return {}", self.assigned(value)),
            Stmt::Barrier(fences) => format!("barrier({})", spelling::fences(*fences)),
            Stmt::If(..) | Stmt::Loop(_) | Stmt::Switch(..) | Stmt::Labelled(..) => String::new(),
        }
    }

    /// Where C converts a scalar by itself.
    fn assigned(&mut self, value: &Expr) -> String {
        match value.op {
            Op::Literal(bits) => bare_literal(value.number().scalar, bits),
            Op::WorkItem(query, axis) => format!("{}({axis})", spelling::query(query)),
            Op::Cast if matches!(value.operands[0].op, Op::WorkItem(..)) && uncast(value) != value => {
                self.assigned(uncast(value))
            }
            _ => self.whole(uncast(value)),
        }
    }

    fn subscript(&mut self, index: &Expr) -> String {
        let is_id = matches!(uncast(index).op, Op::WorkItem(..)) && index.ty.size() >= 4;
        if is_id { self.assigned(index) } else { self.whole(index) }
    }

    fn whole(&mut self, expr: &Expr) -> String {
        self.at(expr, CHOICE)
    }

    /// In brackets, if it binds less tightly than `least`.
    fn at(&mut self, expr: &Expr, least: u8) -> String {
        let (text, precedence) = self.expression(expr);
        if precedence < least { format!("({text})") } else { text }
    }

    fn arguments(&mut self, operands: &[Expr]) -> String {
        Vec::from_iter(operands.iter().map(|it| self.whole(it))).join(", ")
    }

    fn expression(&mut self, expr: &Expr) -> (String, u8) {
        let (operands, number) = (&expr.operands[..], expr.number());
        let function = match &expr.op {
            Op::Literal(bits) => return (spelling::literal(number.scalar, *bits), PREFIX),
            Op::Lookup(_) => return ("data".to_owned(), PREFIX),
            Op::Variable(id) => return (self.variable(*id), POSTFIX),
            Op::Index if matches!((&operands[0].ty, &operands[1].op), (Ty::Pointer(..), Op::Literal(0))) => {
                return (format!("*{}", self.at(&operands[0], PREFIX)), PREFIX);
            }
            Op::Index => {
                return (
                    format!("{}[{}]", self.at(&operands[0], POSTFIX), self.subscript(&operands[1])),
                    POSTFIX,
                );
            }
            Op::Member(index) => {
                let base = self.at(&operands[0], POSTFIX);
                return (format!("{base}.{}", char::from(b'a' + *index as u8)), POSTFIX);
            }
            Op::Swizzle(lanes) => {
                let lanes = spelling::lanes(operands[0].number(), lanes);
                return (format!("{}.{lanes}", self.at(&operands[0], POSTFIX)), POSTFIX);
            }
            Op::AddressOf => return (format!("&{}", self.at(&operands[0], PREFIX)), PREFIX),
            Op::Compose if expr.ty.number().is_none() => {
                let parts = Vec::from_iter(operands.iter().map(|it| self.assigned(it)));
                return (format!("{{{}}}", parts.join(", ")), POSTFIX);
            }
            Op::Compose => {
                let parts = Vec::from_iter(operands.iter().map(|it| match it.op {
                    Op::Literal(bits) => bare_literal(number.scalar, bits),
                    _ => self.whole(it),
                }));
                return (format!("({number})({})", parts.join(", ")), PREFIX);
            }
            Op::Unary(op) => {
                let sign = ["-", "~", "!"][*op as usize];
                let least = if *op == Unary::Negate { POSTFIX } else { PREFIX };
                return (format!("{sign}{}", self.at(&operands[0], least)), PREFIX);
            }
            Op::Binary(op) => {
                // Only arithmetic is left to its precedence, since few readers know the rest.
                let own = op.precedence();
                let [left, right] = match own {
                    9.. => [own, own + 1],
                    _ if op.is_comparison() => [9; 2],
                    _ if op.is_logical() => [6; 2],
                    _ => [PREFIX; 2],
                };
                let (left, right) = (self.at(&operands[0], left), self.at(&operands[1], right));
                return (format!("{left} {} {right}", op.sign()), own);
            }
            Op::Choose => {
                let [test, then, otherwise] = [0, 1, 2].map(|at| self.at(&operands[at], 6));
                return (format!("{test} ? {then} : {otherwise}"), CHOICE);
            }
            Op::Cast if !number.is_vector() => {
                let ty = self.declarator(&expr.ty, "");
                // Two casts in a row read as noise, and no id is too large for any type that it is cast to.
                let operand = match operands[0].op {
                    Op::WorkItem(..) if number.size() >= 4 => self.assigned(&operands[0]),
                    _ => self.at(&operands[0], PREFIX),
                };
                return (format!("({}){operand}", ty.trim_end()), PREFIX);
            }
            Op::WorkItem(..) => return (format!("(uint){}", self.assigned(expr)), PREFIX),
            Op::Collective(it) => {
                return (
                    spelling::collective(*it, &self.whole(&operands[0]), self.kernel.range.dimensions),
                    POSTFIX,
                );
            }
            Op::SubGroupAtomic(fold) => {
                let share = spelling::sub_group_share(*fold, &self.whole(&operands[1]));
                return (
                    format!("{}({}, {share})", Atomic::Fold(*fold).name(), self.whole(&operands[0])),
                    POSTFIX,
                );
            }
            Op::Cast => format!("convert_{number}"),
            Op::Reinterpret => format!("as_{number}"),
            Op::Builtin(function) => function.name(number.width),
            Op::Vote(fold) => if *fold == Fold::And { "all" } else { "any" }.to_owned(),
            Op::Shuffle => if operands.len() == 2 { "shuffle" } else { "shuffle2" }.to_owned(),
            Op::VectorLoad => format!("vload{}", number.width),
            Op::VectorStore => format!("vstore{}", operands[0].number().width),
            Op::Call(id) => self.function(*id),
            Op::Atomic(atomic) => atomic.name(),
        };
        (format!("{function}({})", self.arguments(operands)), POSTFIX)
    }
}

/// Without a cast that only makes it narrow.
fn bare_literal(scalar: Scalar, bits: u64) -> String {
    if scalar.size() < 4 { scalar.decimal(bits) } else { spelling::literal(scalar, bits) }
}

fn uncast(value: &Expr) -> &Expr {
    let is_scalar_cast = value.op == Op::Cast && value.ty.number().is_some_and(|it| !it.is_vector());
    if is_scalar_cast { &value.operands[0] } else { value }
}

fn list(parameters: &[String]) -> String {
    if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") }
}
