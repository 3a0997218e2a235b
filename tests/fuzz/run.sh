#!/usr/bin/env bash
# Fuzzes one target. Further arguments are libFuzzer's.
set -euo pipefail
cd "$(dirname "$0")/../.."

export FUZZ_TARGET=${1:?usage: run.sh telnet|commands|dictionary|http|json [-max_total_time=60]}
shift
found=target/fuzz/$FUZZ_TARGET
mkdir -p "$found/corpus"
[[ -f tests/fuzz/$FUZZ_TARGET.dict ]] && set -- "-dict=tests/fuzz/$FUZZ_TARGET.dict" "$@"

export RUSTFLAGS=-Cpasses=sancov-module
for coverage in level=4 inline-8bit-counters pc-table trace-compares; do
    RUSTFLAGS+=" -Cllvm-args=-sanitizer-coverage-$coverage"
done
# With a --target, build scripts are not instrumented.
cargo run --locked --example fuzz --features libfuzzer-sys/link_libfuzzer,fuzzing \
    --target host-tuple -- "-artifact_prefix=$found/" "$@" "$found/corpus"
