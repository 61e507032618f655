/* The C interface of libamil.so: one entry point that returns a table of functions.
 *
 * The table and every struct only grow at their ends. Zero a struct, set its `size` to its
 * sizeof, and fill in what you use. Nothing is printed, and no exception crosses this boundary.
 * Calls may run at once, and may share any handle that they take as const. */
#ifndef AMIL_AMIL_H
#define AMIL_AMIL_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AMIL_API_VERSION 1
#define AMIL_MAX_VERTICES 2147483647U
#define AMIL_MAX_COLUMNS 2147483647U

typedef enum amil_status {
  AMIL_OK = 0,
  AMIL_INVALID_OPTION = 1,
  AMIL_INVALID_INPUT = 2,
  AMIL_INVALID_MODEL = 3,    /* truncated, altered, or written by a newer release */
  AMIL_WRONG_CHECKPOINT = 4, /* made from other data or options */
  AMIL_OUT_OF_MEMORY = 5,
  AMIL_DIVERGED = 6,
  AMIL_CANCELLED = 7,
  AMIL_CALLBACK_FAILED = 8,
  AMIL_INTERNAL_ERROR = 9
} amil_status;

/* Receives the cause of a failure. Every `amil_error*` argument may be null. */
typedef struct amil_error {
  char message[512];
} amil_error;

typedef struct amil_options amil_options; /* named settings */
typedef struct amil_graph amil_graph;     /* a simple undirected graph */
typedef struct amil_model amil_model;     /* a trained model, which is also a checkpoint */

/* One row of the option table. All strings are static. */
typedef struct amil_option_info {
  const char* name;
  const char* type;          /* "integer", "real", "boolean" or "choice" */
  const char* range;         /* "1 to 1024", or the choices as "a|b" */
  const char* default_value; /* under the default preset */
  const char* paper_value;   /* under the paper preset */
  const char* help;
} amil_option_info;

typedef enum amil_reduction {
  AMIL_SUM_FLOAT = 0,
  AMIL_SUM_DOUBLE = 1,
  AMIL_SUM_UINT64 = 2, /* wraps around */
  AMIL_MAX_DOUBLE = 3
} amil_reduction;

/* Joins the processes that share one graph. The callbacks return 0 on success, and run on the
 * thread that called the library. When a call fails on one rank, the host must end the others. */
typedef struct amil_communicator {
  size_t size;
  void* context;
  uint32_t rank;
  uint32_t ranks;
  /* In place. Every rank must receive the same bits. */
  int (*all_reduce)(void* context, void* values, uint64_t count, amil_reduction reduction);
  /* Each buffer holds one part for each rank, back to back, with the given sizes. */
  int (*all_to_all)(void* context, const void* send, const uint64_t* send_bytes, void* receive,
                    const uint64_t* receive_bytes);
} amil_communicator;

/* Arcs in any order, as CSR (`offsets`) or as pairs (`sources`). Directions are ignored and loops
 * dropped. Without weights a linked pair counts once. With weights, parallel arcs add up, a pair
 * takes the larger of its two directions, and a pair of weight 0 is not linked.
 *
 * With a communicator, rank 0 owns the first `vertices` ids, rank 1 the next, and so on. Sources
 * and targets are global ids, and any rank may pass any pair. CSR rows are the rank's own. */
typedef struct amil_arcs {
  size_t size;
  uint64_t vertices;
  uint64_t count;
  const uint64_t* offsets;               /* vertices + 1 */
  const uint32_t* sources;               /* count */
  const uint32_t* targets;               /* count */
  const float* weights;                  /* count, finite and not negative; or null */
  const amil_communicator* communicator; /* or null; its context must outlive the graph */
} amil_arcs;

/* Counts over all ranks. */
typedef struct amil_graph_summary {
  size_t size;
  uint64_t vertices;
  uint64_t edges;
  uint64_t loops;      /* arcs dropped */
  uint64_t duplicates; /* arcs merged into another, reverse arcs included */
  uint64_t isolated;   /* vertices with no edge */
} amil_graph_summary;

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
} amil_task;

/* The size of a job over all ranks. */
typedef struct amil_job_size {
  size_t size;
  uint64_t vertices;
  uint64_t edges;
  uint64_t columns;
  uint64_t entries; /* of sparse attributes; 0 for dense ones */
  int weighted;
  uint32_t ranks; /* 0 means 1 */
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
} amil_model_summary;

typedef struct amil_api {
  size_t size;
  const char* release;

  /* Null past the last option. */
  const amil_option_info* (*option_info)(size_t index);
  amil_status (*options_create)(amil_options** options, amil_error* error);
  void (*options_destroy)(amil_options* options);
  amil_status (*options_set)(amil_options* options, const char* name, const char* value,
                             amil_error* error);
  /* The value in force, or null for an unknown name. Valid until the options change. */
  const char* (*options_get)(const amil_options* options, const char* name);

  /* Copies the arcs. Of the options, which may be null, only `threads` matters. */
  amil_status (*graph_create)(const amil_arcs* arcs, const amil_options* options,
                              amil_graph** graph, amil_error* error);
  void (*graph_destroy)(amil_graph* graph);
  amil_status (*graph_summary)(const amil_graph* graph, amil_graph_summary* summary,
                               amil_error* error);

  amil_status (*estimate)(const amil_job_size* job, const amil_options* options, amil_cost* cost,
                          amil_error* error);
  /* Trains and embeds. `model` may be null. */
  amil_status (*embed)(const amil_task* task, amil_model** model, amil_error* error);
  /* Embeds with `task->model`, and estimates nothing anew. */
  amil_status (*apply)(const amil_task* task, amil_error* error);

  /* Cheap enough for every epoch: what training never changes is shared. */
  amil_status (*model_copy)(const amil_model* model, amil_model** copy, amil_error* error);
  void (*model_destroy)(amil_model* model);
  amil_status (*model_summary)(const amil_model* model, amil_model_summary* summary,
                               amil_error* error);
  const amil_options* (*model_options)(const amil_model* model);
  /* UTF-8 text that the host keeps with a model, such as its column encoding. */
  const char* (*model_metadata)(const amil_model* model);
  amil_status (*model_set_metadata)(amil_model* model, const char* text, amil_error* error);
  /* Hands a safetensors file to `write` piece by piece. `write` returns 0 on success. */
  amil_status (*model_save)(const amil_model* model,
                            int (*write)(void* context, const void* bytes, size_t count),
                            void* context, amil_error* error);
  amil_status (*model_load)(const void* bytes, size_t count, amil_model** model, amil_error* error);

  /* Calls `body` once for each index below `count`, on the library's threads, so that a host can
   * convert its data in parallel without a second pool. Of the options, which may be null, only
   * `threads` matters. `body` returns 0 on success. */
  amil_status (*parallel_for)(const amil_options* options, uint64_t count,
                              int (*body)(void* context, uint64_t index), void* context,
                              amil_error* error);
} amil_api;

/* Pass AMIL_API_VERSION. Returns null for a version that this library does not know. */
const amil_api* amil_plugin_api(uint32_t version);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
