/* One column of a host's data, laid out as Arrow does. Include <amil/amil.h>. */
#ifndef AMIL_C_COLUMN_H
#define AMIL_C_COLUMN_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <amil/c/basics.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How values lie in memory. */
typedef enum amil_storage {
  AMIL_FLOAT32 = 0,
  AMIL_FLOAT64 = 1,
  AMIL_INT8 = 2,
  AMIL_INT16 = 3,
  AMIL_INT32 = 4,
  AMIL_INT64 = 5,
  AMIL_UINT8 = 6, /* also true and false, a byte each */
  AMIL_UINT16 = 7,
  AMIL_UINT32 = 8,
  AMIL_UINT64 = 9,
  AMIL_UTF8 = 10 /* row i is the bytes of `values` from offset i to offset i + 1 */
} amil_storage;

/* What values mean. */
typedef enum amil_kind {
  AMIL_AUTOMATIC = 0, /* judged from the name and the values; a model's own kind always holds */
  AMIL_NUMBER = 1,
  AMIL_CATEGORY = 2,
  AMIL_TEXT = 3,
  AMIL_DATE = 4,  /* text, or a count of ticks since 1970 */
  AMIL_TAGS = 5,  /* text such as "a|b" */
  AMIL_VECTOR = 6 /* `width` numbers side by side, or text such as "[0.1, 0.2]" */
} amil_kind;

typedef struct amil_column {
  size_t size;
  const char* name;
  amil_kind kind;
  amil_storage storage;
  uint64_t rows;
  const void* values;
  int64_t stride;           /* bytes from one row's number to the next; 0 means back to back */
  const int32_t* offsets32; /* rows + 1 of them, for AMIL_UTF8: these, or the next */
  const int64_t* offsets64;
  /* Row i is present if bit `validity_offset` + i is set, counting from the lowest. Null means
   * that all are. A NaN is missing too. */
  const uint8_t* validity;
  uint64_t validity_offset;
  /* If given, `values` are integer row numbers of this column, and a negative one is missing. */
  const struct amil_column* dictionary;
  uint64_t width;          /* of an AMIL_VECTOR of numbers */
  double seconds_per_tick; /* of an AMIL_DATE of numbers; 0 means 1 */
  int declared_text;       /* its source types it as text: words among numbers are no mistake */
} amil_column;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
