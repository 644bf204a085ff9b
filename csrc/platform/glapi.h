/* Before version 25, OSMesa, EGL and GLX keep a thread's current context in one shared library,
 * libglapi, and so displace each other unawares. These functions keep a neighbour's place there.
 * They do nothing where that library is not in use. */
#pragma once

/* Call once a back end has loaded its driver. */
void sfx_glapi_find(void);

void sfx_glapi_set_aside(void);

/* Undoes `sfx_glapi_set_aside`, if it was called. */
void sfx_glapi_put_back(void);
