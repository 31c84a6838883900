#define _GNU_SOURCE
#include "memory.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

/* The kept bytes and the new ones. */
struct code {
    struct iovec parts[2];
    size_t size;
};

size_t ccs__ffi_page_size(void)
{
    return (size_t)getpagesize();
}

unsigned char *ccs__ffi_map(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

static int executable(void)
{
#ifdef __aarch64__
    if (getauxval(AT_HWCAP2) & HWCAP2_BTI)
        return PROT_READ | PROT_EXEC | PROT_BTI;
#endif
    return PROT_READ | PROT_EXEC;
}

/* Each way to get executable pages returns them, or NULL with errno set. */

static void *in_anonymous_memory(const struct code *code)
{
    unsigned char *pages = ccs__ffi_map(code->size);
    if (!pages)
        return NULL;
    const struct iovec *parts = code->parts;
    memcpy(pages, parts[0].iov_base, parts[0].iov_len);
    memcpy(pages + parts[0].iov_len, parts[1].iov_base, parts[1].iov_len);
    if (mprotect(pages, code->size, executable()) == 0)
        return pages;
    munmap(pages, code->size);
    return NULL;
}

/* Closes the file: a program may close descriptors that it does not know of. */
static void *in_file(const struct code *code, int file)
{
    if (file < 0)
        return NULL;
    void *pages = MAP_FAILED;
    errno = ENOSPC; /* for a short write */
    if (writev(file, code->parts, 2) == (ssize_t)code->size)
        pages = mmap(NULL, code->size, executable(), MAP_PRIVATE, file, 0);
    close(file);
    return pages == MAP_FAILED ? NULL : pages;
}

static void *in_memory_file(const struct code *code)
{
    return in_file(code, memfd_create("ccstate-ffi", MFD_CLOEXEC));
}

static bool is_exhausted(void)
{
    return errno == ENOMEM || errno == ENOSPC || errno == EMFILE || errno == ENFILE;
}

static void *in_temporary_file(const struct code *code)
{
    const char *const folders[] = {secure_getenv("TMPDIR"), "/tmp", "/var/tmp", "/dev/shm"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        if (!folders[i])
            continue;
        const int file = open(folders[i], O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, 0700);
        void *pages = in_file(code, file);
        if (pages)
            return pages;
    }
    return NULL;
}

static ccs_status map_executable(const struct code *code, void **pages)
{
    static void *(*const ways[])(const struct code *) = {in_anonymous_memory, in_memory_file,
                                                         in_temporary_file};
    /* A policy logs each denial, so a way that was denied is not tried while a later one works. */
    static size_t first;
    for (size_t i = first; i < sizeof ways / sizeof *ways; i++) {
        *pages = ways[i](code);
        if (*pages) {
            first = i;
            return CCS_OK;
        }
        if (is_exhausted())
            return CCS_ERR_NO_MEMORY;
    }
    return CCS_ERR_NOT_EXECUTABLE;
}

ccs_status ccs__ffi_append_code(unsigned char *start, size_t kept, const unsigned char *bytes,
                                size_t size)
{
    const struct code code = {{{start, kept}, {(void *)bytes, size}}, kept + size};
    void *pages;
    int cancellation; /* a cancelled thread would leave the lock held */
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    const ccs_status status = map_executable(&code, &pages);
    pthread_setcancelstate(cancellation, NULL);
    if (status != CCS_OK)
        return status;
    __builtin___clear_cache(pages, (char *)pages + code.size);
    if (mremap(pages, code.size, code.size, MREMAP_MAYMOVE | MREMAP_FIXED, start) == MAP_FAILED) {
        munmap(pages, code.size);
        return CCS_ERR_NO_MEMORY;
    }
    __builtin___clear_cache((char *)start + kept, (char *)start + code.size);
    return CCS_OK;
}
