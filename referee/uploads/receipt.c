#include "uploads/receipt.h"

#include <stdarg.h>
#include <stdio.h>

bool receipt_refuse(Receipt *receipt, ReceiptKind kind, const char *format, ...)
{
    *receipt = (Receipt){.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(receipt->message, sizeof receipt->message, format, arguments);
    va_end(arguments);
    return false;
}
