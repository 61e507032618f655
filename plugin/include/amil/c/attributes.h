/* What is known of each vertex: a matrix, or tables. Include <amil/amil.h>. */
#ifndef AMIL_C_ATTRIBUTES_H
#define AMIL_C_ATTRIBUTES_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <amil/c/column.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One row of finite numbers for each of this rank's vertices, in one of three forms:
 *   dense     `values`, row after row;
 *   sparse    `offsets`, `indices` and `values` (CSR: any order in a row, repeats add up);
 *   streamed  `read_rows`, which spares the host a dense copy. */
typedef struct amil_attributes {
  size_t size;
  uint64_t rows;
  uint64_t columns;
  const float* values;
  const uint64_t* offsets; /* rows + 1 */
  const uint32_t* indices;
  uint64_t entries; /* the length of a sparse `indices` and `values` */
  /* Writes count × columns floats and returns 0. Called from several threads at once. */
  int (*read_rows)(void* context, uint64_t first, uint64_t count, float* out);
  void* context;
  const uint8_t* missing; /* non-zero where a vertex has no attributes at all; or null */
} amil_attributes;

typedef enum amil_role {
  AMIL_USE = 0, /* as attributes */
  AMIL_IGNORE = 1,
  AMIL_LABEL = 2, /* known classes, which never become attributes */
  AMIL_ID = 3
} amil_role;

/* A user's word on one column. AMIL_USE without a kind also leaves out every column that has no
 * such choice and no kind. A model's columns are used whatever is chosen. */
typedef struct amil_choice {
  const char* column; /* its name, in any letter case, or its position from 1 */
  amil_role role;
  amil_kind kind;
} amil_choice;

/* Named columns. Row i describes this rank's i-th vertex or, with a `type`, its i-th vertex of that
 * type. The vertices past the last row have no attributes. */
typedef struct amil_table {
  size_t size;
  uint64_t rows;
  size_t column_count;
  const amil_column* const* columns;
  const char* type; /* or null */
  /* Tables may share their choices: each must name a column of at least one. */
  const amil_choice* choices;
  size_t choice_count;
  /* For text that the column's other cells do not settle. With 0, such text is an error. */
  char decimal_mark; /* '.' or ',', in "1,234" */
  char date_order;   /* 'd' or 'm': whether day or month comes first in "1/2/2021" */
  /* Writes where a bad row is, such as "people.csv:17"; or null. Every rank calls it, with the same
   * row among those of all ranks. */
  void (*locate)(void* context, uint64_t row, amil_error* place);
  void* context;
} amil_table;

/* Tables as the numbers that training sees, with the schema that made them. */
typedef struct amil_encoded amil_encoded;

/* What became of one column. Valid as long as the handle that it came from. */
typedef struct amil_column_info {
  const char* name;
  const char* type; /* of its table, or "" */
  amil_role role;
  amil_kind kind;     /* if it is used */
  const char* became; /* in a word: "number", "category", ..., "id", "label" or "ignored" */
  const char* reason; /* why it is ignored, or a remark, or "" */
  uint64_t first;     /* its attributes */
  uint64_t width;
  uint64_t missing; /* cells, over all ranks */
} amil_column_info;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
