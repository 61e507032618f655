/* Graphs. Include <amil/amil.h>. */
#ifndef AMIL_C_GRAPH_H
#define AMIL_C_GRAPH_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <amil/c/column.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amil_names amil_names; /* the ids and types of a graph's vertices */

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
  const amil_names* names; /* from a numbering or another graph of these vertices; or null */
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

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
