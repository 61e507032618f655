// The cores that threads may run on, in spite of OpenMP.
//
// oneDNN brings libgomp into the process. With OMP_PROC_BIND, OMP_PLACES or GOMP_CPU_AFFINITY set,
// libgomp pins the thread that loads it to one core, and every later thread inherits that core.
// Linking this module undoes it, unless the program has OpenMP loops of its own.
#pragma once

#include <sched.h>

namespace amil::ops {

// The calling thread's cores and all of OpenMP's places. Empty if Linux does not tell.
cpu_set_t usable_cores();

}  // namespace amil::ops
