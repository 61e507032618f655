#!/usr/bin/env bash
# wrong_types.sh COMPILER [FLAG]...: the errors in wrong_types.cpp are those that its comments name.
set -euo pipefail
source=$(dirname "$0")/wrong_types.cpp

expected=$(sed -n 's|.*; *// \(needs .*\)|\1|p' "$source" | sort)
errors=$(LC_ALL=C "$@" -std=c++17 -fsyntax-only -DAMIL_EXPECT_ERRORS "$source" 2>&1 |
  grep ' error: ' || true)
# An error with any other text stays as it is, and shows in the difference.
diff <(echo "$expected") <(sed -E "s/.*amil_embed (${expected//$'\n'/|}).*/\1/" <<<"$errors" | sort)
