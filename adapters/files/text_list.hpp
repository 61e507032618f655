#pragma once

#include "ops/text/text_list.hpp"

namespace amil::files {

using ops::text_list;

}  // namespace amil::files
