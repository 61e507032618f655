#include "adapters/files/vertex_ids.hpp"

#include <amil/numbering.hpp>

#include "adapters/files/collective.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {

vertex_ids::vertex_ids(const vertex_names& names)
    : first_(names.summary().first_id), count_(names.size()) {
  if (names.summary().id_offsets == nullptr && names.summary().type_count == 0) return;
  if (names.summary().two_sided != 0)
    sides_.assign(names.summary().type_names, names.summary().type_names + 2);
  texts_ = ops::write_texts(count_, [&](std::size_t row, std::string& name) {
    return std::string_view(name = names.name(row));
  });
}

vertex_ids vertex_ids::compacted(text_list texts) {
  const auto first = texts.size() == 0 ? 0 : canonical_integer(texts[0]);
  for (std::size_t row = 0; row < texts.size(); ++row) {
    if (!first || canonical_integer(texts[row]) != *first + row)
      return vertex_ids(std::move(texts));
  }
  return {first.value_or(0), texts.size()};
}

std::optional<std::size_t> vertex_ids::find(std::string_view id) const {
  if (!texts_) {
    const auto number = canonical_integer(id);
    if (!number || *number < first_ || *number - first_ >= count_) return std::nullopt;
    return *number - first_;
  }
  for (std::size_t row = 0; row < count_; ++row) {
    const std::string_view own = (*texts_)[row];
    if (own == id || own.substr(own.find(':') + 1) == id) return row;
  }
  return std::nullopt;
}

numbering vertex_ids::numbered() const try {
  text_list numbers;
  for (std::size_t row = 0; !texts_ && row < count_; ++row) numbers.push_back((*this)[row]);
  const amil_column column = column_of(texts_ ? *texts_ : numbers);
  auto list = sized<amil_vertices>();
  list.name = "the ids";
  list.rows = count_;
  list.ids = &column;
  list.ids_have_types = 1;
  const amil_vertices* lists = &list;
  auto input = sized<amil_graph_input>();
  input.vertices = &lists;
  input.vertex_lists = 1;
  return numbering(input, {{"threads", 1}});
} catch (const amil::error& cause) {
  throw error(cause.what());
}

std::vector<std::uint32_t> vertex_ids::find_all(const text_list& names, std::string type) const
    try {
  if (!sides_.empty() && (type == "source" || type == "target")) type = sides_[type == "target"];
  text_list typed;
  for (std::size_t i = 0; !type.empty() && i < names.size(); ++i)
    typed.push_back(type + ':' += names[i]);
  return numbered().names().find_all(column_of(type.empty() ? names : typed));
} catch (const amil::error& cause) {
  throw error(cause.what());
}

text_list vertex_ids::fetch(const ops::ranks& ranks,
                            std::span<const std::uint32_t> vertices) const {
  const shares owners(ranks, ranks.total<std::uint64_t>(count_));
  const ops::delivery to_owners(ranks, vertices.size(),
                                [&](auto i) { return owners.owner(vertices[i]); });
  const auto askers = to_owners.send(ops::buffer<std::uint32_t>(vertices.size(), ranks.own()));
  text_list names;
  for (const auto vertex :
       to_owners.send(ops::buffer<std::uint32_t>(vertices.begin(), vertices.end()))) {
    names.push_back((*this)[vertex - owners.first()]);
  }
  if (ranks.count() == 1) return names;
  names = send_texts({ranks, askers.size(), [&](auto i) { return askers[i]; }}, std::move(names));
  return make_texts(vertices.size(), [&](auto i) { return names[to_owners.places()[i]]; });
}

amil_column column_of(const text_list& texts, const char* name) {
  auto column = sized<amil_column>();
  column.name = name;
  column.storage = AMIL_UTF8;
  column.rows = texts.size();
  column.values = texts.bytes.data();
  column.offsets64 = reinterpret_cast<const std::int64_t*>(texts.offsets.data());
  return column;
}

}  // namespace amil::files
