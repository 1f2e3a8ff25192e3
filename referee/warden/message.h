/* What the referee and a warden say to each other, one packet at a time. */
#pragma once

#include <limits.h>
#include <sys/types.h>

#include "base/memory.h"
#include "match/process_exit.h"
#include "warden/mechanisms.h"

/* The warden finds its end of the socket here. */
enum { WARDEN_SOCKET = 3 };

typedef enum { ORDER_LAUNCH, ORDER_STOP } OrderKind;

/* The part of an order that travels as it is. */
typedef struct {
    OrderKind kind;
    bool confined;
    Mechanisms mechanisms; /* those of its first confined launch are kept */
    bool is_build;
    bool watches_stack;
    bool wants_semaphores, wants_package_files;
    int core; /* negative for any */
    int64_t memory;
} OrderHeader;

typedef struct {
    OrderHeader header;
    int stdio[3];
    char *directory;
    Strings argv, environment, readable;
    Strings package_files; /* sent once to each warden, and kept there */
} Order;

typedef enum { REPORT_SCRATCH, REPORT_STARTED, REPORT_ENDED } ReportKind;

typedef struct {
    ReportKind kind;
    pid_t group;
    ProcessExit process_exit;
    char scratch[PATH_MAX]; /* for the referee to clear, or to remove if the warden is killed */
} Report;

/* False, with errno set. Only a launch has more than its header. */
bool order_send(int socket, const Order *order);
/* False when the referee has gone. Descriptors that could not be taken in are -1. */
bool order_receive(int socket, Order *order);
void order_close_stdio(Order *order);
/* For an order that was received. */
void order_free(Order *order);

bool report_send(int socket, const Report *report);
/* Does not wait: false with errno EAGAIN when there is none yet. */
bool report_receive(int socket, Report *report);

/* The host's failure at `step`, with errno as its cause. Always false. */
bool fail_step(ProcessExit *process_exit, const char *step);
