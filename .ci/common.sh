# shellcheck shell=bash
# What the scripts of this folder share. They run from the project's root.

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

fail() {
    echo "error: $1" >&2
    exit 1
}

# new_project FOLDER LIBRARY MAIN: a project outside the library's own, whose program is the file MAIN. It depends on the
# library alone, with the versions of Cargo.lock.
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
