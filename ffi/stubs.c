#include "stubs.h"

#include "memory.h"
#include "process.h"
#include "request.h"
#include "unwind.h"

#include <stdlib.h>
#include <sys/mman.h>

struct stub {
    struct key key;
    ccs_ffi_function *entry;
    struct page *page;
    struct stub *next; /* in its page */
    struct unwind unwind;
    unsigned char key_bytes[];
};

/* Stubs live as long as their page, so one that is freed and asked for again is often still there.
 * A large stub has a "page" of several. */
struct page {
    unsigned char *start; /* holds the address of this struct, and then the stubs */
    size_t size;
    size_t used;
    size_t users; /* of all its stubs */
    struct stub *stubs;
};

enum { HEADER_SIZE = 16 };
_Static_assert(HEADER_SIZE % CCS_STUB_ALIGN == 0, "a stub follows the header");

static void *stubs;
static struct page *open_page; /* which takes the next stub, and stays even with no users */

static size_t round_up(size_t size, size_t align)
{
    return (size + align - 1) / align * align;
}

static void free_stub(struct stub *stub)
{
    tdelete(stub, &stubs, compare_keys);
    free(stub);
}

static void free_if_idle(struct page *page)
{
    if (!page || page->users || page == open_page)
        return;
    while (page->stubs) {
        struct stub *stub = page->stubs;
        page->stubs = stub->next;
        ccs__ffi_unwind_remove(&stub->unwind);
        free_stub(stub);
    }
    munmap(page->start, page->size);
    free(page);
}

static struct page *page_with_room(size_t size)
{
    if (open_page && size <= open_page->size - open_page->used)
        return open_page;
    struct page *page = calloc(1, sizeof *page);
    if (!page)
        return NULL;
    page->size = round_up(HEADER_SIZE + size, ccs__ffi_page_size());
    page->start = ccs__ffi_map(page->size);
    if (!page->start) {
        free(page);
        return NULL;
    }
    memcpy(page->start, (void *)&page, sizeof(struct page *));
    page->used = HEADER_SIZE;
    return page;
}

/* The code's buffer has room for the unwinder's trailer, past its capacity. */
static ccs_status load(struct stub *stub, const ccs_target *target, ccs_code *code,
                       const ccs_stub_info *info, size_t entry)
{
    struct page *page = page_with_room(code->bytes_size + UNWIND_TRAILER_SIZE);
    if (!page)
        return CCS_ERR_NO_MEMORY;
    const uintptr_t start = (uintptr_t)page->start + page->used;
    code->bytes_capacity += UNWIND_TRAILER_SIZE;
    ccs_status status = ccs__ffi_unwind_add(&stub->unwind, target, info, start, entry, code);
    if (status == CCS_OK) {
        status = ccs__ffi_append_code(page->start, page->used, code->bytes, code->bytes_size);
        if (status != CCS_OK)
            ccs__ffi_unwind_remove(&stub->unwind);
    }
    if (status != CCS_OK) {
        free_if_idle(page);
        return status;
    }
    stub->entry = (ccs_ffi_function *)(start + entry);
    stub->page = page;
    stub->next = page->stubs;
    page->stubs = stub;
    page->used = round_up(page->used + code->bytes_size, HEADER_SIZE);

    /* Every entry lies in the first system page, where it finds the header. */
    if (page != open_page && page->size == ccs__ffi_page_size()) {
        struct page *full = open_page;
        open_page = page;
        free_if_idle(full);
    }
    return CCS_OK;
}

static ccs_status generate_and_load(struct stub *stub, const struct request *request)
{
    ccs_stub_info info;
    const ccs_stub_options options = {
        .handler = (uintptr_t)request->handler,
        .flags = CCS_STUB_LANDING_PAD | (request->handler ? CCS_STUB_SHARED : 0),
        .info = &info,
    };
    unsigned char usual[1024];
    ccs_code code = {.bytes = usual, .bytes_capacity = sizeof usual - UNWIND_TRAILER_SIZE};
    size_t entry;
    ccs_status (*const generate)(const ccs_target *, const ccs_call *, const ccs_stub_options *,
                                 ccs_code *, size_t *) =
        request->handler ? ccs_stub_entry : ccs_stub_call;
    ccs_status status = generate(request->target, &request->call, &options, &code, &entry);
    if (status == CCS_ERR_NO_ROOM) {
        code = (ccs_code){.bytes = malloc(code.bytes_size + UNWIND_TRAILER_SIZE),
                          .bytes_capacity = code.bytes_size};
        status = code.bytes ? generate(request->target, &request->call, &options, &code, &entry)
                            : CCS_ERR_NO_MEMORY;
    }
    if (status == CCS_OK)
        status = load(stub, request->target, &code, &info, entry);
    if (code.bytes != usual)
        free(code.bytes);
    return status;
}

static ccs_status add_stub(const struct request *request, struct stub **added)
{
    const struct key key = request->key;
    struct stub *stub = calloc(1, sizeof *stub + key.size);
    if (!stub)
        return CCS_ERR_NO_MEMORY;
    stub->key = (struct key){key.size, memcpy(stub->key_bytes, key.bytes, key.size)};
    if (!tsearch(stub, &stubs, compare_keys)) {
        free(stub);
        return CCS_ERR_NO_MEMORY;
    }
    const ccs_status status = generate_and_load(stub, request);
    if (status == CCS_OK)
        *added = stub;
    else
        free_stub(stub);
    return status;
}

static ccs_status find_or_add(const struct request *request, ccs_ffi_function **entry)
{
    ccs__ffi_lock();
    struct stub *stub = find_entry(&stubs, request->key);
    const ccs_status status = stub ? CCS_OK : add_stub(request, &stub);
    if (status == CCS_OK) {
        if (stub->page->users < SIZE_MAX) /* entry stubs only ever add to it */
            stub->page->users++;
        *entry = stub->entry;
    }
    ccs__ffi_unlock();
    return status;
}

ccs_status ccs__ffi_stub_get(const ccs_target *target, const ccs_signature *signature,
                             ccs_stub_handler *handler, ccs_ffi_function **entry)
{
    struct request request = {.target = target, .handler = handler};
    ccs_status status = ccs__ffi_choose_target(&request.target);
    if (status == CCS_OK)
        status = ccs__ffi_request_open(&request, signature);
    if (status == CCS_OK)
        status = find_or_add(&request, entry);
    ccs__ffi_request_close(&request);
    return status;
}

void ccs__ffi_stub_release(ccs_ffi_function *entry)
{
    ccs__ffi_lock();
    struct page *page = *(struct page *const *)((uintptr_t)entry & -ccs__ffi_page_size());
    if (page->users < SIZE_MAX)
        page->users--;
    free_if_idle(page);
    ccs__ffi_unlock();
}
