#include "plugin/input/columns/attributes_of.hpp"

#include "ops/runtime/parallel.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/abi/structs.hpp"
#include "plugin/input/columns/encoder.hpp"
#include "plugin/training/state.hpp"

namespace amil::input {
namespace {

const column_code* first_that_is_no_number(const schema& columns) {
  const auto found = std::ranges::find_if(columns.used(), [](const column_code* code) {
    return (code->kind != AMIL_NUMBER && code->kind != AMIL_VECTOR) || !code->type.empty();
  });
  return found != columns.used().end() ? *found : nullptr;
}

// A run that fitted its own schema does so again as it resumes, and so notices other columns.
template <class Call>
amil_encoded encode_for(const Call& call, bool resumes, const ops::partition& vertices) {
  static const vertex_names unnamed;
  if (call.table_count > 0) abi::required(call.tables, "tables");
  const encoder_input given{
      {call.tables, call.table_count}, vertices, call.graph ? call.graph->names : unnamed};
  if (call.model == nullptr) return fit_and_encode(given);
  if (const auto& known = call.model->schema) {
    const bool refits = resumes && known->origin() == schema_origin::fitted;
    return refits ? fit_and_encode(given) : encode_like(*known, given);
  }
  if (call.model->given_columns == 0) return fit_and_encode(given);
  amil_encoded numbers = encode_as_matrix(given);
  const column_code* other = first_that_is_no_number(*numbers.schema);
  if (other == nullptr || resumes) return numbers;
  throw failure(AMIL_INVALID_INPUT,
                "The model was not trained on a table, so it cannot read the column {}. Give it "
                "numbers like those that it was trained on.",
                ops::shown(other->name));
}

// The matrix's columns stand for the model's, in the order of the table that it was trained on.
amil_encoded matrix_as_table(const attribute_table& matrix, const amil_model& model) {
  amil_encoded out{model.schema};
  out.rows = matrix.rows();
  for (const column_code* code : out.schema->used()) {
    out.groups.push_back({code->name, code->kind, static_cast<std::uint32_t>(code->first),
                          static_cast<std::uint32_t>(code->width())});
  }
  const std::size_t width = matrix.columns();
  out.dense.resize(out.rows * width);
  out.missing.resize(out.rows);
  ops::parallel_blocks(out.rows, ops::rows_per_block(width), [&](auto first, auto count) {
    ops::matrix block(count, width);
    matrix.read(first, block);
    for (std::size_t i = 0; i < count; ++i) {
      out.missing[first + i] = matrix.missing(first + i);
      const float* value = block.row(i);
      for (const column_code& code : out.schema->columns()) {
        float* place = out.dense.data() + (first + i) * width + code.first;
        for (std::size_t j = 0; j < code.width(); ++j) place[j] = *value++ - code.offset(j);
      }
    }
  });
  return out;
}

attribute_table from_matrix(const amil_attributes* given, const amil_model* model,
                            const ops::partition& vertices) {
  if (given == nullptr) return {nullptr, vertices};
  const amil_attributes known = abi::read_struct(given, "attributes");
  const schema* columns = model != nullptr ? model->schema.get() : nullptr;
  if (const column_code* other = columns ? first_that_is_no_number(*columns) : nullptr) {
    throw failure(AMIL_INVALID_INPUT,
                  "The model was trained on a table, with the {} column {}, so bare numbers mean "
                  "nothing to it. Give it a table with the same columns.",
                  name_of(other->kind), ops::shown(other->name));
  }
  attribute_table matrix(&known, vertices);
  if (columns == nullptr || columns->width() != matrix.columns()) return matrix;
  return {std::make_shared<amil_encoded>(matrix_as_table(matrix, *model)), vertices};
}

template <class Call>
attribute_table attributes_for(const Call& call, bool resumes, const ops::partition& vertices) {
  if ((call.attributes != nullptr) + (call.table_count > 0) + (call.encoded != nullptr) > 1) {
    throw failure(AMIL_INVALID_INPUT, "Give only one of `attributes`, `tables` and `encoded`.");
  }
  if (call.table_count == 0 && !call.encoded)
    return from_matrix(call.attributes, call.model, vertices);
  const std::shared_ptr<const amil_encoded> encoded =
      call.encoded ? std::shared_ptr<const amil_encoded>(call.encoded, [](const amil_encoded*) {})
                   : std::make_shared<amil_encoded>(encode_for(call, resumes, vertices));
  if (call.model && call.model->schema && !call.model->schema->encodes_like(*encoded->schema)) {
    if (resumes) {
      throw failure(AMIL_WRONG_CHECKPOINT,
                    "The checkpoint was made from other data: the attributes differ.");
    }
    throw failure(AMIL_INVALID_INPUT, "The tables were not encoded with this model.");
  }
  return {encoded, vertices};
}

}  // namespace

attribute_table attributes_of(const amil_task& task, const ops::partition& vertices) {
  return attributes_for(task, task.resume != 0, vertices);
}

attribute_table attributes_of(const amil_subject& subject, const ops::partition& vertices) {
  return attributes_for(subject, false, vertices);
}

amil_encoded encode_tables(const amil_task& task) {
  return encode_for(task, task.resume != 0, task.graph->vertices);
}

}  // namespace amil::input
