// OpenCL C 6.12 and C99 6.10.1: conditional inclusion.

/*!
[config]
name: Conditional directives

[test]
name: only the first true branch is kept, and skipped text need not be code
kernel_name: branches
arg_out: 0 buffer int[] 2 1

[test]
name: conditions use wide arithmetic, and an unknown name is zero
kernel_name: conditions
arg_out: 0 buffer int[] 1 1 1 1
!*/

#define LEVEL 2
#define EMPTY

kernel void branches(global int *out) {
#if LEVEL == 1
    this is ( not OpenCL C
#error this branch is skipped
#elif LEVEL == 2
#  ifndef EMPTY
    out[0] = -1;
#  else
    out[0] = 2;
#  endif
#elif LEVEL > 0
    out[0] = 3;
#else
    out[0] = 4;
#endif
#if defined EMPTY && !defined(MISSING)
    out[1] = 1;
#endif
}

/* A condition that is wrongly false leaves its result unwritten. */
kernel void conditions(global int *out) {
#if MISSING == 0
    out[0] = 1;
#endif
#if 0x7fffffff + 1 > 0
    out[1] = 1;
#endif
#if -1 > 0u
    out[2] = 1;
#endif
#if (LEVEL << 2 | 1) % 5 == 4 ? 1 : 1 / 0
    out[3] = 1;
#endif
}
