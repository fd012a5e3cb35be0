//! Interprets a test of the host API. A script's variables are real memory, and its calls go to the
//! loader as C's would, so it is as unsafe as C. That is why only clcheck's own scripts come here.

mod arena;
mod calls;
mod foreign;
mod intrinsics;
mod machine;
mod run;
#[cfg(test)]
mod tests;

pub use run::run_script;
