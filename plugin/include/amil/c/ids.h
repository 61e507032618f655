/* Edges between ids, and the types of vertices. Include <amil/amil.h>.
 *
 * An id is an integer, a float that is whole, or text, and may come through a dictionary.
 * 7, 7.0 and "7" are one id. docs/files.md gives the order of the vertices. */
#ifndef AMIL_C_IDS_H
#define AMIL_C_IDS_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <amil/c/attributes.h>
#include <amil/c/graph.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amil_numbering amil_numbering; /* arcs between numbered vertices, and their names */

typedef enum amil_edge_form {
  AMIL_EDGE_LIST = 0,
  AMIL_EDGE_ARRAY = 1, /* without vertices, the ends are row numbers unless far too large */
  AMIL_EDGE_MATRIX = 2 /* the entries of a matrix, from 0. Every row and column is a vertex. */
} amil_edge_form;

/* With a communicator, the rows of edges and of vertices lie in order over the ranks, in any
 * shares, and all else is the same on every rank. */
typedef struct amil_edges {
  size_t size;
  const char* name; /* for messages, or null */
  const amil_column* sources;
  const amil_column* targets;
  const amil_column* weights; /* numbers, of which a missing one is 1; or null */
  const char* source_type;    /* both or neither. Each type has ids of its own. */
  const char* target_type;
  amil_edge_form form;
  uint64_t matrix_rows;
  uint64_t matrix_columns;
} amil_edges;

/* The rows of a table or a matrix, which become the first vertices of their type, in their order.
 * Without `ids` or `candidates`, the edges hold row numbers. A later list of the same type only
 * adds vertices. */
typedef struct amil_vertices {
  size_t size;
  const char* name; /* for messages, or null */
  const char* type; /* on a two-sided graph also "source" or "target"; or null for all vertices */
  uint64_t rows;
  const amil_column* ids;
  const amil_table* candidates; /* in place of `ids`: the column that matches the edges, if any */
  const amil_column* types;     /* in place of `type`: text or integers */
  const amil_attributes* attributes; /* may tell whether row numbers count from 0 or 1; or null */
  int ids_have_types; /* in place of `types`: if all ids read TYPE:ID, as in an output, split them
                       */
} amil_vertices;

typedef enum amil_sides {
  AMIL_SIDES_UNKNOWN = 0, /* edges that look two-sided, and have no types, are an error */
  AMIL_ONE_SIDE = 1,
  AMIL_TWO_SIDES = 2 /* the types are named after the ends' columns, or "source" and "target" */
} amil_sides;

typedef enum amil_index_base {
  AMIL_BASE_UNKNOWN = 0,
  AMIL_FROM_ZERO = 1, /* where no list has ids, the edges hold row numbers */
  AMIL_FROM_ONE = 2
} amil_index_base;

/* Which setting could mend the input, so that a host can advise in its own words. */
typedef enum amil_remedy {
  AMIL_NO_REMEDY = 0,
  AMIL_SET_SIDES = 1,
  AMIL_SET_INDEX_BASE = 2,
  AMIL_SET_ID_COLUMN = 3,
  AMIL_SET_TYPES = 4
} amil_remedy;

/* The parts of the message of an AMIL_INVALID_INPUT. The same on every rank. */
typedef struct amil_id_fault {
  size_t size;
  amil_remedy remedy;
  const amil_edges* edges; /* the list at fault: this, the next, or neither */
  const amil_vertices* vertices;
  int64_t row;      /* among those of all ranks, or -1 */
  amil_error cause; /* the message without its place */
} amil_id_fault;

typedef struct amil_graph_input {
  size_t size;
  const amil_edges* const* edges;
  size_t edge_lists;
  const amil_vertices* const* vertices;
  size_t vertex_lists;
  amil_sides sides;
  amil_index_base index_base;
  const amil_communicator* communicator; /* or null. The ranks get equal shares of the vertices. */
  amil_id_fault* fault;                  /* out, or null */
} amil_graph_input;

typedef struct amil_unmatched_ids {
  uint64_t count;
  size_t example_count;
  const char* const* examples;
} amil_unmatched_ids;

/* How one list of vertices met the edges, over all ranks. */
typedef struct amil_match {
  size_t size;
  uint64_t first_vertex; /* that of its row 0 */
  const char* type;      /* for `amil_table.type`; null if its rows are the graph's vertices */
  int64_t id_column;     /* among the candidates, or -1 */
  uint32_t first_row;    /* the number by which the edges call row 0, if they hold row numbers */
  amil_unmatched_ids only_in_edges;
  amil_unmatched_ids only_in_list;
} amil_match;

/* This rank's vertices. The pointers live as long as the names. */
typedef struct amil_names_summary {
  size_t size;
  uint64_t vertices;
  const char* id_bytes; /* id i runs from offset i to offset i + 1, as in an AMIL_UTF8 column */
  const int64_t* id_offsets; /* null if the ids are `first_id`, `first_id` + 1, ... */
  uint64_t first_id;
  size_t type_count; /* 0 for a graph without types */
  const char* const* type_names;
  const uint32_t* types; /* positions in `type_names` */
  int two_sided;         /* every edge runs from type 0 to type 1 */
} amil_names_summary;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
