#!/usr/bin/env bash
# Runs as root inside the machine that boot.sh starts.
set -euo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND"; journalctl -n 30 -u "cowsbulls*" --no-pager' ERR
set -E
unit=cowsbulls-telnetd
sockets=("$unit.socket" "$unit-bots.socket" "$unit-web.socket")

set_options() { echo "OPTIONS=\"$*\"" >/etc/default/$unit; }
property() { systemctl show --value -p "$1" $unit; }
fails() { if "$@"; then return 1; fi; }
has() { grep -- "$1" >/dev/null; }
eventually() { for _ in {1..300}; do "$@" && return; sleep 0.2; done; return 1; }
is_state() { [[ $(property ActiveState) == "$1" ]]; }
# Sends lines to a port, and prints all that comes back.
talk() {
    exec 3<>"/dev/tcp/127.0.0.1/$1"
    printf '%s\r\n' "${@:2}" >&3
    timeout 60 cat <&3
}
# Reads descriptor 4 up to a line that has this in it.
await() { timeout 60 grep -m 1 -- "$1" <&4 >/dev/null; }

echo "Installing starts nothing"
dpkg -i /package.deb >/dev/null
is_state inactive
fails systemctl -q is-enabled $unit

echo "Play, and the browser port"
echo cow >/etc/words
set_options -d /etc/words --web-port 61680
systemctl -q enable --now $unit
login=$(talk 61676 "/claim Ann" cow /quit | grep -o '/login Ann [a-z0-9-]*')
talk 61680 "GET / HTTP/1.0" "" | has '<!doctype html>'

echo "admin, for root alone"
exec 4<>/dev/tcp/127.0.0.1/61676
printf '/name Bob\r\n' >&4
await 'You are now Bob'
cowsbulls admin who | has 'Bob  *127.0.0.1  *telnet'
cowsbulls admin names | has '^Ann  *1$'
fails setpriv --reuid nobody cowsbulls admin who
cowsbulls admin kick Bob
await 'disconnected you'
cowsbulls admin ban 192.0.2.0/24 --for 2h

echo "Reload"
cp /usr/share/dict/american-english /etc/words
systemctl reload $unit
cowsbulls admin status | has '^Words  *6....$'
echo 123 >/etc/words
fails systemctl reload $unit
is_state active
echo cow >/etc/words

echo "Restart, also after a crash"
systemctl restart $unit
talk 61676 "$login" /stats /quit | has '1 played, 1 won'
cowsbulls admin bans | has 192.0.2.0/24
systemctl kill -s KILL $unit
has_restarted() { [[ $(property NRestarts) == 1 ]] && is_state active; }
eventually has_restarted

echo "Backups rotate, and one restores as the manual says"
systemctl -q enable --now $unit-backup.timer
systemctl start $unit-backup
backups=/var/lib/cowsbulls-backups
touch $backups/records-2000-01-{01..20}.db
systemctl start $unit-backup
kept=("$backups"/*)
[[ ${#kept[@]} == 14 && -s ${kept[13]} ]]
$unit --state-dir /var/lib/cowsbulls --remove-name Ann
systemctl stop "$unit*.socket" $unit
(
    cd /var/lib/cowsbulls
    mkdir /root/old
    mv records.db* /root/old
    cp "${kept[13]}" records.db
    chown --reference=. records.db
    chmod 600 records.db
)
systemctl start $unit
talk 61676 "$login" /stats /quit | has '1 played, 1 won'

echo "A mistake in the options fails once, as an error"
set_options --prot 1
fails systemctl restart $unit
is_state failed
has_logged() { journalctl -p err -u $unit | has "OPTIONS in /etc/default/$unit"; }
eventually has_logged
systemctl reset-failed $unit

echo "A drain stops it for good"
set_options -d /etc/words -b 127.0.0.1
systemctl start $unit
cowsbulls admin drain --wait
eventually is_state inactive
[[ $(property Result) == success ]]

echo "Socket activation, with port 23 as well"
mkdir /etc/systemd/system/$unit.socket.d
printf '[Socket]\nListenStream=23\n' >/etc/systemd/system/$unit.socket.d/23.conf
systemctl daemon-reload
systemctl -q disable --now $unit
systemctl -q enable --now "${sockets[@]}"
serves_every_port() {
    talk 23 cow /quit | has "That's right"
    talk 61676 cow /quit | has "That's right"
    talk 61677 cow | has '^1$'
    talk 61680 "GET / HTTP/1.0" "" | has '<!doctype html>'
}
serves_every_port
journalctl -p warning -u $unit | has '-b 127.0.0.1 does not apply'

echo "An upgrade restarts it, unless policy-rc.d says no"
before=$(property MainPID)
printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
chmod +x /usr/sbin/policy-rc.d
dpkg -i /package.deb >/dev/null
[[ $(property MainPID) == "$before" ]]
rm /usr/sbin/policy-rc.d

echo "A match goes on through the upgrade"
exec 4<>/dev/tcp/127.0.0.1/61676
printf '%s\r\n' "/name Dee" "/host race" "/match 2" /start cow /start owl >&4
await '2 Cows and 0 Bulls'
dpkg -i /package.deb >/dev/null
rejoin=$(timeout 60 cat <&4 | grep -o '/rejoin [A-Za-z0-9-]*')
talk 61676 "$rejoin" cow "/results csv" /quit >/tmp/match
has '^1,cow,Dee,1,1,' </tmp/match
has '^2,cow,Dee,2,1,' </tmp/match
serves_every_port
[[ $(property MainPID) != "$before" ]]
systemctl stop "$unit*.socket"
is_state active
cowsbulls admin drain --wait
eventually is_state inactive
dpkg -i /package.deb >/dev/null
systemctl start "${sockets[@]}"
serves_every_port
systemd-analyze security --threshold=12 $unit | tail -n 1

echo "A name can be removed from a full disk"
mount -t tmpfs -o size=8m tmpfs /mnt
$unit -b 127.0.0.1 -p 2323 -d /etc/words --state-dir /mnt 2>/dev/null &
eventually cowsbulls admin status --state-dir /mnt >/dev/null 2>&1
talk 2323 "/claim Cy" cow /quit | has "That's right"
fails cp /dev/zero /mnt/filler
$unit --state-dir /mnt --remove-name Cy
kill $!

echo "Removing the package stops it, and leaves the records"
dpkg --purge $unit >/dev/null
is_state inactive
fails systemctl -q is-active $unit.socket
[[ -s /var/lib/private/cowsbulls/records.db ]]

echo "All checks passed"
