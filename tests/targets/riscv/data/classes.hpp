/* An empty C++ class has a size, yet flattening looks through it. */
#include "../../../conform/data/macros.h"

#define STRUCT(name, ...) struct name __VA_ARGS__; EVERYWHERE(pass_##name, name)

STRUCT(Empty, {})
STRUCT(Holder, { Empty e; })
STRUCT(EmptyFirst, { Empty e; float f; })
STRUCT(EmptyBetween, { float f; Empty e; int i; })
STRUCT(HolderFirst, { Holder h; float f; })
STRUCT(HolderLast, { float f; Holder h; })
STRUCT(EmptyBase, : Empty { float f, g; })
STRUCT(RealBase, : EmptyFirst { char c; })
STRUCT(EmptyArray, { Empty e[1]; float f; })
STRUCT(NoElements, { Empty e[0]; float f, g; })
STRUCT(NoNumbers, { float f; int none[0]; float g; })
STRUCT(EmptyUnion, { union {} u; float f; })
STRUCT(NoAddress, { [[no_unique_address]] Empty e; double d; })
STRUCT(ZeroWidth, { float f; int : 0; float g; })
STRUCT(MemberPointer, { int EmptyFirst::*p; float f; })
STRUCT(Bits, { float f; unsigned b : 3; })
