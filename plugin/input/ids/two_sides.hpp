// Edges whose sources and targets are different things, such as users and items.
#pragma once

#include "plugin/input/ids/end_column.hpp"

namespace amil::input {

// Gives the ends types: "user" and "item" for the columns user_id and itemId.
void name_sides(end_column& sources, end_column& targets);

// Throws if each end seems to have numbers of its own, so that user 50 would become item 50.
void refuse_unstated_sides(const end_column& sources, const end_column& targets);

}  // namespace amil::input
