// Files in a scratch folder, and datasets as plain values to compare.
#pragma once

#include <unistd.h>
#include <zlib.h>

#include <amil/amil.hpp>
#include <boost/test/unit_test.hpp>

#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>
#include <vector>

#include "adapters/files/dataset.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/labels.hpp"

namespace amil::test {

using strings = std::vector<std::string>;
using floats = std::vector<float>;

// As the command reads it: with its tables encoded.
inline files::dataset read_encoded(const files::dataset_request& request,
                                   const amil_communicator* team = nullptr,
                                   const options& settings = {}) {
  files::dataset data = files::read_dataset(request, team);
  if (!data.tables.empty()) data.encode(simple_graph(data.arcs()), settings, team);
  return data;
}

// Without columns if there are no attributes.
inline amil_attributes matrix_of(const files::dataset& data) {
  const attribute_source source = data.attributes();
  return source.matrix    ? *source.matrix
         : source.encoded ? source.encoded->attributes()
                          : amil_attributes{};
}

struct file_fixture {
  file_fixture() { std::filesystem::create_directories(folder); }
  file_fixture(const file_fixture&) = delete;
  file_fixture& operator=(const file_fixture&) = delete;
  ~file_fixture() { std::filesystem::remove_all(folder); }

  std::filesystem::path save(const std::string& name, std::string_view bytes) const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
  }

  std::filesystem::path save_gzipped(const std::string& name, std::string_view bytes) const {
    gzFile file = gzopen((folder / name).c_str(), "wb1");
    gzwrite(file, bytes.data(), bytes.size());
    gzclose(file);
    return folder / name;
  }

  // With whatever else has been set in `request`.
  files::dataset read(std::string_view edges, std::string_view features = {}) {
    request.edges = save("edges", edges);
    request.features = features.empty() ? "" : save("features", features);
    return read_encoded(request);
  }

  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("amil-files-" + std::to_string(getpid()));
  files::dataset_request request;
};

inline std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

inline std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const files::error& failure) {
    return failure.what();
  }
  return "no error";
}

#define CHECK_REFUSED(expression, part)                                         \
  do {                                                                          \
    const std::string message = amil::test::error_of([&] { expression; });      \
    BOOST_CHECK_MESSAGE(message.find(part) != std::string::npos,                \
                        "expected '" << (part) << "' in '" << message << '\''); \
  } while (false)

#define CHECK_LIST(actual, ...)                                                          \
  do {                                                                                   \
    const auto got = (actual);                                                           \
    const decltype(got) wanted = __VA_ARGS__;                                            \
    BOOST_CHECK_EQUAL_COLLECTIONS(got.begin(), got.end(), wanted.begin(), wanted.end()); \
  } while (false)

inline strings ids_of(const files::vertex_ids& ids) {
  strings all;
  for (std::size_t row = 0; row < ids.size(); ++row) all.push_back(ids[row]);
  return all;
}

// "a>b c>d", or with weights "a>b:1.5".
inline std::string arcs_of(const files::dataset& data) {
  const amil_arcs arcs = data.arcs();
  std::ostringstream text;
  for (std::size_t arc = 0; arc < arcs.count; ++arc) {
    text << (arc == 0 ? "" : " ") << data.ids[arcs.sources[arc]] << '>'
         << data.ids[arcs.targets[arc]];
    if (arcs.weights != nullptr) text << ':' << arcs.weights[arc];
  }
  return text.str();
}

// Row after row, from any of the three forms.
inline floats values_of(const files::dataset& data) {
  const amil_attributes from = matrix_of(data);
  floats values(from.rows * from.columns);
  if (from.read_rows != nullptr) {
    const std::size_t half = from.rows / 2;
    from.read_rows(from.context, 0, half, values.data());
    from.read_rows(from.context, half, from.rows - half, values.data() + half * from.columns);
  } else if (from.offsets == nullptr) {
    values.assign(from.values, from.values + values.size());
  }
  for (std::size_t row = 0; from.offsets != nullptr && row < from.rows; ++row) {
    for (auto entry = from.offsets[row]; entry < from.offsets[row + 1]; ++entry) {
      values[row * from.columns + from.indices[entry]] += from.values[entry];
    }
  }
  return values;
}

// "name:role name:role"
inline std::string roles_of(const files::dataset& data) {
  std::string text;
  for (const auto& column : data.summary.columns) text += ' ' + column.name + ':' + column.became;
  return text.substr(text.empty() ? 0 : 1);
}

inline strings labels_in(const files::labels_request& request, const files::vertex_ids& ids) {
  return ids_of(files::vertex_ids(files::read_column(request, "--label-column", ids)));
}

template <class T>
std::string npy_bytes(const std::string& type, const std::string& shape,
                      const std::vector<T>& values, bool fortran = false) {
  const std::string header = "{'descr': '" + type +
                             "', 'fortran_order': " + (fortran ? "True" : "False") +
                             ", 'shape': (" + shape + "), }\n";
  std::string bytes =
      std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header;
  return bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

}  // namespace amil::test
