#include "ops/runtime/affinity.hpp"

#include <link.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <string_view>
#include <vector>

// From the OpenMP runtime that oneDNN links, which need not be this compiler's.
extern "C" int omp_get_proc_bind();
extern "C" int omp_get_num_places();
extern "C" int omp_get_place_num_procs(int place);
extern "C" void omp_get_place_proc_ids(int place, int* cores);

namespace amil::ops {
namespace {

cpu_set_t cores_before_loading;

bool program_uses_openmp() {
  const char* names = nullptr;
  std::size_t length = 0;
  for (const ElfW(Dyn)* entry = _r_debug.r_map->l_ld; entry->d_tag != DT_NULL; ++entry) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ELF keeps addresses as numbers.
    if (entry->d_tag == DT_STRTAB) names = reinterpret_cast<const char*>(entry->d_un.d_ptr);
    if (entry->d_tag == DT_STRSZ) length = entry->d_un.d_val;
  }
  return std::string_view(names, length).find("GOMP_parallel") != std::string_view::npos;
}

void restore_cores() {
  if (omp_get_proc_bind() == 0 || program_uses_openmp()) return;
  sched_setaffinity(0, sizeof cores_before_loading, &cores_before_loading);
}

// Unlike a call by name, a pointer is ready while the loader is still relocating.
long (*const volatile system_call)(long, ...) = syscall;

}  // namespace

// libgomp's constructor runs before ours, but the resolver of an indirect function before both.
extern "C" auto amil_note_cores() -> void (*)() {
  system_call(SYS_sched_getaffinity, 0, sizeof cores_before_loading, &cores_before_loading);
  return restore_cores;
}
[[gnu::ifunc("amil_note_cores")]] void undo_pinning();

[[gnu::constructor]] static void on_loading() { undo_pinning(); }

cpu_set_t usable_cores() {
  cpu_set_t cores{};
  if (sched_getaffinity(0, sizeof cores, &cores) != 0 || omp_get_proc_bind() == 0) return cores;
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> members(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, members.data());
    for (const int core : members) CPU_SET(core, &cores);
  }
  return cores;
}

}  // namespace amil::ops
