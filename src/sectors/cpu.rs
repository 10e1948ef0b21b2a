//! What the processor is good at.

/// Whether the instructions of the tuned path are there at all.
pub(super) fn has_tuned_path() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Whether BMI2 and AVX2 are there and beat portable code. AMD and Hygon ran `pext` in microcode
/// before Zen 3.
pub fn has_fast_pext() -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::__cpuid;

        // SAFETY: every x86-64 processor has these two leaves. Newer compilers know that.
        #[allow(unused_unsafe)]
        let (vendor, signature) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
        if is_microcoded(vendor.to_le_bytes(), signature) {
            return false;
        }
    }
    has_tuned_path()
}

#[cfg(target_arch = "x86_64")]
fn is_microcoded(vendor: [u8; 4], signature: u32) -> bool {
    const ZEN_3: u32 = 0x19;
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(&vendor, b"Auth" | b"Hygo") && family < ZEN_3
}

#[cfg(all(test, target_arch = "x86_64"))]
#[test]
fn pext_is_avoided_before_zen_3() {
    let (zen_2, zen_3, skylake) = (0x0087_0f10, 0x00a2_0f10, 0x0005_06e3);
    assert!(is_microcoded(*b"Auth", zen_2));
    assert!(!is_microcoded(*b"Auth", zen_3));
    assert!(!is_microcoded(*b"Genu", skylake));
}
