#!/usr/bin/env bash
# Installs a package in a Debian that boots under qemu, and runs checks.sh there.
# As root, with debootstrap and qemu-system-x86: tests/systemd/boot.sh target/debian/*.deb
set -euo pipefail
package=$(realpath "$1")
cd "$(dirname "$0")/../.."
base=target/systemd/debian
run=target/systemd/run

if [[ ! -e $base.done ]]; then
    rm -rf $base
    mkdir -p $base
    debootstrap --variant=minbase \
        --include=systemd-sysv,udev,dbus,procps,wamerican,linux-image-cloud-amd64 bookworm $base
    touch $base.done
fi

rm -rf $run
mkdir -p $run
cp -al $base $run/root
cp "$package" $run/root/package.deb
cp tests/systemd/checks.sh $run/root/
cat >$run/root/etc/systemd/system/checks.service <<'UNIT'
[Unit]
Requires=multi-user.target
After=multi-user.target
SuccessAction=poweroff-force
FailureAction=poweroff-force

[Service]
Type=oneshot
Environment=HOME=/root
ExecStart=/bin/bash -c 'bash /checks.sh >/dev/ttyS1 2>&1'
UNIT
mkfs.ext4 -q -d $run/root $run/disk.img 1G

timeout 20m qemu-system-x86_64 -accel tcg -m 1024 -nic none -display none -no-reboot \
    -kernel $base/boot/vmlinuz-* -initrd $base/boot/initrd.img-* \
    -drive file=$run/disk.img,format=raw,if=virtio \
    -append "root=/dev/vda rw console=ttyS0 systemd.unit=checks.service" \
    -serial file:$run/console.log -serial file:$run/checks.log
cat $run/checks.log
grep -q '^All checks passed' $run/checks.log
