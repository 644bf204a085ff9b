/* Changing an environment variable for a while. Mesa takes its settings from nowhere else. */
#pragma once

typedef struct {
    const char *name;
    const char *value; /* NULL to unset it */
    char *earlier;     /* for these functions' own use */
} sfx_override;

void sfx_override_begin(sfx_override *override);
void sfx_override_end(sfx_override *override);
