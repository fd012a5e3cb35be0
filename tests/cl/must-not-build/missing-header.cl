// C99 6.10.2: an included file must exist.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
expect_build_log: no-such-header
!*/

#ifndef REPAIRED
#include "no-such-header.h"
#endif

kernel void run(global int *out) { *out = 1; }
