#pragma once

#include <functional>
#include <string>

#include "ops/runtime/parallel.hpp"
#include "plugin/training/options.hpp"

namespace amil::abi {

// Null options ask for all threads.
inline void on_threads(const amil_options* options, const std::function<void()>& work) {
  ops::run_on_threads(options != nullptr ? std::stoul(options->get("threads")) : 0, work);
}

}  // namespace amil::abi
