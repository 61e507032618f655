#include "adapters/files/parquet/parquet.hpp"

namespace amil::files {

void require_parquet(const std::filesystem::path& path, error::side where) {
  throw error(path.string() +
                  ": Parquet needs Apache Arrow, which this build of amil lacks. Build it in the "
                  "conda-forge environment that docs/install.md describes, or use CSV.",
              where);
}

std::unique_ptr<table> open_parquet(const input_file& file) {
  require_parquet(file.name(), error::side::input);
  return nullptr;
}

void write_parquet(shared_output& /*file*/, const ops::ranks& /*ranks*/, std::size_t /*rows*/,
                   const std::vector<parquet_field>& /*fields*/) {
  require_parquet("the output", error::side::output);
}

}  // namespace amil::files
