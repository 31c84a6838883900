/* A stub that is asked for: its analysed call, and a key that is equal where the stubs are. */
#ifndef CCSTATE_FFI_REQUEST_H
#define CCSTATE_FFI_REQUEST_H

#include "key.h"

#include <ccstate/stub.h>

struct request {
    const ccs_target *target;
    ccs_stub_handler *handler; /* NULL for a call stub */
    ccs_call call;
    ccs_value *args;
    struct key key;
};

/* Given `target` and `handler`, fills in the rest. Whatever it returns, close the request. */
ccs_status ccs__ffi_request_open(struct request *request, const ccs_signature *signature);
void ccs__ffi_request_close(struct request *request);

#endif
