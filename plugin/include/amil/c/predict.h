/* Known labels, and the prediction of the others. Include <amil/amil.h>. */
#ifndef AMIL_C_PREDICT_H
#define AMIL_C_PREDICT_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <amil/c/subject.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A label for each vertex: numbers or text. Text that differs only in letter case is one class.
 * A missing value is unknown, and so is each of `unknown`. If that list is empty, so are the words
 * "unknown" and "unlabelled", and -1 unless it stands beside 1 alone or other negative numbers. */
typedef struct amil_labels {
  size_t size;
  const amil_column* column;
  const char* const* unknown; /* as text, also for numbers: "0", "unlabelled" */
  size_t unknown_count;
} amil_labels;

typedef struct amil_label_summary {
  size_t size;
  uint64_t known; /* vertices */
  uint64_t classes;
  uint64_t placeholders; /* vertices whose label was one of `unknown`, or of its default */
  double largest_share;  /* of the known labels: the accuracy of always guessing one class */
} amil_label_summary;

/* What `predict` writes. A class is named by its example: the first vertex known to be in it. */
typedef struct amil_prediction {
  size_t size;
  /* For each vertex, the example of its class, known or predicted. AMIL_NO_VERTEX for a vertex of
   * a type that has no known label. */
  uint32_t* examples;
  float* confidences;         /* for each vertex, the chance that this is right; or null */
  uint8_t* known;             /* for each vertex, 1 if its label was given; or null */
  amil_label_summary* labels; /* or null */
  double expected_accuracy; /* by cross-validation, from 0 to 1; NaN if no class has two examples */
} amil_prediction;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
