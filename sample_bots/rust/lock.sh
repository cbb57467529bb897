#!/bin/sh
# Writes Cargo.lock, unless there is one, with the versions and checksums in Cargo.lock.in.
# That file is a lock file without its `source` lines. Cargo needs them, and supplies the value.
set -eu
cd "$(dirname "$0")"
if [ -e Cargo.lock ]; then exit; fi
manifest=$(cargo metadata --no-deps --offline --format-version 1)
source=$(printf '%s\n' "$manifest" | tr , '\n' | sed -n 's/^"source":\("registry+.*"\)$/\1/p' | head -n 1)
awk -v source="${source:?Cargo.toml names no crate of a registry}" \
    '/^checksum = / { print "source = " source } { print }' Cargo.lock.in >Cargo.lock.new
mv Cargo.lock.new Cargo.lock
