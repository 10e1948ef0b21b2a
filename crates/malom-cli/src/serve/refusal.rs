//! An error as the client gets it.

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use malom_study::Error;
use serde_json::json;

pub struct Refusal(StatusCode, String);

impl Refusal {
    pub fn new(status: StatusCode, cause: impl ToString) -> Refusal {
        Refusal(status, cause.to_string())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        match error {
            Error::Input { .. } => Refusal::new(StatusCode::BAD_REQUEST, error),
            _ => Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Refusal(status, error) = self;
        let body = json!({"outcome": null, "error": error}).to_string();
        let mut response = (status, json_response(body)).into_response();
        if status == StatusCode::SERVICE_UNAVAILABLE {
            // Those whom a busy server sends away must not keep its connections.
            response
                .headers_mut()
                .insert(header::CONNECTION, header::HeaderValue::from_static("close"));
        }
        response
    }
}

pub fn json_response(json: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json).into_response()
}
