# shellcheck shell=bash
# What the scripts in this folder share. Each of them can be run alone.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The commands must neither read nor write the user's own tables.
export XDG_DATA_HOME=$scratch/data XDG_CACHE_HOME=$scratch/cache
# Nothing is edited or debugged here, so the builds need not pay for either.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_TEST_DEBUG=false

step() { printf '\n== %s  %s\n' "$(date +%T)" "$*"; }

need_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local as_root=()
    [[ $EUID -eq 0 ]] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@"
}

# The arguments are a compiler and its flags. Any warning is an error.
compile_reader() {
    local unit
    for unit in cpp/*.cpp; do
        "$@" -std=c++17 -O2 -fno-exceptions -fno-rtti -Werror -Wall -Wextra -Wpedantic \
            -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -c "$unit" -o "$scratch/unit.o"
    done
}

# Puts the oldest Rust that the manifest allows on the PATH. The arguments are a name for this copy of
# it, and further packages, such as the library of a target.
use_oldest_rust() {
    local version toolchain=$PWD/target/rust-for-$1
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
    shift
    [[ -x $toolchain/bin/cargo ]] ||
        micromamba create -y -q -p "$toolchain" -c conda-forge "rust=$version" "$@"
    PATH=$toolchain/bin:$PATH
    rustc --version | grep -F "rustc $version"
}

need_node() {
    command -v npm >/dev/null && return
    micromamba create -y -q -p "$scratch/node" -c conda-forge nodejs
    PATH=$scratch/node/bin:$PATH
}

need_reference() {
    MALOM_REFERENCE=$(realpath -e "${MALOM_REFERENCE:-../shared}")
    export MALOM_REFERENCE
}

# Builds the command, and puts a copy on the PATH that no later build changes.
use_release_build() {
    cargo build --release --bin malom
    mkdir "$scratch/bin"
    cp target/release/malom "$scratch/bin"
    PATH=$scratch/bin:$PATH
}

# Solves the standard game, unless MALOM_TABLES names a folder that has it. Either way, the tables
# must have the sum that the manual gives.
need_tables() {
    if [[ -z ${MALOM_TABLES:-} ]]; then
        malom solve
        export MALOM_TABLES=$XDG_DATA_HOME/malom
    fi
    local sum
    sum=$(cd "$MALOM_TABLES" && sha256sum std_* | LC_ALL=C sort | sha256sum)
    grep -F "${sum%% *}" docs/rules.md || { echo "docs/rules.md lacks the tables' sum: $sum" && exit 1; }
}

# Makes a repository of the files as they are now, committed or not.
snapshot_into() {
    git init -q --bare "$1"
    local git=(git --git-dir "$1" --work-tree . -c user.name=ci -c user.email=)
    "${git[@]}" add --all
    "${git[@]}" commit -q -m snapshot
}
