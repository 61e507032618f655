#!/usr/bin/env bash
# examples.sh NAME: runs an example, and checks what it prints.
source "$(dirname "$0")/common.sh"

readme() { expect_two_groups "$("$BUILD/examples/readme")"; }

c_host() { expect_two_groups "$("$BUILD/examples/c_host" "$BUILD/libamil.so")"; }

graphml() {
  "$BUILD/examples/graphml" <"$SOURCE/examples/people.graphml" >embedded.graphml 2>used
  diff used - <<<$'used age\nused hours_outdoors'
  expect 'attr.name="embedding" attr.type="string"' "$(<embedded.graphml)"
  expect '^6$' "$(grep -cE '>([-0-9.e]+ ){3}[-0-9.e]+<' embedded.graphml)"
}

new_vertices() {
  expect 'department 2, .* department 2\.' "$("$BUILD/examples/new_vertices" model.safetensors)"
}

similar_packages() {
  apt-cache dumpavail >packages || skip "not a Debian system"
  grep -qx 'Package: aspell-de' packages || skip "the package lists are not downloaded"
  "$BUILD/examples/similar_packages" aspell-de <packages | tee found
  (($(grep -ci dictionary found) >= 7)) || fail "a dictionary is not among its like"
}

"$1"
