//! A test of the host API: a script of calls, and the part of the specification that it holds a driver to.

use std::fmt;
use std::sync::Arc;

use crate::device::Device;

#[derive(Clone, Debug)]
pub struct HostCalls {
    /// A title in the OpenCL API specification.
    pub section: String,
    pub script: Arc<dyn HostScript>,
}

pub trait HostScript: fmt::Debug + Send + Sync {
    /// How many commands it has that can be left out one by one, to shrink a failure.
    fn command_count(&self) -> usize {
        0
    }

    /// Its statements with only the commands that are `kept`, in the C of `script/`.
    fn statements(&self, device: &Device, kept: &[usize]) -> String;
}

impl HostScript for String {
    fn statements(&self, _: &Device, _: &[usize]) -> String {
        self.clone()
    }
}

impl HostCalls {
    pub fn all_commands(&self) -> Vec<usize> {
        (0..self.script.command_count()).collect()
    }

    pub fn provokes_errors(&self, device: &Device) -> bool {
        let statements = self.script.statements(device, &[]);
        ["fails(", "status_of(", "== NULL)"].iter().any(|sign| statements.contains(sign))
    }

    /// All that a worker or a reproducer runs.
    pub fn text(&self, device: &Device, kept: &[usize]) -> String {
        format!("begin_case();\n{}\nclFinish(queue);\n", self.script.statements(device, kept).trim_end())
    }
}
