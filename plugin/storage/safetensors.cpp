#include "plugin/storage/safetensors.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>

#include "ops/runtime/hash.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/failure.hpp"

namespace amil::storage {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t length_bytes = sizeof(std::uint64_t);
constexpr std::size_t longest_header = 100'000'000;  // The format's own limit.
// Quotes inside JSON strings are escaped, so no text of the host's can imitate this.
constexpr std::string_view checksum_key = R"("checksum":")";
constexpr std::string_view blank_checksum = "0000000000000000";

// Of the bytes that `produce` hands out.
std::string checksum_of(const std::function<void(const byte_sink&)>& produce) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  if (!state) throw std::bad_alloc();
  XXH3_64bits_reset(state.get());
  produce(
      [&](std::string_view bytes) { XXH3_64bits_update(state.get(), bytes.data(), bytes.size()); });
  return fmt::format("{:016x}", XXH3_64bits_digest(state.get()));
}

// Where the checksum's digits are, or npos.
std::size_t find_checksum(std::string_view file) {
  const std::size_t key = file.find(checksum_key);
  const bool whole =
      key != file.npos && file.size() - key >= checksum_key.size() + blank_checksum.size();
  return whole ? key + checksum_key.size() : file.npos;
}

// Of a file with zeros in place of its checksum's digits.
std::string checksum_of(std::string_view file, std::size_t digits) {
  return checksum_of([&](const byte_sink& add) {
    add(file.substr(0, digits));
    add(blank_checksum);
    add(file.substr(digits + blank_checksum.size()));
  });
}

void write_rows(const tensor& values, const byte_sink& write) {
  std::string block;
  for (std::size_t i = 0; i < values.rows && values.columns > 0; ++i) {
    block.append(values.row(i), values.row_bytes());
    if (block.size() < 65536 && i + 1 < values.rows) continue;
    write(block);
    block.clear();
  }
}

}  // namespace

void tensor::copy_to(void* out, std::size_t out_stride) const {
  for (std::size_t i = 0; i < rows && columns > 0; ++i) {
    std::memcpy(static_cast<char*>(out) + i * out_stride, row(i), row_bytes());
  }
}

void write_safetensors(text_map metadata, const std::map<std::string, tensor>& tensors,
                       const byte_sink& write) {
  metadata["checksum"] = blank_checksum;
  nlohmann::json header{{"__metadata__", metadata}};
  std::size_t offset = 0;
  for (const auto& [name, values] : tensors) {
    const std::size_t begin = offset;
    offset += values.rows * values.row_bytes();
    header[name] = {{"dtype", values.type.name},
                    {"shape", {values.rows, values.columns}},
                    {"data_offsets", {begin, offset}}};
  }
  std::string head = header.dump();
  head.resize(ops::ceil_div(head.size(), 8) * 8, ' ');
  const std::uint64_t length = head.size();
  if (length > longest_header) {
    throw failure(AMIL_INVALID_INPUT, "The model's metadata takes {} bytes, and the limit is {}.",
                  length, longest_header);
  }
  head.insert(0, reinterpret_cast<const char*>(&length), length_bytes);

  const auto write_file = [&](const byte_sink& to) {
    to(head);
    for (const auto& entry : tensors) write_rows(entry.second, to);
  };
  head.replace(find_checksum(head), blank_checksum.size(), checksum_of(write_file));
  write_file(write);
}

bool fits_a_header(const std::string& text) {
  try {
    return !nlohmann::json(text).dump().empty();
  } catch (const nlohmann::json::type_error&) {
    return false;
  }
}

safetensors_reader::safetensors_reader(std::string_view file) : file_(file) {
  if (file.size() <= length_bytes) {
    throw failure(AMIL_INVALID_MODEL, "The model is truncated: it has only {} bytes.", file.size());
  }
  std::uint64_t length = 0;
  std::memcpy(&length, file.data(), length_bytes);
  if (length > longest_header || file[length_bytes] != '{') {
    throw failure(AMIL_INVALID_MODEL, "This is not an amil model: it has no safetensors header.");
  }
  if (length > file.size() - length_bytes) {
    throw failure(AMIL_INVALID_MODEL, "The model is truncated within its header.");
  }
  data_ = file.substr(length_bytes + length);
  try {
    const auto header = nlohmann::json::parse(file.substr(length_bytes, length));
    for (const auto& [name, entry] : header.items()) {
      if (name == "__metadata__") {
        entry.get_to(metadata_);
      } else if (entry.at("shape").size() == 2) {
        const auto number = [&fields = entry](const char* key, std::size_t i) {
          const auto& value = fields.at(key).at(i);
          return value.is_number_unsigned() ? value.get<std::size_t>() : 0;
        };
        tensors_[name] = {entry.at("dtype"), number("shape", 0), number("shape", 1),
                          number("data_offsets", 0), number("data_offsets", 1)};
      }
    }
  } catch (const nlohmann::json::exception&) {
    throw failure(AMIL_INVALID_MODEL, "The model is damaged: its header is not valid.");
  }
}

const std::string& safetensors_reader::metadata(std::string_view key) const {
  const auto found = metadata_.find(key);
  if (found != metadata_.end()) return found->second;
  throw failure(AMIL_INVALID_MODEL,
                "This is not an amil model, or it is damaged: its metadata has no '{}'.", key);
}

void safetensors_reader::verify() const {
  std::size_t declared = 0;
  for (const auto& entry : tensors_) declared = std::max(declared, entry.second.end);
  if (declared > data_.size()) {
    throw failure(AMIL_INVALID_MODEL, "The model is truncated: it has {} of {} bytes of weights.",
                  data_.size(), declared);
  }
  const std::size_t digits = find_checksum(file_);
  if (digits == file_.npos || checksum_of(file_, digits) != metadata("checksum")) {
    throw failure(AMIL_INVALID_MODEL,
                  "The model is damaged or was altered: its checksum does not match.");
  }
}

tensor safetensors_reader::find(const std::string& name, element_type type, std::size_t rows,
                                std::size_t columns) const {
  const auto found = tensors_.find(name);
  const placement at = found != tensors_.end() ? found->second : placement{};
  const std::size_t row_bytes = columns * type.bytes;
  if (at.type != type.name || at.rows != rows || at.columns != columns || at.begin > at.end ||
      at.end > data_.size() || at.end - at.begin != rows * row_bytes) {
    throw failure(AMIL_INVALID_MODEL, "The model is damaged: it has no {} × {} tensor '{}'.", rows,
                  columns, name);
  }
  return {type, rows, columns, data_.data() + at.begin, row_bytes};
}

}  // namespace amil::storage
