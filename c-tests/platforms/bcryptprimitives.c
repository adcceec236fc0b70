/* Rust's standard library imports ProcessPrng, which Windows has and Wine 8 lacks. */

#include <stddef.h>

unsigned char SystemFunction036(void *bytes, unsigned long size);

__declspec(dllexport) int ProcessPrng(void *bytes, size_t size) {
    return SystemFunction036(bytes, (unsigned long)size);
}
