#include "adapters/files/bytes/text_encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "adapters/files/error.hpp"

namespace amil::files {

std::string to_utf8(std::string bytes, const std::string& encoding, const std::string& file) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw error(fmt::format("{}: the encoding '{}' is unknown. 'iconv --list' prints the names.",
                            file, encoding));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text;
  text.reserve(bytes.size());
  char* next = bytes.data();
  std::size_t left = bytes.size();
  std::array<char, 1 << 16> block;
  for (bool flushed = false; !flushed;) {
    // Encodings that join accents to letters hold the last letter back until they are flushed.
    flushed = left == 0;
    char* out = block.data();
    std::size_t room = block.size();
    const bool stopped =
        iconv(opened, flushed ? nullptr : &next, &left, &out, &room) == SIZE_MAX && errno != E2BIG;
    text.append(block.data(), out);
    if (stopped) {
      throw error(fmt::format("{}:{}: this is not {} text. Name its encoding with --encoding.",
                              file, 1 + std::ranges::count(text, '\n'), encoding));
    }
  }
  return text;
}

}  // namespace amil::files
