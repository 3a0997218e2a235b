#!/usr/bin/env bash
# Checks what assets/release.sh has built, and the container's image.
set -euo pipefail
top=$(realpath "$(dirname "$0")/..")
dist=${1:-$top/target/dist}
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server" 2>/dev/null; rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"

(cd "$dist" && sha256sum --check --quiet SHA256SUMS)
for machine in x86_64 aarch64; do
    mkdir -p $machine/out/{bin,state}
    tar -xf "$dist"/*-$machine-linux.tar.gz -C $machine/out/bin cowsbulls cowsbulls-telnetd
done
for architecture in amd64 arm64; do
    [[ $(dpkg-deb --field "$dist"/*_$architecture.deb Architecture) == "$architecture" ]]
done

# The port that the server logs after these words.
port() {
    timeout 60 sh -c "until grep -q '$1' log; do sleep 0.1; done"
    sed -n "s/.*$1 127.0.0.1://p" log
}

play() {
    printf '/digits 1 2\n0\n1\n/quit\n' | nc -N 127.0.0.1 "$(port 'listening on')" >played
    grep -q 'Play again' played
}

qemu-aarch64 aarch64/out/bin/cowsbulls-telnetd -b 127.0.0.1 -p 0 --state-dir arm-state 2>log &
server=$!
play
# A name is looked up with none of the machine's own modules, which would crash a static program.
echo 'hosts: mdns4_minimal files dns' >nsswitch.conf
echo /quit | bwrap --dev-bind / / --ro-bind nsswitch.conf /etc/nsswitch.conf strace -f -e trace=openat -o opened \
    x86_64/out/bin/cowsbulls play localhost "$(port 'listening on')" >played
grep -q Goodbye played
[[ $(grep -c libnss_ opened) == 0 ]]
kill "$server" && wait "$server"
for game in "digits --colors 6" "digits --colors 6 --lookahead 20" "digits --unique" words warmer; do
    read -ra flags <<<"solve --game $game"
    totals=$(x86_64/out/bin/cowsbulls "${flags[@]}")
    [[ $(qemu-aarch64 aarch64/out/bin/cowsbulls "${flags[@]}") == "$totals" ]]
    echo "$game, on both: ${totals##*$'\n'}"
done

buildah=(buildah --storage-driver vfs --root "$work/images")
"${buildah[@]}" bud --quiet --pull-never --format docker --build-context build="$work/x86_64" \
    --file "$top/assets/Containerfile" --tag cowsbulls x86_64 >/dev/null
"${buildah[@]}" inspect --type image cowsbulls >image.json
grep -q '"User": "61676:61676"' image.json
cp -a "$("${buildah[@]}" mount "$("${buildah[@]}" from --pull-never cowsbulls)")" root
[[ $(find root -type f | wc -l) == 2 ]]
bytes=$(du -sb root | cut -f1)
echo "the image has $bytes bytes"
((bytes < 24000000))

# An engine makes the volume from the image's folder, and adds these two.
cp -a root/var/lib/cowsbulls volume
mkdir -p root/{proc,dev}
chmod 755 root
inside=(
    setpriv --reuid 61676 --regid 61676 --clear-groups
    bwrap --ro-bind root / --bind volume /var/lib/cowsbulls --dev /dev --unshare-pid --as-pid-1 --proc /proc --clearenv
)
read -ra variables <<<"$("${buildah[@]}" inspect --type image --format '{{range .Docker.Config.Env}}{{.}} {{end}}' cowsbulls)"
for variable in "${variables[@]}"; do
    inside+=(--setenv "${variable%%=*}" "${variable#*=}")
done
: >log
"${inside[@]}" cowsbulls-telnetd -b 127.0.0.1 -p 0 --web-port 0 2>log &
sandbox=$!
play
server=$(pgrep --parent $sandbox)
printf 'GET /health HTTP/1.0\r\n\r\n' | nc -N 127.0.0.1 "$(port 'for browsers on')" | grep '200 OK'
"${inside[@]}" cowsbulls admin status >/dev/null
"${inside[@]}" cowsbulls-telnetd --backup - >copy.db
grep -q 'SQLite format 3' copy.db
kill "$server"
wait $sandbox
server=
if "${inside[@]}" cowsbulls admin status 2>/dev/null; then
    echo "the health check passes with no server" >&2
    exit 1
fi
echo "all is well"
