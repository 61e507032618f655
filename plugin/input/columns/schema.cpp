#include "plugin/input/columns/schema.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace amil::input {

const char* name_of(amil_kind kind) {
  constexpr std::array names{"automatic", "number", "category", "text", "date", "tags", "vector"};
  return names.at(kind);
}

void column_code::leave_out(std::string why) {
  *this = {std::move(name), std::move(type), AMIL_IGNORE, AMIL_AUTOMATIC, std::move(why)};
}

schema::schema(std::vector<column_code> columns, schema_origin origin)
    : columns_(std::move(columns)), origin_(origin) {
  for (const column_code& code : columns_) {
    const std::array became{name_of(code.kind), "ignored", "label", "id"};
    infos_.push_back({code.name.c_str(), code.type.c_str(), code.role, code.kind,
                      became.at(code.role), code.reason.c_str(), code.first, code.width(),
                      code.missing});
    if (code.used()) used_.push_back(&code);
  }
  std::ranges::sort(used_, {}, &column_code::first);
}

const column_code& schema::column_of(std::size_t attribute) const {
  return **std::prev(std::ranges::upper_bound(used_, attribute, {}, &column_code::first));
}

std::size_t schema::width() const {
  return used_.empty() ? 0 : used_.back()->first + used_.back()->width();
}

const amil_column_info* schema::info(std::size_t index) const {
  return index < infos_.size() ? &infos_[index] : nullptr;
}

bool schema::encodes_like(const schema& other) const {
  const auto rules = [](const column_code* code) {
    return std::tie(code->name, code->type, code->kind, code->terms, code->offsets);
  };
  const auto same_fill = [](double x, double y) {
    return x == y || (std::isnan(x) && std::isnan(y));
  };
  return std::ranges::equal(used_, other.used_, [&](const auto* left, const auto* right) {
    return rules(left) == rules(right) && std::ranges::equal(left->fills, right->fills, same_fill);
  });
}

}  // namespace amil::input
