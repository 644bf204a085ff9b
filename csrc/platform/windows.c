/* Windows: OSMesa from conda-forge, or else WGL. There is no fork. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include "platform/clock.h"
#include "platform/environment.h"
#include "platform/library.h"
#include "platform/lock.h"
#include "platform/memory.h"
#include "platform/system.h"
#include "platform/threads.h"
#include "platform/windows_wgl.h"

const sfx_system_facts sfx_system = {
    .osmesa_advice = "In a conda environment: conda install -c conda-forge mesalib=25.0.5. With "
                     "another Python, also set SPRITEFX_OSMESA to its Library\\bin\\osmesa.dll",
    .backend_names = "osmesa, wgl or gpu",
    .backends = {&sfx_wgl_backend, &sfx_hardware_wgl_backend},
};

/* Both return a string for the caller to free, or NULL. */
static wchar_t *to_utf16(const char *text)
{
    const int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = count ? calloc((size_t)count, sizeof *wide) : NULL;
    if (wide) {
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    }
    return wide;
}

static char *to_utf8(const wchar_t *wide)
{
    const int count = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = count ? calloc((size_t)count, 1) : NULL;
    if (text) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, count, NULL, NULL);
    }
    return text;
}

static bool store_path(const wchar_t *wide, char path[SFX_PATH_SIZE])
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, SFX_PATH_SIZE, NULL, NULL) > 0;
}

double sfx_now(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER ticks_a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_a_second);
    return (double)ticks.QuadPart / (double)ticks_a_second.QuadPart;
}

void sfx_yield(void)
{
    SwitchToThread();
}

static DWORD WINAPI help(void *task)
{
    ((const sfx_task *)task)->work(((const sfx_task *)task)->context, 1);
    return 0;
}

void sfx_work_in_pair(sfx_task task)
{
    HANDLE helper = CreateThread(NULL, 0, help, &task, 0, NULL);
    task.work(task.context, 0);
    if (helper) {
        WaitForSingleObject(helper, INFINITE);
        CloseHandle(helper);
    }
}

static SRWLOCK lock = SRWLOCK_INIT;

void sfx_lock(void)
{
    AcquireSRWLockExclusive(&lock);
}

bool sfx_try_lock(void)
{
    return TryAcquireSRWLockExclusive(&lock);
}

void sfx_unlock(void)
{
    ReleaseSRWLockExclusive(&lock);
}

/* The C runtime's functions change its own copy of the environment and the process's, which is the
 * one that Mesa reads. */
char *sfx_variable_copy(const char *name)
{
    wchar_t *wide_name = to_utf16(name);
    const wchar_t *value = wide_name ? _wgetenv(wide_name) : NULL;
    free(wide_name);
    return value ? to_utf8(value) : NULL;
}

void sfx_variable_set(const char *name, const char *value)
{
    wchar_t *wide_name = to_utf16(name);
    wchar_t *wide_value = to_utf16(value ? value : ""); /* an empty value unsets it */
    if (wide_name && wide_value) {
        _wputenv_s(wide_name, wide_value);
    }
    free(wide_name);
    free(wide_value);
}

bool sfx_memory_is_available(size_t bytes)
{
    void *probe = VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    return probe && VirtualFree(probe, 0, MEM_RELEASE);
}

/* The interpreter's DLL lies in conda's prefix, also when a virtual environment starts it. */
bool sfx_installed_osmesa(char path[SFX_PATH_SIZE])
{
    wchar_t file[SFX_PATH_SIZE] = L"";
    GetModuleFileNameW(GetModuleHandleW(L"python3.dll"), file, SFX_PATH_SIZE);
    wchar_t *name = wcsrchr(file, L'\\');
    if (!name) {
        return false;
    }
    (void)swprintf(name, (size_t)(file + SFX_PATH_SIZE - name), L"\\Library\\bin\\osmesa.dll");
    return GetFileAttributesW(file) != INVALID_FILE_ATTRIBUTES && store_path(file, path);
}

/* Looks for its own libraries beside it, and never in the current folder or on PATH. */
static HMODULE load_quietly(const wchar_t *file, DWORD where, DWORD *error)
{
    DWORD mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode); /* or a damaged file opens a dialog */
    HMODULE module = LoadLibraryExW(file, NULL, where | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    *error = GetLastError();
    SetThreadErrorMode(mode, NULL);
    return module;
}

static sfx_status load(const char *name, const wchar_t *wide_name, void **library)
{
    wchar_t file[SFX_PATH_SIZE] = L"";
    GetFullPathNameW(wide_name, SFX_PATH_SIZE, file, NULL);
    const bool is_path = strpbrk(name, "\\/");
    DWORD error = 0;
    *library = is_path ? load_quietly(file, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR, &error)
                       : load_quietly(wide_name, 0, &error);
    if (*library) {
        return SFX_OK;
    }
    const DWORD kind = is_path ? GetFileAttributesW(file) : INVALID_FILE_ATTRIBUTES;
    if (kind == INVALID_FILE_ATTRIBUTES || (kind & FILE_ATTRIBUTE_DIRECTORY)) {
        return sfx_fail(SFX_NOT_INSTALLED, "there is no file %s", name);
    }
    return sfx_fail(SFX_NO_BACKEND,
                    "cannot load %s (Windows error %lu)\n    It is installed, but %s", name, error,
                    error == ERROR_MOD_NOT_FOUND || error == ERROR_PROC_NOT_FOUND
                        ? "a DLL that it needs is missing from its folder, or too old: reinstall it"
                        : "that file is damaged or not for 64-bit Windows: reinstall it");
}

sfx_status sfx_library_load(const char *name, void **library, char path[SFX_PATH_SIZE])
{
    wchar_t *wide_name = to_utf16(name);
    const sfx_status status =
        wide_name ? load(name, wide_name, library) : sfx_out_of_memory(strlen(name));
    free(wide_name);
    if (status == SFX_OK) {
        wchar_t file[SFX_PATH_SIZE] = L"";
        GetModuleFileNameW(*library, file, SFX_PATH_SIZE);
        store_path(file, path);
    }
    return status;
}

sfx_status sfx_library_load_threaded(const char *name, void **library, char path[SFX_PATH_SIZE])
{
    return sfx_library_load(name, library, path);
}

void sfx_library_abandon_threads(void)
{
}

void *sfx_library_if_loaded(const char *name)
{
    return GetModuleHandleA(name);
}

bool sfx_library_find(void *slot, void *library, const char *symbol)
{
    FARPROC address = GetProcAddress(library, symbol);
    memcpy(slot, (const void *)&address, sizeof address);
    return address != NULL;
}

#ifdef __x86_64__
/* Clang's SFX_VECTORISED functions call the function below and then read this variable. They
 * belong to the compiler's runtime, but Zig's are stubs that report no feature at all. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-use-internal-linkage)
 */
struct {
    unsigned vendor, type, subtype;
    _Atomic unsigned features;
} __cpu_model;

int __cpu_indicator_init(void)
{
    static const unsigned CMOV = 1U << 0; /* which every x86-64 has: it marks the work as done */
    static const unsigned AVX2 = 1U << 10;
    if (!__cpu_model.features) {
        const bool has_avx2 = IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE);
        __cpu_model.features = CMOV | (has_avx2 ? AVX2 : 0);
    }
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-use-internal-linkage) */
#endif
