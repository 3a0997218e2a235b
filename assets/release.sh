#!/usr/bin/env bash
# Builds static programs and a Debian package for x86-64 and 64-bit ARM, with checksums, in target/dist.
# Arguments are passed on to `cargo build`. docs/development.md says what it needs.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(cargo pkgid | sed 's/.*[#@]//')
dist=target/dist
rm -rf "$dist"
mkdir -p "$dist"

for machine in x86_64 aarch64; do
    target=$machine-unknown-linux-gnu
    flags="-C target-feature=+crt-static -C strip=symbols -C linker=$machine-linux-gnu-gcc"
    # It saves 0.4 MB a program. Debian 12's linker has it only for x86-64.
    [[ $machine != x86_64 ]] || flags+=" -C link-arg=-Wl,-z,pack-relative-relocs"
    # With --target, the flags spare the build's own macros, which cannot be static.
    RUSTFLAGS=$flags cargo build --release --locked --target "$target" "$@"
    tar --create --gzip --owner=0 --group=0 --file "$dist/cowsbulls-telnetd-$version-$machine-linux.tar.gz" \
        LICENSE --directory "target/$target/release" cowsbulls-telnetd cowsbulls
    cargo deb --no-build --no-strip --target "$target" --output "$dist/"
done

cd "$dist"
sha256sum -- * >SHA256SUMS
cat SHA256SUMS
