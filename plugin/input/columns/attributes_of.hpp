// The attributes of a task or a subject, in whichever form the host gave them, as its model
// expects them.
#pragma once

#include <amil/c/subject.h>
#include <amil/c/task.h>

#include "plugin/input/attribute_table.hpp"

namespace amil::input {

// The arguments are complete structs of this release, and have a graph if they have types.
attribute_table attributes_of(const amil_task& task, const ops::partition& vertices);
attribute_table attributes_of(const amil_subject& subject, const ops::partition& vertices);

// The task's tables alone.
amil_encoded encode_tables(const amil_task& task);

}  // namespace amil::input
