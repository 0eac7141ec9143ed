#!/usr/bin/env bash
# Runs the linters and every test: in the JVM, then the scenarios again on the built program.
# `--quick` stops before the build.
set -euo pipefail
. "$(dirname "$0")/native/environment.sh"
need git "git"
if [ "${1:-}" != --quick ] && [ "$(uname -s)" = Linux ]; then
  need node "Node.js 20 or later, to drive the real Claude Code client (Debian: nodejs)"
  need npm "npm (Debian: npm)"
  need strace "strace (Debian: strace)"
  [ -x /usr/sbin/sshd ] || missing+=("an SSH server, to test sync on loopback (Debian: openssh-server)")
  command -v chromium-browser >/dev/null || need chromium "Chromium, to test the page (Debian: chromium)"
  need script "script (Debian: bsdutils)"
  need unshare "unshare (Debian: util-linux)"
  PATH=$PATH:/usr/sbin:/sbin need ip "ip (Debian: iproute2)"
fi
stop_if_missing

maven spotless:check test
maven surefire:test -Dcrib.service=true -Dgroups=scenario
[ "${1:-}" = --quick ] && exit

"$root/native/build"
if [ "$(uname -s)" = Linux ]; then (cd "$root/src/test/harness" && npm install --no-audit --no-fund --no-package-lock); fi
maven surefire:test -Dcrib.binary="$root/target/dist/bin/crib" -Dgroups=scenario
