use std::collections::VecDeque;

/// Keeps the most recently used entries, and evicts the rest.
pub struct LruCache {
    capacity: usize,
    entries: VecDeque<(String, Vec<u8>)>,
}

impl LruCache {
    pub fn new(capacity: usize) -> Self {
        LruCache { capacity, entries: VecDeque::new() }
    }

    pub fn insert(&mut self, key: &str, value: &[u8]) {
        self.entries.push_front((key.to_owned(), value.to_vec()));
        self.entries.truncate(self.capacity);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Journal(Vec<&'static str>);

    #[test]
    fn stays_within_capacity() {
        let mut cache = LruCache::new(1);
        for key in Journal(vec!["a", "b"]).0 {
            cache.insert(key, b"");
        }
        assert_eq!(cache.entries.len(), 1);
    }
}
