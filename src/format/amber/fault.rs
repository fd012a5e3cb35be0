//! The two things that keep a statement from running: a mistake in it, and a need that OpenCL
//! cannot meet. The first makes the script invalid, the second makes it a skip.

use crate::format::Diagnostic;

pub type StatementResult<T> = Result<T, StatementError>;

pub enum StatementError {
    Error(Diagnostic),
    /// The statement depends on one whose error or obstacle is already recorded.
    Inherited,
}

impl From<Diagnostic> for StatementError {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error)
    }
}

/// Why no OpenCL device can run a script. Where there are several, the earliest variant is shown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Obstacle {
    #[error("needs a graphics pipeline")]
    Graphics,
    #[error("needs a ray tracing pipeline")]
    RayTracing,
    #[error("needs a {0} shader")]
    Shader(&'static str),
    #[error("needs the Vulkan {0} {1}")]
    Vulkan(&'static str, String),
    #[error("needs {0}, which OpenCL lacks")]
    NoCounterpart(&'static str),
    #[error("{0} is not supported")]
    Unsupported(&'static str),
}

impl Obstacle {
    /// Whether the script's buffers are shaped and filled by work that is not OpenCL C.
    pub fn is_foreign_work(&self) -> bool {
        matches!(self, Self::Graphics | Self::RayTracing | Self::Shader(_))
    }
}
