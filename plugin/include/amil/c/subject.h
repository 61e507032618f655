/* What every answer is about. Include <amil/amil.h>. */
#ifndef AMIL_C_SUBJECT_H
#define AMIL_C_SUBJECT_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <amil/c/attributes.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An embedded graph, in one process. Each answer says which parts it needs; the rest may be null.
 */
typedef struct amil_subject {
  size_t size;
  const amil_graph* graph;
  const amil_attributes* attributes; /* these, or the tables, as in a task */
  const amil_table* const* tables;
  size_t table_count;
  const float* embedding; /* a row for each vertex */
  uint64_t vertices;
  uint64_t dimensions;
  const amil_model* model;     /* that made the embedding */
  const amil_options* options; /* `threads` and `seed` matter */
  void* context;
  /* Hears how much of a stage is done, from 0 to 1. Called from any thread, but one at a time. */
  void (*on_progress)(void* context, const char* stage, double share);
  /* Polled often, from several threads at once. Non-zero ends the call with AMIL_CANCELLED. */
  int (*cancelled)(void* context);
  const amil_encoded* encoded; /* in place of the attributes or the tables */
} amil_subject;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
