/* The C interface of libamil.so: one entry point that returns a table of functions.
 *
 * The table and every struct only grow at their ends. Zero a struct, set its `size` to its
 * sizeof, and fill in what you use. Nothing is printed, and no exception crosses this boundary.
 * Calls may run at once, and may share any handle that they take as const. */
#ifndef AMIL_AMIL_H
#define AMIL_AMIL_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <amil/c/cluster.h>
#include <amil/c/graph.h>
#include <amil/c/ids.h>
#include <amil/c/predict.h>
#include <amil/c/recommend.h>
#include <amil/c/similar.h>
#include <amil/c/subject.h>
#include <amil/c/task.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AMIL_API_VERSION 1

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
  /* UTF-8 text that the host keeps with a model, for its own use. */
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

  /* Matches ids and numbers the vertices. Of the options, which may be null, only `threads`
   * matters. Keep the input's columns until `graph_create` has taken the arcs. */
  amil_status (*numbering_create)(const amil_graph_input* input, const amil_options* options,
                                  amil_numbering** numbering, amil_error* error);
  void (*numbering_destroy)(amil_numbering* numbering);
  /* Pairs in the order of the edges, with the names of their vertices. */
  amil_status (*numbering_arcs)(const amil_numbering* numbering, amil_arcs* arcs,
                                amil_error* error);
  amil_status (*numbering_match)(const amil_numbering* numbering, size_t vertex_list,
                                 amil_match* match, amil_error* error);
  /* Valid as long as the graph. Arcs without names give the vertices their numbers as ids. */
  const amil_names* (*graph_names)(const amil_graph* graph);
  amil_status (*names_summary)(const amil_names* names, amil_names_summary* summary,
                               amil_error* error);
  /* Finds TYPE:ID, or an id that only one type has, among this rank's vertices. The error for an
   * unknown vertex or type offers close matches, while `names_find_all` writes AMIL_NO_VERTEX. */
  amil_status (*names_find)(const amil_names* names, const char* name, uint32_t* vertex,
                            amil_error* error);
  amil_status (*names_find_all)(const amil_names* names, const amil_column* wanted,
                                uint32_t* vertices, amil_error* error);
  amil_status (*names_find_type)(const amil_names* names, const char* name, uint32_t* type,
                                 amil_error* error);

  /* Lists each vertex's likeliest missing links. */
  amil_status (*recommend)(const amil_subject* subject, const amil_recommendation* recommendation,
                           amil_error* error);

  /* Saves to a file, which appears whole or not at all, and is on the disk when this returns. A
   * descriptor such as /dev/stdout, a device or a pipe is written through. */
  amil_status (*model_save_file)(const amil_model* model, const char* path, amil_error* error);

  /* Sorts labels into classes as `predict` does. `examples` gets, for each row, the first row of
   * its class, or AMIL_NO_VERTEX. Either result may be null. */
  amil_status (*label_classes)(const amil_labels* labels, uint32_t* examples,
                               amil_label_summary* summary, amil_error* error);
  /* These three need the subject's embedding. `predict` does better with the graph and the
   * attributes, `cluster` finds traits in the tables, and `similar` takes types from the graph. */
  amil_status (*predict)(const amil_subject* subject, const amil_labels* labels,
                         amil_prediction* prediction, amil_error* error);
  amil_status (*cluster)(const amil_subject* subject, amil_clustering* clustering,
                         amil_error* error);
  amil_status (*similar)(const amil_subject* subject, amil_search* search, amil_error* error);

  /* Does the first step of `embed` or `apply` alone, so that a host can look at the result, and
   * free its tables. Only one that is a single AMIL_FLOAT32 vector must outlive the handle. */
  amil_status (*encode)(const amil_task* task, amil_encoded** encoded, amil_error* error);
  void (*encoded_destroy)(amil_encoded* encoded);
  /* This rank's rows, dense or sparse. Valid as long as the handle. */
  amil_status (*encoded_attributes)(const amil_encoded* encoded, amil_attributes* attributes,
                                    amil_error* error);
  /* Each column, used or not. Null past the last. A model of a bare matrix has none. */
  const amil_column_info* (*encoded_column)(const amil_encoded* encoded, size_t index);
  const amil_column_info* (*model_column)(const amil_model* model, size_t index);
} amil_api;

/* Pass AMIL_API_VERSION. Returns null for a version that this library does not know. */
const amil_api* amil_plugin_api(uint32_t version);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
