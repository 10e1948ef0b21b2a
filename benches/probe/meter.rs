//! Runs cases under criterion, and states each as a multiple of a baseline.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use criterion::{Criterion, SamplingMode, Throughput};
use fastrand::Rng;

/// Independent random 3-byte reads from a buffer, at offsets that are drawn beforehand.
pub struct RandomReads<'a> {
    buffer: &'a [u8],
    offsets: Vec<u32>,
}

impl<'a> RandomReads<'a> {
    pub fn new(buffer: &'a [u8], count: usize) -> RandomReads<'a> {
        let mut rng = Rng::with_seed(0);
        let entries = u32::try_from(buffer.len() / 3).unwrap();
        RandomReads { buffer, offsets: (0..count).map(|_| 3 * rng.u32(..entries)).collect() }
    }

    fn read(&self, offset: u32) -> u64 {
        let bytes = &self.buffer[offset as usize..][..3];
        u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]).into()
    }

    pub fn overlapped(&self) -> u64 {
        black_box(&self.offsets).iter().map(|&offset| self.read(offset)).sum()
    }

    /// Each read waits for the one before it.
    pub fn in_turn(&self) -> u64 {
        let zero = black_box(0);
        self.offsets.iter().fold(0, |last, &offset| self.read(offset + (last as u32 & zero)))
    }

    pub fn nanoseconds_each(&self) -> f64 {
        let start = Instant::now();
        black_box(self.overlapped());
        start.elapsed().as_secs_f64() * 1e9 / self.offsets.len() as f64
    }
}

pub struct Meter {
    criterion: Criterion,
    report: Vec<String>,
}

impl Meter {
    pub fn new() -> Meter {
        let criterion = Criterion::default()
            .sample_size(100)
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(2))
            .configure_from_args();
        Meter { criterion, report: Vec::new() }
    }

    /// `job` handles `count` inputs. The baseline is timed again after each of its samples, so
    /// that a change in the machine's speed falls on both.
    pub fn case<T>(
        &mut self,
        name: &str,
        baseline: &RandomReads<'_>,
        count: usize,
        mut job: impl FnMut() -> T,
    ) {
        let (mut costs, mut units) = (Vec::new(), Vec::new());
        let mut group = self.criterion.benchmark_group("probe");
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(count as u64));
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|rounds| {
                let start = Instant::now();
                (0..rounds).for_each(|_| _ = black_box(job()));
                let elapsed = start.elapsed();
                costs.push(elapsed.as_secs_f64() * 1e9 / (rounds as f64 * count as f64));
                units.extend((0..3).map(|_| baseline.nanoseconds_each()).reduce(f64::min));
                elapsed
            });
        });
        group.finish();
        if !costs.is_empty() {
            let ([best, usual], [best_unit, usual_unit]) =
                (best_and_median(costs), best_and_median(units));
            let ratios = format!("{:>7.1} {:>7.1}", best / best_unit, usual / usual_unit);
            self.report.push(format!("{name:<42} {best:>8.2} {best_unit:>8.2} {ratios}"));
        }
    }

    /// Reports a single timing, for what cannot be repeated without a new set-up.
    pub fn once(&mut self, name: &str, cost: f64, unit: f64) {
        self.report.push(format!("{name:<42} {cost:>8.0} {unit:>8.0} {:>7.1}", cost / unit));
    }

    pub fn finish(self) {
        println!(
            "\n{:<42} {:>8} {:>8} {:>7} {:>7}",
            "best sample", "ns", "baseline", "ratio", "median"
        );
        self.report.iter().for_each(|line| println!("{line}"));
    }
}

/// Other work on the machine only ever adds time, so the best sample is the steadiest figure.
fn best_and_median(mut samples: Vec<f64>) -> [f64; 2] {
    samples.sort_by(f64::total_cmp);
    [samples[0], samples[samples.len() / 2]]
}
