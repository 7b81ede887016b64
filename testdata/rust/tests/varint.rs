use pantry::varint::{decode, encode};

#[test]
fn round_trip() {
    assert_eq!(decode(&encode(300)), 300);
}
