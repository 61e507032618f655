// A libFuzzer target for the model reader. docs/model_file.md says how to run it.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "plugin/failure.hpp"
#include "plugin/storage/model_file.hpp"
#include "test/support/reseal.hpp"

namespace {

std::string saved(const amil_model& model) {
  std::string file;
  amil::storage::save(model, [&](std::string_view bytes) { file += bytes; });
  return file;
}

}  // namespace

// A file is refused as an invalid model, or else survives a round trip.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  std::string file(reinterpret_cast<const char*>(bytes), count);
  amil::test::reseal_safetensors(file);  // Or no mutation would get past the checksum.
  try {
    file = saved(amil::storage::load(file));
  } catch (const amil::failure& refusal) {
    if (refusal.status() != AMIL_INVALID_MODEL) std::abort();
    return 0;
  }
  if (saved(amil::storage::load(file)) != file) std::abort();
  return 0;
}
