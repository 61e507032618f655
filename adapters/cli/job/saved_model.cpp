#include "adapters/cli/job/saved_model.hpp"

#include "adapters/files/bytes/output_file.hpp"

#include <fmt/format.h>
#include <boost/crc.hpp>

#include <fstream>
#include <sstream>

namespace amil::cli {
namespace {

constexpr std::string_view origin_marker = "\nwarm start from ";

}  // namespace

void save_model(const model& trained, const std::string& metadata,
                const std::filesystem::path& path) {
  files::output_file file(path);
  trained.with_metadata(metadata).write_to([&](std::string_view piece) { file.write(piece); });
  file.commit();
}

std::string origin_line(const std::optional<model>& start, const std::filesystem::path& path) {
  if (!start) return "";
  boost::crc_32_type checksum;
  const auto add = [&](std::string_view piece) {
    checksum.process_bytes(piece.data(), piece.size());
  };
  // The file's own bytes, since a later release would write the model otherwise.
  if (std::filesystem::is_regular_file(path)) {
    add((std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).view());
  } else {
    start->write_to(add);
  }
  return fmt::format("{}{:08x}", origin_marker, checksum.checksum());
}

std::string recorded_origin(const model& checkpoint) {
  const std::string metadata = checkpoint.metadata();
  return metadata.substr(std::min(metadata.rfind(origin_marker), metadata.size()));
}

}  // namespace amil::cli
