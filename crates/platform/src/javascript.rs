//! The functions that `crates/web/engine/instance.js` gives each WebAssembly module.
//!
//! Only numbers cross between the two, so JavaScript first says how many bytes it has, and then copies them
//! to where Rust has made room.
#![allow(unsafe_code)]

/// What a module hands to JavaScript.
#[derive(Clone, Copy)]
pub enum Output {
    /// The result of the call.
    Result,
    /// A line of JSON, while a request is at work.
    Progress,
    /// The message of a panic, after which the module traps.
    Panic,
}

/// Declares the imports, and stands in for them in the builds that have no JavaScript.
macro_rules! imports {
    ($(fn $name:ident($($parameter:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {
        #[cfg(site)]
        #[link(wasm_import_module = "unriddle")]
        unsafe extern "C" {
            $(fn $name($($parameter: $kind),*) $(-> $result)?;)*
        }
        $(
            #[cfg(not(site))]
            unsafe fn $name($(_: $kind),*) $(-> $result)? {
                unreachable!("only the site's build calls JavaScript")
            }
        )*
    };
}

imports! {
    fn clock() -> f64;
    fn random() -> f64;
    fn copy_input(to: *mut u8);
    fn output(kind: u32, bytes: *const u8, length: usize);
    fn call_part(name: *const u8, name_length: usize, bytes: *const u8, length: usize) -> usize;
}

/// The seconds since some fixed moment.
pub fn seconds() -> f64 {
    // SAFETY: it touches no memory.
    unsafe { clock() }
}

/// A number that differs from call to call.
pub fn entropy() -> u64 {
    // SAFETY: it touches no memory.
    (unsafe { random() } * (1_u64 << f64::MANTISSA_DIGITS) as f64) as u64
}

/// The bytes that JavaScript has announced.
///
/// # Safety
///
/// `length` must be the number that it gave last.
pub unsafe fn input(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: it writes `length` bytes.
    unsafe { copy_input(bytes.as_mut_ptr()) };
    bytes
}

/// Hands `bytes` to JavaScript.
pub fn give(kind: Output, bytes: &[u8]) {
    // SAFETY: it copies these bytes before it returns.
    unsafe { output(kind as u32, bytes.as_ptr(), bytes.len()) }
}

/// The result of the module `name` for `bytes`. It is fetched at its first use.
pub fn part(name: &str, bytes: &[u8]) -> Vec<u8> {
    // SAFETY: it only reads the two slices, and announces the result.
    unsafe { input(call_part(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len())) }
}
