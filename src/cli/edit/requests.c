#include "cli/edit/requests.h"

#include "cli/edit/server.h"
#include "io/support/fence.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEXT "text/plain; charset=utf-8"
#define BYTES "application/octet-stream"

static const char *const common_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
     "img-src 'self' blob: data:; connect-src 'self' blob:; worker-src 'self'; base-uri 'none'; "
     "form-action 'none'; frame-ancestors 'none'"},
    {"Referrer-Policy", "same-origin"}, // the address holds the token
    {"X-Content-Type-Options", "nosniff"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Embedder-Policy", "require-corp"},
    {"Cache-Control", "no-store"}};

typedef struct request {
    const edit_route *route; // null for a GET
    edit_call call;
    size_t promised; // bytes of body
} request;

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static const char *path_argument(struct MHD_Connection *connection) {
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "path");
}

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status,
                               struct MHD_Response *response, const char *type) {
    if (!response)
        return MHD_NO;
    for (size_t i = 0; i < sizeof common_headers / sizeof *common_headers; i++)
        (void)MHD_add_response_header(response, common_headers[i][0], common_headers[i][1]);
    (void)MHD_add_response_header(response, "Content-Type", type);
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static struct MHD_Response *text_response(const char *text) {
    return MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY);
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *why) {
    return respond(connection, status, text_response(why), TEXT);
}

// A page elsewhere can point its own name at 127.0.0.1, and is then told apart only by this.
static bool is_own_host(const edit_server *server, const char *host) {
    char port[8];
    (void)snprintf(port, sizeof port, ":%u", server->port);
    size_t length = strlen("localhost");
    return host &&
           (strncmp(host, "127.0.0.1", length) == 0 || strncmp(host, "localhost", length) == 0) &&
           (strcmp(host + length, port) == 0 || (server->port == 80 && !host[length]));
}

static bool is_own_origin(const char *origin, const char *host) {
    size_t length = strlen("http://");
    return !origin || (strncmp(origin, "http://", length) == 0 && !strcmp(origin + length, host));
}

// Takes the same time wherever they differ.
static bool starts_with_secret(const char *url, const char *secret) {
    if (strlen(url) < EDIT_TOKEN_LENGTH + 2)
        return false;
    volatile int difference = (url[0] ^ '/') | (url[EDIT_TOKEN_LENGTH + 1] ^ '/');
    for (size_t i = 0; i < EDIT_TOKEN_LENGTH; i++)
        difference |= url[i + 1] ^ secret[i];
    return difference == 0;
}

static enum MHD_Result redeem_ticket(edit_server *server, struct MHD_Connection *connection) {
    server->ticket_expiry = 0;
    char location[EDIT_TOKEN_LENGTH + 3];
    (void)snprintf(location, sizeof location, "/%s/", server->token);
    struct MHD_Response *response = text_response("");
    if (response)
        (void)MHD_add_response_header(response, "Location", location);
    return respond(connection, MHD_HTTP_SEE_OTHER, response, TEXT);
}

static enum MHD_Result send_file(struct MHD_Connection *connection, const char *path,
                                 const char *type) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    struct MHD_Response *response = NULL;
    if (descriptor >= 0 && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
        fcntl(descriptor, F_SETFL, 0) == 0)
        response = MHD_create_response_from_fd64((uint64_t)status.st_size, descriptor);
    if (response)
        return respond(connection, MHD_HTTP_OK, response, type);
    if (descriptor >= 0)
        (void)close(descriptor);
    return refuse(connection, MHD_HTTP_NOT_FOUND, "there is no such file");
}

static const char *type_of(const char *name) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript"},
                                           {".css", "text/css"},
                                           {".wasm", "application/wasm"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"},
                                           {".webp", "image/webp"},
                                           {".jpg", "image/jpeg"},
                                           {".jpeg", "image/jpeg"}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (io_has_extension(name, types[i][0]))
            return types[i][1];
    return BYTES;
}

// A file of the scene's folder is never given a type that a browser would run.
static enum MHD_Result get(const edit_site *site, struct MHD_Connection *connection,
                           const char *name) {
    if (strcmp(name, "file") == 0) {
        const char *path = path_argument(connection);
        sup_error error;
        if (!edit_check_path(site, path, &error) || !io_fence_lets_read(path, &error))
            return refuse(connection, MHD_HTTP_FORBIDDEN, error.message);
        return send_file(connection, path,
                         edit_kind_of(path) == EDIT_IMAGE ? type_of(path) : BYTES);
    }
    name = *name ? name : "index.html";
    if (!edit_is_plain_path(name))
        return refuse(connection, MHD_HTTP_NOT_FOUND, "there is no such file");
    io_arena arena = {0};
    enum MHD_Result result =
        send_file(connection, io_arena_print(&arena, "%s/%s", site->page, name), type_of(name));
    io_arena_free(&arena);
    return result;
}

// From the headers alone, so that no body is read from a stranger or past its cap.
static enum MHD_Result admit(edit_server *server, struct MHD_Connection *connection,
                             const char *url, const char *method, void **state) {
    const char *host = header(connection, "Host"), *length = header(connection, "Content-Length");
    if (!is_own_host(server, host) || !is_own_origin(header(connection, "Origin"), host))
        return refuse(connection, MHD_HTTP_FORBIDDEN, "Only the editor's own page is answered.");
    if (time(NULL) < server->ticket_expiry && starts_with_secret(url, server->ticket))
        return redeem_ticket(server, connection);
    if (!starts_with_secret(url, server->token))
        return refuse(connection, MHD_HTTP_FORBIDDEN,
                      "Open the whole address that `supple edit` printed. Each run has its own.");
    const edit_route *route = edit_find_route(url + EDIT_TOKEN_LENGTH + 2);
    if (strcmp(method, route ? "POST" : "GET") != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "that method is not for this path");
    if (header(connection, "Transfer-Encoding"))
        return refuse(connection, MHD_HTTP_LENGTH_REQUIRED, "a request must give its length");
    unsigned long long promised = length ? strtoull(length, NULL, 10) : 0;
    size_t most = !route ? 0 : route->takes_bytes ? EDIT_MAX_UPLOAD_MIB : EDIT_MAX_REQUEST_MIB;
    if (promised > most << 20) {
        sup_error error;
        io_describe(&error, SUP_ERROR_LIMIT, "it is larger than the limit of %zu MiB", most);
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, error.message);
    }
    request *r = IO_ALLOCATE(request, 1);
    *r = (request){route, {.site = &server->site, .path = path_argument(connection)}, promised};
    *state = r;
    r->call.body.data = calloc(promised + 1, 1);
    return r->call.body.data ? MHD_YES : MHD_NO;
}

enum MHD_Result edit_take_request(void *user, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *data,
                                  size_t *size, void **state) {
    (void)version;
    edit_server *server = user;
    request *r = *state;
    if (!r)
        return admit(server, connection, url, method, state);
    io_bytes *body = &r->call.body;
    if (*size > r->promised - body->size)
        return MHD_NO;
    if (*size > 0) {
        memcpy(body->data + body->size, data, *size);
        body->size += *size;
        *size = 0;
        return MHD_YES;
    }
    if (!r->route)
        return get(&server->site, connection, url + EDIT_TOKEN_LENGTH + 2);
    struct MHD_Response *response = edit_start_job(server->jobs, connection, r->route, &r->call);
    return response ? respond(connection, MHD_HTTP_OK, response, BYTES)
                    : refuse(connection, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is too busy");
}

void edit_end_request(void *user, struct MHD_Connection *connection, void **state,
                      enum MHD_RequestTerminationCode reason) {
    (void)user, (void)connection, (void)reason;
    request *r = *state;
    if (r)
        free(r->call.body.data);
    free(r);
    *state = NULL;
}
