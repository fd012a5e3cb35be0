// OpenCL C 6.12 and C99 6.10.2; the option -I of clBuildProgram.

/*!
[config]
name: Included files
build_options: -I headers

[test]
name: by a quoted name, in brackets, through a macro and from another header
arg_in:  1 buffer int[] 5
arg_out: 0 buffer int[] 15 3
!*/

#include "scale.h"
#include <scale.h>
#define HEADER "factor.h"
#include HEADER

kernel void include(global int *out, global const int *in) {
    out[0] = scale(*in);
    out[1] = FACTOR;
}
