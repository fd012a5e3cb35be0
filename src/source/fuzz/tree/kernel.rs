//! A kernel with its helper functions, its data and its range.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{AddressSpace, Expr, Op, Query, Stmt, Stmts, Ty};
use crate::value::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VariableId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FunctionId(pub usize);

/// Variables and functions that nothing names are no part of its text.
#[derive(Clone, Debug)]
pub struct KernelTree {
    pub variables: Vec<Variable>,
    /// Each calls only earlier ones.
    pub functions: Vec<HelperFunction>,
    pub body: Stmts,
    pub range: Range,
    /// Whether its buffers are `restrict`. Then none has an alias.
    pub is_restricted: bool,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// Its name, but for a number that makes it distinct.
    pub stem: &'static str,
    pub ty: Ty,
    pub home: Home,
    /// For data that the host gives, the bits of each lane. An output has none, and starts as poison.
    pub values: Arc<[u64]>,
    /// How many elements lie between one work-item's own and the next one's, if they have their own.
    pub row: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Private,
    Local,
    /// A buffer that the kernel only reads.
    Input(AddressSpace),
    /// A buffer that is checked afterwards.
    Output,
    /// A second parameter for that buffer.
    Alias(VariableId),
    /// A parameter that is passed by value.
    Argument,
    /// A constant array of the program's.
    Table,
}

#[derive(Clone, Debug)]
pub struct HelperFunction {
    pub result: Ty,
    pub parameters: Vec<VariableId>,
    pub body: Stmts,
}

/// At most [`Range::MOST_ITEMS`] work-items. Unused dimensions have the size 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub dimensions: usize,
    pub local: [usize; 3],
    pub groups: [usize; 3],
    pub offset: [usize; 3],
}

/// What a kernel may use beyond the core of OpenCL C 1.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KernelDialect {
    Core,
    Double,
    WorkGroup,
    SubGroup,
}

impl Home {
    pub fn space(self) -> AddressSpace {
        match self {
            Self::Private | Self::Argument => AddressSpace::Private,
            Self::Local => AddressSpace::Local,
            Self::Input(space) => space,
            Self::Output | Self::Alias(_) => AddressSpace::Global,
            Self::Table => AddressSpace::Constant,
        }
    }

    pub fn is_parameter(self) -> bool {
        !matches!(self, Self::Private | Self::Local | Self::Table)
    }
}

impl Range {
    /// A set of work-items fits a `u64`.
    pub const MOST_ITEMS: usize = 64;

    pub fn group_size(&self) -> usize {
        self.local.iter().product()
    }

    pub fn group_count(&self) -> usize {
        self.groups.iter().product()
    }

    /// They are numbered group by group.
    pub fn items(&self) -> usize {
        self.group_size() * self.group_count()
    }

    pub fn answer(&self, query: Query, axis: usize, item: usize) -> usize {
        let along =
            |linear: usize, sizes: [usize; 3]| linear / sizes[..axis].iter().product::<usize>() % sizes[axis];
        let (local, group) = (along(item, self.local), along(item / self.group_size(), self.groups));
        match query {
            Query::GlobalId => self.offset[axis] + group * self.local[axis] + local,
            Query::LocalId => local,
            Query::GroupId => group,
            Query::GlobalSize => self.local[axis] * self.groups[axis],
            Query::LocalSize => self.local[axis],
            Query::NumGroups => self.groups[axis],
            Query::GlobalOffset => self.offset[axis],
        }
    }

    /// A work-item's place in the whole range, row by row.
    pub fn linear_id(&self, item: usize) -> usize {
        (0..3).rev().fold(0, |id, axis| {
            let answer = |query| self.answer(query, axis, item);
            id * answer(Query::GlobalSize) + answer(Query::GlobalId) - answer(Query::GlobalOffset)
        })
    }
}

impl KernelTree {
    /// The variable that holds each work-item's [`Range::linear_id`].
    pub const ID: VariableId = VariableId(0);

    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id.0]
    }

    pub fn add(&mut self, stem: &'static str, ty: Ty, home: Home, values: Vec<u64>) -> VariableId {
        self.variables.push(Variable { stem, ty, home, values: values.into(), row: 0 });
        VariableId(self.variables.len() - 1)
    }

    pub fn read(&self, id: VariableId) -> Expr {
        Expr::new(self.variable(id).ty.clone(), Op::Variable(id), [])
    }

    /// The variable whose memory this one names.
    pub fn owner(&self, id: VariableId) -> VariableId {
        if let Home::Alias(owner) = self.variable(id).home { owner } else { id }
    }

    pub fn space_of(&self, place: &Expr) -> AddressSpace {
        match (&place.op, place.operands.first()) {
            (Op::Variable(id), _) => self.variable(*id).home.space(),
            (_, Some(Expr { ty: Ty::Pointer(space, _), .. })) => *space,
            (_, base) => base.map_or(AddressSpace::Private, |base| self.space_of(base)),
        }
    }

    pub fn address_of(&self, place: Expr) -> Expr {
        Expr::new(Ty::Pointer(self.space_of(&place), place.ty.clone().into()), Op::AddressOf, [place])
    }

    pub fn called(&self) -> BTreeSet<FunctionId> {
        let mut called = BTreeSet::new();
        let note = |block: &Stmts, called: &mut BTreeSet<_>| {
            for statement in block {
                statement.each_expression(&mut |it| {
                    if let Op::Call(id) = it.op {
                        called.insert(id);
                    }
                });
            }
        };
        note(&self.body, &mut called);
        for (index, function) in self.functions.iter().enumerate().rev() {
            if called.contains(&FunctionId(index)) {
                note(&function.body, &mut called);
            }
        }
        called
    }

    /// Those at the top of its body, and of each function that is called.
    pub fn statements(&self) -> impl Iterator<Item = &Stmt> {
        self.called().into_iter().flat_map(|id| &self.functions[id.0].body).chain(&self.body)
    }

    pub fn each_statement<'k>(&'k self, mut visit: impl FnMut(&'k Stmt)) {
        self.statements().for_each(|it| super::each_statement(std::slice::from_ref(it), &mut visit));
    }

    pub fn each_expression<'k>(&'k self, mut visit: impl FnMut(&'k Expr)) {
        self.statements().for_each(|statement| statement.each_expression(&mut visit));
    }

    /// The variables that some expression names.
    pub fn named(&self) -> BTreeSet<VariableId> {
        let mut named = BTreeSet::new();
        self.each_expression(|it| {
            if let Op::Variable(id) = it.op {
                named.insert(id);
            }
        });
        named
    }

    pub fn parameters(&self) -> Vec<VariableId> {
        self.named().into_iter().filter(|&id| self.variable(id).home.is_parameter()).collect()
    }

    /// Whether any expression's type has, in it or behind it, a scalar that is wanted.
    pub fn has_lanes(&self, is_wanted: impl Fn(Scalar) -> bool) -> bool {
        let test = |ty: &Ty| ty.number().is_some_and(|it| is_wanted(it.scalar));
        let mut is_found = false;
        self.each_expression(|it| is_found = is_found || it.ty.involves(&test));
        is_found
    }
}
