/* libccstate: where a C call puts each byte of its arguments and result. See ccstate(7).
 * This header brings in the analysis. Code generation has a header for each topic. */
#ifndef CCSTATE_CCSTATE_H
#define CCSTATE_CCSTATE_H

#include "base.h"
#include "call.h"
#include "part.h"
#include "reason.h"
#include "register.h"
#include "state.h"
#include "target.h"
#include "type.h"

#endif
