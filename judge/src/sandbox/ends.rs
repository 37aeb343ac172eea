//! The start and the end of what a program writes to standard error.

use super::{Policy, Role};

pub struct Ends {
    kept: Vec<u8>,
    head: usize,
    tail: usize,
    total: u64,
}

impl Ends {
    pub fn for_program(policy: &Policy) -> Ends {
        // A compiler's first words matter most, and a crashing program's last.
        let (head, tail) = match policy.role {
            Role::Compiler => (62 << 10, 2 << 10),
            _ if policy.is_sanitized => (1 << 10, 63 << 10),
            Role::Solution | Role::Validator => (1 << 10, 3 << 10),
        };
        Ends { kept: Vec::new(), head, tail, total: 0 }
    }

    pub fn anew(&self) -> Ends {
        Ends { kept: Vec::new(), total: 0, ..*self }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn add(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        self.kept.extend(bytes);
        if self.kept.len() > self.head + self.tail {
            self.kept.drain(self.head..self.kept.len() - self.tail);
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        if self.total > self.kept.len() as u64 {
            self.kept.splice(self.head..self.head, *b"\n[...]\n");
        }
        self.kept
    }
}
