/* The two EGL back ends: Mesa's software device, and a GPU. Neither needs a display server. */
#pragma once

#include "platform/backend.h"

extern const sfx_backend sfx_software_egl_backend;
extern const sfx_backend sfx_hardware_egl_backend;
