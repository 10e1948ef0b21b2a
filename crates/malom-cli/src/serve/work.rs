//! Works out the answers: few slow ones at a time, and none for a client that has left.

use std::{sync::Arc, time::Duration};

use axum::{body::Bytes, http::StatusCode};
use encoding_rs_io::DecodeReaderBytesBuilder;
use malom_study::explorer::{Call, Cancellation, Explorer};
use tokio::{
    select,
    sync::{OwnedSemaphorePermit, Semaphore},
    task::spawn_blocking,
    time::sleep,
};

use super::{connections::Client, refusal::Refusal};

const LONGEST_ANSWER: Duration = Duration::from_secs(60);
const SLOW_CALLS_AT_ONCE: usize = 2;
/// Far fewer than the connections, so that some of those are always left for the other calls.
const SLOW_CALLS_WAITING: usize = 64;

pub struct Workshop {
    explorer: Explorer,
    /// For each slow call, whether it waits or is worked on.
    admitted: Semaphore,
    working: Arc<Semaphore>,
}

impl Workshop {
    pub fn new(explorer: Explorer) -> Workshop {
        Workshop {
            explorer,
            admitted: Semaphore::new(SLOW_CALLS_AT_ONCE + SLOW_CALLS_WAITING),
            working: Arc::new(Semaphore::new(SLOW_CALLS_AT_ONCE)),
        }
    }

    pub async fn answer(
        &self,
        call: Call,
        query: String,
        text: Bytes,
        client: &Client,
    ) -> Result<String, Refusal> {
        select! {
            biased;
            // One that has closed only its sending half looks the same, so quick calls are answered.
            () = client.has_left(), if call.is_slow() => Err(Refusal::new(
                StatusCode::BAD_REQUEST,
                "the call was cancelled, because the client closed its side of the connection",
            )),
            answer = self.queue_and_work(call, query, text) => answer,
            () = sleep(LONGEST_ANSWER) => Err(Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                format!("there is no answer after {} seconds", LONGEST_ANSWER.as_secs()),
            )),
        }
    }

    async fn queue_and_work(
        &self,
        call: Call,
        query: String,
        text: Bytes,
    ) -> Result<String, Refusal> {
        if !call.is_slow() {
            return self.work(call, query, text, None).await;
        }
        let Ok(_admitted) = self.admitted.try_acquire() else {
            return Err(Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                format!("{SLOW_CALLS_WAITING} reviews and puzzles are waiting; try again soon"),
            ));
        };
        let place = self.working.clone().acquire_owned().await.expect("it is never closed");
        self.work(call, query, text, Some(place)).await
    }

    async fn work(
        &self,
        call: Call,
        query: String,
        text: Bytes,
        place: Option<OwnedSemaphorePermit>,
    ) -> Result<String, Refusal> {
        let explorer = self.explorer.clone();
        let answer = on_a_thread(move |cancellation| {
            // It is free only when the thread is.
            let _place = place;
            let text = DecodeReaderBytesBuilder::new().build(&*text);
            explorer.until(cancellation).answer(call, &query, text)
        });
        Ok(answer.await??)
    }
}

/// A thread cannot be dropped as a future can. So if this is dropped, it tells the job to stop.
async fn on_a_thread<T: Send + 'static>(
    job: impl FnOnce(Cancellation) -> T + Send + 'static,
) -> Result<T, Refusal> {
    struct CancelOnDrop(Cancellation);
    impl Drop for CancelOnDrop {
        fn drop(&mut self) {
            self.0.cancel();
        }
    }
    let cancellation = Cancellation::default();
    let _guard = CancelOnDrop(cancellation.clone());
    let result = spawn_blocking(|| job(cancellation)).await;
    result.map_err(|panic| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, panic))
}

#[cfg(test)]
mod tests {
    use std::{
        io::{self, Write},
        net::{TcpListener, TcpStream},
        sync::mpsc,
        thread,
    };

    use malom_db::{Database, Variant};
    use malom_study::Error;
    use malom_testkit::Client;

    use super::*;
    use crate::serve::{connections, hosts::Hosts, routes};

    fn explorer() -> Explorer {
        Explorer::new(Database::embedded(), Variant::Standard)
    }

    #[track_caller]
    fn wait_until(is_so: impl Fn() -> bool) {
        // Less than the time after which the server gives up on a call by itself.
        for _ in 0..3000 {
            if is_so() {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!("it never came about");
    }

    #[test]
    fn the_queue_is_bounded_and_loses_those_who_leave() {
        let workshop = Arc::new(Workshop::new(explorer()));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let router =
            routes::guarded(routes::of_the_explorer(workshop.clone()), Hosts::new(Vec::new()));
        thread::spawn(|| connections::serve(listener, router));
        let client = || Client::from(TcpStream::connect(address).unwrap());

        // While the test has the places to work in, no slow call can end by being answered.
        let busy = workshop.working.try_acquire_many(SLOW_CALLS_AT_ONCE as u32).unwrap();
        let room = workshop.admitted.available_permits();
        let waiting = Vec::from_iter((0..room).map(|_| {
            let mut stream = TcpStream::connect(address).unwrap();
            stream.write_all(b"GET /api/puzzle HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
            stream
        }));
        wait_until(|| workshop.admitted.available_permits() == 0);
        let (status, body) = client().post("/api/review", b"d2 d6");
        assert!(status == 503 && body.contains("64 reviews and puzzles are waiting"), "{body}");
        assert_eq!(["/", "/api/view"].map(|path| client().get(path).0), [200, 200]);

        drop(waiting);
        wait_until(|| workshop.admitted.available_permits() == room);
        drop(busy);
        assert_eq!(client().post("/api/review", b"d2 d6").0, 200);
    }

    #[test]
    fn work_that_has_begun_is_cancelled_when_nobody_waits_for_it() {
        let (tell, told) = mpsc::channel();
        let (begin, has_begun) = tokio::sync::oneshot::channel();
        let (go_on, may_go_on) = mpsc::channel();
        let job = on_a_thread(move |cancellation| {
            let explorer = explorer().until(cancellation);
            tell.send(explorer.answer(Call::Puzzle, "", io::empty())).unwrap();
            begin.send(()).unwrap();
            may_go_on.recv().unwrap();
            tell.send(explorer.answer(Call::Puzzle, "", io::empty())).unwrap();
        });
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(async {
            select! {
                _ = job => panic!("it must wait"),
                _ = has_begun => {}
            }
        });
        go_on.send(()).unwrap();
        assert!(matches!(Vec::from_iter(told)[..], [Ok(_), Err(Error::Cancelled)]));
    }
}
