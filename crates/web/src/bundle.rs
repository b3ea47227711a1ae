//! Several requests on one connection, for the page. A browser opens only six connections to a server,
//! and the Laboratory watches more searches than that at once.
//!
//! The body has a request on each line. Each is admitted and limited as if it had come alone, and each
//! line that it gives is sent as `[INDEX, LINE]`.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, StreamExt};

use crate::job::{Job, Workshop};
use crate::refusal::{JSON_LINES, Refusal};

const MOST_REQUESTS: usize = 16;

pub(crate) async fn watch(
    State(workshop): State<Arc<Workshop>>,
    body: Body,
) -> Result<Response, Refusal> {
    let (text, _held) = workshop.admission.receive(body).await?;
    let requests: Vec<_> = text.split(|&byte| byte == b'\n').take(MOST_REQUESTS + 1).collect();
    if requests.len() > MOST_REQUESTS {
        let message = format!("a bundle may hold at most {MOST_REQUESTS} requests");
        return Err(Refusal::new(StatusCode::BAD_REQUEST, message));
    }
    let each = requests.iter().enumerate().map(|(index, request)| {
        let opening = Bytes::from(format!("[{index},"));
        lines(Arc::clone(&workshop), request.to_vec().into()).map(move |line| {
            [opening.clone(), line.slice(..line.trim_ascii_end().len()), "]\n".into()]
        })
    });
    let chunks = stream::select_all(each).flat_map(stream::iter).map(Ok::<Bytes, Infallible>);
    Ok(([(header::CONTENT_TYPE, JSON_LINES)], Body::from_stream(chunks)).into_response())
}

fn lines(workshop: Arc<Workshop>, request: Body) -> BoxStream<'static, Bytes> {
    let started = Job::start(workshop, request, true).map(|job| match job {
        Ok(job) => job.lines().left_stream(),
        Err(refusal) => stream::iter([refusal.line().into()]).right_stream(),
    });
    started.flatten_stream().boxed()
}
