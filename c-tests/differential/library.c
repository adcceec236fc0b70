#define _DEFAULT_SOURCE
#include "library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *need(void *found) {
    if (found) return found;
    fprintf(stderr, "%s\n", dlerror());
    exit(2);
}

Library load_library(const char *path) {
    /* Given a bare name, dlopen would search the system's directories. */
    char file[4096];
    snprintf(file, sizeof file, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *handle = need(dlopen(file, RTLD_NOW | RTLD_LOCAL)), *symbol;
    Library library;
#define LOAD(name)                                                                                                     \
    symbol = need(dlsym(handle, "tween_" #name));                                                                      \
    memcpy(&library.name, &symbol, sizeof symbol);
    FUNCTIONS(LOAD)
    return library;
}
