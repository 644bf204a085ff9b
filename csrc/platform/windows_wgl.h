/* The two WGL back ends: whatever driver Windows has, and the same only if that is a GPU's. */
#pragma once

#include "platform/backend.h"

extern const sfx_backend sfx_wgl_backend;
extern const sfx_backend sfx_hardware_wgl_backend;
