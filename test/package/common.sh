# shellcheck shell=bash
# What the test scripts share. CTest sets SOURCE, BUILD, CC and CXX.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

skip() { echo "SKIPPED: $1"; exit 77; }
fail() { echo "FAILED: $1" >&2; exit 1; }

# expect PATTERN TEXT
expect() { grep -qE -- "$1" <<<"$2" || fail "no '$1' in: $2"; }

# Vertices 0 and 1 of the small examples are alike, and 0 and 5 are opposites.
expect_two_groups() {
  expect '0 and 1: (0\.[5-9]|1)' "$1"
  expect '0 and 5: -' "$1"
}
