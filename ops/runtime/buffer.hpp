// Arrays that start unwritten and, if large, sit in huge pages: random gathers are bound by the
// TLB.
#pragma once

#include <amil/buffer.hpp>

#include <utility>

namespace amil::ops {

using amil::detail::buffer;

}  // namespace amil::ops
