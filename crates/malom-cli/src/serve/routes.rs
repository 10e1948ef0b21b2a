//! From a request to its response. docs/explorer.md lists the routes and the limits.

use std::{error::Error, iter, path::Path, sync::Arc};

use axum::{
    Extension, Router,
    body::{Bytes, HttpBody},
    extract::{DefaultBodyLimit, FromRequest, Request, State},
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware::map_request_with_state,
    response::Response,
    routing::{get, post},
};
use malom_study::explorer::Call;
use tower_http::{
    services::ServeDir,
    set_header::SetResponseHeaderLayer,
    timeout::{RequestBodyDeadlineLayer, TimeoutError},
};

use super::{
    connections::{Client, PATIENCE},
    hosts::Hosts,
    refusal::{Refusal, json_response},
    work::Workshop,
};

const MOST_BODY_BYTES: usize = 1 << 20;
/// The page loads nothing from elsewhere, and runs no script that a record could smuggle in.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

fn always(name: HeaderName, value: &'static str) -> SetResponseHeaderLayer<HeaderValue> {
    SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value))
}

/// Its files, as a host with ranges serves them. Its page has a policy of its own.
pub fn of_a_site(folder: &Path) -> Router {
    Router::new().fallback_service(ServeDir::new(folder))
}

pub fn of_the_explorer(workshop: Arc<Workshop>) -> Router {
    let mut router = Router::new();
    for (path, file) in malom_web::files() {
        let content = async move || ([(header::CONTENT_TYPE, file.media_type)], file.content);
        router = router.route(&path, get(content).fallback(async || takes_only("GET, HEAD")));
    }
    for &(name, call) in Call::ALL {
        let handler = move |workshop, client, request| answer(call, workshop, client, request);
        let route = if call.takes_text() {
            post(handler).fallback(async || takes_only("POST"))
        } else {
            get(handler).fallback(async || takes_only("GET, HEAD"))
        };
        router = router.route(&format!("/api/{name}"), route);
    }
    router
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such route"))
        .with_state(workshop)
        .layer(always(header::CONTENT_SECURITY_POLICY, POLICY))
}

/// With the limits and the check of the host that all routes have.
pub fn guarded(routes: Router, hosts: Hosts) -> Router {
    routes.layer((
        always(header::CACHE_CONTROL, "no-cache"),
        always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        map_request_with_state(Arc::new(hosts), check_host),
        DefaultBodyLimit::max(MOST_BODY_BYTES),
        RequestBodyDeadlineLayer::new(PATIENCE),
    ))
}

fn takes_only(methods: &str) -> Refusal {
    Refusal::new(StatusCode::METHOD_NOT_ALLOWED, format!("this route takes {methods}"))
}

async fn check_host(
    State(hosts): State<Arc<Hosts>>,
    Extension(client): Extension<Client>,
    request: Request,
) -> Result<Request, Refusal> {
    let names = Vec::from_iter(request.headers().get_all(header::HOST));
    if matches!(names[..], [name] if hosts.allow(name.as_bytes(), client.came_to)) {
        return Ok(request);
    }
    let cause = "Host: it is no name of this server; --host-name adds one";
    Err(Refusal::new(StatusCode::FORBIDDEN, cause))
}

async fn answer(
    call: Call,
    State(workshop): State<Arc<Workshop>>,
    Extension(client): Extension<Client>,
    request: Request,
) -> Result<Response, Refusal> {
    let query = request.uri().query().unwrap_or_default().to_owned();
    let text = read_body(request).await?;
    Ok(json_response(workshop.answer(call, query, text, &client).await?))
}

async fn read_body(request: Request) -> Result<Bytes, Refusal> {
    let too_large = || {
        let cause = format!(
            "record: it has more than {MOST_BODY_BYTES} bytes; split it, or use `malom review`"
        );
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
    };
    // One that says how large it is need not be waited for.
    if request.body().size_hint().lower() > MOST_BODY_BYTES as u64 {
        return Err(too_large());
    }
    Bytes::from_request(request, &()).await.map_err(|rejection| {
        let mut causes = iter::successors(rejection.source(), |&cause| cause.source());
        if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE {
            too_large()
        } else if causes.any(|cause| cause.is::<TimeoutError>()) {
            let cause = format!("body: it has not come within {} seconds", PATIENCE.as_secs());
            Refusal::new(StatusCode::REQUEST_TIMEOUT, cause)
        } else {
            Refusal::new(StatusCode::BAD_REQUEST, format!("body: {rejection}"))
        }
    })
}
