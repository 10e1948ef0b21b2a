//! 256 positions in one value, and the two ways to compute with them.

#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};
use malom_db::tables::layout::{LEVELS, Network, Sums};

/// One bit for each of 256 colourings, which differ in their lowest [`LANE_SLOTS`] bits.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Vector(pub(super) [u64; 4]);

pub(super) const LANE_SLOTS: usize = 8;
pub(super) const RATED_TOGETHER: usize = 8;

impl Vector {
    pub(super) const BYTES: usize = size_of::<Vector>();
    pub(super) const NONE: Vector = Vector([0; 4]);
    pub(super) const ALL: Vector = Vector([!0; 4]);

    /// For each slot, the colourings in which its bit is clear.
    pub(super) const CLEAR_AT: [Vector; LANE_SLOTS] = [
        Vector([0x5555_5555_5555_5555; 4]),
        Vector([0x3333_3333_3333_3333; 4]),
        Vector([0x0f0f_0f0f_0f0f_0f0f; 4]),
        Vector([0x00ff_00ff_00ff_00ff; 4]),
        Vector([0x0000_ffff_0000_ffff; 4]),
        Vector([0x0000_0000_ffff_ffff; 4]),
        Vector([!0, 0, !0, 0]),
        Vector([!0, !0, 0, 0]),
    ];

    #[inline(always)]
    pub(super) fn of_bytes(each: u8) -> Vector {
        Vector([u64::from_ne_bytes([each; 8]); 4])
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// The places of its set bits.
    #[inline(always)]
    pub(super) fn ones(self) -> impl Iterator<Item = usize> {
        let mut words = self.0;
        std::iter::from_fn(move || {
            let word = words.iter().position(|&word| word != 0)?;
            let bit = words[word].trailing_zeros() as usize;
            words[word] &= words[word] - 1;
            Some(64 * word + bit)
        })
    }

    #[inline(always)]
    fn zip(self, other: Vector, each: impl Fn(u64, u64) -> u64) -> Vector {
        let [a, b] = [self.0, other.0];
        Vector([each(a[0], b[0]), each(a[1], b[1]), each(a[2], b[2]), each(a[3], b[3])])
    }
}

/// The instructions to use. The provided methods are the portable path.
pub(super) trait Cpu: Copy + Send + Sync {
    /// Calls `job` where these instructions may be inlined. So `job` must be inlined too.
    #[inline(always)]
    fn run<T>(self, job: impl FnOnce() -> T) -> T {
        job()
    }

    #[inline(always)]
    fn and(self, a: Vector, b: Vector) -> Vector {
        a.zip(b, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        a.zip(b, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, a: Vector, b: Vector) -> Vector {
        a.zip(b, |a, b| a ^ b)
    }

    /// What `a` has and `b` has not.
    #[inline(always)]
    fn without(self, a: Vector, b: Vector) -> Vector {
        self.and(a, self.xor(b, Vector::ALL))
    }

    /// Shifts each word towards its low end.
    #[inline(always)]
    fn down(self, a: Vector, bits: u32) -> Vector {
        a.zip(a, |a, _| a >> bits)
    }

    #[inline(always)]
    fn up(self, a: Vector, bits: u32) -> Vector {
        a.zip(a, |a, _| a << bits)
    }

    /// The even words of both, and the odd words of both.
    #[inline(always)]
    fn deal_words(self, Vector(a): Vector, Vector(b): Vector) -> [Vector; 2] {
        [Vector([a[0], b[0], a[2], b[2]]), Vector([a[1], b[1], a[3], b[3]])]
    }

    /// The low halves of both, and the high halves of both.
    #[inline(always)]
    fn deal_halves(self, Vector(a): Vector, Vector(b): Vector) -> [Vector; 2] {
        [Vector([a[0], a[1], b[0], b[1]]), Vector([a[2], a[3], b[2], b[3]])]
    }

    /// Each byte of `places` names one of the `bits`, and is filled with it.
    #[inline(always)]
    fn pick(self, Vector(bits): Vector, places: Vector) -> Vector {
        let bit = |place: u8| (bits[usize::from(place / 64)] >> (place % 64)) as u8 % 2;
        let places: [u8; Vector::BYTES] = bytemuck::cast(places);
        bytemuck::cast(places.map(|place| bit(place).wrapping_neg()))
    }

    #[inline(always)]
    fn sum<const N: usize>(self, added: [&Sums; N]) -> Sums {
        added.into_iter().fold(Sums::default(), |sums, added| sums.plus(*added))
    }

    /// The network's two levels for each of these sums, as `LEVELS * loss + win`.
    #[inline(always)]
    fn levels(self, network: &Network, sums: &[Sums; RATED_TOGETHER]) -> [u32; RATED_TOGETHER] {
        sums.map(|sums| network.levels_of(sums)).map(|[loss, win]| (LEVELS * loss + win) as u32)
    }

    #[inline(always)]
    fn prefetch<T>(self, _soon_needed: *const T) {}
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Cpu for Portable {}

/// The better one, if this processor has one and the caller does not ask for the portable path.
pub(super) fn tuned(portable: bool) -> Option<impl Cpu> {
    #[cfg(target_arch = "x86_64")]
    let found = Avx2::detect();
    #[cfg(not(target_arch = "x86_64"))]
    let found = None::<Portable>;
    found.filter(|_| !portable)
}

#[cfg(target_arch = "x86_64")]
pub(super) use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    use malom_db::tables::layout::{LEVELS, Network, Sums};

    use super::{Cpu, RATED_TOGETHER, Vector};

    /// Proof that the processor has the instructions that [`Cpu::run`] turns on.
    #[derive(Clone, Copy)]
    pub(in crate::game) struct Avx2(());

    impl Avx2 {
        pub(in crate::game) fn detect() -> Option<Avx2> {
            let present = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt");
            present.then_some(Avx2(()))
        }
    }

    /// Calls an intrinsic on vectors.
    macro_rules! instruction {
        ($name:expr, $($vector:expr),+) => {{
            let name = $name;
            // SAFETY: it is used in methods of `Avx2` alone, which shows that AVX2 is there.
            cast(unsafe { name($(cast($vector)),+) })
        }};
    }

    impl Cpu for Avx2 {
        #[inline(always)]
        fn run<T>(self, job: impl FnOnce() -> T) -> T {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn tuned<T>(job: impl FnOnce() -> T) -> T {
                job()
            }
            // SAFETY: `detect` has seen all of these features.
            unsafe { tuned(job) }
        }

        #[inline(always)]
        fn and(self, a: Vector, b: Vector) -> Vector {
            instruction!(_mm256_and_si256, a, b)
        }

        #[inline(always)]
        fn or(self, a: Vector, b: Vector) -> Vector {
            instruction!(_mm256_or_si256, a, b)
        }

        #[inline(always)]
        fn xor(self, a: Vector, b: Vector) -> Vector {
            instruction!(_mm256_xor_si256, a, b)
        }

        #[inline(always)]
        fn down(self, a: Vector, bits: u32) -> Vector {
            instruction!(_mm256_srl_epi64, a, [u64::from(bits), 0])
        }

        #[inline(always)]
        fn up(self, a: Vector, bits: u32) -> Vector {
            instruction!(_mm256_sll_epi64, a, [u64::from(bits), 0])
        }

        #[inline(always)]
        fn deal_words(self, a: Vector, b: Vector) -> [Vector; 2] {
            [instruction!(_mm256_unpacklo_epi64, a, b), instruction!(_mm256_unpackhi_epi64, a, b)]
        }

        #[inline(always)]
        fn deal_halves(self, a: Vector, b: Vector) -> [Vector; 2] {
            [
                instruction!(_mm256_permute2x128_si256::<0x20>, a, b),
                instruction!(_mm256_permute2x128_si256::<0x31>, a, b),
            ]
        }

        #[inline(always)]
        fn pick(self, bits: Vector, places: Vector) -> Vector {
            let bytes = self.and(self.down(places, 3), Vector::of_bytes(15));
            let [low, high] = self.deal_halves(bits, bits);
            let low: Vector = instruction!(_mm256_shuffle_epi8, low, bytes);
            let high: Vector = instruction!(_mm256_shuffle_epi8, high, bytes);
            let bytes = instruction!(_mm256_blendv_epi8, low, high, places);
            let (single_bits, in_byte) = (Vector([0x8040_2010_0804_0201; 4]), Vector::of_bytes(7));
            let masks = instruction!(_mm256_shuffle_epi8, single_bits, self.and(places, in_byte));
            instruction!(_mm256_cmpeq_epi8, self.and(bytes, masks), masks)
        }

        #[inline(always)]
        fn sum<const N: usize>(self, added: [&Sums; N]) -> Sums {
            let mut sums = added[0].0;
            for added in &added[1..] {
                sums = instruction!(_mm_add_epi16, sums, added.0);
            }
            Sums(sums)
        }

        #[inline(always)]
        fn levels(self, network: &Network, sums: &[Sums; RATED_TOGETHER]) -> [u32; RATED_TOGETHER] {
            // SAFETY: `detect` has seen AVX2, which includes all of these.
            cast(unsafe {
                let (zero, last) = (_mm256_setzero_si256(), _mm256_set1_epi32(LEVELS as i32 - 1));
                let mut levels = zero;
                for (factors, offset) in network.factors.into_iter().zip(network.offsets) {
                    let mut products = [zero; RATED_TOGETHER / 2];
                    for (products, [one, next]) in products.iter_mut().zip(sums.as_chunks().0) {
                        let positive = _mm256_max_epi16(cast([one.0, next.0]), zero);
                        *products = _mm256_madd_epi16(positive, cast([factors; 2]));
                    }
                    let [a, b, c, d] = products;
                    let answers =
                        _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
                    let answers = _mm256_add_epi32(answers, _mm256_set1_epi32(offset));
                    let level = _mm256_srai_epi32::<{ Network::LEVEL.ilog2() as i32 }>(answers);
                    let level = _mm256_min_epi32(_mm256_max_epi32(level, zero), last);
                    levels = _mm256_or_si256(
                        _mm256_slli_epi32::<{ LEVELS.ilog2() as i32 }>(levels),
                        level,
                    );
                }
                // The low half has the even positions, and the high half the odd ones.
                _mm256_permutevar8x32_epi32(levels, cast([0, 4, 1, 5, 2, 6, 3, 7]))
            })
        }

        #[inline(always)]
        fn prefetch<T>(self, soon_needed: *const T) {
            // SAFETY: every x86-64 processor has the instruction, and it reads nothing.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(soon_needed.cast()) }
        }
    }
}
