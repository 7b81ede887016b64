//! The write-ahead log.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use crate::varint;

pub struct Journal {
    file: File,
}

impl Journal {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Journal { file: OpenOptions::new().create(true).append(true).open(path)? })
    }

    /// Writes one record, prefixed by its length.
    pub fn append(&mut self, record: &[u8]) -> io::Result<()> {
        self.file.write_all(&varint::encode(record.len() as u64))?;
        self.file.write_all(record)?;
        self.file.sync_data()
    }
}
