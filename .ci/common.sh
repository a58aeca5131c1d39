# shellcheck shell=bash
# What the project's checks share.

# Installed tools are kept outside the checkout, so that every clone uses the same.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/warpath
wasm=wasm32-unknown-unknown

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

fail() {
    echo "error: $1" >&2
    exit 1
}

# apt_install COMMAND PACKAGE...: installs Debian's packages, unless the command is there.
apt_install() {
    ! command -v "$1" >/dev/null || return 0
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [[ $EUID -eq 0 ]] || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --no-install-recommends "${@:2}" >/dev/null
}

# Exports CHROMIUM: the browser that it already names, or else the one on the PATH, or else Debian's.
use_chromium() {
    [[ -n ${CHROMIUM:-} ]] || apt_install chromium chromium fonts-dejavu-core
    CHROMIUM=$(command -v "${CHROMIUM:-chromium}") || fail "CHROMIUM names no program"
    export CHROMIUM
}

# use_toolchain TARGET VERSION: unless Rust has the target already. A standard library fits only the compiler that built
# it, so both come from conda-forge.
use_toolchain() {
    [[ ! -d $(rustc --print target-libdir --target "$1") ]] || return 0
    command -v micromamba >/dev/null || fail "run 'rustup target add $1', or install micromamba"
    local prefix=$tools/rust-$2
    [[ -d $prefix/lib/rustlib/$1 ]] ||
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "rust=$2" "rust-std-$1=$2"
    PATH=$prefix/bin:$PATH
}

use_wasm_toolchain() {
    use_toolchain $wasm 1.96.0
}

# new_project FOLDER LIBRARY MAIN: a project outside the library's own, whose program is the file MAIN. It depends on the
# library alone, with the versions of Cargo.lock. Call it from the project's root.
new_project() {
    mkdir -p "$1"
    cp Cargo.lock "$1"
    cat >"$1/Cargo.toml" <<TOML
[package]
name = "game"
edition = "2024"

[[bin]]
name = "game"
path = '$3'

[dependencies]
warpath = { path = '$2', default-features = false }

[profile.dev]
debug = false

[workspace]
TOML
}
