//! What an answer costs over HTTP, against the library call and an empty request. `MALOM_TABLES`
//! names the tables of the whole game. docs/performance.md has the results.

use std::{env, fs, io, process::Command, thread, time::Instant};

use malom_db::{Database, Variant};
use malom_study::explorer::{Call, Explorer};
use malom_testkit::{Server, seeded_games};

const CLIENTS: usize = 50;

fn server(folder: &str, cache_mib: u32) -> Server {
    let mut command = Command::new(env!("CARGO_BIN_EXE_malom"));
    command.args(["serve", "--port", "0", "--db", folder, "--cache", &cache_mib.to_string()]);
    Server::start(command)
}

fn timed<T>(microseconds: &mut f64, job: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = job();
    *microseconds += start.elapsed().as_secs_f64() * 1e6;
    result
}

fn main() {
    let folder = env::var("MALOM_TABLES").expect("MALOM_TABLES must name a solved folder");
    let open = || Database::open(&folder).unwrap();
    let queries = Vec::from_iter(seeded_games(&open()).iter().map(|position| {
        format!("position={}", position.to_string().replace('+', "%2B").replace(' ', "+"))
    }));

    // Both begin with an empty cache, and see the same positions in the same order.
    let (explorer, one) = (Explorer::new(open(), Variant::Standard), server(&folder, 32));
    let (mut client, mut answers) = (one.client(), Vec::new());
    let [mut call, mut empty, mut whole] = [0.0; 3];
    for query in &queries {
        let path = format!("/api/moves?{query}");
        let answer = timed(&mut call, || explorer.answer(Call::Moves, query, io::empty()).unwrap());
        assert_eq!(timed(&mut empty, || client.get("/nothing")).0, 404);
        assert_eq!(timed(&mut whole, || client.get(&path)).1, answer);
        answers.push((path, answer));
    }
    let [call, empty, whole] = [call, empty, whole].map(|sum| sum / queries.len() as f64);
    println!("{} positions: the call {call:.0} µs, an empty request {empty:.0} µs", queries.len());
    println!("over HTTP {whole:.0} µs, or {:.2} times their sum", whole / (call + empty));

    for cache_mib in [1, 32] {
        let (many, start) = (server(&folder, cache_mib), Instant::now());
        thread::scope(|scope| {
            for own in answers.chunks(answers.len().div_ceil(CLIENTS)) {
                let mut client = many.client();
                scope
                    .spawn(move || own.iter().for_each(|it| assert_eq!(client.get(&it.0).1, it.1)));
            }
        });
        let rate = answers.len() as f64 / start.elapsed().as_secs_f64();
        let status =
            fs::read_to_string(format!("/proc/{}/status", many.child.id())).unwrap_or_default();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .map_or("unknown", str::trim);
        println!(
            "{CLIENTS} clients, --cache {cache_mib}: all right, {rate:.0} a second, peak memory {peak}"
        );
    }
}
