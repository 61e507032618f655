/* Limits, statuses, handles and ranks. Include <amil/amil.h>. */
#ifndef AMIL_C_BASICS_H
#define AMIL_C_BASICS_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AMIL_MAX_VERTICES 2147483647U
#define AMIL_MAX_COLUMNS 2147483647U
#define AMIL_NO_VERTEX 4294967295U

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
  AMIL_INTERNAL_ERROR = 9,
  AMIL_WRITE_FAILED = 10 /* errno holds the cause */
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

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
