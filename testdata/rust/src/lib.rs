mod cache;
pub mod store;
pub mod varint;
mod wal;

pub use store::Store;
