//! Source to runnable program: languages, toolchains and the cache. It knows no problem.

mod advice;
mod builder;
mod cache;
pub mod clutter;
mod code;
mod command;
mod compiler;
mod conditions;
mod encoding;
mod installation;
mod job;
mod language;
mod placeholders;
mod prepare;
mod probe;
mod program;
mod project;
mod sanitizer;
mod script;
mod source;
mod stage;
mod submission;
mod toolchain;

pub use advice::Symptom;
pub use builder::Builder;
pub use cache::{key, private_folder};
pub use code::{Callee, Code};
pub use compiler::CompileError;
pub use conditions::{Conditions, MAX_VARIABLES, Sanitize, Variables, check_variable};
pub use language::{Family, Language, Languages};
pub use program::Program;
pub use sanitizer::Finding;
pub use source::{Source, is_word_character};
pub use stage::Adapter;
pub use submission::{MAX_FILES, MAX_SOURCE_BYTES, MAX_SUBMISSION_BYTES, Submission};
