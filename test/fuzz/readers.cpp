// A libFuzzer target for every parser. docs/files.md says how to run it.
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <string>

#include "test/fuzz/read_bytes.hpp"

namespace {

struct fuzz_folder {
  fuzz_folder() { std::filesystem::create_directories(path); }
  ~fuzz_folder() { std::filesystem::remove_all(path); }

  std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("amil-fuzz-" + std::to_string(getpid()));
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  static const fuzz_folder folder;
  const std::string_view text(reinterpret_cast<const char*>(bytes), count);
  if (!amil::test::reads_consistently(folder.path, text)) std::abort();
  return 0;
}
