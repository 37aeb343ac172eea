//! What an executable's header says.

use object::LittleEndian;
use object::elf::{self, FileHeader64};
use object::read::elf::{FileHeader, ProgramHeader};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

pub struct Elf {
    pub processor: &'static str,
    /// `None` for a static executable.
    pub loader: Option<PathBuf>,
}

impl Elf {
    /// `None` for anything but a 64-bit little-endian executable.
    pub fn parse(file: &[u8]) -> Option<Elf> {
        let header = FileHeader64::<LittleEndian>::parse(file).ok()?;
        let endian = header.endian().ok()?;
        let processor = match (header.e_type(endian), header.e_machine(endian)) {
            (elf::ET_REL | elf::ET_CORE | elf::ET_NONE, _) => return None,
            (_, elf::EM_X86_64) => "x86_64",
            (_, elf::EM_AARCH64) => "aarch64",
            (_, elf::EM_RISCV) => "riscv64",
            _ => "an unknown processor",
        };
        let mut segments = header.program_headers(endian, file).ok()?.iter();
        let loader = segments.find_map(|segment| segment.interpreter(endian, file).transpose());
        let loader = loader.transpose().ok()?.map(|path| OsStr::from_bytes(path).into());
        Some(Elf { processor, loader })
    }
}
