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

/* Named columns. Row i describes this rank's i-th vertex or, with a `type`, its i-th vertex of that
 * type. The vertices past the last row have no attributes. */
typedef struct amil_table {
  size_t size;
  uint64_t rows;
  size_t column_count;
  const amil_column* const* columns;
  const char* type; /* or null */
} amil_table;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
