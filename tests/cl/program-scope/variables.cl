/*!
# OpenCL C 6.7.6, 6.7.7 and 6.10: variables in global memory that live as long as the program. No two cases
# share a variable, and each one first sets what it changes, so they can run in any order and any number of times.
[config]
name: Program-scope variables
clc_version: 3.0 or 2.0
require_device_features: program_scope_global_variables

[test]
name: a variable with no initialiser is zero
kernel_name: read_zeros
global_size: 4
arg_out: 0 buffer int[] repeat 0

[test]
name: scalars and aggregates have their initial values
kernel_name: read_initialised
global_size: 2
arg_out: 0 buffer int4[] 42 2 7 -1  42 3 0 -2

[test]
name: a pointer is initialised with the address of a variable
kernel_name: read_pointers
global_size: 2
arg_out: 0 buffer int[] 30 10

[test]
name: a value lasts from one kernel to another
kernel_name: put
global_size: 8
arg_in:  0 buffer int[] series 1 1

[launch]
kernel_name: take
arg_out: 0 buffer int[] series 8 -1

[test]
name: a static variable of a function lasts between launches
kernel_name: count
arg_in:  1 int 1
arg_out: 0 buffer int[] 1

[launch]
launch_count: 4
arg_in:  1 int 0
arg_out: 0 buffer int[] 5

[test]
name: all work-groups share one variable
kernel_name: collect
arg_in:  0 buffer int[] 0

[launch]
kernel_name: contribute
global_size: 256
local_size: 8
arg_in:  0 buffer int[] series 1 1

[launch]
kernel_name: collect
arg_out: 0 buffer int[] 32896
!*/

/* volatile, or the compiler would fold the variables that nothing writes. */
volatile global int zeros[4];

kernel void read_zeros(global int *out) { out[get_global_id(0)] = zeros[get_global_id(0)]; }

volatile int answer = 42;
volatile global short primes[] = {2, 3};
static volatile global struct { char tag; long count; } entries[2] = {{7, -1}, {.count = -2}};

kernel void read_initialised(global int4 *out) {
    size_t i = get_global_id(0);
    out[i] = (int4)(answer, primes[i], entries[i].tag, (int)entries[i].count);
}

global int tens[3] = {10, 20, 30};
global int *volatile global ends[2] = {&tens[2], tens};

kernel void read_pointers(global int *out) { out[get_global_id(0)] = *ends[get_global_id(0)]; }

global int mailbox[8];

kernel void put(global int *in) { mailbox[get_global_id(0)] = in[get_global_id(0)]; }
kernel void take(global int *out) { out[get_global_id(0)] = mailbox[7 - get_global_id(0)]; }

int next(int restart) {
    static global int calls;
    calls = restart ? 1 : calls + 1;
    return calls;
}

kernel void count(global int *out, int restart) { *out = next(restart); }

global int total;

kernel void contribute(global int *in) { atomic_add(&total, in[get_global_id(0)]); }
kernel void collect(global int *out) { *out = atomic_xchg(&total, 0); }
