package syntax

/*
#include <stdlib.h>
#if defined(__GLIBC__)
#include <malloc.h>
static void release_memory(void) { malloc_trim(0); }
#elif defined(__APPLE__)
#include <malloc/malloc.h>
static void release_memory(void) { malloc_zone_pressure_relief(NULL, 0); }
#elif defined(_WIN32)
#include <malloc.h>
static void release_memory(void) { _heapmin(); }
#else
static void release_memory(void) {}
#endif
*/
import "C"

// ReleaseMemory returns to the system what the parsers have freed. C's allocator
// keeps enough for the largest tree that each thread has built.
func ReleaseMemory() { C.release_memory() }
