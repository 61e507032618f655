#include "adapters/files/embedding/embedding.hpp"
#include "test/files/support.hpp"

namespace amil::test {

BOOST_FIXTURE_TEST_CASE(a_build_without_arrow_says_how_to_get_parquet, file_fixture) {
  CHECK_REFUSED(read("PAR1\x15\x04"), "conda-forge");
  CHECK_REFUSED(files::check_embedding_output(folder / "z.parquet", {}), "conda-forge");
  request.edges = folder / "parts";
  std::filesystem::create_directory(request.edges);
  save("parts/part-00000.snappy.parquet", "PAR1\x15\x04");
  CHECK_REFUSED(files::read_dataset(request), "conda-forge");
  save("parts/notes.txt", "a b");
  CHECK_REFUSED(files::read_dataset(request), "'notes.txt' in it is no Parquet part");
}

}  // namespace amil::test
