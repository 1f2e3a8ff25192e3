/* What a student is told of an upload. */
#pragma once

#include "base/error.h"

typedef enum {
    RECEIPT_STORED,
    RECEIPT_BAD_REQUEST,
    RECEIPT_TOO_LATE,
    RECEIPT_TOO_LARGE,
    RECEIPT_TOO_OFTEN,
    RECEIPT_NOT_STORED, /* the host failed */
} ReceiptKind;

typedef struct {
    ReceiptKind kind;
    int number;        /* of the version that was stored */
    int retry_seconds; /* for RECEIPT_TOO_OFTEN */
    char message[400]; /* for the student: the cause, and what to do */
} Receipt;

/* Always false. */
bool receipt_refuse(Receipt *receipt, ReceiptKind kind, const char *format, ...) PRINTF_LIKE(3);
