// A table for the C interface, which owns its cells.
#pragma once

#include <amil/library.hpp>

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace amil::test {

class host_table {
 public:
  template <class Number>
  amil_column& add(const char* name, amil_storage storage, const std::vector<Number>& values) {
    const auto* bytes = reinterpret_cast<const char*>(values.data());
    amil_column& column = columns_.emplace_back(sized<amil_column>());
    column.name = name;
    column.storage = storage;
    column.rows = table.rows = values.size();
    column.values = bytes_.emplace_back(bytes, bytes + values.size() * sizeof(Number)).data();
    pointers.push_back(&column);
    return column;
  }

  amil_column& add(const char* name, const std::vector<std::string>& cells) {
    std::vector<char> bytes;
    std::vector<std::int32_t>& offsets = offsets_.emplace_back(1, 0);
    for (const std::string& cell : cells) {
      bytes.insert(bytes.end(), cell.begin(), cell.end());
      offsets.push_back(bytes.size());
    }
    amil_column& column = add(name, AMIL_UTF8, bytes);
    column.rows = table.rows = cells.size();
    column.offsets32 = offsets.data();
    return column;
  }

  const amil_table& view() {
    table.columns = pointers.data();
    table.column_count = pointers.size();
    return table;
  }

  amil_table table = sized<amil_table>();
  std::vector<const amil_column*> pointers;

 private:
  std::deque<amil_column> columns_;
  std::deque<std::vector<char>> bytes_;
  std::deque<std::vector<std::int32_t>> offsets_;
};

}  // namespace amil::test
