//! The addresses, and what each answers.

use std::convert::Infallible;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{Method, StatusCode, Uri, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use futures_util::{StreamExt, stream};
use tokio::time::{Instant, timeout_at};
use unriddle_api::openapi;
use unriddle_text::quoted;

use crate::guard::guard;
use crate::job::{Event, Job, Workshop};
use crate::refusal::{JSON, JSON_LINES, Refusal, line};
use crate::{bundle, page};

const SCHEMA: &str = "/api/v1/openapi.json";
/// A stream's status line waits this long after the first progress, since bad options may show only then.
const HESITATION: Duration = Duration::from_millis(50);

pub(crate) fn router(workshop: Workshop, hosts: Vec<String>) -> Router {
    let api = Router::new().route("/api/v1/run", post(run)).route("/api/v1/stream", post(watch));
    let api = api.route(SCHEMA, get(schema)).route("/api/page/bundle", post(bundle::watch));
    page::files()
        .fold(api, |router, file| {
            let content = ([(header::CONTENT_TYPE, file.media_type)], file.content);
            router.route(&file.path, get(content))
        })
        .fallback(unknown)
        .method_not_allowed_fallback(wrong_method)
        .layer(from_fn_with_state(Arc::from(hosts), guard))
        .with_state(Arc::new(workshop))
}

async fn schema() -> impl IntoResponse {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| line(&openapi::document()));
    ([(header::CONTENT_TYPE, JSON)], DOCUMENT.as_str())
}

async fn run(State(workshop): State<Arc<Workshop>>, body: Body) -> Result<Response, Refusal> {
    match Job::start(workshop, body, false).await?.next().await {
        Some(Event::Answer(code, json)) => {
            Ok((code, [(header::CONTENT_TYPE, JSON)], json).into_response())
        }
        _ => Err(lost()),
    }
}

async fn watch(State(workshop): State<Arc<Workshop>>, body: Body) -> Result<Response, Refusal> {
    let mut job = Job::start(workshop, body, true).await?;
    let mut next = Ok(job.next().await);
    let (deadline, mut early, mut code) = (Instant::now() + HESITATION, Vec::new(), StatusCode::OK);
    while let Ok(event) = next {
        match event.ok_or_else(lost)? {
            Event::Progress(line) => early.push(line),
            Event::Answer(status, line) => {
                // An error's body is that one object, as it is from `run`.
                early.retain(|_| status.is_success());
                early.push(line);
                code = status;
                break;
            }
        }
        if Instant::now() >= deadline {
            break;
        }
        next = timeout_at(deadline, job.next()).await;
    }
    let lines = stream::iter(early).chain(job.lines()).map(Ok::<Bytes, Infallible>);
    Ok((code, [(header::CONTENT_TYPE, JSON_LINES)], Body::from_stream(lines)).into_response())
}

fn lost() -> Refusal {
    let message = "the request's thread ended with no answer, which is a bug in unriddle";
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, message)
}

async fn unknown(uri: Uri) -> Refusal {
    let found = quoted(uri.path());
    Refusal::new(
        StatusCode::NOT_FOUND,
        format!("found the path {found}; expected /, /api/v1/run, /api/v1/stream or {SCHEMA}"),
    )
}

async fn wrong_method(method: Method, uri: Uri) -> Refusal {
    let expected =
        if uri.path().starts_with("/api/") && uri.path() != SCHEMA { "POST" } else { "GET" };
    let found = quoted(method.as_str());
    Refusal::new(
        StatusCode::METHOD_NOT_ALLOWED,
        format!("found the method {found}; expected {expected}"),
    )
}
