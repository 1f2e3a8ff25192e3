#include "site/http/address.h"

#include <errno.h>
#include <limits.h>
#include <microhttpd.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/units.h"

enum {
    HTTP_PORT = 80,
    BACKLOG = 1024,
    SEND_BUFFER = 128 * 1024, /* else each stalled client holds megabytes in the kernel */
};

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

typedef union {
    struct sockaddr_in6 six;
    struct sockaddr_in four;
    struct sockaddr any;
} SocketName;

static void add_public_host(Address *address, const char *scheme, char *authority)
{
    const char *usual_port = string_equal(scheme, "https://") ? ":443" : ":80";
    if (string_ends_with(authority, usual_port))
        authority[strlen(authority) - strlen(usual_port)] = '\0';
    address->public_origin = string_format("%s%s", scheme, authority);
    strings_add_owned(&address->hosts, string_format("%s%s", authority, usual_port));
    strings_add_owned(&address->hosts, authority);
}

static bool take_public_url(Address *address, const char *url, Error *error)
{
    const char *scheme = strncasecmp(url, "https", strlen("https")) == 0 ? "https://" : "http://";
    const char *authority = strncasecmp(url, scheme, strlen(scheme)) ? "" : url + strlen(scheme);
    const char *path = authority + strspn(authority, LETTERS_AND_DIGITS ".-_:[]");
    size_t length = strspn(path, LETTERS_AND_DIGITS "/.-_~%+,=@:");
    if (path == authority || (*path && *path != '/') || path[length])
        return fail_usage(error,
                          "--public-url: '%.200s' is not an address such as "
                          "https://example.edu/tournament/",
                          url);
    add_public_host(address, scheme, string_copy_part(authority, (size_t)(path - authority)));
    while (length > 0 && path[length - 1] == '/')
        length--;
    address->visitors_url = string_format("%s%.*s/", address->public_origin, (int)length, path);
    if (length > 0) {
        address->prefix = string_copy_part(path, length);
        MHD_http_unescape(address->prefix);
    }
    return true;
}

static bool is_loopback(const SocketName *place)
{
    if (place->any.sa_family == AF_INET)
        return ntohl(place->four.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    const struct in6_addr *six = &place->six.sin6_addr;
    return IN6_IS_ADDR_LOOPBACK(six) ||
           (IN6_IS_ADDR_V4MAPPED(six) && six->s6_addr[12] == IN_LOOPBACKNET);
}

static bool is_every_address(const SocketName *place)
{
    return place->any.sa_family == AF_INET ? place->four.sin_addr.s_addr == INADDR_ANY
                                           : IN6_IS_ADDR_UNSPECIFIED(&place->six.sin6_addr);
}

static void name_socket(Address *address, const char *host)
{
    SocketName place = {0};
    socklen_t size = sizeof place;
    getsockname(address->socket, &place.any, &size);
    bool is_four = place.any.sa_family == AF_INET;
    int port = ntohs(is_four ? place.four.sin_port : place.six.sin6_port);
    address->is_loopback = is_loopback(&place);
    address->url = string_format("http://%s:%d/", host, port);
    char machine[HOST_NAME_MAX + 1] = "";
    if (is_every_address(&place))
        gethostname(machine, sizeof machine - 1);
    if (!address->visitors_url)
        address->visitors_url = string_format("http://%s:%d/", *machine ? machine : host, port);
    const char *names[] = {host, "localhost", is_four ? "127.0.0.1" : "[::1]"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        strings_add_owned(&address->hosts, string_format("%s:%d", names[i], port));
        if (port == HTTP_PORT)
            strings_add(&address->hosts, names[i]);
    }
}

static bool bind_socket(Address *address, const struct addrinfo *place, const char *listen_on,
                        Error *error)
{
    const int yes = 1;
    const int buffer = SEND_BUFFER;
    address->socket = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (address->socket >= 0 &&
        setsockopt(address->socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
        setsockopt(address->socket, SOL_SOCKET, SO_SNDBUF, &buffer, sizeof buffer) == 0 &&
        bind(address->socket, place->ai_addr, place->ai_addrlen) == 0 &&
        listen(address->socket, BACKLOG) == 0)
        return true;
    if (errno == EADDRNOTAVAIL)
        return fail_usage(error, "--listen: %s is not an address of this machine", listen_on);
    return fail_host(error, "cannot listen on %s: %m. Choose another port with --listen",
                     listen_on);
}

static bool open_socket(Address *address, const char *host, const char *port, const char *listen_on,
                        Error *error)
{
    bool is_bracketed = host[0] == '[' && string_ends_with(host, "]");
    char *bare = is_bracketed ? string_copy_part(host + 1, strlen(host) - 2) : string_copy(host);
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    int status =
        getaddrinfo(string_equal(bare, "localhost") ? "127.0.0.1" : bare, port, &wanted, &found);
    free(bare);
    if (status != 0)
        return fail_usage(error, "--listen: cannot find the host '%.200s': %s", host,
                          gai_strerror(status));
    bool is_bound = bind_socket(address, found, listen_on, error);
    freeaddrinfo(found);
    if (is_bound)
        name_socket(address, host);
    return is_bound;
}

bool address_open(Address *address, const char *listen_on, const char *public_url, Error *error)
{
    *address = (Address){.socket = -1};
    if (public_url && !take_public_url(address, public_url, error))
        return false;
    const char *colon = strrchr(listen_on, ':');
    int64_t port = 0;
    if (!colon || colon == listen_on || (listen_on[0] != '[' && strchr(listen_on, ':') != colon))
        return fail_usage(error,
                          "--listen: '%.200s' is not HOST:PORT, such as 127.0.0.1:8080 or "
                          "[::1]:8080",
                          listen_on);
    if (!parse_integer(colon + 1, 0, UINT16_MAX, &port, error))
        return fail_within(error, "--listen: the port");
    char *host = string_copy_part(listen_on, (size_t)(colon - listen_on));
    char *service = string_format("%d", (int)port);
    bool is_open = open_socket(address, host, service, listen_on, error);
    free(service);
    free(host);
    return is_open;
}

void address_close(Address *address)
{
    if (address->socket >= 0)
        close(address->socket);
    free(address->url);
    free(address->visitors_url);
    strings_free(&address->hosts);
    free(address->public_origin);
    free(address->prefix);
    *address = (Address){.socket = -1};
}

bool address_accepts_host(const Address *address, const char *host)
{
    for (size_t i = 0; host && i < address->hosts.count; i++)
        if (strcasecmp(host, address->hosts.items[i]) == 0)
            return true;
    return !address->is_loopback;
}

bool address_accepts_origin(const Address *address, const char *origin, const char *host)
{
    if (address->public_origin && strcasecmp(origin, address->public_origin) == 0)
        return true;
    return host && string_starts_with(origin, "http://") &&
           strcasecmp(origin + strlen("http://"), host) == 0;
}
