// Checks each request, and answers it with a file or a job.
#ifndef CLI_EDIT_REQUESTS_H
#define CLI_EDIT_REQUESTS_H

#include <microhttpd.h>

// As libmicrohttpd calls them. `user` is the edit_server.
enum MHD_Result edit_take_request(void *user, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *data,
                                  size_t *size, void **state);
void edit_end_request(void *user, struct MHD_Connection *connection, void **state,
                      enum MHD_RequestTerminationCode reason);

#endif
