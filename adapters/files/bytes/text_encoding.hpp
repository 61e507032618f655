// Text in any encoding that iconv knows, as UTF-8. Nothing is detected: the caller names it.
#pragma once

#include <string>
#include <string_view>

namespace amil::files {

constexpr std::string_view not_utf8 =
    "this is not UTF-8 text. Name its encoding, as in --encoding windows-1252, or save it as "
    "UTF-8.";

// Errors name `file`, and the line.
std::string to_utf8(std::string bytes, const std::string& encoding, const std::string& file);

}  // namespace amil::files
