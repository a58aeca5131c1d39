# shellcheck shell=bash
# What the adapters' scripts share. Source it from an adapter's folder.

# shellcheck source=.ci/common.sh
source ../../.ci/common.sh

bindings=$(realpath ..)
export CARGO_TARGET_DIR=$bindings/target

# Sets `outside` to an empty folder outside the checkout, which goes when the script ends.
make_outside() {
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT
}

# lint_crate PACKAGE
lint_crate() {
    cargo fmt --check --package "$1"
    cargo clippy --quiet --locked --no-deps --all-targets --package "$1" -- -D warnings
}

# code_of LANGUAGE: prints the first block of that language in the adapter's page.
code_of() {
    awk -v start="\`\`\`$1" 'inside && /^```/ { exit } inside { print } $0 == start { inside = 1 }' README.md
}

# page_shows LANGUAGE FILE
page_shows() {
    code_of "$1" | diff - "$2" || fail "README.md does not show $2 as it is"
}

# same_battle LANGUAGE COMMAND...: the command must print the checksum that the battle has in Rust.
same_battle() {
    local expected found
    expected=$(cd "$bindings" && cargo run --quiet --locked --package warpath-battle)
    found=$("${@:2}")
    [[ $found == "$expected" ]] || fail "the battle gives '$found' in $1, and $expected in Rust"
    echo "The battle gives $found in $1 and in Rust"
}
