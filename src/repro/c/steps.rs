//! A procedure's objects and steps as statements.

use super::checks::CheckNamesByExpected;
use super::literal::{integer, sizes, string};
use super::programs;
use super::writer::{CWriter, Unreproducible};
use crate::device::SvmGrain;
use crate::plan::{
    Argument, Binding, BlockPlacement, Check, Contents, Grid, Image, Launch, Numbering, ObjectId, Parameter,
    Sampler, Step, Storage,
};

impl CWriter<'_> {
    /// Makes the expected values and the objects, and takes the steps.
    pub fn procedure(&mut self) -> Result<(), Unreproducible> {
        let procedure = &self.subject.steps().procedure;
        let mut declared = CheckNamesByExpected::new();
        for expectation in &self.subject.steps().expectations {
            match &expectation.check {
                Check::Values(expected) => self.names_of(expected, &mut declared).map(drop)?,
                Check::Depends(it) => {
                    it.variants.iter().try_for_each(|it| self.names_of(&it.1, &mut declared).map(drop))?
                }
                _ => {}
            }
        }
        for (number, object) in procedure.objects.iter().enumerate() {
            let start = match &object.contents {
                Contents::Data(data) => self.data(data)?,
                Contents::Poison(expected) => {
                    let names = self.names_of(expected, &mut declared)?;
                    self.poison(names)
                }
            };
            self.prepare(&format!(
                "object object_{number} = new_object({}, {start});",
                string(&object.label)
            ));
            if let Storage::Image(image) = &object.storage
                && image.pitches.are_given()
            {
                self.prepare(&format!("object_{number}.place = {};", placement(image)));
            }
        }
        if procedure.has_device_queue {
            self.line("device_queue();");
        }
        let launches = procedure.launches();
        if !launches.is_empty() {
            self.line("cl_kernel kernel;");
        }
        if launches.into_iter().any(Launch::needs_signature) {
            self.line("cl_uint at;");
        }
        self.steps(&procedure.steps, &declared)
    }

    fn steps(&mut self, steps: &[Step], declared: &CheckNamesByExpected) -> Result<(), Unreproducible> {
        for step in steps {
            match step {
                Step::Launch(launch) => self.launch(launch)?,
                Step::Upload(object) => self.line(&format!("as_buffer(&object_{});", object.0)),
                Step::Copy { from, to } => {
                    self.check_guard(*to);
                    self.line(&format!("copy_object(&object_{}, &object_{});", from.0, to.0));
                }
                Step::Check { expectation, .. } => self.check(*expectation, declared)?,
                Step::Repeat { times, steps } => {
                    let round = format!("round_{}", self.depth);
                    self.blank_line();
                    self.line(&format!("for (long {round} = 0; {round} < {times}; {round}++) {{"));
                    self.depth += 1;
                    self.steps(steps, declared)?;
                    self.depth -= 1;
                    self.line("}");
                }
            }
        }
        Ok(())
    }

    fn launch(&mut self, launch: &Launch) -> Result<(), Unreproducible> {
        self.blank_line();
        self.line(&format!(
            "kernel = create_kernel({}, {});",
            programs::name(launch.program),
            string(&launch.kernel)
        ));
        let mut condition = "";
        if let Some(expected) = &launch.expected_error {
            let names = expected.names();
            self.line(&format!(
                "expect_error({}, (cl_int[]){{{}, 0}});",
                string(names.join(" or ")),
                names.join(", ")
            ));
            condition = "if (!was_refused) ";
        }
        if launch.needs_signature() {
            self.line("read_signature(kernel);");
            for binding in launch.bindings.iter() {
                self.checked_binding(binding)?;
            }
            self.line("check_bindings();");
        } else {
            for Binding { parameter, argument, .. } in launch.bindings.iter() {
                let statement = self.set(&index(parameter), argument, SignatureSource::Unknown)?;
                self.line(&format!("{condition}{statement}"));
            }
        }
        let optional =
            |given: &Option<Vec<u64>>, rest| given.as_ref().map_or("NULL".to_owned(), |it| sizes(it, rest));
        let (function, extent, local, offset) = match &launch.grid {
            Grid::Items { global, local, offset } => ("launch", global, optional(local, 1), offset),
            Grid::Groups { count, local, offset } => {
                let asked: Vec<u64> = local.iter().map(|size| size.unwrap_or(0)).collect();
                ("launch_groups", count, sizes(&asked, 0), offset)
            }
        };
        let (dimensions, offset, extent) = (extent.len(), optional(offset, 0), sizes(extent, 1));
        self.line(&format!("{condition}{function}(kernel, {dimensions}, {offset}, {extent}, {local});"));
        if launch.expected_error.is_some() {
            self.line("expect_launch_refused(kernel);");
        }
        Ok(())
    }

    fn checked_binding(
        &mut self,
        Binding { parameter, argument, .. }: &Binding,
    ) -> Result<(), Unreproducible> {
        let kinds = match argument {
            Argument::Object(_) => "POINTER | IMAGE",
            Argument::Value(_) | Argument::DeviceQueue => "VALUE",
            Argument::Unbacked { .. } | Argument::NullPointer => "POINTER | LOCAL",
            Argument::Sampler(_) => "SAMPLER",
        };
        let statement = self.set("at", argument, SignatureSource::Read)?;
        self.line(&format!("if (takes(at = {}, {kinds}))", index(parameter)));
        self.depth += 1;
        self.line(&statement);
        self.depth -= 1;
        Ok(())
    }

    /// The statement that sets the argument at the index `at`.
    fn set(
        &mut self,
        at: &str,
        argument: &Argument,
        signature: SignatureSource,
    ) -> Result<String, Unreproducible> {
        Ok(match argument {
            Argument::Object(id) => self.set_object(at, *id, signature),
            Argument::Value(data) => {
                let (name, data) = (format!("value_{}", self.values), self.data(data)?);
                self.values += 1;
                self.prepare(&format!("data {name} = {data};"));
                format!("set_value(kernel, {at}, {name});")
            }
            Argument::Unbacked { bytes } => {
                format!("CL(clSetKernelArg(kernel, {at}, {}, NULL));", integer(*bytes))
            }
            Argument::DeviceQueue => format!("set_memory(kernel, {at}, (cl_mem)device_queue());"),
            Argument::NullPointer => format!("CL(clSetKernelArg(kernel, {at}, sizeof(cl_mem), NULL));"),
            Argument::Sampler(Sampler { normalized, addressing, filter }) => {
                let constants = format!("CL_{normalized}, CL_ADDRESS_{addressing}, CL_FILTER_{filter}");
                format!("set_sampler(kernel, {at}, {});", constants.to_uppercase())
            }
        })
    }

    fn set_object(&self, at: &str, id: ObjectId, signature: SignatureSource) -> String {
        let object = format!("&object_{}", id.0);
        let memory = match (&self.subject.steps().procedure.objects[id.0].storage, signature) {
            (Storage::Svm(grain), _) => {
                let flag = if *grain == SvmGrain::Fine { "CL_MEM_SVM_FINE_GRAIN_BUFFER" } else { "0" };
                return format!("CL(clSetKernelArgSVMPointer(kernel, {at}, as_svm({object}, {flag})));");
            }
            (Storage::Pipe, _) => {
                let packets = self.subject.steps().procedure.objects[id.0].contents.data().count;
                format!("as_pipe({object}, {packets})")
            }
            (Storage::SubBuffer { origin }, _) => format!("as_sub_buffer({object}, {origin})"),
            (Storage::Image(image), _) => format!("as_image({object}, {})", picture(image)),
            (Storage::AsDeclared(Ok(image)), SignatureSource::Read) => {
                format!("as_declared(at, {object}, {}, \"image{}_t\")", picture(image), image.kind)
            }
            (Storage::AsDeclared(Err(_)), SignatureSource::Read) => format!("only_as_buffer(at, {object})"),
            (Storage::Buffer, _) | (Storage::AsDeclared(_), SignatureSource::Unknown) => {
                format!("as_buffer({object})")
            }
        };
        format!("set_memory(kernel, {at}, {memory});")
    }
}

/// Whether the program has asked the driver for the kernel's parameters.
#[derive(Clone, Copy)]
enum SignatureSource {
    Read,
    Unknown,
}

fn index(parameter: &Parameter) -> String {
    match parameter {
        Parameter::Index(index) | Parameter::CheckedIndex(index) => index.to_string(),
        Parameter::Name(name) => format!("named({})", string(name)),
        Parameter::Descriptor { binding, numbering: Numbering::Resources } => {
            format!("descriptor({binding}, POINTER | IMAGE | SAMPLER)")
        }
        Parameter::Descriptor { binding, numbering: Numbering::All } => {
            format!("descriptor({binding}, ~LOCAL)")
        }
    }
}

fn placement(image: &Image) -> String {
    let BlockPlacement { block_bytes, start, row_bytes, rows, slices, row_step, slice_step } =
        BlockPlacement::of_image(image);
    let numbers = [block_bytes, start, row_bytes, rows, slices, row_step, slice_step]
        .into_iter()
        .chain(image.pitches.or_zero());
    format!("(placement){{{}}}", Vec::from_iter(numbers.map(integer)).join(", "))
}

fn picture(Image { kind, extent: [x, y, z], format, access, .. }: &Image) -> String {
    let kind = kind.to_string().to_uppercase();
    let (order, channel) = (format.order, format.channel);
    format!(
        "(picture){{CL_MEM_OBJECT_IMAGE{kind}, {{CL_{order}, CL_{channel}}}, CL_MEM_{access}, {{{x}, {y}, {z}}}}}"
    )
}
