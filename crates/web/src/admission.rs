//! Who gets to work. A request needs one of a few places, and memory in proportion to its size, before
//! any of its body is kept.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::http::StatusCode;
use futures_util::StreamExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use unriddle_api::MAX_REQUEST_BYTES;
use unriddle_search::{MemoryBudget, Reservation};
use unriddle_text::grouped;

use crate::refusal::Refusal;

/// How long a request waits for a place. Most work is over by then.
const PATIENCE: Duration = Duration::from_secs(1);
const UPLOAD_TIME: Duration = Duration::from_secs(20);
/// What a byte of a request grows to while its puzzle is read, with the hungriest reader.
const BYTES_PER_BYTE: u64 = 32;

pub(crate) struct Admission {
    places: Arc<Semaphore>,
    memory: MemoryBudget,
    /// The longest request that the memory can hold when nothing else runs.
    longest: u64,
}

/// Held from the first byte of a request to the last of its answer.
pub(crate) struct Place {
    _permit: OwnedSemaphorePermit,
    memory: Reservation,
}

impl Admission {
    pub(crate) fn new(jobs: usize, memory: MemoryBudget) -> Self {
        let longest = memory.available() / BYTES_PER_BYTE;
        Self { places: Arc::new(Semaphore::new(jobs)), memory, longest }
    }

    /// A place, and the request that is to be worked on there.
    pub(crate) async fn admit(&self, body: Body) -> Result<(Place, Vec<u8>), Refusal> {
        let stated = body.size_hint().lower();
        let mut chunks = body.into_data_stream();
        let admitted = self.enter(stated, &mut chunks).await;
        if admitted.is_err() {
            // A client that is still sending would see a broken connection, and not the refusal.
            let rest = async { while let Some(Ok(_)) = chunks.next().await {} };
            let _ = timeout(PATIENCE * 5, rest).await;
        }
        admitted
    }

    async fn enter(
        &self,
        stated: u64,
        chunks: &mut BodyDataStream,
    ) -> Result<(Place, Vec<u8>), Refusal> {
        check_size(stated, self.longest)?;
        let Ok(Ok(permit)) = timeout(PATIENCE, Arc::clone(&self.places).acquire_owned()).await
        else {
            return Err(Refusal::busy("the server is working on as many requests as it may"));
        };
        let memory =
            Reservation::new(&self.memory, stated * BYTES_PER_BYTE).map_err(|_| no_room())?;
        let mut place = Place { _permit: permit, memory };
        let late =
            |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive");
        let request = timeout(UPLOAD_TIME, read(chunks, self.longest, &mut place.memory))
            .await
            .map_err(late)??;
        Ok((place, request))
    }
}

async fn read(
    chunks: &mut BodyDataStream,
    longest: u64,
    memory: &mut Reservation,
) -> Result<Vec<u8>, Refusal> {
    let mut request = Vec::new();
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk
            .map_err(|_| Refusal::new(StatusCode::BAD_REQUEST, "the request was cut short"))?;
        let bytes = (request.len() + chunk.len()) as u64;
        check_size(bytes, longest)?;
        memory.resize(memory.bytes().max(bytes * BYTES_PER_BYTE)).map_err(|_| no_room())?;
        request.extend_from_slice(&chunk);
    }
    Ok(request)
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
