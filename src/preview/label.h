// Writes a number on a picture.
#ifndef PREVIEW_LABEL_H
#define PREVIEW_LABEL_H

#include "preview/render.h"

// Knows digits, "." and "s"; anything else is a space. (`left`, `top`) and `size`, the height of a
// digit, are in pixels. What falls outside the image is cut off.
void pv_draw_label(const pv_image *image, const char *text, float left, float top, float size,
                   bool is_on_dark);

#endif
