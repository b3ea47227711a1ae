//! One request at work, on a thread of its own.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::StatusCode;
use futures_util::{Stream, stream};
use tokio::sync::mpsc::{Receiver, channel};
use unriddle_api::engine::{Answer, Engine, Setting};
use unriddle_api::protocol::{Standing, Status};
use unriddle_api::request::Request;
use unriddle_search::{Cancel, Limits, Reservation};

use crate::admission::Admission;
use crate::refusal::{Refusal, line};

/// The lines that may wait for a slow reader. Later ones are dropped, so that the search never waits.
const BACKLOG: usize = 1024;
/// A search with a time limit of its own has this long to end by it, before it is interrupted.
const GRACE: Duration = Duration::from_millis(20);

/// What all jobs share.
pub(crate) struct Workshop {
    pub engine: Engine,
    pub admission: Admission,
    pub time_limit: Duration,
}

/// A line of JSON.
pub(crate) enum Event {
    Progress(Bytes),
    /// The last.
    Answer(StatusCode, Bytes),
}

/// A running job. Dropping it, as a closed connection does, stops the work.
pub(crate) struct Job {
    events: Receiver<Event>,
    cancel: Cancel,
}

/// An answer on its way out. It holds no place, and only the memory of its own bytes.
struct Outgoing {
    json: Vec<u8>,
    _memory: Option<Reservation>,
}

impl AsRef<[u8]> for Outgoing {
    fn as_ref(&self) -> &[u8] {
        &self.json
    }
}

impl Job {
    /// Starts on the request in `body`. Only a job that `is_watched` reports progress.
    pub(crate) async fn start(
        workshop: Arc<Workshop>,
        body: Body,
        is_watched: bool,
    ) -> Result<Self, Refusal> {
        let (place, request) = workshop.admission.admit(body).await?;
        let ((sender, events), cancel, alarm) = (channel(BACKLOG), Cancel::new(), Cancel::new());
        let mut setting = Setting {
            hooks: Limits::new().with_cancel(cancel.clone()).with_cancel(alarm.clone()),
            deadline: Some((workshop.time_limit, alarm.clone())),
            is_one_of_many: true,
            ..Setting::default()
        };
        // The answer never waits behind the progress that a client does not read.
        let last = sender.clone().try_reserve_owned().expect("the channel is new");
        if is_watched {
            let sender = sender.clone();
            setting.watch(move |it| drop(sender.try_send(Event::Progress(line(&it).into()))));
        }
        // A time limit would not do: some verbs use it up, and some give it to each of many boards.
        let clock = tokio::spawn(ring(alarm, workshop.time_limit.saturating_add(GRACE)));
        tokio::task::spawn_blocking(move || {
            let answer = Request::alone(request).answer(&workshop.engine, &setting);
            clock.abort();
            let event = (!sender.is_closed()).then(|| outgoing(answer));
            drop(place);
            if let Some(event) = event {
                last.send(event);
            }
        });
        Ok(Self { events, cancel })
    }

    pub(crate) async fn next(&mut self) -> Option<Event> {
        self.events.recv().await
    }

    /// The lines that are still to come.
    pub(crate) fn lines(self) -> impl Stream<Item = Bytes> {
        stream::unfold(self, async |mut job| {
            let (Event::Progress(line) | Event::Answer(_, line)) = job.next().await?;
            Some((line, job))
        })
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

async fn ring(alarm: Cancel, after: Duration) {
    tokio::time::sleep(after).await;
    alarm.cancel();
}

fn outgoing(mut answer: Answer) -> Event {
    let code = match (answer.head().status, answer.standing()) {
        (Status::Invalid, _) => StatusCode::BAD_REQUEST,
        (_, Standing::Failed) => StatusCode::INTERNAL_SERVER_ERROR,
        _ => StatusCode::OK,
    };
    let mut json = (answer.json() + "\n").into_bytes();
    json.shrink_to_fit();
    let mut memory = answer.take_memory();
    drop(answer);
    let _memory = memory.take_if(|held| held.resize(held.bytes().min(json.len() as u64)).is_ok());
    Event::Answer(code, Bytes::from_owner(Outgoing { json, _memory }))
}
