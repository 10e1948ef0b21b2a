//! Starts `malom serve`, and talks to it byte for byte, so that a request can be a bad one.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
    process::{Child, Command, Stdio},
    time::Duration,
};

/// A running server. It is stopped when it is dropped.
#[derive(Debug)]
pub struct Server {
    /// Its process.
    pub child: Child,
    /// From the URL that it printed.
    pub address: SocketAddr,
}

impl Server {
    /// Runs the command, and waits for its URL.
    pub fn start(mut command: Command) -> Server {
        let (mut child, mut url) = (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let address = url.strip_prefix("http://").and_then(|it| it.strip_suffix("/\n")).unwrap();
        Server { child, address: address.parse().unwrap() }
    }

    /// A new connection.
    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// A new connection, for whole requests.
    pub fn client(&self) -> Client {
        self.connect().into()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Each of its requests returns the status and the body.
#[derive(Debug)]
pub struct Client(BufReader<TcpStream>);

impl From<TcpStream> for Client {
    fn from(stream: TcpStream) -> Client {
        Client(BufReader::new(stream))
    }
}

impl Client {
    /// Sends those bytes.
    pub fn ask(&mut self, request: impl AsRef<[u8]>) -> (u16, String) {
        self.0.get_mut().write_all(request.as_ref()).unwrap();
        let head = Vec::from_iter(
            self.0.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()),
        );
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        self.0.read_exact(&mut body).unwrap();
        (head[0].split(' ').nth(1).unwrap().parse().unwrap(), String::from_utf8(body).unwrap())
    }

    /// Sends a sound `GET`.
    pub fn get(&mut self, path: &str) -> (u16, String) {
        self.ask(format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n"))
    }

    /// Sends a sound `POST`.
    pub fn post(&mut self, path: &str, body: &[u8]) -> (u16, String) {
        let head = format!(
            "POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        self.ask([head.as_bytes(), body].concat())
    }
}
