//! Who gets to work. A request whose body has arrived needs one of a few places, and memory in proportion
//! to its size. While it waits on its socket, it holds only the bytes that have come.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::http::StatusCode;
use futures_util::StreamExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use unriddle_api::request::{MAX_REQUEST_BYTES, Request};
use unriddle_search::{MemoryBudget, Reservation};
use unriddle_text::grouped;

use crate::refusal::Refusal;

/// How long a request waits for a place. Most work is over by then.
const PATIENCE: Duration = Duration::from_secs(1);
const UPLOAD_TIME: Duration = Duration::from_secs(20);
const BYTES_PER_BYTE: u64 = Request::BYTES_PER_BYTE as u64;
/// So much of a body is part of its connection's own memory, so that large uploads cannot keep it out.
const SMALL_BODY: u64 = 16 << 10;

pub(crate) struct Admission {
    places: Arc<Semaphore>,
    memory: MemoryBudget,
    /// The part of the memory that bodies on their way may hold.
    uploads: MemoryBudget,
    /// The longest request that the memory can hold when nothing else runs.
    longest: u64,
}

/// Held while a request is worked on.
pub(crate) struct Place {
    _permit: OwnedSemaphorePermit,
    _memory: Reservation,
}

impl Admission {
    pub(crate) fn new(jobs: usize, memory: MemoryBudget) -> Self {
        let (longest, uploads) =
            (memory.available() / BYTES_PER_BYTE, memory.share(memory.available() / 4));
        Self { places: Arc::new(Semaphore::new(jobs)), memory, uploads, longest }
    }

    /// A place, and the request that is to be worked on there.
    pub(crate) async fn admit(&self, body: Body) -> Result<(Place, Vec<u8>), Refusal> {
        let (request, held) = self.receive(body).await?;
        let Ok(Ok(permit)) = timeout(PATIENCE, Arc::clone(&self.places).acquire_owned()).await
        else {
            return Err(Refusal::busy("the server is working on as many requests as it may"));
        };
        drop(held);
        let memory = Reservation::new(&self.memory, request.len() as u64 * BYTES_PER_BYTE);
        Ok((Place { _permit: permit, _memory: memory.map_err(|_| no_room())? }, request))
    }

    /// The bytes of `body`, and the memory that they hold meanwhile.
    pub(crate) async fn receive(&self, body: Body) -> Result<(Vec<u8>, Reservation), Refusal> {
        let stated = body.size_hint().lower();
        let mut chunks = body.into_data_stream();
        let late = |_| {
            Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive"))
        };
        let upload =
            timeout(UPLOAD_TIME, self.read(stated, &mut chunks)).await.unwrap_or_else(late);
        if upload.is_err() {
            // A client that is still sending would see a broken connection, and not the refusal.
            let rest = async { while let Some(Ok(_)) = chunks.next().await {} };
            let _ = timeout(PATIENCE * 5, rest).await;
        }
        upload
    }

    async fn read(
        &self,
        stated: u64,
        chunks: &mut BodyDataStream,
    ) -> Result<(Vec<u8>, Reservation), Refusal> {
        check_size(stated, self.longest)?;
        let (mut request, mut held) =
            (Vec::new(), Reservation::new(&self.uploads, 0).map_err(|_| no_room())?);
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk
                .map_err(|_| Refusal::new(StatusCode::BAD_REQUEST, "the request was cut short"))?;
            let bytes = (request.len() + chunk.len()) as u64;
            check_size(bytes, self.longest)?;
            held.resize(bytes.saturating_sub(SMALL_BODY)).map_err(|_| no_room())?;
            request.extend_from_slice(&chunk);
        }
        Ok((request, held))
    }
}

fn check_size(bytes: u64, longest: u64) -> Result<(), Refusal> {
    let limit = match bytes {
        _ if bytes > MAX_REQUEST_BYTES as u64 => "the limit of 16 MB".to_owned(),
        _ if bytes > longest => {
            format!("the {} bytes that the server's memory limit allows", grouped(longest))
        }
        _ => return Ok(()),
    };
    Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("the request is past {limit}")))
}

fn no_room() -> Refusal {
    Refusal::busy("other requests hold the memory that this one needs")
}
