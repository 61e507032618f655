// A TBB arena whose threads are our own, and end with it.
//
// TBB's workers outlive a call, so a fork may copy a lock that one of them holds. They also end the
// process if one cannot be started, and keep the affinity that TBB happened to see first.
#pragma once

#include <cstddef>
#include <functional>

namespace amil::ops {

// Runs `work` on the calling thread, with room for `threads` in all.
void run_in_team(std::size_t threads, const std::function<void()>& work);

// Starts threads until the calling thread's team has one for each task, so a small job starts few.
// Where the system refuses a thread, the team does without.
void grow_team(std::size_t tasks);

}  // namespace amil::ops
