//! A whole kernel, as a run of pieces that later ones may take values from.

use super::builder::{Composer, Work};
use super::frame::Frame;
use super::holes::PROLOGUE;
use super::style::{self, Style};
use crate::source::dice::Dice;
use crate::source::fuzz::interpret::Execution;
use crate::source::fuzz::tree::{
    AddressSpace, Binary, Expr, Home, KernelDialect, KernelTree, Numeric, Op, Query, Range, Stmt, Stmts,
    VariableId,
};
use crate::value::Scalar;

/// In nodes, where those of a piece that is one expression count half.
const SIZES: [usize; 5] = [45, 90, 130, 170, 240];
const LARGEST_PIECE: usize = 200;
/// A CPU driver copies the code that follows a barrier in a branch or a loop, and so takes twice as
/// long for each. A kernel with barriers is smaller too.
const MOST_NESTED_BARRIERS: usize = 3;
const NODES_PER_BARRIER: usize = 25;
const MOST_PIECES: usize = 100;
/// Well within the least that the full profile offers.
const MOST_PARAMETER_BYTES: usize = 768;
const MOST_LOCAL_BYTES: usize = 12 << 10;
const MOST_CONSTANT_OBJECTS: usize = 4;

pub fn generate(seed: u64, dialect: KernelDialect) -> KernelTree {
    let mut dice = Dice::new(seed);
    let style = Style::new(dialect, &mut dice);
    let range = style::range(&style, &mut dice);
    let mut kernel = KernelTree {
        variables: Vec::new(),
        functions: Vec::new(),
        body: Vec::new(),
        range,
        is_restricted: dice.one_in(2),
    };
    for (name, value) in PROLOGUE.into_iter().zip(prologue(&range)) {
        let id = kernel.add(name, Numeric::INT.into(), Home::Private, Vec::new());
        kernel.body.push(Stmt::Declare(id, Some(value.cast(Scalar::Int))));
    }
    let mut run = Execution::new(&kernel);
    run.run(&kernel, &kernel.body).expect("the prologue is defined");
    let sizes = match range.group_size() {
        _ if style.has_barriers => &SIZES[..2],
        1 => &SIZES[3..],
        _ => &SIZES[1..3],
    };
    let (mut body, mut room) = (std::mem::take(&mut kernel.body), dice.pick(sizes));
    let work = Work {
        kernel,
        frame: Frame::default(),
        callers: Vec::new(),
        open_buffers: Vec::new(),
        fresh: Vec::new(),
        sharing: AddressSpace::Local,
        labels: 0,
    };
    let mut builder = Composer { dice, style, work, term_depth: 0, last_lanes: Vec::new() };
    let mut unkept = Vec::new();
    for _ in 0..MOST_PIECES {
        let before = builder.work.clone();
        let Some((late, size)) = builder.piece(&mut body, &mut run) else {
            builder.work = before;
            continue;
        };
        unkept.extend(late);
        room = room.saturating_sub(size);
        let (kernel, mut has_output) = (&builder.work.kernel, false);
        let is_output =
            |it: &Expr| matches!(it.op, Op::Variable(id) if kernel.variable(id).home == Home::Output);
        body.iter().for_each(|statement| statement.each_expression(&mut |it| has_output |= is_output(it)));
        if room == 0 && has_output {
            break;
        }
    }
    body.extend(builder.ending(unkept, &mut run));
    builder.work.kernel.body = body;
    builder.work.kernel.drop_unused();
    builder.work.kernel
}

/// The values of [`PROLOGUE`].
fn prologue(range: &Range) -> [Expr; 4] {
    let ask = |query, axis| Expr::new(Numeric::UINT, Op::WorkItem(query, axis), []);
    let linear = |id: &dyn Fn(usize) -> Expr, size| {
        let outer = id(range.dimensions - 1);
        (0..range.dimensions - 1).rev().fold(outer, |it, axis| {
            it.binary(Binary::Multiply, ask(size, axis)).binary(Binary::Add, id(axis))
        })
    };
    let global = |axis| match range.offset[axis] {
        0 => ask(Query::GlobalId, axis),
        _ => ask(Query::GlobalId, axis).binary(Binary::Subtract, ask(Query::GlobalOffset, axis)),
    };
    [
        linear(&global, Query::GlobalSize),
        linear(&|axis| ask(Query::LocalId, axis), Query::LocalSize),
        (1..range.dimensions).fold(ask(Query::LocalSize, 0), |it, axis| {
            it.binary(Binary::Multiply, ask(Query::LocalSize, axis))
        }),
        linear(&|axis| ask(Query::GroupId, axis), Query::NumGroups),
    ]
}

/// How many barriers and collective functions it has, and how many of those are in branches or loops.
fn barriers(kernel: &KernelTree, block: &Stmts) -> [usize; 2] {
    block.iter().fold([0; 2], |[all, nested], statement| {
        let inner: usize = statement.blocks().into_iter().map(|it| barriers(kernel, it)[0]).sum();
        let [own, called] = match (statement, statement.expressions().first().map(|it| &it.op)) {
            (Stmt::Barrier(_), _) | (_, Some(Op::Collective(_))) => [1, 0],
            (_, Some(Op::Call(id))) => barriers(kernel, &kernel.functions[id.0].body),
            _ => [0; 2],
        };
        [all + inner + own, nested + inner + called]
    })
}

impl Composer {
    /// Adds one to `body`. Returns the variables that are still to be kept, and its size.
    fn piece(&mut self, body: &mut Stmts, run: &mut Execution) -> Option<(Vec<VariableId>, usize)> {
        let (theme, first_function) = (self.style.number(&mut self.dice), self.work.kernel.functions.len());
        let mut block = Stmts::new();
        self.work.sharing = self.dice.pick(&[
            AddressSpace::Local,
            AddressSpace::Local,
            AddressSpace::Local,
            AddressSpace::Global,
        ]);
        let hole = match () {
            () if self.style.has_barriers && !self.dice.one_in(3) => "TEAMWORK",
            () if self.dice.percent(self.style.expressions) => "EXPRESSION",
            () => "PIECE",
        };
        self.statements(hole, theme, &mut block)?;
        let declared = [&self.work.frame.scoped[..], &self.work.frame.assignable].concat();
        // Values that are kept at the kernel's end live across all that comes between.
        let late = if self.dice.one_in(3) { std::mem::take(&mut self.work.frame.scoped) } else { Vec::new() };
        self.keep_frame(AddressSpace::Local, &mut block);
        self.keep_variables(self.work.frame.sums.clone(), &mut block);
        let mut piece = [std::mem::take(&mut self.work.frame.prelude), block].concat();

        let mut size = 0;
        let bodies = self.work.kernel.functions[first_function..].iter().flat_map(|it| &it.body);
        bodies.chain(&piece).for_each(|it| it.each_expression(&mut |_| size += 1));
        let [all, nested] = barriers(&self.work.kernel, &piece);
        let is_too_large =
            size > LARGEST_PIECE || nested + barriers(&self.work.kernel, body)[1] > MOST_NESTED_BARRIERS;
        if is_too_large || !self.is_within_limits() || !self.can_follow(body, &mut piece) {
            return None;
        }
        let mut before = run.clone();
        *run = self.run_mended(&mut piece, first_function, &mut before)?;

        // A variable with few values would hide what goes wrong in the operations that it fed.
        let (kernel, mut lasting) = (&self.work.kernel, std::mem::take(&mut self.work.frame.lasting));
        let is_input = |id: &VariableId| kernel.variable(*id).stem == "x";
        lasting.retain(is_input);
        lasting.extend(
            declared
                .into_iter()
                .filter(|&id| kernel.variable(id).ty.number().is_some() && run.variety(kernel, id) >= 8),
        );
        self.work.frame = Frame { lasting, ..Frame::default() };
        self.work.fresh.clear();
        body.extend(piece);
        let size = if hole == "EXPRESSION" { size / 2 } else { size };
        Some((late, size + NODES_PER_BARRIER * (all + nested)))
    }

    fn keep_variables(&mut self, variables: Vec<VariableId>, block: &mut Stmts) {
        variables.into_iter().for_each(|id| self.keep(self.work.kernel.read(id), block));
    }

    /// Keeps the last values, at times after some work-items have left.
    fn ending(&mut self, unkept: Vec<VariableId>, run: &mut Execution) -> Stmts {
        let mut block = Stmts::new();
        self.keep_variables(unkept, &mut block);
        self.keep_variables(self.work.frame.sums.clone(), &mut block);
        let mut block = [std::mem::take(&mut self.work.frame.prelude), block].concat();
        let (before, first_function) = (self.work.clone(), self.work.kernel.functions.len());
        if self.dice.one_in(4)
            && let Some(test) = self.hole("test", Numeric::INT).and_then(|it| self.condition(it))
        {
            let leaving = Stmt::If(test, vec![Stmt::Return(None)], Vec::new());
            let mut piece = [std::mem::take(&mut self.work.frame.prelude), vec![leaving]].concat();
            if self.is_within_limits() && self.run_mended(&mut piece, first_function, run).is_some() {
                block.splice(block.len() / 2..block.len() / 2, piece);
                return block;
            }
        }
        self.work = before;
        block
    }

    fn can_follow(&mut self, body: &mut Stmts, piece: &mut Stmts) -> bool {
        let (kernel, length) = (&mut self.work.kernel, body.len());
        kernel.body = std::mem::take(body);
        kernel.body.append(piece);
        let is_well_formed = kernel.is_well_formed();
        (*piece, *body) = (kernel.body.split_off(length), std::mem::take(&mut kernel.body));
        is_well_formed
    }

    fn is_within_limits(&self) -> bool {
        let (mut parameter_bytes, mut local_bytes, mut constants) = (0, 0, 0);
        for variable in &self.work.kernel.variables {
            match variable.home {
                Home::Argument => parameter_bytes += 2 * variable.ty.size(),
                Home::Input(_) | Home::Output | Home::Alias(_) => parameter_bytes += 8,
                Home::Local => local_bytes += variable.ty.size(),
                Home::Private | Home::Table => {}
            }
            constants += usize::from(variable.home.space() == AddressSpace::Constant);
        }
        parameter_bytes <= MOST_PARAMETER_BYTES
            && local_bytes <= MOST_LOCAL_BYTES
            && constants <= MOST_CONSTANT_OBJECTS
    }
}
