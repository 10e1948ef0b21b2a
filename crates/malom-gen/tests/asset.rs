//! The embedded sector is this generator's work, and is the official file.

use malom_testkit::{ASSET_3V3, reference};
use sha2::{Digest, Sha256};

const OFFICIAL_SHA256: &str = "5792edfb43332c7f43e8cb229547c947b4f546f027c6f4be316823586b0eb41d";

#[test]
fn the_asset_is_regenerated_with_the_official_digest() {
    let generated = malom_gen::standard_3v3();
    let digest: String =
        Sha256::digest(&generated).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(digest, OFFICIAL_SHA256);
    assert!(generated == ASSET_3V3, "run: cargo run -p malom-gen --example write_asset");
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn that_digest_is_the_published_one() {
    let inventory = reference::rows("official-std.tsv");
    let row = inventory.iter().find(|row| &row["file"] == "std_3_3_0_0.sec2").unwrap();
    assert_eq!(&row["sha256"], OFFICIAL_SHA256);
}
