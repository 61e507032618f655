#include "plugin/input/columns/roles.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "ops/text/column_names.hpp"
#include "plugin/abi/structs.hpp"

namespace amil::input {
namespace {

// Finds a table's columns by their names or, failing that, without case and punctuation.
class name_index {
 public:
  explicit name_index(const source_table& table) : size_(table.columns().size()) {
    for (std::size_t index = 0; index < size_; ++index) {
      const std::string& name = table.columns()[index].name();
      exact_.emplace(name, index);
      loose_.emplace(ops::name_key(name), index);
    }
    loose_.erase("");
  }

  std::optional<std::size_t> find(const std::string& name) const {
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    const auto [first, last] = loose_.equal_range(ops::name_key(name));
    if (first == last) return std::nullopt;
    if (std::next(first) == last) return first->second;
    throw failure(AMIL_INVALID_INPUT, "Several columns are named like {}. Spell it exactly.",
                  ops::shown(name));
  }

  std::optional<std::size_t> find_or_count(const std::string& name) const {
    const auto position = exact_.contains(name) ? std::nullopt : ops::canonical_integer(name);
    return position && *position - 1 < size_ ? std::optional(*position - 1) : find(name);
  }

 private:
  std::size_t size_;
  std::map<std::string, std::size_t> exact_;
  std::multimap<std::string, std::size_t> loose_;
};

std::string list_of_columns(const std::deque<source_table>& tables) {
  std::vector<std::string> names;
  for (const source_table& table : tables) {
    for (const column_view& column : table.columns()) {
      names.push_back(table.type().empty() ? column.name() : table.type() + ':' + column.name());
    }
  }
  return names.empty() ? "there are none" : "the columns are " + ops::shown_list(names);
}

struct user_choices {
  bool says(amil_role role) const { return (roles >> role & 1) != 0; }

  unsigned roles = 0;
  amil_kind kind = AMIL_AUTOMATIC;
};

void settle_role(chosen_column& column, user_choices said, bool only_the_named) {
  column_code& code = column.code;
  code.kind = said.kind != AMIL_AUTOMATIC ? said.kind : column.view->given().kind;
  column.asked_for = said.says(AMIL_USE) || code.kind != AMIL_AUTOMATIC;
  if (said.says(AMIL_LABEL) || (said.says(AMIL_ID) && code.kind != AMIL_TEXT)) {
    code.leave_out("");
    code.role = said.says(AMIL_LABEL) && !said.says(AMIL_ID) ? AMIL_LABEL : AMIL_ID;
  } else if (said.says(AMIL_IGNORE)) {
    code.leave_out("it is among the columns to ignore");
  } else if (!column.asked_for && only_the_named) {
    code.leave_out("it is not among the columns to use");
  } else if (!column.asked_for && code.name.find(":IGNORE") != std::string::npos) {
    code.leave_out("its name says to ignore it");
  } else if (!column.asked_for && ops::is_label_name(code.name)) {
    code.leave_out("its name says that it is a label");
  }
}

// Adds the table's columns, and the names of the choices that it has a column for.
void choose_among(const source_table& table, std::vector<chosen_column>& columns,
                  std::set<std::string>& found) {
  const name_index names(table);
  std::vector<user_choices> said(table.columns().size());
  bool only_the_named = false;
  for (const amil_choice& choice : std::span(table.given().choices, table.given().choice_count)) {
    if (!abi::is_at_most(choice.role, AMIL_ID) || !abi::is_at_most(choice.kind, AMIL_VECTOR)) {
      throw failure(AMIL_INVALID_INPUT, "A choice has a `role` or a `kind` that is unknown.");
    }
    only_the_named |= choice.role == AMIL_USE && choice.kind == AMIL_AUTOMATIC;
    const auto index = names.find_or_count(&abi::required(choice.column, "choice->column"));
    if (!index) continue;
    found.insert(choice.column);
    said[*index].roles |= 1U << choice.role;
    if (choice.kind != AMIL_AUTOMATIC) said[*index].kind = choice.kind;
  }
  for (std::size_t index = 0; index < said.size(); ++index) {
    const column_view& view = table.columns()[index];
    columns.push_back({{view.name(), table.type()}, &table, &view});
    settle_role(columns.back(), said[index], only_the_named);
  }
}

}  // namespace

std::vector<chosen_column> choose_columns(const std::deque<source_table>& tables) {
  std::vector<chosen_column> columns;
  std::set<std::string> found;
  for (const source_table& table : tables) choose_among(table, columns, found);
  for (const source_table& table : tables) {
    for (const amil_choice& choice : std::span(table.given().choices, table.given().choice_count)) {
      if (found.contains(choice.column)) continue;
      throw failure(AMIL_INVALID_INPUT, "The column {} was named, but {}.",
                    ops::shown(choice.column), list_of_columns(tables));
    }
  }
  return columns;
}

std::vector<chosen_column> match_columns(const std::deque<source_table>& tables,
                                         const schema& model,
                                         const std::function<bool(const std::string&)>& has_type) {
  std::map<std::string, std::pair<const source_table*, name_index>> by_type;
  for (const source_table& table : tables) by_type.try_emplace(table.type(), &table, table);
  std::vector<chosen_column> columns;
  std::set<const column_view*> taken;
  for (const column_code& code : model.columns()) {
    if (!code.used()) continue;
    chosen_column& column = columns.emplace_back(chosen_column{code});
    const auto entry = by_type.find(code.type);
    if (entry == by_type.end() && !code.type.empty() && !has_type(code.type)) continue;
    const auto index = entry != by_type.end() ? entry->second.second.find(code.name) : std::nullopt;
    if (!index) {
      throw failure(AMIL_INVALID_INPUT, "The model uses the column {}{}, but {}.",
                    ops::shown(code.name),
                    code.type.empty() ? "" : " of the type " + ops::shown(code.type),
                    list_of_columns(tables));
    }
    column.table = entry->second.first;
    column.view = &column.table->columns()[*index];
    if (taken.insert(column.view).second) continue;
    throw failure(AMIL_INVALID_INPUT,
                  "The model has two columns like {}. Spell each as in training.",
                  ops::shown(code.name));
  }
  for (chosen_column& other : choose_columns(tables)) {
    if (taken.contains(other.view)) continue;
    if (other.code.used()) other.code.leave_out("the model does not use it");
    columns.push_back(std::move(other));
  }
  return columns;
}

}  // namespace amil::input
