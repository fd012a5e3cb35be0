//! The one model that every source of tests lowers to: programs, and cases made of steps and
//! expectations. Nothing that reads a plan knows which format it came from.

mod answer;
mod arithmetic;
mod case;
mod data;
mod declaration;
mod expectation;
mod external;
mod host_calls;
mod id;
mod image;
mod includes;
mod language;
pub mod limits;
mod outline;
mod pattern;
mod placement;
mod preprocess;
mod procedure;
mod program;
mod random_kernel;
mod requirement;
mod signature;
mod sweep;
mod text_check;

pub use answer::{Answer, Clause, Near, POISON, Precise, ROUNDED, poison_pattern};
pub use arithmetic::{Arithmetic, Departures, NonFinite, RuleClass, Rules};
pub use case::{Body, Case, Line, OwnDeadline, Plan, Steps};
pub use data::{Data, Values, split_mix};
pub use declaration::{DeclaredParameter, KernelDeclaration};
pub use expectation::{
    Agreement, Check, Choice, Dependence, Expectation, Expected, Input, Leniency, LineOrder, Polarity,
    Printed, Relation, Rule, TexelRegion,
};
pub use external::{Company, ExternalOrigin, ExternalSuite, ExternalTest, is_piglit_name};
pub use host_calls::{HostCalls, HostScript};
pub use id::{CaseName, CaseNamer, FUZZ_PREFIX, FileId, is_tag, printable};
pub use image::{
    Access, Addressing, ChannelOrder, ChannelType, Filter, FormatCodes, Image, ImageFormat, ImageKind,
    Pitches, Sampler,
};
pub use includes::{HeaderFile, IncludeSearch, build_options};
pub use language::Language;
pub use outline::SourceOutline;
pub use pattern::{Pattern, PlainText};
pub use placement::{BlockPlacement, Margin};
pub use preprocess::{Directive, code_words, logical_lines};
pub use procedure::{
    Argument, Binding, Contents, ExpectationId, ExpectedError, Grid, Launch, Numbering, Object, ObjectId,
    Parameter, Procedure, Step, Storage,
};
pub use program::{
    BuildExpectation, Code, EmbeddedHeader, Linkage, Program, ProgramId, Recipe, SPIRV_MAGIC, SourceText,
    SpecConstant,
};
pub use random_kernel::{RandomKernel, SmallestKernel};
pub use requirement::{Requirement, SkipReason};
pub use signature::{BindingError, BoundArguments, ParameterKind, Signature};
pub use sweep::{
    Batch, BulkEstimate, Column, Depth, Estimate, Family, Form, Oracle, Rows, Screen, Subnormals, Sweep,
    WrongCall,
};
pub use text_check::{BuildText, Demand, TextCheck};
