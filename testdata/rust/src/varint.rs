pub fn encode(mut n: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while n >= 0x80 {
        bytes.push(n as u8 | 0x80);
        n >>= 7;
    }
    bytes.push(n as u8);
    bytes
}

pub fn decode(bytes: &[u8]) -> u64 {
    bytes.iter().enumerate().map(|(i, b)| u64::from(b & 0x7f) << (7 * i)).sum()
}
