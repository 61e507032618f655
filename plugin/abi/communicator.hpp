// A host's communicator as the ranks of ops/.
#pragma once

#include <amil/c/basics.h>

#include "ops/ranks/ranks.hpp"

namespace amil {

// Null gives a single rank.
inline ops::ranks ranks_of(const amil_communicator* host) {
  if (host == nullptr) return {};
  static_assert(static_cast<int>(ops::reduction::max_double) == AMIL_MAX_DOUBLE);
  const auto all_reduce = [team = *host](void* values, std::uint64_t count, ops::reduction how) {
    return team.all_reduce(team.context, values, count, static_cast<amil_reduction>(how));
  };
  return ops::ranks(
      {host->rank, host->ranks, all_reduce, std::bind_front(host->all_to_all, host->context)});
}

}  // namespace amil
