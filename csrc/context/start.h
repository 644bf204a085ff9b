/* Choosing a back end and opening it. */
#pragma once

#include "platform/backend.h"

/* Leaves the context unbound. A failure says what each candidate lacked, and sets no `backend`. */
sfx_status sfx_start_opengl(const sfx_backend **backend, const char **library);
