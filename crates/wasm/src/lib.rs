//! The engine as WebAssembly. Each large family is a module of its own, so that a page downloads only the
//! solvers that it uses. A module answers requests one at a time, and keeps its tables between them.

use std::io;
use std::sync::OnceLock;

use unriddle_api::engine::{Engine, Host, Setting};
use unriddle_api::families::Family;
use unriddle_api::request::Request;
use unriddle_platform::javascript::{self, Output, give};

/// Exports `run`, which takes the bytes of a request to one of these families, and gives its answer.
#[macro_export]
macro_rules! serve {
    ($($family:expr),*) => {
        /// # Safety
        ///
        /// `length` must be the number of bytes that JavaScript holds ready.
        #[allow(unsafe_code)]
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn run(length: usize, megabytes: u32, is_watched: bool) {
            // SAFETY: as above.
            let request = unsafe { unriddle_platform::javascript::input(length) };
            $crate::answer(request, megabytes, is_watched, || vec![$($family),*]);
        }
    };
}

/// Gives JavaScript the answer to `request`. The first call sets the engine's `megabytes` and its `families`.
pub fn answer(request: Vec<u8>, megabytes: u32, is_watched: bool, families: fn() -> Vec<Family>) {
    static STARTED: OnceLock<(Engine, Vec<Family>)> = OnceLock::new();
    let (engine, families) = STARTED.get_or_init(|| (start(megabytes), families()));
    let mut setting = Setting::default();
    if is_watched {
        setting
            .watch(|line| give(Output::Progress, &serde_json::to_vec(&line).unwrap_or_default()));
    }
    give(
        Output::Result,
        Request::among(families, request).answer(engine, &setting).json().as_bytes(),
    );
}

fn start(megabytes: u32) -> Engine {
    std::panic::set_hook(Box::new(|panic| give(Output::Panic, panic.to_string().as_bytes())));
    // No request can name a file.
    let host = Host {
        threads: 1,
        memory: u64::from(megabytes) << 20,
        cache_folder: None,
        read_file: |_| Ok(None),
        write_file: |_, _| Err(io::ErrorKind::Unsupported.into()),
        entropy: javascript::entropy,
    };
    Engine::new(host, Default::default())
}
