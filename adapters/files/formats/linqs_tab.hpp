// LINQS ships Pubmed as .tab files of name=value cells. They are rewritten, line for line, as an
// edge list and a table.
#pragma once

#include <string>
#include <string_view>

namespace amil::files {

bool is_linqs_tab(std::string_view head);
std::string linqs_tab_as_table(const std::string& name, std::string_view text);

}  // namespace amil::files
