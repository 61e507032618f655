#include "adapters/files/columns/encode.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "adapters/files/columns/statistics.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

class row_encoder {
 public:
  row_encoder(table_cells& cells, const table_encoding& encoding,
              std::span<const std::size_t> sources)
      : numbers_(cells.numbers().data()), slots_(cells.slot_count()) {
    for (std::size_t index = 0; index < sources.size(); ++index) {
      const column_code& code = encoding.columns[index];
      part& added = parts_.emplace_back(part{width_, cells.slot(sources[index]), code.mean});
      if (code.kind != column_kind::number) {
        added.texts = &cells.texts(sources[index]);
        added.kind = code.kind == column_kind::text ? term_kind::word : term_kind::category;
        for (const std::string& term : code.terms) added.terms.emplace(term, added.terms.size());
      }
      width_ += code.width();
    }
  }

  std::uint32_t width() const { return width_; }

  // Whether the attributes are the numbers as they lie.
  bool keeps_layout() const {
    return slots_ == width_ && std::ranges::all_of(parts_, [](const part& each) {
             return each.texts == nullptr && each.slot == each.first;
           });
  }

  // Calls set(attribute, value) in ascending order. Returns whether any cell was present.
  template <class Set>
  bool encode(std::size_t row, const Set& set) const {
    bool present = false;
    for (const part& each : parts_) {
      if (each.texts == nullptr) {
        const float value = numbers_[row * slots_ + each.slot];
        present |= !std::isnan(value);
        set(each.first, std::isnan(value) ? each.mean : value);
        continue;
      }
      present |= !is_missing((*each.texts)[row]);
      thread_local std::vector<std::uint32_t> found;
      found.clear();
      for_each_term((*each.texts)[row], each.kind, [&](std::string_view term) {
        const auto known = each.terms.find(term);
        if (known != each.terms.end()) found.push_back(known->second);
      });
      std::ranges::sort(found);
      for (auto run = found.begin(); run != found.end();) {
        const auto end = std::upper_bound(run, found.end(), *run);
        set(each.first + *run, static_cast<float>(end - run));
        run = end;
      }
    }
    return present;
  }

 private:
  struct part {
    std::uint32_t first;
    std::size_t slot;
    float mean;
    const text_list* texts = nullptr;
    term_kind kind = term_kind::category;
    std::unordered_map<std::string_view, std::uint32_t> terms{};
  };

  const float* numbers_;
  std::size_t slots_;
  std::vector<part> parts_;
  std::uint32_t width_ = 0;
};

void encode_dense(const row_encoder& encoder, table_cells& cells, attribute_rows& out) {
  const bool in_place = encoder.keeps_layout();
  if (in_place) out.values = std::move(cells.numbers());
  out.values.resize(out.rows * out.columns);
  ops::parallel_blocks(out.rows, ops::rows_per_block(out.columns), [&](auto first, auto count) {
    if (!in_place) std::fill_n(out.values.data() + first * out.columns, count * out.columns, 0);
    for (std::size_t row = first; row < first + count; ++row) {
      float* values = out.values.data() + row * out.columns;
      out.missing[row] =
          !encoder.encode(row, [=](auto index, float value) { values[index] = value; });
    }
  });
}

void encode_sparse(const row_encoder& encoder, attribute_rows& out) {
  constexpr std::size_t block = 256;
  std::vector<std::vector<std::pair<std::uint32_t, float>>> parts(ops::ceil_div(out.rows, block));
  out.offsets.resize(out.rows + 1, 0);
  ops::parallel_blocks(out.rows, block, [&](std::size_t first, std::size_t count) {
    std::vector<std::pair<std::uint32_t, float>> entries;
    for (std::size_t row = first; row < first + count; ++row) {
      const std::size_t before = entries.size();
      out.missing[row] = !encoder.encode(row, [&](std::uint32_t index, float value) {
        if (value != 0) entries.emplace_back(index, value);
      });
      out.offsets[row + 1] = entries.size() - before;
    }
    parts[first / block] = std::move(entries);
  });
  std::inclusive_scan(out.offsets.begin(), out.offsets.end(), out.offsets.begin());
  out.indices.resize(out.offsets.back());
  out.values.resize(out.offsets.back());
  ops::parallel_for(parts.size(), [&](std::size_t index) {
    std::uint64_t entry = out.offsets[index * block];
    for (const auto& [attribute, value] : std::exchange(parts[index], {})) {
      out.indices[entry] = attribute;
      out.values[entry++] = value;
    }
  });
}

}  // namespace

attribute_rows encode_rows(table_cells& cells, const table_encoding& encoding,
                           std::span<const std::size_t> sources) {
  const row_encoder encoder(cells, encoding, sources);
  attribute_rows out;
  out.rows = cells.source().rows();
  out.columns = encoder.width();
  out.missing.resize(out.rows);
  encoding.sparse ? encode_sparse(encoder, out) : encode_dense(encoder, cells, out);
  return out;
}

}  // namespace amil::files
