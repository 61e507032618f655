#!/usr/bin/env bash
# hosts.sh NAME: libamil.so as a guest in another program's process.
source "$(dirname "$0")/common.sh"

host() { "$BUILD/test/host" "$BUILD/libamil.so" "$@"; }

struct_sizes() { host structs; }

forks() { host forks "${AMIL_FORKS:-100}"; }

openmp_binding() {
  local free
  free=$(host cores)
  [[ $free != "1 cores"* ]] || skip "there is only one core"
  for setting in OMP_PROC_BIND=true OMP_PLACES=cores "GOMP_CPU_AFFINITY=$(taskset -pc $$ | sed 's/.*: //; s/,/ /g')"; do
    expect "^$free\$" "$(export "${setting?}" && host cores)"
  done
}

cgroup_quota() {
  [[ $(host cores) != "1 cores"* ]] || skip "there is only one core"
  unshare -rm mount -t tmpfs limits /sys/fs/cgroup || skip "no mount namespaces"
  export -f host
  expect ' 1 threads$' "$(unshare -rm bash -ec '
    mount -t tmpfs limits /sys/fs/cgroup
    for controllers in $(cut -d: -f2 /proc/self/cgroup) .; do
      mkdir -p /sys/fs/cgroup/$controllers && echo 50000 100000 >/sys/fs/cgroup/$controllers/cpu.max
    done
    host cores')"
}

# It asked for the binding, so the library must not undo it.
openmp_host_stays_bound() {
  cat >bound.c <<END
#include <amil/amil.h>
#include <sched.h>
#include <stdio.h>
int main(void) {
#pragma omp parallel
  amil_plugin_api(AMIL_API_VERSION);
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  printf("%d", CPU_COUNT(&cores));
}
END
  "$CC" -D_GNU_SOURCE -fopenmp -I"$SOURCE/plugin/include" bound.c -L"$BUILD" -lamil -Wl,-rpath,"$BUILD"
  expect '^1$' "$(OMP_PROC_BIND=true ./a.out)"
}

"$1"
