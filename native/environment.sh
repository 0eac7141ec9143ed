# Sourced by the build and test scripts: finds JDK 25 and Maven, and names what is missing.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
missing=()

need() { command -v "$1" >/dev/null || missing+=("$2"); }

stop_if_missing() {
  [ ${#missing[@]} -eq 0 ] && return
  echo "Install the following, then run this again:" >&2
  printf '  - %s\n' "${missing[@]}" >&2
  exit 1
}

find_jdk() {
  local on_path candidate
  on_path=$(readlink -f "$(command -v javac)" 2>/dev/null || true)
  for candidate in "${JAVA_HOME:-}" "${GRAALVM_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/*; do
    if [ -x "$candidate/bin/javac" ] && grep -qs '^JAVA_VERSION="25[."]' "$candidate/release"; then
      echo "$candidate"
      return
    fi
  done
}

JAVA_HOME=$(find_jdk)
export JAVA_HOME
[ -n "$JAVA_HOME" ] || missing+=("JDK 25, such as Temurin 25 (set JAVA_HOME if it is in an unusual place)")
need mvn "Maven 3.8 or later (Debian: maven)"

# A native image keeps the file-name encoding of its build.
if [ "$(uname -s)" = Darwin ]; then export LC_ALL=en_US.UTF-8; else export LC_ALL=C.UTF-8; fi

maven() { (cd "$root" && mvn --batch-mode --no-transfer-progress "$@"); }
