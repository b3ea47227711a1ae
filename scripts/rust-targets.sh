# Sourced, from the root of the clone, with Rust targets as its arguments. It makes sure that `cargo` has their
# standard libraries: by rustup, or else by putting a toolchain from conda-forge first on the path.
# shellcheck shell=bash

has_targets() {
    local triple
    for triple; do
        [[ -d $(rustc --print target-libdir --target "$triple") ]] || return
    done
}

conda=$PWD/target/rust-for-$1
if ! has_targets "$@" && [[ ! -e $conda/installed ]] && ! rustup target add "$@" 2> /dev/null; then
    if ! command -v micromamba > /dev/null; then
        echo "rustup cannot add the target $*: install it, or micromamba, which can" >&2
        exit 1
    fi
    micromamba create --quiet --yes --prefix "$conda" --channel conda-forge rust=1.96.0 "${@/#/rust-std-}"
    touch "$conda/installed"
fi
has_targets "$@" || export PATH=$conda/bin:$PATH RUSTC=$conda/bin/rustc
