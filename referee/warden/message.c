#include "warden/message.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/text.h"

enum { LONGEST_ORDER = 192 * 1024 };

/* After the header come strings, each led by a letter that says what it is and ended by a NUL. */
enum {
    TAG_DIRECTORY = 'd',
    TAG_ARGUMENT = 'a',
    TAG_VARIABLE = 'v',
    TAG_READABLE = 'r',
    TAG_PACKAGE_FILE = 'p',
};

typedef union {
    struct cmsghdr header;
    char space[CMSG_SPACE(3 * sizeof(int))];
} Descriptors;

static void add_tagged_word(Text *packet, char tag, const char *word)
{
    text_add_char(packet, tag);
    text_add_bytes(packet, word, strlen(word) + 1);
}

static void add_tagged_words(Text *packet, char tag, const Strings *words)
{
    for (size_t i = 0; i < words->count; i++)
        add_tagged_word(packet, tag, words->items[i]);
}

static bool send_packet(int socket, const Text *packet, const int *stdio)
{
    if (packet->length > LONGEST_ORDER) {
        errno = E2BIG;
        return false;
    }
    struct iovec bytes = {packet->data, packet->length};
    struct msghdr message = {.msg_iov = &bytes, .msg_iovlen = 1};
    Descriptors control = {.space = {0}};
    if (stdio) {
        control.header.cmsg_level = SOL_SOCKET;
        control.header.cmsg_type = SCM_RIGHTS;
        control.header.cmsg_len = CMSG_LEN(3 * sizeof(int));
        memcpy(CMSG_DATA(&control.header), stdio, 3 * sizeof(int));
        message.msg_control = &control;
        message.msg_controllen = sizeof control;
    }
    return TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) >= 0;
}

bool order_send(int socket, const Order *order)
{
    bool is_launch = order->header.kind == ORDER_LAUNCH;
    Text packet = {0};
    text_add_bytes(&packet, &order->header, sizeof order->header);
    if (is_launch) {
        add_tagged_word(&packet, TAG_DIRECTORY, order->directory ? order->directory : "");
        add_tagged_words(&packet, TAG_ARGUMENT, &order->argv);
        add_tagged_words(&packet, TAG_VARIABLE, &order->environment);
        add_tagged_words(&packet, TAG_READABLE, &order->readable);
        add_tagged_words(&packet, TAG_PACKAGE_FILE, &order->package_files);
    }
    bool sent = send_packet(socket, &packet, is_launch ? order->stdio : NULL);
    text_free(&packet);
    return sent;
}

static void take_words(Order *order, const char *word, const char *end)
{
    for (; word < end; word += strlen(word) + 1) {
        if (word[0] == TAG_DIRECTORY && word[1])
            string_replace(&order->directory, word + 1);
        else if (word[0] == TAG_ARGUMENT)
            strings_add(&order->argv, word + 1);
        else if (word[0] == TAG_VARIABLE)
            strings_add(&order->environment, word + 1);
        else if (word[0] == TAG_READABLE)
            strings_add(&order->readable, word + 1);
        else if (word[0] == TAG_PACKAGE_FILE)
            strings_add(&order->package_files, word + 1);
    }
}

bool order_receive(int socket, Order *order)
{
    static char packet[LONGEST_ORDER + 1];
    struct iovec bytes = {packet, LONGEST_ORDER};
    Descriptors control = {.space = {0}};
    struct msghdr message = {.msg_iov = &bytes,
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = CMSG_LEN(sizeof order->stdio)};
    ssize_t length = TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_CMSG_CLOEXEC));
    if (length < (ssize_t)sizeof order->header)
        return false;
    packet[length] = '\0';
    *order = (Order){.stdio = {-1, -1, -1}};
    memcpy(&order->header, packet, sizeof order->header);
    if (control.header.cmsg_len > CMSG_LEN(0))
        memcpy(order->stdio, CMSG_DATA(&control.header), control.header.cmsg_len - CMSG_LEN(0));
    take_words(order, packet + sizeof order->header, packet + length);
    return true;
}

void order_close_stdio(Order *order)
{
    for (size_t i = 0; i < COUNT_OF(order->stdio); i++) {
        if (order->stdio[i] >= 0)
            close(order->stdio[i]);
        order->stdio[i] = -1;
    }
}

void order_free(Order *order)
{
    order_close_stdio(order);
    string_replace(&order->directory, NULL);
    strings_free(&order->argv);
    strings_free(&order->environment);
    strings_free(&order->readable);
    strings_free(&order->package_files);
}

bool report_send(int socket, const Report *report)
{
    size_t length = offsetof(Report, scratch) + strlen(report->scratch) + 1;
    return TEMP_FAILURE_RETRY(send(socket, report, length, MSG_NOSIGNAL)) >= 0;
}

bool report_receive(int socket, Report *report)
{
    ssize_t length = TEMP_FAILURE_RETRY(recv(socket, report, sizeof *report, MSG_DONTWAIT));
    if (length == 0)
        errno = EPIPE;
    return length > 0;
}

bool fail_step(ProcessExit *process_exit, const char *step)
{
    *process_exit = (ProcessExit){.kind = PROCESS_HOST_FAILED, .code = errno};
    snprintf(process_exit->failed_step, sizeof process_exit->failed_step, "%s", step);
    return false;
}
