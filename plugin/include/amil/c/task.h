/* The arguments and results of training and embedding. Include <amil/amil.h>. */
#ifndef AMIL_C_TASK_H
#define AMIL_C_TASK_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <amil/c/attributes.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Valid during the callback that receives it. */
typedef struct amil_epoch {
  size_t size;
  uint64_t number; /* from 1, counting the epochs before a warm start or a resume */
  uint64_t last;   /* the number at which this call will end */
  double seconds;
  size_t loss_count;
  const char* const* loss_names;
  const double* losses;
  const amil_model* state; /* save or copy it for a checkpoint */
} amil_epoch;

typedef struct amil_report {
  size_t size;
  double prepare_seconds;
  double train_seconds;
  double encode_seconds;
  uint32_t threads;
  /* Where the model has a view of the structure: the vertices whose place it knew, and the linked
   * ones with no path to any of those. Only their attributes, if any, place the latter. */
  uint64_t known_vertices;
  uint64_t unplaced_vertices;
} amil_report;

/* The arguments of `embed` and `apply`. */
typedef struct amil_task {
  size_t size;
  const amil_graph* graph;
  const amil_attributes* attributes; /* null embeds the structure alone */
  const amil_options* options;       /* null for the defaults, or for the model's own */
  /* `apply` needs a model. `embed` trains a copy of it for `epochs` more epochs or, with `resume`,
   * checks that data and options are the same and finishes the run that the model came from. */
  const amil_model* model;
  int resume;
  float* embedding;          /* out: a row for each of this rank's vertices; junk after a failure */
  uint64_t embedding_floats; /* its capacity */
  amil_report* report;       /* out, or null */
  void* context;
  /* Runs on the calling thread. Non-zero, on any rank, ends training early with AMIL_OK. */
  int (*on_epoch)(void* context, const amil_epoch* epoch);
  /* Polled often, from several threads at once. Non-zero ends the call with AMIL_CANCELLED. */
  int (*cancelled)(void* context);
  /* In place of `attributes`: one table, or one for each type of vertex. */
  const amil_table* const* tables;
  size_t table_count;
  const amil_encoded* encoded; /* in place of either: what `encode` made of this task's tables */
  /* Non-zero leaves the vertices' places out of the model, which then knows only this very graph.
   * They take 136 bytes or more for each vertex, on every rank. */
  int forget_vertices;
} amil_task;

/* The size of a job over all ranks. */
typedef struct amil_job_size {
  size_t size;
  uint64_t vertices;
  uint64_t edges;
  uint64_t columns;
  uint64_t entries; /* the attributes that are not zero; 0 means all */
  int weighted;
  uint32_t ranks;      /* 0 means 1 */
  int forget_vertices; /* as in the task */
  int encoded;         /* the attributes come from `encode`, and so are not copied */
} amil_job_size;

/* For one rank. */
typedef struct amil_cost {
  size_t size;
  uint64_t bytes; /* the peak of `embed`, with the graph and the output but not the attributes */
  double seconds; /* an order of magnitude, from the count of arithmetic operations */
} amil_cost;

typedef struct amil_model_summary {
  size_t size;
  uint64_t columns; /* of the attributes that it was trained on */
  uint64_t dimensions;
  uint64_t epochs; /* trained so far */
  double trust;    /* how far the encoder relies on the edges, from 0 to 1 */
  /* How far distances rely on each view. The three add up to 1. */
  double attribute_share;
  double neighbourhood_share;
  double structure_share;
  /* How well two of them reproduce themselves, from 0 to 1. */
  double attribute_reliability;
  double structure_reliability;
} amil_model_summary;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
