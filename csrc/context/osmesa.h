/* The OSMesa back end, which every system can have. */
#pragma once

#include <stdbool.h>

#include "platform/backend.h"

extern const sfx_backend sfx_osmesa_backend;

/* Whether SPRITEFX_OSMESA names one, or one was installed for us. */
bool sfx_osmesa_is_supplied(void);
