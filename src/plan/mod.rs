//! The one model that every source of tests lowers to: programs, and cases made of steps and
//! expectations. Nothing that reads a plan knows which format it came from.

mod answer;
mod case;
mod data;
mod device;
mod expectation;
mod id;
mod image;
pub mod limits;
mod procedure;
mod program;
mod requirement;
mod sweep;
mod version;

pub use answer::{Answer, Clause, Near, POISON, Precise};
pub use case::{Case, Line, Plan};
pub use data::{Data, Values, split_mix};
pub use device::{
    ApiError, Device, DeviceKind, DeviceLimits, DeviceLocation, FpCapability, Inventory, NoDriver, Phase,
    Platform,
};
pub use expectation::{
    Check, Choice, Expectation, Expected, Input, Leniency, LineOrder, Polarity, Printed, Relation, Rule,
    TexelRegion,
};
pub use id::{CaseName, CaseNamer, FileId, printable};
pub use image::{
    Access, Addressing, ChannelOrder, ChannelType, Filter, Image, ImageFormat, ImageKind, Sampler,
};
pub use procedure::{
    Argument, Binding, Contents, ExpectationId, Grid, Launch, Numbering, Object, ObjectId, Parameter,
    Procedure, Step, Storage,
};
pub use program::{
    BuildExpectation, Code, Header, Linkage, Pattern, Program, ProgramId, Recipe, Source, SpecConstant,
};
pub use requirement::{Requirement, SkipReason};
pub use sweep::{
    Arithmetic, Batch, Column, Departures, Depth, Estimate, Family, Form, MakeRow, Oracle, Rows, Screen,
    Subnormals, Sweep,
};
pub use version::{Language, Version};
