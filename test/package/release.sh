#!/usr/bin/env bash
# release.sh NAME: programs that were written, or built, for release 0.1 run on today's library.
source "$(dirname "$0")/common.sh"

release=0dafa07

# That release's library had no version in its name. Programs that were linked to it ask for
# libamil.so, as they do when linked to this stand-in.
make_unversioned_library() {
  mkdir old
  "$CC" -shared -fPIC -x c -Wl,-soname,libamil.so -o old/libamil.so - <<<'void amil_plugin_api(void) {}'
}

unversioned_link() {
  make_unversioned_library
  "$CC" -I"$SOURCE/test/package/release_0_1" "$SOURCE/test/package/consumer/linked.c" -Lold -lamil
  expect 'NEEDED +libamil.so$' "$(objdump -p a.out)"
  LD_LIBRARY_PATH=$BUILD ./a.out
}

# check_examples ROOT: builds the release's examples on the headers under ROOT, and runs its tests.
check_examples() {
  git -C "$SOURCE" archive $release | tar -x || skip "the history does not reach the release"
  make_unversioned_library
  mkdir -p built/examples
  local flags=(-I"$1/plugin/include" -I"$1/adapters/boost_graph/include" -Lold -lamil -ldl -pthread
    "-Wl,-rpath,$BUILD,--allow-shlib-undefined")
  read -ra environment <<<"${CXXFLAGS:-} ${LDFLAGS:-}"
  "$CC" -std=c99 examples/c_host.c -o built/examples/c_host "${flags[@]}"
  for name in readme graphml new_vertices similar_packages; do
    "$CXX" -std=c++17 "${environment[@]}" examples/$name.cpp -o built/examples/$name "${flags[@]}" -lboost_graph
  done
  ln -s "$BUILD/libamil.so" built
  for name in readme c_host graphml new_vertices numpy_host; do
    SOURCE=$scratch BUILD=$scratch/built test/package/examples.sh $name || (($? == 77))
  done
}

examples_on_released_headers() { check_examples "$scratch"; }
examples_on_current_headers() { check_examples "$SOURCE"; }

"$1"
