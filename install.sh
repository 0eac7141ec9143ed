#!/usr/bin/env bash
# Builds Crib, copies it to ~/.local/share/crib and wires it into Claude Code. Arguments go to `crib install`.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# A release archive holds the built program; a checkout has to build it.
if [ -x "$here/bin/crib" ]; then
  built=$here
else
  "$here/native/build"
  built=$here/target/dist
fi
case " $* " in *" --dry-run "* | *" --help "*) exec "$built/bin/crib" install "$@" ;; esac

home=${XDG_DATA_HOME:-$HOME/.local/share}/crib
link=$HOME/.local/bin/crib
mkdir -p "$home" "${link%/*}"
staging=$(mktemp -d "$home/.new.XXXXXX")
trap 'rm -rf "$staging"' EXIT
cp -R "$built/bin" "$staging/"
if [ -d "$built/lib" ]; then cp -R "$built/lib" "$staging/"; fi
# File by file and by rename, so that a hook that runs meanwhile finds a whole program, old or new.
for part in lib bin; do
  [ -d "$staging/$part" ] || continue
  (cd "$staging" && find "$part" -type f) | while IFS= read -r file; do
    mkdir -p "$home/${file%/*}"
    mv -f "$staging/$file" "$home/$file"
  done
done

if [ -e "$link" ] && [ ! -L "$link" ]; then
  echo "Kept your own $link. Crib is $home/bin/crib."
else
  ln -sfn "$home/bin/crib" "$link"
fi
"$home/bin/crib" install "$@"
case ":$PATH:" in *":${link%/*}:"*) ;; *) echo "To run crib from your own shell, add ${link%/*} to your PATH." ;; esac
