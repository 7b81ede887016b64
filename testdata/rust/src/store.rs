use std::{io, path::Path};

use crate::cache::LruCache;
use crate::wal::Journal;

pub struct Store {
    journal: Journal,
    recent: LruCache,
}

impl Store {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Store { journal: Journal::open(path)?, recent: LruCache::new(1024) })
    }

    pub fn put(&mut self, key: &str, value: &[u8]) -> io::Result<()> {
        self.journal.append(key.as_bytes())?;
        self.journal.append(value)?;
        self.recent.insert(key, value);
        Ok(())
    }
}
