//! From a request to its response. docs/explorer.md lists the routes and the limits.

use std::{net::IpAddr, sync::Arc, time::Duration};

use encoding_rs_io::DecodeReaderBytesBuilder;
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::{
    Method, Request, StatusCode,
    body::{Body, Bytes, Incoming},
    header::{self, HeaderValue},
};
use malom_study::{
    Error,
    explorer::{Call, Explorer},
};
use serde_json::json;
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};

use super::hosts::Hosts;

/// For a request's head, for its body, and for the client to take more of a response.
pub const PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_ANSWER: Duration = Duration::from_secs(60);
const MOST_BODY_BYTES: usize = 1 << 20;
const SLOW_CALLS_AT_ONCE: usize = 2;
const JSON: &str = "application/json";
/// The page loads nothing from elsewhere, and runs no script that a record could smuggle in.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Response = hyper::Response<Full<Bytes>>;

struct Refusal(StatusCode, String);

pub struct Site {
    explorer: Explorer,
    hosts: Hosts,
    slow_calls: Arc<Semaphore>,
}

impl Site {
    pub fn new(explorer: Explorer, hosts: Hosts) -> Site {
        Site { explorer, hosts, slow_calls: Arc::new(Semaphore::new(SLOW_CALLS_AT_ONCE)) }
    }

    /// `own` is the address that the request came to.
    pub async fn respond(self: &Arc<Site>, request: Request<Incoming>, own: IpAddr) -> Response {
        let call = request.uri().path().strip_prefix("/api/").and_then(Call::named);
        let (status, kind, content) = match self.content(request, call, own).await {
            Ok((kind, content)) => (StatusCode::OK, kind, content),
            Err(Refusal(status, error)) => {
                (status, JSON, json!({"outcome": null, "error": error}).to_string().into())
            }
        };
        let mut response = Response::new(Full::new(content));
        *response.status_mut() = status;
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CACHE_CONTROL, "no-cache"),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        let allowed =
            (status == StatusCode::METHOD_NOT_ALLOWED).then(|| (header::ALLOW, methods(call)));
        for (name, value) in headers.into_iter().chain(allowed) {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
    }

    async fn content(
        self: &Arc<Site>,
        request: Request<Incoming>,
        call: Option<Call>,
        own: IpAddr,
    ) -> Result<(&'static str, Bytes), Refusal> {
        let hosts = Vec::from_iter(request.headers().get_all(header::HOST));
        if !matches!(hosts[..], [host] if self.hosts.allow(host.as_bytes(), own)) {
            let error = "Host: it is no name of this server; --host-name adds one";
            return Err(Refusal(StatusCode::FORBIDDEN, error.to_owned()));
        }
        let is_read = matches!(*request.method(), Method::GET | Method::HEAD);
        match (call, malom_web::file(request.uri().path())) {
            (None, None) => {
                Err(Refusal(StatusCode::NOT_FOUND, "there is no such route".to_owned()))
            }
            (None, Some(file)) if is_read => {
                Ok((file.media_type, Bytes::from_static(file.content)))
            }
            (Some(call), _)
                if call.takes_text() && request.method() == Method::POST
                    || !call.takes_text() && is_read =>
            {
                Ok((JSON, self.answer(call, request).await?.into()))
            }
            _ => Err(Refusal(
                StatusCode::METHOD_NOT_ALLOWED,
                format!("this route takes {}", methods(call)),
            )),
        }
    }

    async fn answer(
        self: &Arc<Site>,
        call: Call,
        request: Request<Incoming>,
    ) -> Result<String, Refusal> {
        let (head, body) = request.into_parts();
        let (text, site) = (read(body).await?, self.clone());
        let work = async {
            // It is held until the work ends, even if the client has gone by then.
            let place = if call.is_slow() {
                self.slow_calls.clone().acquire_owned().await.ok()
            } else {
                None
            };
            spawn_blocking(move || {
                let (_place, query) = (place, head.uri.query().unwrap_or_default());
                site.explorer.answer(call, query, DecodeReaderBytesBuilder::new().build(&*text))
            })
            .await
        };
        match timeout(LONGEST_ANSWER, work).await {
            Ok(Ok(Ok(json))) => Ok(json),
            Ok(Ok(Err(error @ Error::Input { .. }))) => {
                Err(Refusal(StatusCode::BAD_REQUEST, error.to_string()))
            }
            Ok(Ok(Err(damage))) => {
                Err(Refusal(StatusCode::INTERNAL_SERVER_ERROR, damage.to_string()))
            }
            Ok(Err(panic)) => Err(Refusal(StatusCode::INTERNAL_SERVER_ERROR, panic.to_string())),
            Err(_) => Err(Refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                format!("there is no answer after {} seconds", LONGEST_ANSWER.as_secs()),
            )),
        }
    }
}

fn methods(call: Option<Call>) -> &'static str {
    if call.is_some_and(Call::takes_text) { "POST" } else { "GET, HEAD" }
}

async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    let too_large = || {
        let error = format!(
            "record: it has more than {MOST_BODY_BYTES} bytes; split it, or use `malom review`"
        );
        Refusal(StatusCode::PAYLOAD_TOO_LARGE, error)
    };
    if body.size_hint().lower() > MOST_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match timeout(PATIENCE, Limited::new(body, MOST_BODY_BYTES).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err(Refusal(StatusCode::BAD_REQUEST, format!("body: {error}"))),
        Err(_) => Err(Refusal(
            StatusCode::REQUEST_TIMEOUT,
            format!("body: it has not come within {} seconds", PATIENCE.as_secs()),
        )),
    }
}
