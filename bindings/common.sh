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

# Puts the .NET 8 SDK on the PATH, set to report nothing and to leave nothing running.
use_dotnet() {
    if [[ $(dotnet --version 2>/dev/null) != 8.* ]]; then
        command -v micromamba >/dev/null || fail "install the .NET 8 SDK, or micromamba"
        export DOTNET_ROOT=$tools/dotnet-8/lib/dotnet DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
        [[ -x $DOTNET_ROOT/dotnet ]] ||
            micromamba create --quiet --yes --prefix "$tools/dotnet-8" --channel conda-forge dotnet-sdk=8.0
        PATH=$DOTNET_ROOT:$PATH
    fi
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
    export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false NuGetAudit=false
}

# Puts an environment on the PATH that has Python's tools.
use_python() {
    [[ -x $tools/python/bin/pip ]] || python3 -m venv "$tools/python"
    PATH=$tools/python/bin:$PATH
    pip install --quiet --disable-pip-version-check --requirement "$bindings/python/requirements.txt"
}

# declare_calls js|ts|py: prints that language's classes or types, from bindings/script.
declare_calls() {
    (cd "$bindings" && cargo run --quiet --locked --package warpath-script -- "$1")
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
