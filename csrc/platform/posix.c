/* What Linux and macOS do alike. */
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#include "platform/clock.h"
#include "platform/environment.h"
#include "platform/library.h"
#include "platform/lock.h"
#include "platform/memory.h"
#include "platform/threads.h"

double sfx_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void sfx_yield(void)
{
    sched_yield();
}

static void *help(void *task)
{
    ((const sfx_task *)task)->work(((const sfx_task *)task)->context, 1);
    return NULL;
}

void sfx_work_in_pair(sfx_task task)
{
    pthread_t helper;
    const bool started = pthread_create(&helper, NULL, help, &task) == 0;
    task.work(task.context, 0);
    if (started) {
        pthread_join(helper, NULL);
    }
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void sfx_lock(void)
{
    pthread_mutex_lock(&lock);
}

bool sfx_try_lock(void)
{
    return pthread_mutex_trylock(&lock) == 0;
}

void sfx_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

char *sfx_variable_copy(const char *name)
{
    const char *value = getenv(name);
    return value ? strdup(value) : NULL;
}

void sfx_variable_set(const char *name, const char *value)
{
    if (value) {
        setenv(name, value, 1);
    } else {
        unsetenv(name);
    }
}

bool sfx_memory_is_available(size_t bytes)
{
    void *probe = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return probe != MAP_FAILED && munmap(probe, bytes) == 0;
}

void *sfx_library_if_loaded(const char *name)
{
    return dlopen(name, RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
}

bool sfx_library_find(void *slot, void *library, const char *symbol)
{
    const void *address = dlsym(library, symbol);
    memcpy(slot, (const void *)&address, sizeof address);
    return address != NULL;
}
