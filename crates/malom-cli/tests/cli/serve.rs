//! `malom serve`, over real connections. The page's own tests are in `web/tests`.

use std::{
    io::{Read, Write},
    net::Shutdown,
    thread,
};

use fastrand::Rng;
use malom_db::Sector;
use malom_testkit::{Client, Folder, Server, random_position};
use serde_json::Value;

use crate::{UNCOVERED, WON, malom, run};

fn server(flags: &[&str]) -> Server {
    Server::start(malom(&[&["serve", "--port", "0"], flags].concat()))
}

fn moves(position: &str) -> String {
    format!("/api/moves?position={}", position.replace('+', "%2B").replace(' ', "+"))
}

#[track_caller]
fn assert_says((status, body): (u16, String), expected: u16, text: &str) {
    assert!(status == expected && body.contains(text), "{status}: {body}");
}

#[test]
fn fifty_clients_at_once_get_what_the_command_prints() {
    let folder = Folder::empty();
    let db = folder.path().to_str().unwrap();
    run(&["solve", "--out", db, "3v4"], "");
    let (server, mut rng) = (server(&["--db", db, "--cache", "1"]), Rng::with_seed(1));
    assert!(server.address.ip().is_loopback());
    let sectors = ["std_3_4_0_0", "std_4_3_0_0"].map(|name| name.parse::<Sector>().unwrap());
    let mut positions =
        Vec::from_iter((0..197).map(|n| random_position(sectors[n % 2], &mut rng).to_string()));
    positions.extend([WON, UNCOVERED, "+9/+9 w"].map(String::from));
    let printed = run(&["moves", "--json", "--distance", "--db", db], positions.join("\n")).stdout;
    let cases = Vec::from_iter(positions.iter().zip(printed.lines()));
    assert_eq!(cases.len(), 200);
    thread::scope(|scope| {
        for own in cases.chunks(4) {
            let mut client = server.client();
            scope.spawn(move || {
                for &(position, expected) in own {
                    assert_eq!(client.get(&moves(position)), (200, expected.to_owned()));
                }
            });
        }
    });
}

#[test]
fn only_its_own_names_are_answered() {
    let server = server(&["--host-name", "Club.test"]);
    let status = |headers: &str| server.client().ask(format!("GET / HTTP/1.1\r\n{headers}\r\n")).0;
    for host in ["localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:8", "club.test:9"] {
        assert_eq!(status(&format!("Host: {host}\r\n")), 200, "{host}");
    }
    for host in [
        "other.test",
        "localhost.other.test",
        "127.0.0.1.other.test",
        "a@localhost",
        "192.0.2.1",
        "",
        "localhost\r\nHost: other.test",
    ] {
        assert_eq!(status(&format!("Host: {host}\r\n")), 403, "{host}");
    }
    assert_eq!(status(""), 403);
}

#[test]
fn it_serves_the_built_in_page_and_no_file_from_disk() {
    let server = server(&[]);
    let mut client = server.client();
    let page = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/page");
    let files = std::fs::read_dir(page).unwrap().map(Result::unwrap);
    for file in files.filter(|it| it.path().is_file()) {
        let expected = (200, std::fs::read_to_string(file.path()).unwrap());
        assert_eq!(client.get(&format!("/{}", file.file_name().display())), expected);
    }
    for path in [
        "/Cargo.toml",
        "/../Cargo.toml",
        "/%2e%2e/lib.rs",
        "//app.js",
        "/page/app.js",
        "/api/",
        "/api/moves/",
    ] {
        assert_says(client.get(path), 404, "no such route");
    }
    assert_says(client.get("/api/review"), 405, "POST");
    assert_says(client.post("/api/moves", b""), 405, "GET");
    assert_says(client.post("/", b""), 405, "GET");
}

#[test]
fn bad_requests_get_an_error_and_the_server_goes_on() {
    let server = server(&[]);
    for (path, cause) in [
        ("/api/moves", "position: it is missing"),
        ("/api/moves?position=a1/a1+w", "overlap"),
        ("/api/moves?position=%ff%00", "FEN"),
        ("/api/moves?position=b4+8/a1+8%20w", "write + as %2B"),
        ("/api/moves?position=a&position=b", "twice"),
        ("/api/view?move=d2", "no parameter"),
        ("/api/view?moves=d2+d2", "ply 2"),
        ("/api/view?variant=chess", "variant"),
        ("/api/reply?strength=9", "strength"),
        ("/api/reply?seed=-1", "seed"),
        ("/api/puzzle?goal=loss", "goal"),
        ("/api/puzzle?phase=placing", "malom solve"),
    ] {
        let (status, body) = server.client().get(path);
        let error = serde_json::from_str::<Value>(&body).unwrap()["error"].to_string();
        assert_says((status, error), 400, cause);
    }
    let post = "POST /api/review HTTP/1.1\r\nHost: localhost\r\n";
    let chunks = format!("1000\r\n{}\r\n", " ".repeat(4096)).repeat(300);
    assert_says(server.client().post("/api/review", &[b' '; 2 << 20]), 413, "1048576 bytes");
    assert_says(
        server.client().ask(format!("{post}Content-Length: 99999999999\r\n\r\n")),
        413,
        "bytes",
    );
    assert_says(
        server.client().ask(format!("{post}Transfer-Encoding: chunked\r\n\r\n{chunks}")),
        413,
        "bytes",
    );
    assert_says(
        server.client().post("/api/review", "1. d2 d6 *\n".repeat(7000).as_bytes()),
        400,
        "20000 turns",
    );
    assert!([414, 431].contains(&server.client().get(&format!("/?{}", "a".repeat(200_000))).0));
    assert_eq!(server.client().ask("\u{1}\u{2} no request\r\n\r\n").0, 400);

    let whole = format!("{post}Content-Length: 5\r\n\r\nd2 d6");
    for length in 0..=whole.len() {
        server.connect().write_all(&whole.as_bytes()[..length]).unwrap();
    }
    let mut cut = server.connect();
    cut.write_all(&whole.as_bytes()[..whole.len() - 3]).unwrap();
    cut.shutdown(Shutdown::Write).unwrap();
    assert_says(Client::from(cut).ask(""), 400, "body");
    assert_says(server.client().get(&moves(WON)), 200, "\"plies\":7");
}

#[test]
fn clients_that_stall_hold_up_no_other_and_are_sent_away() {
    let server = server(&[]);
    let starts = [
        "",
        "GET / HT",
        "POST /api/review HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nd2",
    ];
    let stalled = Vec::from_iter(starts.iter().cycle().take(30).map(|start| {
        let mut stream = server.connect();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    }));
    assert_eq!(server.client().get(&moves(WON)).0, 200);
    // Had that answer waited for them, they would have been sent away by now.
    stalled[0].set_nonblocking(true).unwrap();
    assert_eq!(stalled[0].peek(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
    stalled[0].set_nonblocking(false).unwrap();
    for (number, mut stream) in stalled.into_iter().enumerate() {
        let mut last_words = String::new();
        stream.read_to_string(&mut last_words).unwrap();
        assert!(number % 3 != 2 || last_words.starts_with("HTTP/1.1 408"), "{last_words}");
    }
}

/// The whole response to a request after which the client sends no more.
fn ask_and_close(server: &Server, method_and_path: &str) -> String {
    let (mut stream, mut response) = (server.connect(), String::new());
    write!(stream, "{method_and_path} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn every_response_has_its_headers_and_reaches_a_client_that_has_closed_its_half() {
    let server = server(&[]);
    for (request, status, header) in [
        ("GET /", 200, "content-type: text/html; charset=utf-8"),
        ("HEAD /api/coverage", 200, "content-type: application/json"),
        ("GET /api/moves", 400, "content-type: application/json"),
        ("POST /nothing", 404, "content-type: application/json"),
        ("GET /api/review", 405, "allow: POST"),
        ("PUT /app.js", 405, "allow: GET,HEAD"),
    ] {
        let response = ask_and_close(&server, request);
        assert!(response.starts_with(&format!("HTTP/1.1 {status} ")), "{response}");
        for line in [header, "no-cache", "nosniff", "content-security-policy: default-src 'self'"] {
            assert!(response.contains(line), "{request} has no {line}: {response}");
        }
        assert_eq!(response.ends_with("\r\n\r\n"), request.starts_with("HEAD"));
    }
}

#[test]
fn a_port_in_use_and_a_damaged_table_are_named() {
    let folder = Folder::empty();
    folder.write("std_0_1_9_8.wdl", [0; 500]);
    let server = server(&["--db", folder.path().to_str().unwrap()]);
    assert_says(server.client().get(&moves("+9/+9 w")), 500, "std_0_1_9_8.wdl");
    assert_says(server.client().post("/api/review", b"d2 d6"), 500, "std_0_1_9_8.wdl");
    run(&["serve", "--port", &server.address.port().to_string()], "").fails_with(2, "is in use");
    run(&["serve", "--host-name", "http://club.test"], "").fails_with(2, "the name alone");
}
