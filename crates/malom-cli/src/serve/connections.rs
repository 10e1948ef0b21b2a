//! Takes connections, and keeps any one of them from holding up the others.

use std::{convert::Infallible, io, net, sync::Arc, time::Duration};

use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    io::AsyncWriteExt,
    net::{TcpListener, TcpStream},
    runtime,
    sync::Semaphore,
    time::{sleep, timeout},
};
use tokio_io_timeout::TimeoutWriter;

use super::routes::{PATIENCE, Site};

/// Further clients wait to be accepted.
const MOST_CONNECTIONS: usize = 200;
/// For the request line and the headers together.
const MOST_HEAD_BYTES: usize = 64 << 10;
/// The threads that work out answers. Slow calls get only some of them.
const WORKERS: usize = 8;

/// Returns only if it cannot start.
pub fn serve(listener: net::TcpListener, site: Site) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    // The runtime would panic at the first call if the system gave it no thread.
    drop(std::thread::Builder::new().spawn(|| {})?.join());
    let runtime = runtime::Builder::new_current_thread()
        .max_blocking_threads(WORKERS)
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let (listener, site) = (TcpListener::from_std(listener)?, Arc::new(site));
        let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
        loop {
            let place = places.clone().acquire_owned().await;
            let Ok((stream, _)) = listener.accept().await else {
                // The client has gone already, or there is no descriptor until another goes.
                sleep(Duration::from_millis(50)).await;
                continue;
            };
            let site = site.clone();
            tokio::spawn(async move {
                // A broken connection concerns nobody but its client.
                _ = talk(stream, &site).await;
                drop(place);
            });
        }
    })
}

async fn talk(mut stream: TcpStream, site: &Arc<Site>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let own = stream.local_addr()?.ip();
    let service =
        service_fn(|request| async move { Ok::<_, Infallible>(site.respond(request, own).await) });
    let mut writer = TimeoutWriter::new(&mut stream);
    writer.set_timeout(Some(PATIENCE));
    _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(MOST_HEAD_BYTES)
        // Some clients close their half as soon as they have asked.
        .half_close(true)
        .serve_connection(TokioIo::new(Box::pin(writer)), service)
        .await;
    // Closing with input unread would reset the connection, and the client would miss our refusal.
    _ = stream.shutdown().await;
    timeout(Duration::from_secs(1), tokio::io::copy(&mut stream, &mut tokio::io::sink())).await??;
    Ok(())
}
