# shellcheck shell=bash
# What the scripts in this folder share. Each of them can be run alone.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step() { printf '\n== %s\n' "$*"; }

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

need_reference() {
    MALOM_REFERENCE=$(realpath -e "${MALOM_REFERENCE:-../shared}")
    export MALOM_REFERENCE
}
