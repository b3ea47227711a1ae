//! The answers that come from the server itself, with no work done.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use unriddle_api::protocol;

pub(crate) const JSON: &str = "application/json";
pub(crate) const JSON_LINES: &str = "application/x-ndjson";

/// `object` as a line of JSON.
pub(crate) fn line(object: &impl serde::Serialize) -> String {
    serde_json::to_string(object).expect("the protocol's objects are JSON") + "\n"
}

pub(crate) struct Refusal {
    code: StatusCode,
    message: String,
}

impl Refusal {
    pub(crate) fn new(code: StatusCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(crate) fn busy(cause: &str) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, format!("busy: {cause}; try again in a moment"))
    }

    fn is_busy(&self) -> bool {
        self.code == StatusCode::SERVICE_UNAVAILABLE
    }

    pub(crate) fn line(self) -> String {
        let status = if self.is_busy() { "busy" } else { "invalid" };
        line(&protocol::Refusal { status, error: self.message })
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let is_busy = self.is_busy();
        let mut response = (self.code, [(header::CONTENT_TYPE, JSON)], self.line()).into_response();
        if is_busy {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(1));
        }
        response
    }
}
