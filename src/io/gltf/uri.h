#ifndef IO_GLTF_URI_H
#define IO_GLTF_URI_H

#include "io/gltf/item.h"

// The bytes of a data: URI or of a local file, which last until the reading ends. A URI that names
// another machine is an error: nothing is ever fetched.
bool gltf_load_uri(gltf_item uri, gltf_span *bytes);

#endif
