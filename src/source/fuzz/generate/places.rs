//! Memory for idioms to work on, and the ways by which values reach the outputs.

use super::builder::{Composer, InputColumn};
use super::frame::FrameWindow;
use super::style::INTEGERS;
use super::terms::wrapping_cast;
use super::values;
use crate::source::fuzz::tree::{
    AddressSpace, Binary, Expr, Home, KernelTree, LoopStmt, LoopStyle, Numeric, Op, RecordKind, Stmt, Stmts,
    Ty, VariableId,
};
use crate::value::Scalar;

/// Of a buffer of columns, for each work-item.
const ROW_BYTES: usize = 64;
/// Of the elements of a window or a shared array.
const LARGEST_ELEMENT: usize = 32;

impl Composer {
    /// The work-item's own element in a new column of some buffer.
    fn column(&mut self, ty: &Ty, home: Home) -> (InputColumn, Expr) {
        let (items, kernel) = (self.work.kernel.range.items(), &mut self.work.kernel);
        let room = (ROW_BYTES / ty.size()).max(1);
        let is_fit = |&(id, taken): &(VariableId, usize)| {
            kernel.variable(id).home == home && kernel.variable(id).ty.element() == Some(ty) && taken < room
        };
        let open = self.work.open_buffers.iter().position(is_fit).unwrap_or_else(|| {
            let (stem, lanes) =
                if home == Home::Output { ("out", 0) } else { ("in", ty.layout().lanes().len()) };
            let id = kernel.add(stem, ty.clone().array(room * items), home, vec![0; room * items * lanes]);
            kernel.variables[id.0].row = 1;
            self.work.open_buffers.push((id, 0));
            self.work.open_buffers.len() - 1
        });
        let (buffer, taken) = &mut self.work.open_buffers[open];
        let (column, id) =
            (InputColumn { buffer: *buffer, start: *taken * items }, kernel.read(KernelTree::ID));
        *taken += 1;
        let index = if column.start == 0 { id } else { id.binary(Binary::Add, Expr::int(column.start)) };
        (column, kernel.read(column.buffer).index(index))
    }

    fn fresh(&mut self, ty: &Ty) -> Expr {
        let space = if self.dice.one_in(30) { AddressSpace::Constant } else { AddressSpace::Global };
        let (column, element) = self.column(ty, Home::Input(space));
        self.work.fresh.push(column);
        element
    }

    /// A value that differs from work-item to work-item, and that nothing has used yet.
    pub fn input(&mut self, theme: Numeric) -> Option<Expr> {
        if !self.is_in_kernel() {
            let parameter = self.imported("x", |it| it.hole("LEAF", theme))?;
            self.work.frame.lasting.extend(self.work.frame.parameters.last().map(|it| it.0));
            return Some(parameter);
        }
        let element = self.fresh(&theme.into());
        if self.dice.one_in(6) {
            return Some(element);
        }
        self.lasting("x", |_| Some(element)).map(|id| self.work.kernel.read(id))
    }

    /// A variable that any statement may change.
    pub fn place(&mut self, theme: Numeric) -> Option<Expr> {
        let is_fit = |id: &VariableId| self.work.kernel.variable(*id).ty == theme.into();
        let known = Vec::from_iter(self.work.frame.assignable.iter().copied().filter(is_fit));
        let id = match self.pick(&known).filter(|_| !self.dice.one_in(3)) {
            Some(id) => id,
            None => {
                let id = self
                    .lasting("v", |it| it.hole("START", theme).and_then(|start| it.coerced(start, theme)))?;
                self.work.frame.assignable.push(id);
                id
            }
        };
        Some(self.work.kernel.read(id))
    }

    /// An array with values of its own.
    fn data(
        &mut self,
        stem: &'static str,
        element: Numeric,
        length: usize,
        home: Home,
    ) -> Option<VariableId> {
        let tameness = self.dice.pick(&[0, 2, 3]);
        let lanes = (0..length * element.width)
            .map(|_| values::input(element.scalar, tameness, None, &mut self.dice));
        let lanes = if home == Home::Local { Vec::new() } else { lanes.collect() };
        (element.size() <= LARGEST_ELEMENT)
            .then(|| self.work.kernel.add(stem, Ty::from(element).array(length), home, lanes))
    }

    /// A helper gets a window as a pointer.
    fn window_of_caller(
        &mut self,
        make: impl FnOnce(&mut Self) -> Option<FrameWindow>,
    ) -> Option<FrameWindow> {
        let base =
            self.imported("p", |it| make(it).map(|window| it.work.kernel.address_of(window.first())))?;
        Some(FrameWindow { base, offset: None })
    }

    /// Often one that is in use already, under the same name or under another.
    pub fn window(&mut self, theme: Numeric) -> Option<FrameWindow> {
        let is_fit = |it: &&FrameWindow| it.base.ty.element() == Some(&theme.into());
        let known = Vec::from_iter(self.work.frame.windows.iter().filter(is_fit).cloned());
        let window = match self.pick(&known).filter(|_| self.dice.one_in(2)) {
            _ if !self.is_in_kernel() && theme.size() <= 8 && self.dice.one_in(4) => {
                let record = self.imported("s", |it| it.record_with_window(theme))?;
                FrameWindow { base: member(record, 1), offset: None }
            }
            _ if !self.is_in_kernel() && !self.dice.one_in(4) => {
                self.window_of_caller(|it| it.window(theme))?
            }
            Some(FrameWindow { base: Expr { op: Op::Variable(id), ty, .. }, offset })
                if self.work.kernel.variable(id).home == Home::Output && !self.work.kernel.is_restricted =>
            {
                let alias = self.work.kernel.add("alias", ty, Home::Alias(id), Vec::new());
                return Some(FrameWindow { base: self.work.kernel.read(alias), offset });
            }
            Some(known) => return Some(known),
            None => self.at_top(|it| it.new_window(theme))?,
        };
        self.work.frame.windows.push(window.clone());
        Some(window)
    }

    fn new_window(&mut self, theme: Numeric) -> Option<FrameWindow> {
        let (range, array) = (self.work.kernel.range, Ty::from(theme).array(FrameWindow::LENGTH));
        let (home, owner, count) = match self.dice.below(8) {
            _ if theme.size() > LARGEST_ELEMENT => return None,
            0..=2 if self.is_in_kernel() => (Home::Output, "id", range.items()),
            3 if self.is_in_kernel() && theme.size() <= 4 => (Home::Local, "lid", range.group_size()),
            4 => return Some(FrameWindow { base: member(self.record_with_window(theme)?, 1), offset: None }),
            _ => return Some(FrameWindow { base: self.initialised("a", &array)?, offset: None }),
        };
        let id = self.data("rows", theme, count * FrameWindow::LENGTH, home)?;
        self.work.kernel.variables[id.0].row = FrameWindow::LENGTH;
        let offset = self.prologue(owner)?.binary(Binary::Multiply, Expr::int(FrameWindow::LENGTH));
        let window = FrameWindow { base: self.work.kernel.read(id), offset: Some(offset) };
        if home == Home::Local {
            let seed = self.hole("LEAF", theme)?;
            let fill = self.over_window(|builder, index| {
                let value = builder.coerced(index.clone(), theme).filter(|_| !theme.is_float());
                let value = value.map_or(seed.clone(), |it| {
                    wrapping_cast(seed.clone().binary(Binary::Xor, it), theme.scalar)
                });
                vec![Stmt::Assign(window.at(index), value)]
            });
            self.work.frame.prelude.push(fill);
        }
        Some(window)
    }

    /// Its second member is the window.
    fn record_with_window(&mut self, theme: Numeric) -> Option<Expr> {
        let members =
            vec![self.style.scalar(&mut self.dice).into(), Ty::from(theme).array(FrameWindow::LENGTH)];
        let record = self.initialised("s", &Ty::record(RecordKind::Struct, members))?;
        self.work.frame.records.push(record.clone());
        Some(record)
    }

    fn over_window(&mut self, body: impl FnOnce(&mut Self, Expr) -> Stmts) -> Stmt {
        let counter = self.private("k", &Expr::int(0));
        let index = self.work.kernel.read(counter);
        let was_in_loop = std::mem::replace(&mut self.work.frame.position.is_in_loop, true);
        let body = body(self, index.clone());
        self.work.frame.position.is_in_loop = was_in_loop;
        Stmt::Loop(Box::new(LoopStmt {
            style: LoopStyle::For,
            start: vec![Stmt::Declare(counter, Some(Expr::int(0)))],
            condition: index.clone().binary(Binary::Less, Expr::int(FrameWindow::LENGTH)),
            step: vec![Stmt::Assign(index.clone(), index.binary(Binary::Add, Expr::int(1)))],
            body,
        }))
    }

    /// An element for each item of the work-group. In local memory they start with no value.
    pub fn shared(&mut self, theme: Numeric) -> Option<FrameWindow> {
        let range = self.work.kernel.range;
        if !self.is_in_kernel() {
            return self.window_of_caller(|it| it.shared(theme));
        }
        let (id, offset) = match self.work.sharing {
            AddressSpace::Local => (self.data("tile", theme, range.group_size(), Home::Local)?, None),
            _ => {
                let offset = self.prologue("group")?.binary(Binary::Multiply, self.prologue("size")?);
                (self.data("common", theme, range.items(), Home::Output)?, Some(offset))
            }
        };
        Some(FrameWindow { base: self.work.kernel.read(id), offset })
    }

    /// A window that can only be read, and is the same for all.
    pub fn table(&mut self, theme: Numeric) -> Option<FrameWindow> {
        let home = if theme.is_vector() || self.dice.one_in(2) {
            Home::Input(AddressSpace::Constant)
        } else {
            Home::Table
        };
        if home != Home::Table && !self.is_in_kernel() {
            return self.window_of_caller(|it| it.table(theme));
        }
        let id = self.data("table", theme, FrameWindow::LENGTH, home)?;
        Some(FrameWindow { base: self.work.kernel.read(id), offset: None })
    }

    fn record_type(&mut self, theme: Numeric, is_inner: bool) -> Ty {
        let kind = self.dice.pick(&[
            RecordKind::Struct,
            RecordKind::Struct,
            RecordKind::Struct,
            RecordKind::Union,
            RecordKind::Packed,
        ]);
        if kind == RecordKind::Union && !is_inner && self.dice.one_in(3) {
            let [byte, half] =
                [Scalar::Uchar, self.dice.pick(&INTEGERS[2..])].map(|it| Ty::from(Numeric::scalar(it)));
            return Ty::record(
                kind,
                vec![Ty::record(RecordKind::Struct, vec![byte, half.clone()]), half.array(2)],
            );
        } else if kind == RecordKind::Union {
            let size = self.dice.pick(&[4, 8, 8, 16]);
            let views = (0..3).map(|at| {
                let scalar =
                    if at == 2 && theme.is_float() { theme.scalar } else { self.dice.pick(&INTEGERS) };
                let scalar = if scalar.size() > size { Scalar::Uint } else { scalar };
                match size / scalar.size() {
                    width if width == 1 || (self.style.vectors > 0 && self.dice.one_in(2)) => {
                        Numeric { scalar, width }.into()
                    }
                    length => Ty::from(Numeric::scalar(scalar)).array(length),
                }
            });
            return Ty::record(kind, views.collect());
        }
        let members = (0..2 + self.dice.below(3)).map(|_| match self.dice.below(8) {
            _ if kind == RecordKind::Packed => self.style.scalar(&mut self.dice).into(),
            0 if !is_inner => self.record_type(theme, true),
            1 | 2 => Ty::from(self.style.scalar(&mut self.dice)).array(2 + self.dice.below(3)),
            3 | 4 if theme.size() <= 16 => theme.into(),
            _ => Numeric::scalar(self.dice.pick(&INTEGERS)).into(),
        });
        Ty::record(kind, members.collect())
    }

    fn initialiser(&mut self, ty: &Ty) -> Option<Expr> {
        let parts: Vec<&Ty> = match ty {
            Ty::Number(number) => {
                return self.hole("START", *number).and_then(|it| self.coerced(it, *number));
            }
            Ty::Array(element, length) => {
                vec![element; self.dice.pick(&[1, 2, 3, *length]).min(*length)]
            }
            Ty::Record(record) if record.kind == RecordKind::Union => vec![&record.members[0].0],
            Ty::Record(record) => record.members.iter().map(|it| &it.0).collect(),
            Ty::Void | Ty::Pointer(..) => return None,
        };
        let parts: Vec<Expr> = parts.into_iter().map(|it| self.initialiser(it)).collect::<Option<_>>()?;
        Some(Expr::new(ty.clone(), Op::Compose, parts))
    }

    fn initialised(&mut self, stem: &'static str, ty: &Ty) -> Option<Expr> {
        let whole = self.lasting(stem, |it| it.initialiser(ty)).map(|id| self.work.kernel.read(id))?;
        if matches!(ty, Ty::Record(record) if record.is_padded_union()) {
            for half in [0, 1].map(|at| member(whole.clone(), 1).index(Expr::int(at))) {
                let value = self.at_top(|it| it.hole("LEAF", half.number()))?;
                self.work.frame.prelude.push(Stmt::Assign(half, value));
            }
        }
        Some(whole)
    }

    /// A struct or a union that may be changed. A helper gets it by value, or through a pointer.
    pub fn record(&mut self, theme: Numeric, like: Option<Ty>) -> Option<Expr> {
        let known = self.work.frame.records.clone();
        if let Some(known) = self.pick(&known).filter(|_| like.is_none() && !self.dice.one_in(4)) {
            return Some(known);
        }
        let ty = like.unwrap_or_else(|| self.record_type(theme, false));
        let record = match self.dice.below(4) {
            0 if !self.is_in_kernel() => self.imported("s", |it| it.record(theme, Some(ty)))?,
            1 | 2 if !self.is_in_kernel() => self
                .imported("p", |it| it.record(theme, Some(ty)).map(|place| it.work.kernel.address_of(place)))?
                .index(Expr::int(0)),
            0 if !ty.has_union() => {
                let (place, input) = (self.column(&ty, Home::Output).1, self.fresh(&ty));
                self.work.frame.prelude.push(Stmt::Assign(place.clone(), input));
                place
            }
            1 if !ty.has_union() => {
                let input = self.fresh(&ty);
                self.lasting("s", |_| Some(input)).map(|id| self.work.kernel.read(id))?
            }
            _ => self.initialised("s", &ty)?,
        };
        self.work.frame.records.push(record.clone());
        Some(record)
    }

    /// Some number inside a record or an array.
    pub fn part(&mut self, whole: Expr) -> Option<Expr> {
        match &whole.ty {
            Ty::Record(record) => {
                let first = usize::from(record.is_padded_union());
                let index = first + self.dice.below(record.members.len() - first);
                self.part(member(whole, index))
            }
            Ty::Array(_, length) if self.dice.one_in(2) => {
                let index = self.hole("LEAF", Numeric::UINT)?.binary(Binary::Remainder, Expr::int(*length));
                self.part(whole.index(index))
            }
            Ty::Array(_, length) => {
                let index = Expr::int(self.dice.below(*length));
                self.part(whole.index(index))
            }
            Ty::Number(_) => Some(whole),
            Ty::Void | Ty::Pointer(..) => None,
        }
    }

    /// Adds to `block` what makes an output depend on all of `value`.
    pub fn keep(&mut self, value: Expr, block: &mut Stmts) {
        let position = &self.work.frame.position;
        let is_stored =
            self.is_in_kernel() && !position.is_in_loop && (position.depth == 0 || self.dice.one_in(2));
        match &value.ty {
            Ty::Void | Ty::Pointer(..) => {}
            Ty::Record(record) if record.kind == RecordKind::Union => {
                self.keep(member(value.clone(), record.members.len() - 1), block)
            }
            Ty::Number(_) if is_stored => {
                block.push(Stmt::Assign(self.column(&value.ty, Home::Output).1, value))
            }
            Ty::Record(_) if is_stored && !value.ty.has_union() && !self.dice.one_in(3) => {
                block.push(Stmt::Assign(self.column(&value.ty, Home::Output).1, value));
            }
            Ty::Record(record) => {
                (0..record.members.len()).for_each(|at| self.keep(member(value.clone(), at), block))
            }
            Ty::Array(_, FrameWindow::LENGTH) => {
                self.keep_window(&FrameWindow { base: value, offset: None }, block)
            }
            Ty::Array(_, length) => {
                (0..*length).for_each(|at| self.keep(value.clone().index(Expr::int(at)), block))
            }
            Ty::Number(number) => {
                let sum = self.sum(number.promoted().unsigned());
                let bits = wrapping_cast(bits_of(value), sum.number().scalar);
                // A compiler's analysis of sums and products would take long over a chain of them.
                let mixed = sum
                    .clone()
                    .binary(Binary::Multiply, Expr::whole(sum.number().lane(), 31))
                    .binary(Binary::Xor, bits);
                block.push(Stmt::Assign(sum, mixed));
            }
        }
    }

    /// Mostly each work-item keeps one element, which costs a compiler far less than a loop over all.
    pub fn keep_window(&mut self, window: &FrameWindow, block: &mut Stmts) {
        if let Some(id) = self.dice.percent(75).then(|| self.prologue("id")).flatten() {
            return self.keep(window.at(id.binary(Binary::And, Expr::int(FrameWindow::LENGTH - 1))), block);
        }
        block.push(self.over_window(|builder, index| {
            let mut body = Stmts::new();
            builder.keep(window.at(index), &mut body);
            body
        }));
    }

    fn sum(&mut self, number: Numeric) -> Expr {
        let known = self
            .work
            .frame
            .sums
            .iter()
            .copied()
            .find(|&id| self.work.kernel.variable(id).ty == number.into());
        let id = known.unwrap_or_else(|| {
            let zero = Expr::whole(number, 0);
            let id = self.private("sum", &zero);
            self.work.frame.prelude.push(Stmt::Declare(id, Some(zero)));
            self.work.frame.sums.push(id);
            id
        });
        self.work.kernel.read(id)
    }
}

fn member(whole: Expr, index: usize) -> Expr {
    let ty = if let Ty::Record(record) = &whole.ty { record.members[index].0.clone() } else { Ty::Void };
    Expr::new(ty, Op::Member(index), [whole])
}

/// Every NaN counts as 1, since its bits are the device's choice.
fn bits_of(value: Expr) -> Expr {
    let number = value.number();
    if !number.is_float() {
        return value;
    }
    let is_number = value.clone().binary(Binary::Equal, value.clone());
    is_number.choose(value, Expr::whole(number, 1)).reinterpret(number.unsigned().scalar)
}
