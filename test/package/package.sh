#!/usr/bin/env bash
# package.sh NAME: uses amil as another project would, outside the checkout.
source "$(dirname "$0")/common.sh"

# configure_consumer FOLDER [CMAKE OPTION]...
configure_consumer() {
  mkdir -p source
  cp "$SOURCE"/test/package/consumer/* "$SOURCE/examples/readme.cpp" source
  # A user of the library has none of these.
  cmake -S source -B "$@" --no-warn-unused-cli \
    -DCMAKE_DISABLE_FIND_PACKAGE_{MPI,CLI11,pugixml,ZLIB,boost_unit_test_framework}=ON
}

# check_prefix PREFIX: the installed command finds its library, and nothing in the build folder.
check_prefix() {
  ls "$1"/include/amil/{amil.h,amil_embed.hpp,plugin.hpp} "$1"/lib*/libamil.so
  [[ -e $BUILD/amil ]] || return 0
  expect "libamil.so.1 => $1/" "$(ldd "$1/bin/amil")"
  expect amil "$("$1/bin/amil" --version)"
}

one_exported_symbol() {
  diff <(nm --dynamic --defined-only --just-symbols "$BUILD/libamil.so") - <<<amil_plugin_api
  expect 'SONAME +libamil.so.1$' "$(objdump -p "$BUILD/libamil.so")"
  ! ldd "$BUILD/libamil.so" | grep -E 'lib(mpi|svm|linear|pugixml|zip|boost)' ||
    fail "the library needs the command's dependencies"
}

moved_prefix() {
  cmake --install "$BUILD" --prefix "$scratch/installed" >/dev/null
  mv installed "moved prefix"
  local prefix="$scratch/moved prefix"
  check_prefix "$prefix"
  ! grep -rIlF -e "$SOURCE" -e "$scratch/installed" "$prefix" || fail "these keep an old path"

  configure_consumer cpp -DCMAKE_PREFIX_PATH="$prefix" -DWITH_CPP=ON
  cmake --build cpp
  expect_two_groups "$(cpp/readme)"
  configure_consumer c -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON
  cmake --build c
  c/linked
  finds() { configure_consumer c "-DAMIL_WANTED=$1" &>found; }
  finds '0.2;COMPONENTS;c;OPTIONAL_COMPONENTS;boost_graph' || fail "$(<found)"
  for wanted in 0.99 1.0 '0.1;COMPONENTS;gpu' '0.1;COMPONENTS;boost_graph'; do
    ! finds "$wanted" || fail "find_package took $wanted"
  done

  mv "$prefix" again
  local folder=("$scratch"/again/lib*)
  # shellcheck disable=SC2046
  "$CC" -std=c99 source/linked.c $(PKG_CONFIG_PATH=${folder[0]}/pkgconfig pkg-config --cflags --libs amil) \
    -Wl,-rpath,"${folder[0]}"
  ./a.out
}

archives() {
  cpack --config "$BUILD/CPackConfig.cmake" -B . -G TGZ
  mkdir from-tar
  tar -xzf amil-*.tar.gz -C from-tar --strip-components=1
  check_prefix "$scratch/from-tar"

  dpkg -S "$(ldd "$BUILD/libamil.so" | grep -o '/[^ ]*libdnnl[^ ]*' | xargs realpath)" ||
    skip "a .deb needs a build against Debian's packages"
  cpack --config "$BUILD/CPackConfig.cmake" -B . -G DEB
  expect libdnnl "$(dpkg-deb --field amil_*.deb Depends)"
  dpkg-deb --extract amil_*.deb from-deb
  check_prefix "$scratch/from-deb/usr"
}

# FetchContent ends in add_subdirectory, so only that test pays for building the library again.
add_subdirectory() {
  configure_consumer plain -DAMIL_FOLDER="$SOURCE"
  ls plain/amil/plugin >/dev/null
  ! ls -d plain/amil/{test,examples,adapters/cli} 2>/dev/null | grep . || fail "these were not asked for"
  expect '^CMAKE_BUILD_TYPE:STRING=$' "$(<plain/CMakeCache.txt)"
}

fetch_content() {
  git -C "$SOURCE" rev-parse HEAD >commit || skip "not a git checkout"
  configure_consumer fetched -DAMIL_URL="file://$SOURCE" -DAMIL_COMMIT="$(<commit)" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG= -DWITH_CPP=ON
  cmake --build fetched --parallel 2
  expect_two_groups "$(fetched/readme)"
  ! find fetched -type f \( -name amil -o -name 'test_*' \) -executable | grep . ||
    fail "these were not asked for"
}

"$1"
