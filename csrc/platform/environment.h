/* Environment variables. Mesa takes its settings from nowhere else. */
#pragma once

/* A copy of the value, for the caller to free. NULL if it is not set. */
char *sfx_variable_copy(const char *name);

/* NULL unsets it. */
void sfx_variable_set(const char *name, const char *value);
