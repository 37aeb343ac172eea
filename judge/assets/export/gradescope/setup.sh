#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image.
set -euo pipefail
bin=$(cd "$(dirname "$0")" && pwd)/bin
# The platform may run a copy of this script from beside the unpacked zip.
[[ -d $bin ]] || bin=/autograder/source/bin
chmod 755 "$bin"/*

# Each line is a command and its Ubuntu package. Remove the languages that you do not accept.
tools=(
    gcc:gcc
    g++:g++
    python3:python3
    javac:default-jdk-headless
    node:nodejs
    go:golang-go
    rustc:rustc
    # kotlinc:kotlin
    # pypy3:pypy3
)

starts() { "$bin/judge" --version >/dev/null 2>&1; }
starts || tools+=(patchelf:patchelf)

missing=()
for tool in "${tools[@]}"; do
    command -v "${tool%%:*}" >/dev/null || missing+=("${tool#*:}")
done
if ((${#missing[@]})); then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"
fi

# The judge was built for another C library, so point it at the copy that it brought.
# A wrapper script would not do, because the sandbox starts the judge's own file again.
if ! starts && [[ -f $bin/ld.so ]]; then
    patchelf --force-rpath --set-rpath "$bin" "$bin/judge"
    patchelf --set-interpreter "$bin/ld.so" "$bin/judge"
fi
"$bin/judge" --version
