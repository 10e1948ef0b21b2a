//! Hands each connection to the router, within limits for which `axum::serve` has no settings.

use std::{
    io,
    net::{self, IpAddr},
    sync::Arc,
    time::Duration,
};

use axum::{Router, serve::Listener};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{AsyncWriteExt, copy, duplex, join},
    net::{TcpListener, TcpStream},
    runtime, select,
    sync::{Semaphore, SetOnce},
    time::timeout,
};
use tokio_io_timeout::TimeoutWriter;
use tower_http::add_extension::AddExtension;

/// For a request's head, for its body, and for the client to take more of a response.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// Further clients wait to be accepted.
const MOST_CONNECTIONS: usize = 200;
/// For the request line and the headers together.
const MOST_HEAD_BYTES: usize = 64 << 10;
/// The threads that work out answers. Slow calls get only some of them.
const WORKERS: usize = 8;

/// What a request knows of its connection.
#[derive(Clone)]
pub struct Client {
    /// Which of our addresses it called.
    pub came_to: IpAddr,
    closed: Arc<SetOnce<()>>,
}

impl Client {
    /// Waits until it will send no more.
    pub async fn has_left(&self) {
        self.closed.wait().await;
    }
}

/// Returns only if it cannot start.
pub fn serve(listener: net::TcpListener, router: Router) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    // The runtime would panic at the first call if the system gave it no thread.
    drop(std::thread::Builder::new().spawn(|| {})?.join());
    let runtime = runtime::Builder::new_current_thread()
        .max_blocking_threads(WORKERS)
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let mut listener = TcpListener::from_std(listener)?;
        let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
        loop {
            let place = places.clone().acquire_owned().await;
            let (stream, _) = Listener::accept(&mut listener).await;
            let router = router.clone();
            tokio::spawn(async move {
                // A broken connection concerns nobody but its client.
                _ = talk(stream, router).await;
                drop(place);
            });
        }
    })
}

async fn talk(mut stream: TcpStream, router: Router) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let client = Client { came_to: stream.local_addr()?.ip(), closed: Arc::default() };
    let (mut reader, writer) = stream.split();
    let mut writer = TimeoutWriter::new(writer);
    writer.set_timeout(Some(PATIENCE));

    // Some clients close their half as soon as they have asked. If hyper is to answer those, it does
    // not read while it waits for us. So we read ahead, and see the end of the input at once.
    let (input, mut ahead) = duplex(MOST_HEAD_BYTES);
    let read_ahead = async {
        _ = copy(&mut reader, &mut ahead).await;
        _ = (client.closed.set(()), ahead.shutdown().await);
        std::future::pending().await
    };
    let service = TowerToHyperService::new(AddExtension::new(router, client.clone()));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(MOST_HEAD_BYTES)
        .half_close(true)
        .serve_connection(TokioIo::new(Box::pin(join(input, writer))), service);
    select! {
        () = read_ahead => {}
        _ = connection => {}
    }
    // Closing with input unread would reset the connection, and the client would miss our refusal.
    _ = stream.shutdown().await;
    timeout(Duration::from_secs(1), copy(&mut stream, &mut tokio::io::sink())).await??;
    Ok(())
}
